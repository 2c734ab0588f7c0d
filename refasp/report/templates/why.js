// Marking a form's tree for one point: true or false at each node, with the witnesses.

const MOST_WITNESSES = 5;
// In a larger scene, a quantifier over all of it shows only the objects that some argument holds of.
const SMALL_SCENE = 8;

// The witness that the reader has asked to follow, by tree, node and variable.
const followed = new Map();

function childrenOf(nodes, index) {
  const children = [];
  for (let next = index + 1; nodes[next]?.depth > nodes[index].depth; next++) {
    if (nodes[next].depth === nodes[index].depth + 1) children.push(next);
  }
  return children;
}

const variableIn = (terms) => terms?.find((term) => typeof term === "string");
const filledIn = (terms, point, object) =>
  pointOf(terms.map((term) => (typeof term === "string" ? object : point.objects[term])), point.scene);

// The objects that a node's variable runs over, with those that best show why it holds or fails first.
function candidates(nodes, index, point, variable) {
  const node = nodes[index];
  const askers = childrenOf(nodes, index)
    .map((child, place) => [nodes[child].value, node.terms[place]])
    .filter(([, terms]) => variableIn(terms) === variable);
  const range = node.ranges?.[variable];
  const objects = range ? (data.ways[range[1]][point.objects[range[0]]] ?? []) : data.scenes[point.scene][1];
  const score = (object) => askers.filter(([value, terms]) => has(value, filledIn(terms, point, object))).length;
  const sign = range && !has(node.value, point) ? 1 : -1;
  return objects
    .map((object) => [object, score(object)])
    .filter(([, holding]) => range || holding || objects.length <= SMALL_SCENE)
    .sort((one, other) => sign * (one[1] - other[1]))
    .map(([object]) => object);
}

// For each node that the point reaches: what it is asked of there, and the other witnesses.
function route(tree, point) {
  const nodes = data.trees[tree];
  const steps = [{ point, isOwn: true }];
  nodes.forEach((node, index) => {
    const here = steps[index]?.point;
    if (!here) return;
    childrenOf(nodes, index).forEach((child, place) => {
      const terms = node.terms[place];
      const variable = variableIn(terms);
      if (terms && !variable) {
        const asked = filledIn(terms, here);
        steps[child] = { point: asked, isOwn: steps[index].isOwn && keyOf(asked) === keyOf(point) };
      } else if (terms) {
        const key = `${tree} ${index} ${variable}`;
        const objects = candidates(nodes, index, here, variable);
        const object = objects.includes(followed.get(key)) ? followed.get(key) : objects[0];
        const witnesses = objects.map((each) => ({ key, object: each, point: filledIn(terms, here, each) }));
        steps[child] = { point: witnesses[objects.indexOf(object)]?.point, witnesses, object };
      }
    });
  });
  return steps;
}

const tick = (holds) => (holds ? "✓" : "✗");
const markElement = (holds, kind) => element("span", { class: `${kind} ${holds}`, title: holds }, tick(holds));

function witnessButton(node, step, { key, object, point }) {
  const holds = has(node.value, point);
  const attributes = { type: "button", "data-follow": key, value: object, "aria-pressed": object === step.object };
  return element("button", { class: `witness ${holds}`, ...attributes }, `${tick(holds)} `, nameElement(point));
}

function witnessesElement(node, step) {
  const line = element("div", { class: "witnesses" }, step.witnesses.length ? "" : "no witness");
  const place = step.witnesses.findIndex(({ object }) => object === step.object);
  listSome(line, step.witnesses, Math.max(MOST_WITNESSES, place + 1), (each) => witnessButton(node, step, each));
  return line;
}

// Marks the element of a tree for a point, or with null takes its marks away.
function markTree(container, tree, point) {
  for (const each of all(".mark, .lead, .itself, .about, .blame, .witnesses", container)) each.remove();
  const nodes = data.trees[tree];
  if (!point || !nodes.length) return;
  const steps = arityOf(nodes[0].value) === point.objects.length ? route(tree, point) : [];
  all(".node", container).forEach((row, index) => {
    const [node, step, head, size] = [nodes[index], steps[index], row.querySelector(".head"), row.querySelector(".size")];
    const holds = has(node.value, point);
    if (step?.point) head.before(markElement(has(node.value, step.point), step.isOwn ? "mark" : "lead"));
    if (step?.witnesses) row.append(witnessesElement(node, step));
    else if (step && !step.isOwn) head.after(element("span", { class: "about" }, "of ", nameElement(step.point)));
    if (has(node.blamed, point)) size.before(element("span", { class: "blame" }, holds ? "rules it out" : "fails here"));
    // Below a relation it is the witness that matters, but the point itself has a value there too.
    if (!step?.isOwn && arityOf(node.value) === point.objects.length) {
      size.before(element("span", { class: "itself" }, "itself ", markElement(holds, "mark")));
    }
  });
}

// In words: whether a form holds of the point, and if not, the nodes at which it fails.
function verdict(form, point) {
  const nodes = data.trees[form.dataset.tree];
  if (!nodes.length || arityOf(nodes[0].value) !== point.objects.length) return "";
  const text = form.querySelector(".text").textContent;
  const isScene = point.objects.length === 0;
  const holds = has(nodes[0].value, point);
  const isWrong = point.objects.length === data.arity && !has(data.unlabelled, point) && holds !== has(data.target, point);
  const ending = isWrong ? ". That is an error." : ".";
  if (holds) return `✓ ${text} holds ${isScene ? "there" : "of it"}${ending}`;
  const culprits = all("input", form)
    .filter((_, index) => has(nodes[index].blamed, point))
    .map(({ dataset }) => data.texts[dataset.text] ?? dataset.title);
  const place = culprits.length && culprits[0] !== text ? `, at ${culprits.join(" and at ")}` : "";
  return `✗ ${text} fails ${isScene ? "there" : "for it"}${place}${ending}`;
}
