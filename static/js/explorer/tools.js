// What can be found: each tool with the text that a search looks in. The build
// decides which filters a tool matches, and says so in js/explorer-index.js.
/* global fold, form, parts, required, verdictRows */
/* exported isCounted, laterLists, servers, tools, uncountedMark, unlisted, verdictTexts, verdicts */

/**
 * @typedef {{server: IndexedServer, index: number, name: string, verdict: number, facets: Facets, text: string}} Tool
 * @typedef {{server: IndexedServer, access: string, hint: string, tools: number, row: HTMLElement, text: string}} Unlisted
 */

const { servers, later, verdicts } = window.toolcountIndex;

/** @param {Iterable<Element>} elements */
const textOf = (elements) => [...elements].map(({ textContent }) => textContent).join("\n");

/**
 * @param {string} filter
 * @param {string[]} values
 */
const optionsOf = (filter, values) =>
  [...form.querySelectorAll(`[name="${filter}"] option`)].filter((option) => values.includes(option.getAttribute("value") ?? ""));

// A verdict is found by its cells, and by the filters' words for its hints and its kind of deletion.
const verdictTexts = verdicts.map(({ hints, deletes }, i) => {
  // The words for "declared" name readOnlyHint, which would then also find the tools that deny it.
  const options = [...optionsOf("hint", hints.filter((hint) => hint !== "declared")), ...optionsOf("deletes", deletes)];
  const hintNames = hints.map((hint) => `${hint.replace("_", "")}Hint`);
  return fold([textOf(verdictRows[i].cells), textOf(options), ...hintNames].join("\n"));
});

const uncountedMark = parts.querySelector(".uncounted-part")?.firstElementChild;
/** @param {IndexedServer} server */
const isCounted = (server) => server.sets.includes("counted");

const categories = new Map([...form.querySelectorAll("[data-category]")].map((option) => [option.getAttribute("value"), option.getAttribute("data-category")]));

/** @param {IndexedServer} server */
const serverText = (server) =>
  fold([
    server.name, server.id, ...server.sets.map((set) => categories.get(set)),
    isCounted(server) ? "" : uncountedMark?.textContent,
  ].join("\n"));

/**
 * @param {IndexedServer} server
 * @returns {Tool[]}
 */
function toolsOf(server) {
  const ofServer = serverText(server);
  return server.names.map((name, index) => ({
    server, index, name,
    verdict: server.verdicts[index],
    facets: verdicts[server.verdicts[index]],
    text: `${fold(`${name}\n${server.descriptions[index]}\n${server.groups[index] ?? ""}`)}\n${ofServer}`,
  }));
}
const tools = servers.flatMap(toolsOf);

// The page holds the rows of the later lists, unless the project's own template leaves them out.
const laterLists = [...document.querySelectorAll(".later-list")].map((element, i) => ({
  element, tools: toolsOf(later[i]), rows: required(element, "tbody", HTMLTableSectionElement).rows,
}));

const serversByID = new Map(servers.map((server) => [server.id, server]));
/** @type {Unlisted[]} */
const unlisted = [...required(parts, ".unlisted-parts", HTMLTableSectionElement).rows].flatMap((row) => {
  const { server: id = "", class: access = "", hint = "" } = row.dataset;
  const server = serversByID.get(id);
  if (!server) return [];
  const text = `${serverText(server)}\n${fold(textOf(row.querySelectorAll(".verdict")))}`;
  return [{ server, access, hint, tools: Number(row.dataset.tools), row, text }];
});
