"use strict";
// The evaluator's results, as refasp/report/codes.py wrote them. The script only looks things up.
// A point is { scene, objects }: it has no object if it is a scene, and two if it is a pair.

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const commas = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${commas(number)} ${noun}${number === 1 ? "" : "s"}`;

const NOUNS = ["scene", "object", "pair"];
const data = JSON.parse(byId("data").textContent);
const sceneOf = [];
data.scenes.forEach(([, objects], scene) => objects.forEach((object) => (sceneOf[object] = scene)));

const pointOf = (objects, scene = sceneOf[objects[0]]) => ({ scene, objects });

function codeOf({ scene, objects }) {
  return objects.length ? objects.reduce((code, object) => code * data.names.length + object) : scene;
}

function decode(arity, code) {
  if (arity === 0) return pointOf([], code);
  return pointOf(arity === 1 ? [code] : [Math.floor(code / data.names.length), code % data.names.length]);
}

// A point as it stands in an attribute.
const keyOf = (point) => `${point.objects.length}:${codeOf(point)}`;
const fromKey = (key) => decode(...key.split(":").map(Number));

function nameOf({ scene, objects }) {
  const names = objects.map((object) => data.names[object]);
  return names.length === 2 ? `(${names.join(", ")})` : (names[0] ?? (data.scenes[scene][0] || "the scene"));
}

// A value is its arity, and then the first and the last code of each of its runs.
const arityOf = (value) => data.values[value][0];

function has(value, point) {
  if (value === undefined || arityOf(value) !== point.objects.length) return false;
  const runs = data.values[value];
  const code = codeOf(point);
  let [low, high] = [0, (runs.length - 1) / 2];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (code > runs[2 * middle + 2]) low = middle + 1;
    else high = middle;
  }
  return code >= runs[2 * low + 1];
}

function pointsIn(value) {
  const [arity, ...runs] = data.values[value];
  const points = [];
  for (let index = 0; index < runs.length; index += 2) {
    for (let code = runs[index]; code <= runs[index + 1]; code++) points.push(decode(arity, code));
  }
  return points;
}

// ---- Making elements. A user's text only ever becomes a text node. ----

function element(tag, attributes, ...content) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...content);
  return made;
}

const nameElement = (point) => element("bdi", { class: "name" }, nameOf(point));
const pickButton = (point) => element("button", { type: "button", class: "pick", "data-to": keyOf(point) }, nameElement(point));

// Fills a container with the first of some items, and a button that adds more of them.
function listSome(container, items, first, make, separator = "") {
  function add(start, end) {
    const made = items.slice(start, end).map(make);
    made.forEach((each, index) => container.append(start + index ? separator : "", each));
    if (end >= items.length) return made;
    const more = element("button", { type: "button", class: "rest" }, `and ${commas(items.length - end)} more`);
    container.append(" ", more);
    more.addEventListener("click", () => {
      more.previousSibling.remove();
      more.remove();
      add(end, end + 1000)[0].focus();
    });
    return made;
  }
  add(0, first);
}
