// Reloads the page when the preview has a newer version, and keeps the editor's place in it.
(() => {
  const { version, events = "" } = document.currentScript?.dataset ?? {};
  /** @type {EventSource | undefined} */
  let stream;

  /** @typedef {{folds: Record<string, boolean>, pressed: string[], top: number}} Place */
  const storageKey = `toolcount-place ${location.pathname}`;
  const openAtFirst = new Set(document.querySelectorAll("details[open]"));
  /** @type {Set<HTMLElement>} Buttons to press once they show: a chart gets its own when it scrolls into view. */
  const toPress = new Set();

  /**
   * Counts from the nearest id, so that an edit elsewhere on the page does not change the name.
   * @param {Element} element
   */
  function nameOf(element) {
    const scope = element.closest("[id]") ?? document.body;
    return `${scope.id} ${[...scope.querySelectorAll(element.localName)].indexOf(element)}`;
  }

  function reload() {
    const toggled = [...document.querySelectorAll("details")].filter((fold) => fold.open !== openAtFirst.has(fold));
    const pressed = [...document.querySelectorAll("[aria-pressed=true]")].filter((button) => !button.closest("[hidden]"));
    /** @type {Place} */
    const place = {
      folds: Object.fromEntries(toggled.map((fold) => [nameOf(fold), fold.open])),
      pressed: [...pressed, ...toPress].map(nameOf),
      top: scrollY,
    };
    try {
      sessionStorage.setItem(storageKey, JSON.stringify(place));
    } finally {
      location.reload(); // even if the browser refuses storage
    }
  }

  function pressShownButtons() {
    for (const button of toPress) {
      if (button.closest("[hidden]")) continue;
      toPress.delete(button);
      if (button.ariaPressed !== "true") button.click();
    }
  }

  function restore() {
    /** @type {Place | null} */
    const place = JSON.parse(sessionStorage.getItem(storageKey) ?? "null");
    if (!place) return;
    sessionStorage.removeItem(storageKey);
    for (const fold of document.querySelectorAll("details")) fold.open = place.folds[nameOf(fold)] ?? fold.open;
    for (const button of document.querySelectorAll("button")) if (place.pressed.includes(nameOf(button))) toPress.add(button);
    new MutationObserver(pressShownButtons).observe(document.body, { subtree: true, attributeFilter: ["hidden"] });
    pressShownButtons();
    scrollTo({ top: place.top, behavior: "instant" });
  }

  // A browser allows few connections to one host, so a hidden tab gives its own up.
  function listen() {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(events);
    stream.addEventListener("message", ({ data }) => data === version || reload());
  }

  // By then the page's own scripts have run. A reload any earlier would save a place that is not yet restored.
  addEventListener("load", () => {
    document.addEventListener("visibilitychange", listen);
    listen();
    restore();
  });
})();
