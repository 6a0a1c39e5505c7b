// Swaps ECharts in for a chart's static marks when it scrolls into view. The
// options come from the build; this adds only what the browser alone knows:
// the colours, the font and where the tracks lie.
//
// The static marks stay, unseen, as the links that chart-tips.js explains. ECharts' own
// tooltip and click serve only a project whose templates do without that script.
(() => {
  /** @typedef {{option: import("echarts").EChartsOption, links: string[][]}} View */

  const source = document.currentScript?.dataset.echarts ?? "";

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
   * Gives the box in which each row of the chart lies over its static track.
   * @param {Element} figure
   * @param {Element} canvas
   */
  function measure(figure, canvas) {
    const tracks = [...figure.querySelectorAll(".track")].map((track) => track.getBoundingClientRect());
    const [first, last, origin] = [tracks[0], tracks[tracks.length - 1], canvas.getBoundingClientRect()];
    const pitch = tracks.length > 1 ? (last.top - first.top) / (tracks.length - 1) : first.height;
    const top = first.top - origin.top - (pitch - first.height) / 2;
    const grid = { left: first.left - origin.left, top, width: first.width, height: pitch * tracks.length, outerBoundsMode: "none" };
    return { grid, barWidth: first.height };
  }

  /**
   * Moves the static bars to where a view draws them.
   * @param {Element} figure
   * @param {View["option"]} option
   */
  function alignBars(figure, option) {
    const { xAxis, series } = /** @type {{xAxis: {max: number}[], series: {data: {value?: number}[]}[]}} */ (option);
    for (const [row, marks] of figure.querySelectorAll(".bars .marks").entries()) {
      const widths = series.map(({ data }) => (100 * (data[row].value ?? 0)) / xAxis[0].max).filter((width) => width > 0);
      let x = 0;
      for (const [i, bar] of marks.querySelectorAll("rect").entries()) {
        bar.setAttribute("x", `${x}%`);
        bar.setAttribute("width", `${widths[i]}%`);
        x += widths[i];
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
      const { grid, barWidth } = measure(figure, canvas);
      chart.setOption({
        ...option,
        grid,
        animation: animate && !matchMedia("(prefers-reduced-motion)").matches,
        textStyle: { fontFamily: getComputedStyle(figure).fontFamily },
        tooltip: { ...option.tooltip, confine: true, formatter: tooltip },
        series: [option.series].flat().map((series) => ({ ...series, barWidth, clip: false })),
      });
      alignBars(figure, option);
      figure.classList.add("drawn", "aligned");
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
