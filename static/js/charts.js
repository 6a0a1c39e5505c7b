// Swaps ECharts in for a chart's static marks when it scrolls into view. The
// options come from the build; this adds only what the browser alone knows:
// the colours, the font, where the tracks are and which labels fit.
//
// The static marks stay, unseen, as the links that chart-tips.js explains. ECharts' own
// tooltip and click serve only a project whose templates do without that script.
(() => {
  /** @typedef {{value?: number, label?: {show: boolean, position?: string, formatter?: string, color?: string}}} Segment */
  /** @typedef {{xAxis: {max: number, inverse?: boolean}[], series: {data: Segment[]}[]}} Bars */
  /** @typedef {{option: import("echarts").EChartsOption, links: string[][]}} View */

  const source = document.currentScript?.dataset.echarts ?? "";

  const labelPadding = 9; // pixels that a label needs besides its text

  /** @type {Promise<void> | undefined} */
  let loading;
  const loadECharts = () =>
    (loading ??= new Promise((resolve) => {
      // If it never loads, the static charts stay.
      document.head.append(Object.assign(document.createElement("script"), { src: source, onload: resolve }));
    }));

  /**
   * Reads a chart's views, with the present value of each colour.
   * @param {Element} figure
   * @returns {View[]}
   */
  function readViews(figure) {
    const style = getComputedStyle(figure);
    return JSON.parse(figure.querySelector(".views")?.textContent ?? "[]", (key, value) =>
      /color$/i.test(key) && typeof value === "string" ? style.getPropertyValue(value.slice("var(".length, -1)) : value,
    );
  }

  /**
   * Returns the box in which each row of the chart covers its static track.
   * @param {Element} figure
   * @param {Element} canvas
   */
  function measure(figure, canvas) {
    const tracks = [...figure.querySelectorAll(".track")].map((track) => track.getBoundingClientRect());
    const [first, last, origin] = [tracks[0], tracks[tracks.length - 1], canvas.getBoundingClientRect()];
    const pitch = tracks.length > 1 ? (last.top - first.top) / (tracks.length - 1) : first.height;
    const top = first.top - origin.top - (pitch - first.height) / 2;
    const grid = { left: first.left - origin.left, top, width: first.width, height: pitch * tracks.length, outerBoundsMode: "none" };
    return { grid, barWidth: first.height, tracksFillRows: pitch - first.height < 2 };
  }

  /**
   * Moves the static bars to where a view draws them.
   * @param {Element} figure
   * @param {Bars} bars
   */
  function alignBars(figure, { xAxis: [{ max, inverse }], series }) {
    for (const [row, marks] of figure.querySelectorAll(".marks").entries()) {
      const widths = series.map(({ data }) => (100 * (data[row].value ?? 0)) / max).filter((width) => width > 0);
      let start = 0;
      for (const [i, bar] of marks.querySelectorAll("rect").entries()) {
        const width = widths[i] ?? 0;
        bar.setAttribute("x", `${inverse ? 100 - start - width : start}%`);
        bar.setAttribute("width", `${width}%`);
        start += width;
      }
    }
  }

  /**
   * Returns the labels inside the bars the colour that the style sheet has for their series, if it has one.
   * @param {Element} figure
   * @param {Bars} bars
   */
  function colourLabels(figure, { series }) {
    for (const [i, swatch] of figure.querySelectorAll(".legend .swatch").entries()) {
      const color = getComputedStyle(swatch).getPropertyValue("--on-tone");
      for (const { label } of series[i]?.data ?? []) {
        if (color && label?.position?.startsWith("inside")) label.color = color;
      }
    }
  }

  /**
   * If a label does not fit its segment, the row's labels go after the bar, as "5 + 3". If there is no room for that, it is left out.
   * @param {Element} figure
   * @param {Bars} bars
   * @param {number} trackWidth
   */
  function fitLabels(figure, { xAxis: [{ max, inverse }], series }, trackWidth) {
    const style = getComputedStyle(figure);
    /** @param {string} text */
    const needed = (text = "") => window.echarts.format.getTextRect(text, `600 15px ${style.fontFamily}`).width + labelPadding;
    /** @param {Segment} segment */
    const widthOf = ({ value = 0 }) => (trackWidth * value) / max;

    for (const row of series[0].data.keys()) {
      const segments = series.map(({ data }) => data[row]);
      const tight = segments.filter((segment) => segment.value && needed(segment.label?.formatter) > widthOf(segment));
      if (tight.length === 0) continue;
      const text = segments.map(({ label }) => label?.formatter).join(" + ");
      const fitsAfter = needed(text) <= segments.reduce((room, segment) => room - widthOf(segment), trackWidth);
      const last = segments.filter(({ value }) => value).at(-1);
      for (const segment of fitsAfter ? segments : tight) segment.label = { ...segment.label, show: false };
      if (fitsAfter && last) {
        const place = inverse ? { position: "left", formatter: `\u2067${text}\u2069` } : { position: "right", formatter: text };
        last.label = { ...last.label, ...place, show: true, color: style.getPropertyValue("--ink") };
      }
    }
  }

  /**
   * An element, so that a name can never be taken for HTML.
   * @param {{name: string}} item
   */
  const tooltip = ({ name }) => Object.assign(document.createElement("div"), { className: "tip", textContent: name });

  /** @param {Element} figure */
  async function upgradeChart(figure) {
    await loadECharts();
    const canvas = Object.assign(document.createElement("div"), { className: "canvas", ariaHidden: "true" });
    figure.querySelector(".rows")?.append(canvas);
    const chart = window.echarts.init(canvas, null, { renderer: "svg" });
    let mode = 0;

    /** @param {boolean} animate */
    function draw(animate) {
      const { option } = readViews(figure)[mode];
      const { grid, barWidth, tracksFillRows } = measure(figure, canvas);
      if (figure.matches(".bars")) {
        colourLabels(figure, /** @type {Bars} */ (option));
        fitLabels(figure, /** @type {Bars} */ (option), grid.width);
        alignBars(figure, /** @type {Bars} */ (option));
      }
      chart.setOption({
        ...option,
        grid,
        animation: animate && !matchMedia("(prefers-reduced-motion)").matches,
        textStyle: { fontFamily: getComputedStyle(figure).fontFamily },
        tooltip: { ...option.tooltip, confine: true, formatter: tooltip },
        series: [option.series].flat().map((series) => ({ ...series, barWidth, clip: false })),
      });
      // ECharts spreads a line over its whole row, so the static one stays where a name is above its track.
      const standsIn = tracksFillRows || !figure.matches(".timeline");
      canvas.style.visibility = standsIn ? "" : "hidden";
      for (const state of ["drawn", "aligned"]) figure.classList.toggle(state, standsIn);
      figure.classList.toggle("counting", mode > 0);
    }

    draw(false);
    new ResizeObserver(() => {
      chart.resize();
      draw(false);
    }).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => draw(false));
    chart.on("click", ({ seriesIndex = 0, dataIndex }) => location.assign(readViews(figure)[mode].links[seriesIndex][dataIndex]));

    const buttons = [...figure.querySelectorAll(".modes button")];
    for (const button of buttons) {
      button.addEventListener("click", () => {
        mode = buttons.indexOf(button);
        for (const other of buttons) other.ariaPressed = String(other === button);
        draw(true);
      });
    }
    figure.querySelector(".modes")?.removeAttribute("hidden");

    // Paper gets the static marks, whose labels are those of the first view.
    addEventListener("beforeprint", () => {
      mode = 0;
      draw(false);
    });
    addEventListener("afterprint", () => {
      mode = Math.max(0, buttons.findIndex(({ ariaPressed }) => ariaPressed === "true"));
      draw(false);
    });
  }

  const observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      upgradeChart(target);
    }
  });
  for (const views of document.querySelectorAll(".chart > .views")) {
    if (views.parentElement) observer.observe(views.parentElement);
  }
})();
