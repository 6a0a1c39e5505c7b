// Shows a server's allow-list for the app that the reader chooses, and copies it.
// The page has the names and each app's outcome.
// The build writes the apps' settings for each server, and the words about them for each language.
(() => {
  const text = document.getElementById("allowed");
  const control = document.querySelector(".copy");
  const button = control?.querySelector("button");
  const status = control?.querySelector("[role=status]");
  if (!text || !control || !button || !status) return;

  control.removeAttribute("hidden");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text.textContent ?? "");
      status.textContent = button.dataset.done ?? "";
    } catch {
      text.closest("details")?.setAttribute("open", "");
      getSelection()?.selectAllChildren(text);
      status.textContent = button.dataset.failed ?? "";
    }
  });

  // A project's own server.html may have no choice of app.
  const choice = document.getElementById("allow-app");
  const section = text.closest("section");
  if (!(choice instanceof HTMLSelectElement) || !section) return;

  const storageKey = "toolcount-app";
  const details = text.closest("details");
  const summary = details?.querySelector("summary");
  const namesOption = choice.options[0].value;
  /** @type {AppSettings} */
  const names = { text: text.textContent ?? "", facts: {} };
  const namesLabels = { copy: button.textContent, show: summary?.textContent, done: button.dataset.done, failed: button.dataset.failed };

  /**
   * Loads data as a script, since a page on disk may not fetch JSON. A failure leaves its global unset.
   * @param {string | undefined} src
   */
  const load = (src) =>
    new Promise((resolve) => {
      document.head.append(Object.assign(document.createElement("script"), { src, onload: resolve, onerror: resolve }));
    });

  /** @type {NodeListOf<HTMLElement>} A project's own allow.html may have none. */
  const outcomes = section.querySelectorAll("[data-apps]");

  /** @param {AppSettings["facts"]} facts */
  const showFacts = (facts) => {
    section.querySelector(".allow-facts")?.remove();
    const list = Object.assign(document.createElement("ul"), { className: "allow-facts" });
    const code = (/** @type {string} */ textContent) => Object.assign(document.createElement("code"), { textContent, dir: "ltr" });
    for (const { key, text: words, lang, effect } of window.toolcountFacts ?? []) {
      if (!(key in facts) || (effect && outcomes.length > 0)) continue;
      const item = list.appendChild(Object.assign(document.createElement("li"), { lang }));
      item.dataset.fact = key;
      item.append(words, ...(facts[key] ?? []).flatMap((value, i) => [i ? ", " : " ", code(value)]));
    }
    if (list.hasChildNodes()) control.before(list);
  };

  /** @param {AppSettings} settings */
  const show = (settings) => {
    const labels = settings === names ? namesLabels : choice.dataset;
    text.textContent = settings.text;
    button.textContent = labels.copy ?? "";
    Object.assign(button.dataset, { done: labels.done, failed: labels.failed });
    if (summary) summary.textContent = labels.show ?? "";
    if (details && settings !== names) details.open = true;
    details?.toggleAttribute("hidden", !settings.text);
    button.disabled = !settings.text;
    for (const outcome of outcomes) outcome.hidden = settings !== names && !outcome.dataset.apps?.split(" ").includes(choice.value);
    section.classList.toggle("app-chosen", settings !== names);
    showFacts(settings.facts);
  };

  const isLoaded = () => window.toolcountSettings !== undefined && window.toolcountFacts !== undefined;

  const update = async () => {
    status.textContent = "";
    if (choice.value !== namesOption && !isLoaded()) {
      button.disabled = true; // It would copy the last choice's text.
      await Promise.all([load(text.dataset.src), load(choice.dataset.facts)]);
    }
    const settings = isLoaded() ? window.toolcountSettings?.[choice.value] : undefined;
    if (!settings && choice.value !== namesOption) {
      choice.value = namesOption;
      status.textContent = choice.dataset.missing ?? "";
    }
    show(settings ?? names);
  };

  choice.closest("[hidden]")?.removeAttribute("hidden");
  choice.addEventListener("change", () => {
    try {
      localStorage.setItem(storageKey, choice.value);
    } catch {
      // A browser may refuse storage. The choice then holds for this page only.
    }
    void update();
  });

  try {
    const remembered = localStorage.getItem(storageKey);
    if ([...choice.options].some((option) => option.value === remembered)) choice.value = remembered ?? namesOption;
  } catch {
    // As above.
  }
  void update();
})();
