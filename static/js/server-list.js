// Sorts and filters the table of servers, and keeps that in the address and the reader's place in the history.
/* global fold, searchWords */
{
  const form = /** @type {HTMLFormElement} */ (document.getElementById("server-filters"));
  const table = /** @type {HTMLTableElement} */ (document.getElementById("server-list"));
  const empty = /** @type {HTMLElement} */ (document.getElementById("empty"));
  const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
  const search = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const category = form.querySelector("select");
  const headings = [...table.rows[0].cells].filter((cell) => cell.dataset.sort);
  const language = document.documentElement.lang;
  const collator = new Intl.Collator(language, { numeric: true });

  /** An order is a column's key, with "-desc" for descending. The rows arrive in this one. */
  const RANKED = "write-desc";
  const orders = headings.flatMap(({ dataset }) => [dataset.sort, `${dataset.sort}-desc`]);
  let order = RANKED;

  /** @param {HTMLElement} cell */
  const textOf = (cell) => cell.querySelector("time")?.dateTime ?? (cell.querySelector("a") ?? cell).textContent ?? "";

  /** @param {HTMLElement} cell @returns {string | number} What the cell is sorted by, or "" where that is unknown. */
  const sortValue = (cell) => {
    const { n, of = "1" } = cell.dataset;
    if (n === undefined) return textOf(cell);
    return n && Number(n) / Number(of);
  };

  /** @param {string | number} a @param {string | number} b */
  const compare = (a, b) => (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(`${a}`, `${b}`));

  const sections = [...table.tBodies];
  const sectionSize = sections[0]?.rows.length ?? 0;
  const ranked = [...table.rows].slice(1);
  const names = new Map(ranked.map((row) => [row, fold(`${textOf(row.cells[0])}\n${row.dataset.id}`)]));

  /** @param {HTMLTableRowElement} row @param {string[]} words */
  const matches = (row, words) => {
    if (category?.value && ![...row.querySelectorAll("data")].some(({ value }) => value === category.value)) return false;
    return words.every((word) => names.get(row)?.includes(word));
  };

  /** Ties keep their rank by writes, and unknown values come last in both directions. @param {string} wanted */
  const sort = (wanted) => {
    if (wanted === order) return;
    order = wanted;
    const [key, descending] = order.split("-");
    const column = headings.findIndex(({ dataset }) => dataset.sort === key);
    for (const heading of headings) heading.removeAttribute("aria-sort");
    headings[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
    const sorted = ranked
      .map((row) => ({ row, value: sortValue(row.cells[column]) }))
      .sort((a, b) => Number(a.value === "") - Number(b.value === "") || compare(a.value, b.value) * (descending ? -1 : 1));
    for (const section of sections) section.replaceChildren(); // taking rows out one by one is slow
    for (const section of sections) section.append(...sorted.splice(0, sectionSize).map(({ row }) => row));
  };

  /** @param {string[]} unknown What the address asks for and the page does not have. */
  const filter = (unknown) => {
    const words = searchWords(search.value);
    let shown = 0;
    for (const section of sections) {
      const rows = [...section.rows];
      for (const row of rows) row.hidden = !matches(row, words);
      const kept = rows.filter((row) => !row.hidden).length;
      section.hidden = kept === 0;
      section.style.setProperty("--rows", `${kept}`);
      shown += kept;
    }
    empty.hidden = shown > 0;
    status.textContent = [
      status.dataset.count?.replace("{0}", shown.toLocaleString(language)),
      ...unknown.map((value) => status.dataset.unknown?.replace("{0}", () => value)),
    ].join(" ");
  };

  // A place is a row, not a distance: on a phone, the rows out of view have only an estimated height.
  const rememberPlace = () => {
    /** @param {Element} element */
    const reachesView = (element) => element.getBoundingClientRect().bottom > 0;
    const row = [...(sections.find(reachesView)?.rows ?? [])].find(reachesView);
    history.replaceState({ id: row?.dataset.id, top: row?.getBoundingClientRect().top }, "");
  };

  const restorePlace = () => {
    const row = ranked.find(({ dataset }) => dataset.id === history.state?.id);
    if (!row) return;
    row.scrollIntoView({ behavior: "instant" }); // lays out its section
    scrollBy({ top: row.getBoundingClientRect().top - history.state.top, behavior: "instant" });
  };

  const followReader = () => {
    filter([]);
    const state = { q: search.value, category: category?.value ?? "", sort: order === RANKED ? "" : order };
    const query = new URLSearchParams(Object.entries(state).filter(([, value]) => value)).toString();
    history.replaceState(null, "", query ? `?${query}` : location.pathname);
    dispatchEvent(new Event("addresschange"));
  };

  const followAddress = () => {
    const query = new URLSearchParams(location.search);
    /** @type {string[]} */
    const unknown = [];
    /** @param {string} key @param {(string | undefined)[]} choices */
    const chosen = (key, choices) => {
      const value = query.get(key)?.trim().toLowerCase() ?? "";
      if (!value || choices.includes(value)) return value;
      unknown.push(`${key}=${query.get(key)}`);
      return "";
    };
    search.value = query.get("q") ?? "";
    const wantedCategory = chosen("category", [...(category?.options ?? [])].map(({ value }) => value));
    if (category) category.value = wantedCategory;
    sort(chosen("sort", orders) || RANKED);
    filter(unknown);
    restorePlace();
  };

  for (const heading of headings) {
    const [ascending, descending] = [`${heading.dataset.sort}`, `${heading.dataset.sort}-desc`];
    const [first, second] = "highestFirst" in heading.dataset ? [descending, ascending] : [ascending, descending];
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(...heading.childNodes);
    button.addEventListener("click", () => {
      sort(order === first ? second : first);
      followReader();
      if (table.getBoundingClientRect().top < 0) table.scrollIntoView({ behavior: "instant" });
      rememberPlace();
    });
    heading.append(button);
  }
  form.addEventListener("input", followReader);
  form.addEventListener("submit", (event) => event.preventDefault());
  history.scrollRestoration = "manual";
  let pause = 0;
  addEventListener("scroll", () => {
    // Browsers limit how often the history may change.
    clearTimeout(pause);
    pause = setTimeout(rememberPlace, 150);
  });
  addEventListener("click", rememberPlace);
  addEventListener("popstate", followAddress);
  addEventListener("pageshow", ({ persisted }) => {
    // On Back, WebKit empties a form without autocomplete just after this event.
    if (persisted) setTimeout(followAddress);
  });
  form.hidden = false;
  followAddress();
}
