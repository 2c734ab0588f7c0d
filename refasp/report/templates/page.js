// What the reader has chosen, and how the page shows it.

const MOST_NAMES = 24;
const MOST_COPIES = 6;
const MOST_ERRORS = 8;

const choices = all("[type=radio]");
const forms = all(".form");
const pane = byId("pane");
const markable = all("[data-point]", pane).map((each) => [each, fromKey(each.dataset.point)]);
const tables = all(".paged").filter((each) => each.querySelector("[type=search]")).map(paged);

for (const each of all(".errors")) listSome(each, pointsIn(each.dataset.value), MOST_ERRORS, pickButton, ", ");

// `choice` is a radio button, whose value is marked in the scene. `point` is what the open forms
// are marked for, and `form` the one of them that the panel speaks of.
const state = { choice: null, point: null, form: null };

// Every change goes through here, so the marks always match the state.
function update(changes) {
  if (state.choice) state.choice.checked = false;
  Object.assign(state, changes);
  const { choice, point } = state;
  if (choice) choice.checked = true;
  if (!state.form?.open) state.form = forms.find((each) => each.open) ?? null;
  const key = point && keyOf(point);
  for (const [each, its] of markable) {
    each.classList.toggle("in", has(choice?.value, its));
    each.classList.toggle("picked", each.dataset.point === key);
  }
  for (const refresh of tables) refresh();
  byId("result").hidden = !choice && !point;
  showPoint();
  showChoice();
  history.replaceState({ choice: choices.indexOf(choice), point: key, form: forms.indexOf(state.form) }, "");
}

// ---- The panel ----

// A point's card, or else its row.
const homeOf = (point) => pane.querySelector(`[data-point="${keyOf(point)}"]:not(.box)`);

function isInView(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && top >= Math.max(pane.getBoundingClientRect().top, 0) && bottom <= byId("result").getBoundingClientRect().top;
}

function copyAsCard(home) {
  const card = element("div", { class: `card ${home.className}` });
  for (const part of home.children) card.append(element("div", { class: part.className }, ...part.cloneNode(true).childNodes));
  return card;
}

const cardsOf = (objects) => objects.map((object) => homeOf(pointOf([object]))).filter(Boolean);

function roleOf(point) {
  if (point.objects.length !== data.arity) return "is the first of a pair. Choose the second.";
  if (has(data.target, point)) return "is in the target.";
  return has(data.unlabelled, point) ? "is unlabelled." : "is a distractor.";
}

function showPoint() {
  const { point, form } = state;
  for (const each of forms) if (each.open) markTree(each, each.dataset.tree, point);
  byId("why").hidden = !point;
  byId("why-tree").replaceChildren();
  if (!point) return;
  byId("subject").replaceChildren(nameElement(point), ` ${roleOf(point)}`);
  byId("verdict").textContent = form ? verdict(form, point) : "";
  byId("to-tree").hidden = !form;
  byId("why-cards").replaceChildren(...cardsOf([...new Set(point.objects)]).map(copyAsCard));
  if (!form) return;
  // On a narrow screen the tree is far from the scene, so the panel has a copy of it.
  const copy = byId("why-tree").appendChild(form.querySelector(".tree").cloneNode(true));
  for (const input of all("input", copy)) input.remove();
  copy.removeAttribute("role");
  markTree(copy, form.dataset.tree, point);
}

function showChoice() {
  byId("choice").hidden = !state.choice;
  byId("marked").replaceChildren();
  if (!state.choice) return;
  const { value, dataset } = state.choice;
  byId("kind").textContent = dataset.kind;
  byId("title").textContent = dataset.title;
  const pieces = data.texts[dataset.text]?.split(/(?<=\w\w\.)(?=\D)/) ?? [];
  byId("subform").replaceChildren(...pieces.flatMap((piece) => [piece, element("wbr", {})]));
  byId("declaration").hidden = !dataset.declaration;
  byId("declaration").firstChild.textContent = data.texts[dataset.declaration] ?? "";
  const [points, noun] = [pointsIn(value), NOUNS[arityOf(value)]];
  byId("value").replaceChildren(points.length ? `✓ ${counted(points.length, noun)}: ` : `No ${noun}: the value is empty.`);
  listSome(byId("value"), points, MOST_NAMES, pickButton, ", ");
  // The scene stays where the reader left it. If that hides what is marked, the panel has copies.
  const cards = noun === "object" && !state.point ? cardsOf(points.slice(0, MOST_COPIES).map(codeOf)) : [];
  if (!cards.every(isInView)) byId("marked").append(...cards.map(copyAsCard));
}

// ---- Choosing ----

function choose(choice) {
  if (choice === state.choice) return;
  update({ choice, form: choice.closest(".form") ?? state.form });
  byId("result").scrollTop = state.point ? byId("choice").offsetTop - byId("why").offsetTop : 0;
  // On a small screen the panel could cover what was chosen.
  choice.scrollIntoView({ block: "nearest" });
}

// An object stands for its scene where the target is of scenes. Two in turn make a pair.
function asTargetKind(point) {
  if (data.arity === 0) return pointOf([], point.scene);
  const first = state.point;
  const isSecond = data.arity === 2 && point.objects.length === 1 && first?.objects.length === 1;
  return isSecond && first.scene === point.scene ? pointOf([...first.objects, ...point.objects]) : point;
}

function pick(given, form = null) {
  if (given.objects.length === 0 && data.arity !== 0) return;
  followed.clear();
  if (forms.length && !forms.some((each) => each.open)) forms[0].open = true;
  update({ point: asTargetKind(given), form: form ?? state.form });
  byId("result").scrollTop = 0;
  if (!byId("why-tree").checkVisibility()) state.form?.scrollIntoView({ block: "nearest" });
}

// Follows a name to its card or row.
function goTo(point, takesFocus) {
  pick(point);
  const home = homeOf(point);
  home?.scrollIntoView({ block: "nearest" });
  if (takesFocus) (home?.checkVisibility() ? home.querySelector(".pick") : null)?.focus({ preventScroll: true });
}

function follow(button) {
  const { follow: key } = button.dataset;
  const scope = button.closest("#why-tree, .form");
  const place = all(".node", scope).indexOf(button.closest(".node"));
  followed.set(key, Number(button.value));
  showPoint();
  all(".node", scope)[place].querySelector("[aria-pressed=true]").focus();
}

async function copy(button) {
  const output = button.parentElement.querySelector("output");
  const code = element("code", {}, button.dataset.copy);
  output.replaceChildren(code);
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    output.prepend("Copied: ");
  } catch {
    getSelection().selectAllChildren(code);
  }
}

// Opening a form chooses its root, and closing it takes its marks away.
function toggle(form) {
  form.open = !form.open;
  const root = form.querySelector("input");
  if (form.open && root && !state.point) choose(root);
  else update(form.open ? { form } : form.contains(state.choice) ? { choice: null } : {});
}

function reveal(form) {
  if (!form.open) toggle(form);
  form.querySelector("summary").focus();
}

// For a click, the first of these selectors that matches says what to do.
const ACTIONS = {
  "[data-follow]": follow,
  "[data-copy]": copy,
  "#clear": () => update({ choice: null, point: null }),
  "#to-tree a": () => state.form.querySelector("summary").focus(),
  ":is(a, #matches *)[data-to]": (link) => goTo(fromKey(link.dataset.to), link.matches("a")),
  "[data-to]": (button) => pick(fromKey(button.dataset.to), button.closest(".form")),
  "[data-fit]": (dot) => reveal(all("#front .form")[dot.dataset.fit]),
  ".form > summary": (summary) => toggle(summary.parentElement),
};

document.addEventListener("click", (event) => {
  for (const [selector, act] of Object.entries(ACTIONS)) {
    const subject = event.target.closest(selector);
    if (!subject) continue;
    event.preventDefault();
    return act(subject);
  }
  if (event.target.closest("summary, a, button, input")) return;
  const [home, row] = ["[data-point]", ".choosable"].map((selector) => event.target.closest(selector));
  if (home) pick(fromKey(home.dataset.point));
  else if (row) choose(row.querySelector("input"));
});
document.addEventListener("change", ({ target }) => target.type === "radio" && choose(target));
document.addEventListener("keyup", ({ key, target }) => {
  // In a search box, Escape clears only the box.
  if (key === "Escape" && target.type !== "search") update({ choice: null, point: null });
  if (key === "Tab" && target.type === "radio") choose(target);
});
byId("finder").addEventListener("input", ({ target }) => showMatches(target.value));
byId("finder").addEventListener("submit", (event) => {
  event.preventDefault();
  byId("matches").querySelector("[data-to]")?.click();
});

addEventListener("pageshow", () => {
  if (!history.state) return;
  const { choice, point, form } = history.state;
  for (let open = forms[form]; open; open = open.parentElement.closest("details")) open.open = true;
  update({ choice: choices[choice] ?? null, point: point ? fromKey(point) : null, form: forms[form] ?? null });
});

// ---- Paper ----

addEventListener("beforeprint", () => {
  const closed = all(".more:not([open], .variants)");
  for (const each of closed) each.open = true;
  addEventListener("afterprint", () => closed.forEach((each) => (each.open = false)), { once: true });
});
