// Finds, sorts and adds up the tools that match the filters.
/* global fold, searchWords, servers, tools, unlisted, verdictTexts, verdicts */
/* exported match, matchNamed, sum, tally */

/**
 * @typedef {Record<"q" | "server" | "class" | "hint" | "basis" | "deletes" | "sort", string> & {tag?: string}} State
 * @typedef {{found: Tool[], nameless: Unlisted[], unchecked: number}} Matches
 */

/** @type {Record<string, Tool[]>} */
const orders = { "": tools };
/** @param {string} order */
function sorted(order) {
  const { compare } = new Intl.Collator(document.documentElement.lang);
  /** @type {(a: Tool, b: Tool) => number} */
  const byName = (a, b) => (order === "name" ? compare(a.name, b.name) : compare(b.name, a.name));
  /** @type {(a: Tool, b: Tool) => number} */
  const byClass = (a, b) => Number(b.facets.class === order) - Number(a.facets.class === order);
  return (orders[order] ??= [...tools].sort(order.startsWith("name") ? byName : byClass));
}

/**
 * @param {string} wanted
 * @param {string[]} values
 */
const passes = (wanted, values) => wanted === "" || values.includes(wanted);

/**
 * Returns the named tools that match, and the number for which the data does not tell.
 * @param {State} state
 * @param {Tool[]} among
 */
function matchNamed(state, among) {
  // Thousands of tools share a few verdicts, so each is tested once.
  const words = searchWords(state.q);
  const wordsLeft = verdicts.map((facets, i) =>
    passes(state.class, [facets.class]) && passes(state.basis, facets.basis) && passes(state.deletes, facets.deletes)
    && passes(state.tag ?? "", facets.tags ?? [])
      ? words.filter((word) => !verdictTexts[i].includes(word))
      : null,
  );
  const candidates = among.filter(
    ({ server, verdict, text }) => passes(state.server, server.sets) && wordsLeft[verdict]?.every((word) => text.includes(word)),
  );
  if (state.hint === "") return { found: candidates, unchecked: 0 };
  return {
    found: candidates.filter(({ facets }) => facets.hints.includes(state.hint)),
    unchecked: candidates.filter(({ facets }) => facets.unrecorded.includes(state.hint)).length,
  };
}

/** @param {Unlisted[]} rows */
const sum = (rows) => rows.reduce((total, { tools }) => total + tools, 0);

/**
 * The same for the tools that have no names.
 * @param {State} state
 */
function matchUnlisted(state) {
  const inScope = unlisted.filter(({ server }) => passes(state.server, server.sets) && passes(state.basis, ["unlisted"]));
  const ofClass = inScope.filter(({ access }) => passes(state.class, [access]));
  const totalRows = ofClass.filter(({ hint }) => hint === "");
  const canMatch = state.deletes || window.toolcountIndex.writeHints.includes(state.hint)
    ? totalRows.filter(({ access }) => access === "write")
    : totalRows;
  if (state.deletes || state.tag) return { found: [], unchecked: sum(canMatch) };

  const words = searchWords(state.q);
  /** @param {Unlisted} row */
  const hasWords = ({ text }) => words.every((word) => text.includes(word));
  // A search that names a server is not about the others' unnamed tools.
  const named = servers.filter(({ id, name }) => words.includes(fold(name)) || words.includes(id));
  /** @param {Unlisted} row */
  const couldMatch = (row) => !hasWords(row) && (named.length === 0 || named.includes(row.server));
  const rowsForHint = inScope.filter(({ hint, access }) => hint === state.hint && (access !== "" || state.class === ""));
  const serversWithHint = new Set(rowsForHint.map(({ server }) => server));
  return {
    found: ofClass.filter((row) => row.hint === state.hint && row.tools > 0 && hasWords(row)),
    unchecked: sum(canMatch.filter((row) => (hasWords(row) ? !serversWithHint.has(row.server) : couldMatch(row)))),
  };
}

/**
 * @param {State} state
 * @returns {Matches}
 */
function match(state) {
  const [named, nameless] = [matchNamed(state, sorted(state.sort)), matchUnlisted(state)];
  return { found: named.found, nameless: nameless.found, unchecked: named.unchecked + nameless.unchecked };
}

/**
 * Adds up the matches. Some unlisted tools are known neither to read nor to write.
 * @param {Matches} matches
 */
function tally({ found, nameless }) {
  /** @type {Map<IndexedServer, number>} */
  const byServer = new Map();
  let namedReads = 0;
  for (const { server, facets } of found) {
    byServer.set(server, (byServer.get(server) ?? 0) + 1);
    if (facets.class === "read") namedReads++;
  }
  for (const { server, tools } of nameless) byServer.set(server, (byServer.get(server) ?? 0) + tools);
  /** @param {string} access */
  const unlistedIn = (access) => sum(nameless.filter((row) => row.access === access));
  return {
    byServer, total: found.length + sum(nameless),
    read: namedReads + unlistedIn("read"), write: found.length - namedReads + unlistedIn("write"),
  };
}
