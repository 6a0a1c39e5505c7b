// Filters and sorts every tool, and keeps the state in the address. The build
// decides what each tool matches (js/explorer-index.js), and the page's
// template holds all markup and words. A project's own tools.html may load no
// other script and lack some of the sentences, which are then left out.
(() => {
  /**
   * @typedef {{server: IndexedServer, index: number, name: string, verdict: number, facets: Facets, text: string}} Tool
   * @typedef {{server: IndexedServer, access: string, hint: string, tools: number, row: HTMLElement, text: string}} Unlisted
   * @typedef {Record<"q" | "server" | "class" | "hint" | "basis" | "deletes" | "sort", string>} State
   * @typedef {{found: Tool[], nameless: Unlisted[], unchecked: number}} Matches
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
  const { servers, later, verdicts } = window.toolcountIndex;

  // What can be found

  /**
   * Drops what a reader does not type: case, accents, soft hyphens and the shape of quotes.
   * @param {string} text
   */
  function fold(text) {
    if (!/[^\n -~]/.test(text)) return text.toLowerCase();
    return text.normalize("NFKD").toLowerCase().replace(/[\p{M}\p{Cf}]/gu, "")
      .replace(/[‘’‚ʼ]/g, "'").replace(/[“”„«»]/g, '"').replaceAll("ß", "ss");
  }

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
    const options = [...optionsOf("hint", hints), ...optionsOf("deletes", deletes)];
    const hintNames = hints.map((hint) => `${hint.replace("_", "")}Hint`);
    return fold([textOf(verdictRows[i].cells), textOf(options), ...hintNames].join("\n"));
  });

  const uncountedMark = parts.querySelector(".uncounted-part")?.firstElementChild;
  /** @param {IndexedServer} server */
  const isCounted = (server) => server.sets.includes("counted");

  /** @param {IndexedServer} server */
  const serverText = (server) => fold(`${server.name}\n${isCounted(server) ? "" : uncountedMark?.textContent ?? ""}`);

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
      text: `${fold(`${name}\n${server.descriptions[index]}`)}\n${ofServer}`,
    }));
  }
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
    if (!server) return [];
    const text = `${serverText(server)}\n${fold(textOf(row.querySelectorAll(".verdict")))}`;
    return [{ server, access, hint, tools: Number(row.dataset.tools), row, text }];
  });

  // Matching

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

  /** @param {State} state */
  const wordsOf = (state) => fold(state.q).split(/\s+/).filter(Boolean);

  /**
   * Gives the named tools that match, and the number for which the data does not tell.
   * @param {State} state
   * @param {Tool[]} among
   */
  function matchNamed(state, among) {
    // Thousands of tools share a few verdicts, so each is tested once.
    const words = wordsOf(state);
    const wordsLeft = verdicts.map((facets, i) =>
      passes(state.class, [facets.class]) && passes(state.basis, facets.basis) && passes(state.deletes, facets.deletes)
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
    const wholes = ofClass.filter(({ hint }) => hint === "");
    const canMatch = state.deletes || ["destructive", "idempotent"].includes(state.hint)
      ? wholes.filter(({ access }) => access === "write")
      : wholes;
    if (state.deletes) return { found: [], unchecked: sum(canMatch) };

    const words = wordsOf(state);
    /** @param {Unlisted} row */
    const hasWords = ({ text }) => words.every((word) => text.includes(word));
    // A search that names a server is not about the others' unnamed tools.
    const named = servers.filter(({ name }) => words.includes(fold(name)));
    /** @param {Unlisted} row */
    const couldMatch = (row) => !hasWords(row) && (named.length === 0 || named.includes(row.server));
    const answering = inScope.filter(({ hint, access }) => hint === state.hint && (access !== "" || state.class === ""));
    const answered = new Set(answering.map(({ server }) => server));
    return {
      found: ofClass.filter((row) => row.hint === state.hint && row.tools > 0 && hasWords(row)),
      unchecked: sum(canMatch.filter((row) => (hasWords(row) ? !answered.has(row.server) : couldMatch(row)))),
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

  // The result line

  // Browsers and the build differ in digits, grouping and spaces, so the page gives samples to follow.
  const { digits: allDigits = "", billion = "", noShare = "" } = count.dataset;
  const digits = [...allDigits];

  /** @param {number} n */
  function formatNumber(n) {
    if (!billion) return n.toLocaleString(document.documentElement.lang);
    const left = [...String(n)].map((digit) => digits[Number(digit)]);
    return [...billion].reduceRight((text, sign) => (left.length === 0 ? text : `${digits.includes(sign) ? left.pop() : sign}${text}`), "");
  }

  /** @param {number} percent */
  const formatShare = (percent) =>
    noShare ? noShare.replace(digits[0], formatNumber(percent)) : (percent / 100).toLocaleString(document.documentElement.lang, { style: "percent" });

  /**
   * Puts values into one of the count's sentences.
   * @param {string} sentence
   * @param {(number | string)[]} values
   */
  const fillSentence = (sentence, ...values) =>
    (count.dataset[sentence] ?? "").replace(/\{(\d)\}/g, (_, i) => (typeof values[i] === "number" ? formatNumber(values[i]) : values[i]));

  /**
   * Writes into the elements, if the page has them, and hides them while they have nothing to say.
   * @param {string} selector
   * @param {string} text
   */
  function say(selector, text) {
    for (const element of document.querySelectorAll(selector)) Object.assign(element, { textContent: text, hidden: text === "" });
  }

  /**
   * Gives the shares of reads and writes. With a class chosen, they are of the same selection without it.
   * @param {State} state
   * @param {ReturnType<typeof tally>} counts
   */
  function shares(state, counts) {
    const { total, read, write } = state.class ? tally(match({ ...state, class: "" })) : counts;
    if (total === 0 || read + write !== total) return "";
    // As in the article: half rounds up, and writes get the rest, so that the two never add up to 101.
    const percent = Math.floor((200 * read + total) / (2 * total));
    const [ofReads, ofWrites] = [percent, 100 - percent].map(formatShare);
    if (state.class && count.dataset.share) return fillSentence("share", counts.total, total, state.class === "read" ? ofReads : ofWrites);
    return fillSentence("split", `${formatNumber(read)} (${ofReads})`, `${formatNumber(write)} (${ofWrites})`);
  }

  const dayNames = new Map([...parts.querySelectorAll("data")].map(({ value, textContent, dataset }) => [value, { date: textContent, day: dataset.day }]));
  /** @param {string} day */
  const withYear = (day) => dayNames.get(day)?.date ?? day;
  /** @param {string} day */
  const withoutYear = (day) => dayNames.get(day)?.day ?? withYear(day);

  /** @param {IndexedServer[]} lists */
  function dateline(lists) {
    const days = lists.map(({ checked }) => checked).sort();
    if (days.length === 0) return "";
    const [first, last] = [days[0], days[days.length - 1]];
    if (first === last) return fillSentence("dated", withYear(last));
    const short = first.slice(0, 4) === last.slice(0, 4) ? withoutYear : withYear;
    const ends = "yearFirst" in count.dataset ? [withYear(first), short(last)] : [short(first), withYear(last)];
    return fillSentence("dated", fillSentence("period", ...ends));
  }

  /**
   * @param {State} state
   * @param {Matches} matches
   */
  function showCount(state, matches) {
    const counts = tally(matches);
    /** @param {(server: IndexedServer) => boolean} test */
    const toolsIn = (test) => [...counts.byServer].reduce((total, [server, tools]) => total + (test(server) ? tools : 0), 0);
    count.children[0].textContent = fillSentence("count", counts.total);
    count.children[1].textContent = shares(state, counts);
    count.children[2].textContent = Object.entries({ unlisted: sum(matches.nameless), unchecked: matches.unchecked })
      .filter(([, tools]) => tools > 0)
      .map(([sentence, tools]) => fillSentence(sentence, tools))
      .join(" ");

    const [counted, inferred] = [toolsIn(isCounted), toolsIn((server) => server.inferred)];
    const uncounted = counts.total - counted;
    for (const [set, tools] of Object.entries({ counted: uncounted > 0 ? counted : 0, uncounted })) {
      say(`#${set}-count`, tools > 0 ? fillSentence(set, tools) : "");
      document.getElementById(`${set}-count`)?.setAttribute("href", addressOf({ ...state, server: state.server || set }));
    }
    say("#inferred-count", inferred > 0 ? fillSentence("inferred", inferred) : "");
    say("#dated", dateline([...counts.byServer.keys()]));
    return counts.total;
  }

  // The rows

  /** @param {Tool} tool */
  function toolRow({ server, index, name, verdict }) {
    const row = document.importNode(find(parts, ".tool-part tr", HTMLTableRowElement), true);
    const [toolLink, serverLink] = row.querySelectorAll("a");
    const page = `servers/${server.id}.html`;
    toolLink.href = `${page}#${server.anchors[index] ?? `tool-${name}`}`;
    find(row, "code", HTMLElement).textContent = name;
    find(row, "p", HTMLElement).textContent = server.descriptions[index];
    Object.assign(serverLink, { href: page, textContent: server.name });
    if (server.inferred) serverLink.after("*");
    if (uncountedMark && !isCounted(server)) serverLink.parentElement?.append(" ", document.importNode(uncountedMark, true));
    row.append(...document.importNode(verdictRows[verdict], true).cells);
    return row;
  }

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
    find(document, "#empty", HTMLElement).hidden = total + showLater(state) > 0;
    table.tBodies[0].replaceChildren();
    // A new body: the old one would jump up from below the plain rows.
    table.tBodies[1].remove();
    table.createTBody().append(...matches.nameless.map(({ row }) => document.importNode(row, true)));
    matching = matches.found;
    draw(rows);
  }

  // The address

  /** @param {State} state */
  function addressOf(state) {
    const query = new URLSearchParams(Object.entries(state).filter(([, value]) => value)).toString();
    return query ? `?${query}` : location.pathname;
  }

  /** @type {string | undefined} The query that the rows were drawn for. */
  let shownQuery;

  // The browser can only restore the scroll position if the same rows are drawn again.
  const rememberRows = () => history.replaceState({ rows: drawnRows() }, "");

  /** @param {Event} event */
  function followForm({ target }) {
    say("#unknown", "");
    update(target instanceof HTMLInputElement ? ROWS.typing : ROWS.filtering);
    history.replaceState({ rows: drawnRows() }, "", addressOf(currentState()));
    shownQuery = location.search;
    window.dispatchEvent(new Event("addresschange"));
  }

  function followAddress() {
    const query = new Map([...new URLSearchParams(location.search)].map(([key, value]) => [key.toLowerCase(), value]));
    const unknown = [];
    for (const field of fields) {
      const wanted = query.get(field.name) ?? "";
      if (field instanceof HTMLInputElement) {
        field.value = wanted;
        continue;
      }
      const option = [...field.options].find(({ value }) => fold(value) === fold(wanted.trim()));
      field.value = option?.value ?? "";
      if (!option) unknown.push(fillSentence("unknown", `${field.name}=${wanted}`));
    }
    say("#unknown", unknown.join(" "));
    // A jump within the page keeps its rows, and so the focus.
    if (shownQuery !== location.search) update(history.state?.rows ?? ROWS.filtering);
    shownQuery = location.search;
    rememberRows();
  }

  // Print

  /** @param {HTMLInputElement | HTMLSelectElement} field */
  const describe = (field) =>
    fillSentence("filter", field.labels?.[0]?.firstChild?.textContent?.trim() ?? field.name,
      field instanceof HTMLSelectElement ? field.selectedOptions[0].text : field.value);

  function printAllMatches() {
    const rows = drawnRows();
    draw(matching.length);
    say("#printed-filters", fields.filter(({ value }) => value).map(describe).join(" · "));
    say("#printed-count", [...count.children].map(({ textContent }) => textContent?.trim()).filter(Boolean).join(" · "));
    window.addEventListener("afterprint", () => draw(rows), { once: true });
  }

  // The address alone fills the form: what a browser restores may belong to another one.
  form.autocomplete = "off";
  form.addEventListener("input", followForm);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    for (const field of fields) field.value = "";
    followForm(event);
  });
  more.addEventListener("click", () => {
    const next = drawnRows();
    draw(next + ROWS.more);
    rememberRows();
    table.tBodies[0].rows[next].querySelector("a")?.focus();
  });
  window.addEventListener("popstate", followAddress);
  window.addEventListener("pageshow", ({ persisted }) => {
    // On Back, WebKit empties a form without autocomplete just after this event.
    if (persisted) setTimeout(followAddress);
  });
  window.addEventListener("beforeprint", printAllMatches);
  document.getElementById("too-many")?.remove();
  form.hidden = false;
  followAddress();
})();
