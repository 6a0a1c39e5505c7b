// Keeps the form, the rows and the address in agreement, and starts the explorer.
/* global ROWS, currentState, describe, draw, drawnRows, fields, fillSentence, fold, form, more, say, table, update */
/* exported addressOf */

/** @param {State} state */
function addressOf(state) {
  const query = new URLSearchParams(Object.entries(state).filter(([, value]) => value)).toString();
  return query ? `?${query}` : location.pathname;
}

/** @type {string | undefined} The query that the rows were drawn for. */
let shownQuery;

// The browser can only restore the scroll position if the same rows are drawn again.
const rememberRows = () => history.replaceState({ rows: drawnRows() }, "");

/**
 * Names the filters that are folded away. A search that came with the address may have been typed in another language.
 * @param {boolean} fromAddress
 */
function explainForm(fromAddress) {
  const [search, ...menus] = fields;
  say("#chosen", menus.filter(({ value }) => value).map(describe).join(" · "));
  const mayBeForeign = fromAddress && search.value !== "" && document.querySelector(".languages a") !== null;
  document.getElementById("other-language")?.toggleAttribute("hidden", !mayBeForeign);
}

/** @param {Event} event */
function followForm({ target }) {
  say("#unknown", "");
  explainForm(false);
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
  explainForm(true);
  // A jump within the page keeps its rows, and so the focus.
  if (shownQuery !== location.search) update(history.state?.rows ?? ROWS.filtering);
  shownQuery = location.search;
  rememberRows();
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
document.getElementById("too-many")?.remove();
form.hidden = false;
followAddress();
