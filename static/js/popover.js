// Shows how a figure was computed, and what a star or a dagger means, when the
// reader taps, hovers or focuses it. All words come from the page.
(() => {
  const { inferred = "", quoted = "", tools = "", source = "" } = document.currentScript?.dataset ?? {};
  const TRIGGERS = "a[data-how], abbr.mark";
  // Long enough for the pointer to cross from a figure to its popover.
  const CLOSE_DELAY = 250;
  const GAP = 6;

  /** @param {string} className */
  const paragraph = (className) => Object.assign(document.createElement("p"), { className });
  const [how, what, status, note] = [paragraph("how"), paragraph("what"), paragraph("aside"), paragraph("aside")];
  // Enter on the figure follows the same link, so this one is no further stop for the keyboard.
  const link = Object.assign(document.createElement("a"), { tabIndex: -1 });
  const popover = Object.assign(document.createElement("div"), { id: "figure-popover", className: "popover", hidden: true });
  popover.append(how, what, status, note, link);
  (document.querySelector("main") ?? document.body).append(popover);

  /** @type {HTMLElement | undefined} */
  let current;
  let closeTimer = 0;

  /**
   * A mark that follows a figure opens the popover of that figure.
   * @param {EventTarget | null} target
   */
  function triggerOf(target) {
    const trigger = target instanceof Element ? target.closest(TRIGGERS) : null;
    const before = trigger?.matches("abbr") ? trigger.previousSibling : null;
    const figure = before instanceof HTMLElement && before.dataset.how ? before : trigger;
    return figure instanceof HTMLElement ? figure : undefined;
  }

  /** @param {HTMLElement} trigger */
  function position(trigger) {
    Object.assign(popover.style, { left: "0", top: "0" });
    const [origin, box] = [popover.getBoundingClientRect(), trigger.getBoundingClientRect()];
    const maxLeft = document.documentElement.clientWidth - origin.width - GAP;
    const left = Math.max(GAP, Math.min(box.left + box.width / 2 - origin.width / 2, maxLeft));
    const fitsBelow = box.bottom + GAP + origin.height < innerHeight || box.top < origin.height + GAP;
    const top = fitsBelow ? box.bottom + GAP : box.top - GAP - origin.height;
    Object.assign(popover.style, { left: `${left - origin.left}px`, top: `${top - origin.top}px` });
  }

  /**
   * On a right-to-left page, a line that is all in Latin letters is set left to right. Its numbers
   * are then set apart, since Arabic digits would reverse whatever is between two of them.
   * @param {HTMLElement} element
   * @param {string} [text]
   */
  function setText(element, text = "") {
    const isLatin = document.dir === "rtl" && /\p{L}/u.test(text) && !/(?!\p{Script=Latin})\p{L}/u.test(text);
    element.dir = isLatin ? "ltr" : document.dir;
    const pieces = isLatin ? text.split(/(\p{Nd}+(?:[.,٫٬]\p{Nd}+)*[%٪]?\p{Cf}?)/u) : [text];
    element.replaceChildren(...pieces.map((piece, i) => (i % 2 ? Object.assign(document.createElement("bdi"), { textContent: piece }) : piece)));
  }

  /** @param {HTMLElement} trigger */
  function open(trigger) {
    close();
    const isFigure = trigger instanceof HTMLAnchorElement;
    setText(how, trigger.dataset.how);
    setText(what, trigger.dataset.what);
    const mark = isFigure ? trigger.nextSibling : trigger;
    const sign = mark instanceof HTMLElement && mark.matches("abbr.mark") ? mark.textContent : "";
    setText(note, sign ? (sign === "*" ? inferred : quoted) : "");
    setText(status, trigger.dataset.status);
    link.hidden = !isFigure;
    if (isFigure) Object.assign(link, { href: trigger.href, textContent: "source" in trigger.dataset ? source : tools });
    popover.hidden = false;
    position(trigger);
    current = trigger;
    trigger.setAttribute("aria-describedby", popover.id);
  }

  function close() {
    clearTimeout(closeTimer);
    current?.removeAttribute("aria-describedby");
    current = undefined;
    popover.hidden = true;
  }

  /** @param {EventTarget | null} target */
  const isInPopover = (target) => target instanceof Node && popover.contains(target);

  // With scripts, a figure can lead straight to its tools in the explorer.
  for (const figure of document.querySelectorAll("a[data-view]")) figure.setAttribute("href", figure.getAttribute("data-view") ?? "");
  for (const mark of document.querySelectorAll("abbr.mark")) {
    if (mark instanceof HTMLElement && triggerOf(mark) === mark && !mark.closest("a")) mark.tabIndex = 0;
  }

  // A tap also focuses, so only its start can tell whether it is the first.
  let isFirstTap = false;
  document.addEventListener("pointerdown", ({ target, pointerType }) => {
    const trigger = triggerOf(target);
    isFirstTap = pointerType !== "mouse" && trigger !== current;
    if (!trigger && !isInPopover(target)) close();
  });
  document.addEventListener("click", (event) => {
    const trigger = triggerOf(event.target);
    if (trigger && isFirstTap) {
      event.preventDefault();
      open(trigger);
    }
    isFirstTap = false;
  });
  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType !== "mouse") return;
    const trigger = triggerOf(target);
    clearTimeout(closeTimer);
    if (trigger) open(trigger);
    else if (!isInPopover(target) && current !== document.activeElement) closeTimer = setTimeout(close, CLOSE_DELAY);
  });
  document.addEventListener("focusin", ({ target }) => {
    const trigger = triggerOf(target);
    if (trigger) open(trigger);
    else if (!isInPopover(target)) close();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  addEventListener("resize", () => current && position(current));
})();
