"use strict";
const MOST_NAMES = 24;
const MOST_COPIES = 6;
const PAGE_ROWS = Number(document.body.dataset.pageRows);

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const values = JSON.parse(byId("values").textContent);
const choices = all("[type=radio]");
const pane = byId("pane");
const markable = all("[data-place]", pane);
// Each object's card or row, with the cards first.
const objects = markable.filter((each) => !each.matches(".box"));
let chosen = null;

// ---- The choice ----

function placesOf(choice) {
  const places = new Set();
  const runs = values[choice.value];
  for (let index = 0; index < runs.length; index += 2) {
    for (let place = runs[index]; place <= runs[index + 1]; place++) places.add(place);
  }
  return places;
}

// Every change of the marks goes through here, so they always match the choice. Null clears it.
function choose(choice) {
  if (chosen) chosen.checked = false;
  chosen = choice;
  const places = choice ? placesOf(choice) : new Set();
  for (const each of markable) each.classList.toggle("in", places.has(Number(each.dataset.place)));
  byId("result").hidden = !choice;
  history.replaceState({ choice: choices.indexOf(choice) }, "");
  for (const update of tables) update();
  if (!choice) return;
  choice.checked = true;
  const marked = objects.filter((each) => each.classList.contains("in"));
  describe(choice.dataset, marked, places.size);
  bringIntoView(marked);
}

function describe({ kind, title, text, declaration }, marked, size) {
  byId("kind").textContent = kind;
  byId("title").textContent = title;
  const pieces = text && text !== title ? text.split(/(?<=\w\w\.)(?=\D)/) : [];
  byId("subform").replaceChildren(...pieces.flatMap((piece) => [piece, document.createElement("wbr")]));
  byId("declaration").hidden = !declaration;
  byId("declaration").firstChild.textContent = declaration ?? "";
  const names = marked.slice(0, MOST_NAMES).map((each) => each.querySelector(".title .name").cloneNode(true));
  byId("value").replaceChildren(
    size ? `✓ ${counted(size, "object")}: ` : "No object: the value is empty.",
    ...names.flatMap((name, index) => (index ? [", ", name] : [name])),
    size > names.length ? ` and ${(size - names.length).toLocaleString("en")} more` : "",
  );
}

// Scroll the scene to the marked objects. If that is not enough, the result has copies.
function bringIntoView(marked) {
  byId("marked").replaceChildren();
  byId("result").scrollTop = 0;
  const isShown = () => (marked.length > MOST_COPIES ? marked.some(isInView) : marked.every(isInView));
  if (isShown()) return;
  if (!marked[0].hidden) pane.scrollTop += marked[0].getBoundingClientRect().top - 48;
  if (isShown()) return;
  byId("marked").append(...marked.slice(0, MOST_COPIES).map(copyAsCard));
}

function isInView(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && top >= 0 && bottom <= byId("result").getBoundingClientRect().top;
}

function copyAsCard(object) {
  const card = document.createElement("div");
  card.className = `card ${object.className}`;
  for (const part of object.children) {
    const copy = card.appendChild(document.createElement("div"));
    copy.className = part.className;
    copy.append(...part.cloneNode(true).childNodes);
  }
  return card;
}

function chooseAndShow(choice) {
  if (choice === chosen) return;
  choose(choice);
  // On a small screen the result could cover what was chosen.
  choice.scrollIntoView({ block: "nearest" });
}

document.addEventListener("change", ({ target }) => target.type === "radio" && chooseAndShow(target));
document.addEventListener("keyup", ({ key, target }) => {
  if (key === "Escape") choose(null);
  if (key === "Tab" && target.type === "radio") chooseAndShow(target);
});
byId("clear").addEventListener("click", () => choose(null));
for (const row of all(".choosable")) {
  row.addEventListener("click", () => chooseAndShow(row.querySelector("input")));
}
// Opening a form chooses its root, and closing it takes its marks away.
for (const form of all(".form")) {
  form.firstElementChild.addEventListener("click", (event) => {
    event.preventDefault();
    form.open = !form.open;
    if (form.open) chooseAndShow(form.querySelector("input"));
    else if (form.contains(chosen)) choose(null);
  });
}
addEventListener("pageshow", () => {
  const choice = choices[history.state?.choice];
  if (!choice) return;
  choice.closest("details")?.setAttribute("open", "");
  choose(choice);
});

// ---- Long tables ----

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// Gives a function that shows the rows that match, a page at a time.
function paged(section) {
  const rows = all("tbody tr", section);
  const [search, onlyMarked, more] = ["[type=search]", "[type=checkbox]", "button"].map((each) => section.querySelector(each));
  let texts = null;
  let most = PAGE_ROWS;

  function update() {
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    if (words.length) texts ??= rows.map((row) => folded(row.textContent));
    let matches = 0;
    rows.forEach((row, index) => {
      const isWanted = !onlyMarked?.checked || row.classList.contains("in");
      const isMatch = isWanted && words.every((word) => texts[index].includes(word));
      if (isMatch) matches++;
      row.hidden = !(isMatch && matches <= most) && !row.contains(chosen);
    });
    const found = counted(matches, "row") + (matches < rows.length ? ` found among ${rows.length.toLocaleString("en")}` : "");
    section.querySelector(".extent").textContent = matches > most ? `The first ${most.toLocaleString("en")} of ${found}.` : `${found}.`;
    more.hidden = matches <= most;
  }

  section.querySelector(".controls").addEventListener("input", () => {
    most = PAGE_ROWS;
    update();
  });
  more.addEventListener("click", () => {
    most *= 5;
    update();
  });
  return update;
}

const tables = all(".paged").filter((each) => each.querySelector("[type=search]")).map(paged);

// ---- Paper ----

addEventListener("beforeprint", () => {
  const closed = all(".more:not([open])");
  for (const each of closed) each.open = true;
  addEventListener("afterprint", () => closed.forEach((each) => (each.open = false)), { once: true });
});
