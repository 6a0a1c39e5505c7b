// Draws the rows of the tools that match.
/* global count, fields, fillSentence, isCounted, laterLists, match, matchNamed, more, parts, required, say, showCount, table, uncountedMark, verdictRows */
/* exported ROWS, currentState, draw, drawnRows, matching, update */

// How many rows are drawn at once. Laying them out is most of what a keystroke costs.
const ROWS = { typing: 40, filtering: 200, more: 1000 };

/** @param {Tool} tool */
function toolRow({ server, index, name, verdict }) {
  const row = document.importNode(required(parts, ".tool-part tr", HTMLTableRowElement), true);
  const [toolLink, serverLink] = row.querySelectorAll("a");
  const page = `servers/${server.id}.html`;
  toolLink.href = `${page}#${server.anchors[index] ?? `tool-${name}`}`;
  required(row, "code", HTMLElement).textContent = name;
  required(row, "p", HTMLElement).textContent = server.descriptions[index];
  Object.assign(serverLink, { href: page, textContent: server.name });
  if (server.inferred) serverLink.after("*");
  if (uncountedMark && !isCounted(server)) serverLink.parentElement?.append(" ", document.importNode(uncountedMark, true));
  row.append(...document.importNode(verdictRows[verdict], true).cells);
  return row;
}

/**
 * Shows the matches in later lists, which are outside the count, and returns their number.
 * @param {State} state
 */
function showLater(state) {
  if (laterLists.length === 0) return 0;
  let total = 0;
  for (const { element, tools, rows } of laterLists) {
    const found = new Set(matchNamed(state, tools).found);
    for (const tool of tools) rows[tool.index].hidden = !found.has(tool);
    element.toggleAttribute("hidden", found.size === 0);
    total += found.size;
  }
  required(document, "#later", HTMLElement).hidden = total === 0;
  // The line mentions them only to a reader who is looking for something that they may hold.
  const announced = total > 0 && (state.q !== "" || state.deletes !== "" || Boolean(state.tag) || table.hidden);
  Object.assign(required(count, "#later-count", HTMLElement), { href: "#later", hidden: !announced, textContent: announced ? fillSentence("later", total) : "" });
  return total;
}

/** @type {Tool[]} */
let matching = [];
const drawnRows = () => table.tBodies[0].rows.length;

/**
 * Adds or removes rows until the first so many matches are drawn.
 * @param {number} rows
 */
function draw(rows) {
  const [body] = table.tBodies;
  for (const row of [...body.rows].slice(rows)) row.remove();
  for (const tool of matching.slice(drawnRows(), rows)) body.append(toolRow(tool));
  more.hidden = rows >= matching.length;
  say(".drawn", more.hidden ? "" : fillSentence("drawn", rows, matching.length));
}

const currentState = () => /** @type {State} */ (Object.fromEntries(fields.map(({ name, value }) => [name, value])));

/** @param {number} rows */
function update(rows) {
  const state = currentState();
  const matches = match(state);
  const total = showCount(state, matches);
  table.hidden = total === 0;
  const later = showLater(state);
  required(document, "#empty", HTMLElement).hidden = total + later > 0;
  // A search that finds only tools of later lists has not found nothing.
  if (state.q && total === 0 && later > 0) for (const part of [...count.children].slice(0, 3)) part.textContent = "";
  table.tBodies[0].replaceChildren();
  // A new body: the old one would jump up from below the plain rows.
  table.tBodies[1].remove();
  table.createTBody().append(...matches.nameless.map(({ row }) => document.importNode(row, true)));
  matching = matches.found;
  draw(rows);
}
