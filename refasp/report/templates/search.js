// Finding a point by its name, and filtering the long tables.

const PAGE_ROWS = Number(document.body.dataset.pageRows);
const MOST_MATCHES = 8;

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
const wordsOf = (query) => folded(query).split(/\s+/).filter(Boolean);

// A word must not start in the middle of another, so that Male is not found in Female.
// Scripts without capitals may put no space between their words, and match anywhere.
function hasWord(text, word) {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!/\p{Ll}\p{Ll}$/u.test(text.slice(Math.max(at - 1, 0), at + 1))) return true;
  }
  return false;
}

// 0 for the very name, 1 for it in another case, 2 for a name with all the words, and else 3.
function rankOf(name, foldedName, query, words) {
  if (name === query.trim()) return 0;
  if (foldedName === words.join(" ")) return 1;
  return words.every((word) => hasWord(foldedName, word)) ? 2 : 3;
}

const foldedNames = new Map();

// The places of the names that match, best first.
function placesNamed(names, query) {
  if (!foldedNames.has(names)) foldedNames.set(names, names.map(folded));
  const words = wordsOf(query);
  const ranked = [[], [], [], []];
  foldedNames.get(names).forEach((each, place) => ranked[rankOf(names[place], each, query, words)].push(place));
  return words.length ? ranked.slice(0, 3).flat() : [];
}

const sceneNames = data.scenes.map(([name]) => name || "the scene");

function pointsNamed(query) {
  const objects = (text) => [...new Set([...placesNamed(data.names, text), ...placesNamed(data.otherNames, text)])];
  const singly = objects(query).map((object) => pointOf([object]));
  if (data.arity === 0) return [...placesNamed(sceneNames, query).map((scene) => pointOf([], scene)), ...singly];
  const halves = query.replace(/^\s*\((.*)\)\s*$/, "$1").split(query.includes(",") ? "," : /\s+/).filter(Boolean);
  if (data.arity === 1 || halves.length !== 2) return singly;
  const [firsts, seconds] = halves.map(objects);
  const pairsFrom = (x) => seconds.filter((y) => sceneOf[x] === sceneOf[y]).slice(0, MOST_MATCHES).map((y) => pointOf([x, y]));
  return [...firsts.slice(0, MOST_MATCHES).flatMap(pairsFrom), ...singly];
}

function showMatches(query) {
  const points = pointsNamed(query);
  byId("matches").replaceChildren(query.trim() && !points.length ? "Nothing has that name." : "");
  listSome(byId("matches"), points, MOST_MATCHES, pickButton, " ");
}

// Gives a function that shows the rows that match, a page at a time, and any that is picked.
function paged(section) {
  const body = section.querySelector("tbody");
  const rows = [...body.rows];
  const [search, onlyMarked, more] = ["[type=search]", "[type=checkbox]", ".controls button"].map((each) => section.querySelector(each));
  let entries = null;
  let most = PAGE_ROWS;
  let isReordered = false;

  function entryOf(row) {
    const name = (row.querySelector(".pick") ?? row.cells[0]).textContent;
    const rest = row.querySelector(".form .words") ?? row;
    return { row, name, foldedName: folded(name), text: folded(`${name} ${rest.textContent}`) };
  }

  function matching() {
    const words = wordsOf(search.value);
    if (!words.length) return rows;
    entries ??= rows.map(entryOf);
    const ranked = [[], [], [], []];
    for (const { row, name, foldedName, text } of entries) {
      if (words.every((word) => hasWord(text, word))) ranked[rankOf(name, foldedName, search.value, words)].push(row);
    }
    return ranked.flat();
  }

  function update() {
    const matches = matching().filter((row) => !onlyMarked?.checked || row.classList.contains("in"));
    const shown = new Set(matches.slice(0, most));
    for (const row of rows) row.hidden = !shown.has(row) && !row.classList.contains("picked");
    const found = counted(matches.length, "row") + (matches.length < rows.length ? ` found among ${commas(rows.length)}` : "");
    section.querySelector(".extent").textContent = matches.length > most ? `The first ${commas(most)} of ${found}.` : `${found}.`;
    more.hidden = matches.length <= most;
    return shown;
  }

  function updateAndOrder() {
    const shown = update();
    const hasQuery = search.value.trim() !== "";
    for (const row of hasQuery ? [...shown].reverse() : isReordered ? rows.toReversed() : []) body.prepend(row);
    isReordered = hasQuery;
  }

  section.querySelector(".controls").addEventListener("input", () => {
    most = PAGE_ROWS;
    updateAndOrder();
  });
  more.addEventListener("click", () => {
    most *= 5;
    updateAndOrder();
  });
  return update;
}
