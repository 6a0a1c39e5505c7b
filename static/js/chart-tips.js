// Shows the value of a bar, point or square to mouse, finger and keyboard alike.
// Each mark is a link whose label is its value, so a click or Enter opens it.
//
// Only a finger, whose first tap shows the box, gets a link in the box. A mouse
// passes through the box to the marks under it, and could never reach one.
(() => {
  const marks = ".marks a, .grid a";
  const gap = 6; // pixels between a mark and the box

  const value = Object.assign(document.createElement("p"), { className: "tip" });
  const link = Object.assign(document.createElement("a"), { tabIndex: -1 });
  const box = Object.assign(document.createElement("div"), { className: "chart-tip" });

  /** @type {Element | undefined} */
  let current;
  let pointerType = "";

  /** @param {Event} event */
  const markOf = ({ target }) => (target instanceof Element ? target.closest(`.has-tips :is(${marks})`) : null);

  /** @param {Event} event */
  const inBox = ({ target }) => target instanceof Node && box.contains(target);

  function hide() {
    current?.classList.remove("current");
    current = undefined;
    box.remove();
  }

  /**
   * Puts the box above a mark, or below it at the top of the window.
   * @param {Element} mark
   */
  function show(mark, isTapped = false) {
    const figure = mark.closest(".chart");
    if ((mark === current && !isTapped) || !figure) return;
    hide();
    current = mark;
    mark.classList.add("current");
    value.textContent = mark.getAttribute("aria-label");
    link.textContent = figure.getAttribute("data-open");
    link.href = mark.getAttribute("href") ?? "";
    box.replaceChildren(...(isTapped ? [value, link] : [value]));
    box.classList.toggle("tapped", isTapped);
    figure.append(box);

    const [markRect, frame, size] = [mark, figure, box].map((element) => element.getBoundingClientRect());
    const left = markRect.left + (markRect.width - size.width) / 2 - frame.left;
    const stickyBarHeight = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
    const top = markRect.top > stickyBarHeight + size.height + gap ? markRect.top - size.height - gap : markRect.bottom + gap;
    box.style.left = `${Math.max(0, Math.min(left, frame.width - size.width))}px`;
    box.style.top = `${top - frame.top}px`;
  }

  /**
   * Makes a block of squares, or the marks of a histogram, one tab stop, within which the arrow keys move.
   * @param {HTMLElement} grid
   */
  function addArrowKeys(grid) {
    const squares = [...grid.querySelectorAll("a")];
    if (squares.length === 0) return;
    let index = 0;
    squares[index].tabIndex = 0;
    grid.addEventListener("focusin", ({ target }) => {
      squares[index].tabIndex = -1;
      index = squares.findIndex((square) => square === target);
      squares[index].tabIndex = 0;
    });
    grid.addEventListener("keydown", (event) => {
      const perRow = squares.filter(({ offsetTop }) => offsetTop === squares[0].offsetTop).length;
      const down = grid.matches(".grid") ? perRow : -1; // A column is stacked upwards.
      const right = getComputedStyle(document.body).direction === "rtl" ? -1 : 1;
      const step = { ArrowRight: right, ArrowLeft: -right, ArrowDown: down, ArrowUp: -down, Home: -index, End: squares.length - 1 - index }[event.key];
      if (step === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      squares[index + step]?.focus();
    });
  }

  for (const figure of document.querySelectorAll(".chart[data-open]")) {
    figure.classList.add("has-tips");
    for (const title of figure.querySelectorAll(".marks a title")) title.remove(); // The browser would show it too.
    // Not the SVG itself, which a listener for the focus would make a tab stop.
    for (const grid of figure.querySelectorAll(".grid, .columns .rows")) addArrowKeys(/** @type {HTMLElement} */ (grid));
  }

  // Not pointerover: a page that scrolls under a resting mouse must not take the box from the keyboard.
  document.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || inBox(event)) return;
    const mark = markOf(event);
    if (mark) show(mark);
    else if (current !== document.activeElement) hide();
  });
  document.addEventListener("pointerdown", (event) => {
    pointerType = event.pointerType;
    if (!markOf(event) && !inBox(event)) hide();
  });
  document.addEventListener("click", (event) => {
    const mark = markOf(event);
    const byTouch = event.detail > 0 && (pointerType === "touch" || pointerType === "pen");
    const isSecondTap = mark === current && box.classList.contains("tapped");
    if (!mark || !byTouch || isSecondTap) return;
    event.preventDefault();
    show(mark, true);
  });
  document.addEventListener("focusin", (event) => {
    const mark = markOf(event);
    if (mark) show(mark);
    else if (!inBox(event)) hide();
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") hide();
  });
})();
