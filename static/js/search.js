// How a search reads text, on the page of servers and in the explorer.
/* exported fold, searchWords */

/** @type {Record<string, string>} What readers type for the letters that Unicode does not take apart. */
const PLAIN_LETTERS = {
  ß: "ss", æ: "ae", œ: "oe", þ: "th", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ł: "l", ŧ: "t", ς: "σ",
};

/**
 * Drops what a reader does not type: case, accents, strokes, soft hyphens and the shape of quotes.
 * @param {string} text
 */
function fold(text) {
  if (!/[^\n -~]/.test(text)) return text.toLowerCase();
  return text.normalize("NFKD").toLowerCase()
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .replace(/[‘’‚ʼ]/g, "'")
    .replace(/[“”„«»]/g, '"')
    .replace(/[ß-ς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/**
 * Returns the words that a folded text must all contain to be found.
 * @param {string} query
 */
const searchWords = (query) => fold(query).split(/\s+/).filter(Boolean);
