const report = document.getElementById("value");
const names = JSON.parse(report.dataset.names);

function light(choice) {
  const places = choice.value.split(" ").filter(Boolean);
  for (const other of document.querySelectorAll("[type=radio]:checked")) other.checked = false;
  choice.checked = true;
  for (const card of document.querySelectorAll("#scene .object")) {
    const isIn = places.includes(card.dataset.number);
    card.classList.toggle("in", isIn);
    card.classList.toggle("out", !isIn);
  }
  const members = places.map((place) => names[place]).join(", ");
  report.textContent = `✓ The value is {${members}}.`;
}

for (const kind of ["focusin", "change"]) {
  document.addEventListener(kind, ({ target }) => target.type === "radio" && light(target));
}
