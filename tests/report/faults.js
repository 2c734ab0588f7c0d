// All that makes text hard to read on the page as it now stands. The argument is the least size.
const [leastSize] = arguments;
const faults = [];
const root = document.documentElement;
for (const each of [root, ...document.querySelectorAll("#pane, #result")]) {
  if (each.scrollWidth > each.clientWidth) faults.push(`sideways scroll in ${each.id || "the page"}`);
}

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
const boxes = [];
const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
const range = document.createRange();
while (walker.nextNode()) {
  const node = walker.currentNode;
  const parent = node.parentElement;
  if (!node.data.trim() || !parent.checkVisibility({ opacityProperty: true })) continue;
  const scale = parent.getScreenCTM?.().a ?? 1;
  if (parseFloat(getComputedStyle(parent).fontSize) * scale < leastSize) faults.push(`small: ${node.data}`);
  const frame = parent.closest("svg, .card, td, th, section, header, #result, #finder").getBoundingClientRect();
  const layer = parent.closest("#result, #finder, .columns") ?? root;
  range.selectNodeContents(node);
  for (const box of range.getClientRects()) {
    // A space may hang past the end of a line.
    if (box.left < frame.left - 1 || box.right > frame.right + 1) faults.push(`sticks out: ${node.data}`);
    boxes.push({ box, node, layer });
  }
  // Only a word that is longer than a line may break.
  for (const word of node.data.matchAll(/\d[\d,]{0,25}\d|(?<![\w])[A-Za-z]{2,12}(?![\w])/g)) {
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    const isInLongRun = node.data.split(" ").some((run) => run.length > 14 && run.includes(word[0]) && run !== word[0]);
    if (range.getClientRects().length > 1 && !isInLongRun) faults.push(`broken: ${word[0]}`);
  }
}
for (const icon of document.querySelectorAll("#pane .icon")) {
  boxes.push({ box: icon.getBoundingClientRect(), node: { data: "an icon" }, layer: root });
}
boxes.sort((a, b) => a.box.top - b.box.top);
boxes.forEach((one, index) => {
  for (let next = index + 1; boxes[next]?.box.top < one.box.bottom; next++) {
    const other = boxes[next];
    if (one.layer === other.layer && one.node !== other.node && overlap(one.box, other.box)) {
      faults.push(`${one.node.data} is under ${other.node.data}`);
    }
  }
});
for (const svg of document.querySelectorAll(".diagram")) {
  if (!svg.checkVisibility()) continue;
  const texts = [...svg.querySelectorAll("text")].map((each) => [each.textContent, each.getBBox()]);
  for (const path of svg.querySelectorAll("path")) {
    for (let along = 0; along < path.getTotalLength(); along += 3) {
      const { x, y } = path.getPointAtLength(along);
      for (const [text, box] of texts) {
        if (x > box.x && x < box.x + box.width && y > box.y + 1 && y < box.y + box.height - 1) faults.push(`an arrow crosses ${text}`);
      }
    }
  }
}
return [...new Set(faults)];
