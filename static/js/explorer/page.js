// The parts of the page that the explorer works with. The page's template holds all
// markup and words; a project's own may lack some sentences, which are then left out.
/* exported count, fields, form, more, parts, required, say, table, verdictRows */

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function required(root, selector, type) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`templates/tools.html has no ${selector}`);
  return element;
}

const form = required(document, "#filters", HTMLFormElement);
const table = required(document, "#results table", HTMLTableElement);
const count = required(document, "#count", HTMLElement);
const more = required(document, "#more", HTMLButtonElement);
const parts = required(document, "#parts", HTMLTemplateElement).content;
const verdictRows = required(parts, ".verdict-parts", HTMLTableSectionElement).rows;
const fields = [required(form, "input", HTMLInputElement), ...form.querySelectorAll("select")];

/**
 * Writes into the elements, if the page has them, and hides them while they have nothing to say.
 * @param {string} selector
 * @param {string} text
 */
function say(selector, text) {
  for (const element of document.querySelectorAll(selector)) Object.assign(element, { textContent: text, hidden: text === "" });
}
