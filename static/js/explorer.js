// Filters and sorts every tool, and keeps the state in the address. The build
// decides what each tool matches (js/explorer-index.js), and the page's
// template holds all markup and words.
(() => {
  /**
   * @typedef {{server: IndexedServer, index: number, name: string, facets: Facets, text: string}} Tool
   * @typedef {{server: IndexedServer, access: string, hint: string, tools: number, row: HTMLElement}} Unlisted
   * @typedef {Record<"q" | "server" | "class" | "hint" | "basis" | "deletes" | "sort", string>} State
   */

  // How many rows are drawn at once. Laying them out is most of what a keystroke costs.
  const ROWS = { typing: 40, filtering: 200, more: 1000 };

  /**
   * @template {Element} T
   * @param {ParentNode} root
   * @param {string} selector
   * @param {new () => T} type
   * @returns {T}
   */
  function find(root, selector, type) {
    const element = root.querySelector(selector);
    if (!(element instanceof type)) throw new Error(`templates/tools.html has no ${selector}`);
    return element;
  }

  const form = find(document, "#filters", HTMLFormElement);
  const table = find(document, "#results table", HTMLTableElement);
  const count = find(document, "#count", HTMLElement);
  const more = find(document, "#more", HTMLButtonElement);
  const parts = find(document, "#parts", HTMLTemplateElement).content;
  const verdictRows = find(parts, ".verdict-parts", HTMLTableSectionElement).rows;
  const fields = [find(form, "input", HTMLInputElement), ...form.querySelectorAll("select")];
  const numbers = new Intl.NumberFormat(document.documentElement.lang);
  const { servers, later, verdicts } = window.toolcountIndex;

  /** @type {(server: IndexedServer) => Tool[]} */
  const toolsOf = (server) =>
    server.names.map((name, index) => ({
      server, index, name,
      facets: verdicts[server.verdicts[index]],
      text: `${name}\n${server.descriptions[index]}`.toLowerCase(),
    }));
  const tools = servers.flatMap(toolsOf);

  // The page holds the rows of the later lists, unless the project's own template leaves them out.
  const laterLists = [...document.querySelectorAll(".later-list")].map((element, i) => ({
    element, tools: toolsOf(later[i]), rows: find(element, "tbody", HTMLTableSectionElement).rows,
  }));

  const serversByID = new Map(servers.map((server) => [server.id, server]));
  /** @type {Unlisted[]} */
  const unlisted = [...find(parts, ".unlisted-parts", HTMLTableSectionElement).rows].flatMap((row) => {
    const { server: id = "", class: access = "", hint = "" } = row.dataset;
    const server = serversByID.get(id);
    return server ? [{ server, access, hint, tools: Number(row.dataset.tools), row }] : [];
  });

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
   * Gives the named tools that match, and the number for which the data does not tell.
   * @param {State} state
   * @param {Tool[]} among
   */
  function matchNamed(state, among) {
    const words = state.q.toLowerCase().split(/\s+/).filter(Boolean);
    const candidates = among.filter(
      ({ server, facets, text }) =>
        passes(state.server, server.sets) && (state.class === "" || state.class === facets.class) &&
        passes(state.basis, facets.basis) && passes(state.deletes, facets.deletes) &&
        words.every((word) => text.includes(word)),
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
    const wholes = ofClass.filter(({ hint }) => hint === "");
    const canMatch = state.deletes || ["destructive", "idempotent"].includes(state.hint)
      ? wholes.filter(({ access }) => access === "write")
      : wholes;
    if (state.q.trim() || state.deletes) return { found: [], unchecked: sum(canMatch) };

    const answering = inScope.filter(({ hint, access }) => hint === state.hint && (access !== "" || state.class === ""));
    const answered = new Set(answering.map(({ server }) => server));
    return {
      found: ofClass.filter(({ hint, tools }) => hint === state.hint && tools > 0),
      unchecked: sum(canMatch.filter(({ server }) => !answered.has(server))),
    };
  }

  /** @param {Tool} tool */
  function toolRow({ server, index, name }) {
    const row = document.importNode(find(parts, ".tool-part tr", HTMLTableRowElement), true);
    const [toolLink, serverLink] = row.querySelectorAll("a");
    const page = `servers/${server.id}.html`;
    toolLink.href = `${page}#${server.anchors[index] ?? `tool-${name}`}`;
    find(row, "code", HTMLElement).textContent = name;
    find(row, "p", HTMLElement).textContent = server.descriptions[index];
    Object.assign(serverLink, { href: page, textContent: server.name });
    if (server.inferred) serverLink.after("*");
    row.append(...document.importNode(verdictRows[server.verdicts[index]], true).cells);
    return row;
  }

  /**
   * Puts numbers into one of the count's sentences.
   * @param {string} sentence
   * @param {number[]} values
   */
  const fillSentence = (sentence, ...values) => (count.dataset[sentence] ?? "").replace(/\{(\d)\}/g, (_, i) => numbers.format(values[i]));

  /**
   * Shows the matches in later lists, which are outside the count, and gives their number.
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
    find(document, "#later", HTMLElement).hidden = total === 0;
    Object.assign(find(count, "#later-count", HTMLElement), { hidden: total === 0, textContent: fillSentence("later", total) });
    return total;
  }

  /** @type {Tool[]} */
  let undrawn = [];
  /** @param {number} rows */
  function drawMore(rows) {
    table.tBodies[0].append(...undrawn.splice(0, rows).map(toolRow));
    more.hidden = undrawn.length === 0;
  }

  /** @param {number} rows */
  function update(rows) {
    const state = /** @type {State} */ (Object.fromEntries(fields.map(({ name, value }) => [name, value])));
    const [named, nameless] = [matchNamed(state, sorted(state.sort)), matchUnlisted(state)];
    /** @param {string} access */
    const unlistedIn = (access) => sum(nameless.found.filter((row) => row.access === access));
    const namedReads = named.found.reduce((reads, { facets }) => reads + Number(facets.class === "read"), 0);
    const shown = named.found.length + sum(nameless.found);
    const [read, write] = [namedReads + unlistedIn("read"), named.found.length - namedReads + unlistedIn("write")];
    const unchecked = named.unchecked + nameless.unchecked;

    count.children[0].textContent = fillSentence("count", shown);
    count.children[1].textContent = shown > 0 && read + write === shown ? fillSentence("split", read, write) : "";
    count.children[2].textContent = Object.entries({ unlisted: sum(nameless.found), unchecked })
      .filter(([, tools]) => tools > 0)
      .map(([sentence, tools]) => fillSentence(sentence, tools))
      .join(" ");
    table.hidden = shown === 0;
    find(document, "#empty", HTMLElement).hidden = shown + showLater(state) > 0;
    table.tBodies[0].replaceChildren();
    // A new body: the old one would jump up from below the plain rows.
    table.tBodies[1].remove();
    table.createTBody().append(...nameless.found.map(({ row }) => document.importNode(row, true)));
    undrawn = named.found;
    drawMore(rows);
    return state;
  }

  /** @param {Event} event */
  function updateAndRemember({ target }) {
    const state = update(target instanceof HTMLInputElement ? ROWS.typing : ROWS.filtering);
    const query = new URLSearchParams(Object.entries(state).filter(([, value]) => value)).toString();
    history.replaceState(null, "", query ? `?${query}` : location.pathname);
  }

  const query = new URLSearchParams(location.search);
  for (const field of fields) {
    field.value = query.get(field.name) ?? "";
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0;
  }
  form.addEventListener("input", updateAndRemember);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    for (const field of fields) field.value = "";
    updateAndRemember(event);
  });
  more.addEventListener("click", () => {
    const next = table.tBodies[0].rows.length;
    drawMore(ROWS.more);
    table.tBodies[0].rows[next].querySelector("a")?.focus();
  });
  document.getElementById("too-many")?.remove();
  form.hidden = false;
  update(ROWS.filtering);
})();
