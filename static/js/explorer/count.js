// Writes the line that says how many tools were found, and the notes that are folded away under it.
/* global addressOf, count, isCounted, match, parts, say, sum, tally */
/* exported fillSentence, showCount */

// Browsers and the build differ in digits, grouping and spaces, so the page gives samples to follow.
const { digits: allDigits = "", billion = "", noShare = "" } = count.dataset;
const digits = [...allDigits];

/** @param {number} n */
function formatNumber(n) {
  if (!billion) return n.toLocaleString(document.documentElement.lang);
  const remaining = [...String(n)].map((digit) => digits[Number(digit)]);
  return [...billion].reduceRight((text, sign) => (remaining.length === 0 ? text : `${digits.includes(sign) ? remaining.pop() : sign}${text}`), "");
}

/** @param {number} percent */
const formatShare = (percent) =>
  noShare ? noShare.replace(digits[0], formatNumber(percent)) : (percent / 100).toLocaleString(document.documentElement.lang, { style: "percent" });

/**
 * Writes the shares of reads and writes as the article does. Half rounds up, and writes get the rest, so that the two
 * never add up to 101. Neither is rounded to none or all.
 * @param {number} read
 * @param {number} write
 */
function formatSplit(read, write) {
  const percent = Math.floor((200 * read + read + write) / (2 * (read + write)));
  const [almostNone, almostAll] = [`<${formatShare(1)}`, `>${formatShare(99)}`];
  if (percent === 0 && read > 0) return [almostNone, almostAll];
  if (percent === 100 && write > 0) return [almostAll, almostNone];
  return [percent, 100 - percent].map(formatShare);
}

/**
 * Puts values into one of the count's sentences.
 * @param {string} sentence
 * @param {(number | string)[]} values
 */
const fillSentence = (sentence, ...values) =>
  (count.dataset[sentence] ?? "").replace(/\{(\d)\}/g, (_, i) => (typeof values[i] === "number" ? formatNumber(values[i]) : values[i]));

const plurals = new Intl.PluralRules(document.documentElement.lang);
const amountSamples = [...parts.querySelectorAll(".amount-parts span")].map((sample) => ({ n: Number(sample.getAttribute("data-n")), text: sample.textContent ?? "" }));

/**
 * Writes a number of tools like the page's sample with the same plural form.
 * @param {number} tools
 */
function amountOfTools(tools) {
  const sample = amountSamples.find(({ n }) => n === tools) ?? amountSamples.find(({ n }) => plurals.select(n) === plurals.select(tools)) ?? amountSamples[0];
  return sample ? sample.text.replace(/\p{Nd}+/u, formatNumber(tools)) : fillSentence("count", tools);
}

/**
 * Divides the matches into reads and writes, briefly and with shares. With a class chosen, it returns their share of the same selection without it.
 * @param {State} state
 * @param {ReturnType<typeof tally>} counts
 */
function shares(state, counts) {
  const { total, read, write } = state.class ? tally(match({ ...state, class: "" })) : counts;
  if (total === 0 || read + write !== total) return { brief: "", full: "" };
  const [ofReads, ofWrites] = formatSplit(read, write);
  const full = fillSentence("split", `${formatNumber(read)} (${ofReads})`, `${formatNumber(write)} (${ofWrites})`);
  if (!state.class) return { brief: fillSentence("split", read, write), full };
  const share = state.class === "read" ? ofReads : ofWrites;
  return { brief: fillSentence("part", share, total) || fillSentence("share", counts.total, total, share) || full, full };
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
  const { brief, full } = shares(state, counts);
  const unnamed = Object.entries({ unlisted: sum(matches.nameless), unchecked: matches.unchecked })
    .filter(([, tools]) => tools > 0)
    .map(([sentence, tools]) => fillSentence(sentence, tools))
    .join(" ");
  // A zero does not stand alone where some tools cannot be checked.
  const folded = counts.total > 0 && document.getElementById("unnamed-count") !== null;
  const amount = amountOfTools(counts.total);
  count.children[0].textContent = (brief && fillSentence("colon", amount)) || amount;
  count.children[1].textContent = brief;
  count.children[2].textContent = folded ? "" : unnamed;
  say("#unnamed-count", folded ? unnamed : "");
  say("#shares", full);
  document.getElementById("about")?.toggleAttribute("hidden", counts.total === 0);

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
