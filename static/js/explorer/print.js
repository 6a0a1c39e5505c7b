// Prints every match, and the filters in words.
/* global count, draw, drawnRows, fields, fillSentence, matching, say */
/* exported describe */

/** @param {HTMLInputElement | HTMLSelectElement} field */
const describe = (field) =>
  fillSentence("filter", field.labels?.[0]?.firstChild?.textContent?.trim() ?? field.name,
    field instanceof HTMLSelectElement ? field.selectedOptions[0].text : field.value);

function printAllMatches() {
  const rows = drawnRows();
  draw(matching.length);
  say("#printed-filters", fields.filter(({ value }) => value).map(describe).join(" · "));
  say("#printed-count", [count, ...document.querySelectorAll("#about p > :not(#shares)")].map(({ textContent }) => textContent?.trim()).filter(Boolean).join(" · "));
  window.addEventListener("afterprint", () => draw(rows), { once: true });
}

window.addEventListener("beforeprint", printAllMatches);
