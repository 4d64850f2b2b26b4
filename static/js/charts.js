// Plotly's and Altair's charts, in the page's colours and language. A library loads when a chart nears the screen.

/** @typedef {{ ink: string, muted: string, rule: string, paper: string, font: string, series: string[] }} Look */

const { lang } = document.documentElement;
const libraries = /** @type {{ Plotly: any, vegaEmbed: any }} */ (/** @type {unknown} */ (window));
const PLOTLY_COLOURS = ["#636efa", "#ef553b", "#00cc96", "#ab63fa", "#ffa15a", "#19d3f3"];
const MORE_COLOURS = ["#ff9da6", "#9d755d", "#bab0ac", "#e45756"];
const CLEAR = "rgba(0,0,0,0)";

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/** @param {Partial<HTMLScriptElement>} script */
const run = (script) => document.head.append(Object.assign(document.createElement("script"), script));

/** @param {string} src */
function load(src) {
  const loaded = loading.get(src) ?? new Promise((onload, onerror) => run({ src, onload, onerror }));
  loading.set(src, loaded);
  return loaded;
}

/** @param {string} url */
function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.send();
  if (request.status !== 200) throw new Error(`${url}: ${request.status}`);
  return request.responseText;
}

/** @param {Element} element @returns {Look} */
function lookOf(element) {
  const style = getComputedStyle(element);
  /** @param {string} name */
  const get = (name) => style.getPropertyValue(`--${name}`).trim();
  const series = [0, 1, 2, 3, 4, 5].map((index) => get(`series-${index}`));
  return { ink: get("ink"), muted: get("muted"), rule: get("rule"), paper: get("paper"), font: get("font-mono"), series };
}

/** The page's language, as D3 describes one. Both libraries read this form. */
function locale() {
  const parts = new Intl.NumberFormat(lang).formatToParts(12345.6);
  /** @param {string} type */
  const mark = (type) => parts.find((part) => part.type === type)?.value ?? "";
  /** @param {"month" | "weekday"} unit @param {"long" | "short"} width */
  const names = (unit, width) => Array.from({ length: unit === "month" ? 12 : 7 }, (_, index) =>
    (unit === "month" ? new Date(2023, index, 1) : new Date(2023, 0, 1 + index)).toLocaleDateString(lang, { [unit]: width }));
  return {
    decimal: mark("decimal"), thousands: mark("group"), grouping: [3], currency: ["$", ""],
    months: names("month", "long"), shortMonths: names("month", "short"),
    days: names("weekday", "long"), shortDays: names("weekday", "short"),
    dateTime: "%x %X", date: "%Y-%m-%d", time: "%H:%M:%S", periods: ["AM", "PM"],
  };
}

/** @param {HTMLElement} place @param {string} json @param {Look} look */
function drawPlotly(place, json, look) {
  // Plotly Express writes its default colours into each trace.
  const { data, layout = {}, frames } = JSON.parse(json, (_, value) =>
    (typeof value === "string" && look.series[PLOTLY_COLOURS.indexOf(value.toLowerCase())]) || value);
  const template = layout.template?.layout ?? {};
  // Backgrounds that the author chose go with the author's other colours, so such a chart is left alone.
  if (!layout.paper_bgcolor && !layout.plot_bgcolor) {
    const axis = { gridcolor: look.rule, zerolinecolor: look.muted, linecolor: look.rule, automargin: true, ticklabelstandoff: 4 };
    const wall = { ...axis, backgroundcolor: CLEAR };
    Object.assign(template, {
      paper_bgcolor: CLEAR, plot_bgcolor: CLEAR, xaxis: axis, yaxis: axis,
      font: { color: look.ink, family: look.font, size: 12 },
      scene: { xaxis: wall, yaxis: wall, zaxis: wall },
      polar: { bgcolor: CLEAR, angularaxis: axis, radialaxis: axis },
      modebar: { bgcolor: CLEAR, color: look.muted, activecolor: look.ink },
    });
  }
  template.margin = { l: 10, r: 10, t: 60, b: 30, autoexpand: true };
  if (place.clientWidth < 480) template.legend = { orientation: "h", yref: "container", y: 0, yanchor: "bottom" };
  Object.assign(layout, { template: { ...layout.template, layout: template }, width: undefined, autosize: true });
  layout.height ??= 400;
  // A finger that passes over a chart should scroll the page.
  if (matchMedia("(pointer: coarse)").matches) layout.dragmode ??= false;
  const config = { responsive: true, displaylogo: false, locale: "page", locales: { page: { format: locale() } } };
  return libraries.Plotly.newPlot(place, { data, layout, frames, config });
}

/** @param {HTMLElement} place @param {string} json @param {Look} look */
function drawVega(place, json, look) {
  const spec = JSON.parse(json);
  const text = { labelColor: look.muted, titleColor: look.ink, titleFontWeight: "normal", labelFontSize: 11 };
  const themed = {
    background: CLEAR, font: look.font, view: { stroke: null }, legend: text, header: text,
    axis: { ...text, gridColor: look.rule, domainColor: look.muted, tickColor: look.muted },
    title: { color: look.ink, subtitleColor: look.muted }, mark: { color: look.series[0] },
    text: { color: look.ink }, rule: { color: look.ink }, range: { category: [...look.series, ...MORE_COLOURS] },
  };
  const isSingle = (spec.mark || spec.layer) && !["row", "column", "facet"].some((key) => spec.encoding?.[key]);
  if (isSingle && !(spec.width <= place.clientWidth - 120) && !spec.width?.step) spec.width = "container";
  const config = spec.background || spec.config?.background ? {} : themed;
  const options = { actions: false, renderer: "svg", config, formatLocale: locale(), timeFormatLocale: locale() };
  return libraries.vegaEmbed(place, spec, options);
}

const undrawn = new Set(/** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".chart[data-library]")));

/** @param {HTMLElement} chart @param {boolean} now For printing, which waits for no promise. */
async function start(chart, now = false) {
  const { kind, library = "", src = "", failed = "" } = chart.dataset;
  const notice = /** @type {HTMLElement} */ (chart.firstElementChild);
  watcher.unobserve(chart);
  try {
    if (now && !libraries[kind === "plotly" ? "Plotly" : "vegaEmbed"]) run({ text: fetchNow(library) });
    const [json] = now ? [fetchNow(src)] : await Promise.all([fetch(src).then((response) => response.text()), load(library)]);
    if (!undrawn.delete(chart)) return;
    // What was there stays until its successor is drawn, which printing may not wait for.
    const draw = async () => {
      const place = chart.appendChild(document.createElement("div"));
      await (kind === "plotly" ? drawPlotly : drawVega)(place, json, lookOf(chart));
      while (place.previousSibling) place.previousSibling.remove();
    };
    await draw();
    chart.dataset.drawn = "";
    new MutationObserver(draw).observe(document.documentElement, { attributeFilter: ["data-theme"] });
    for (const media of ["print", "(prefers-color-scheme: dark)"]) matchMedia(media).addEventListener("change", draw);
  } catch (error) {
    notice.textContent = failed;
    chart.replaceChildren(notice);
    console.error(error);
  }
}

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) start(/** @type {HTMLElement} */ (target));
}, { rootMargin: "200px" });
for (const chart of undrawn) {
  // An exported file holds its libraries already.
  if (location.protocol === "file:") start(chart);
  else watcher.observe(chart);
}

addEventListener("beforeprint", () => undrawn.forEach((chart) => start(chart, true)));
// Firefox prints before Vega's own promises are kept, so the shortcut is held back until all are drawn.
addEventListener("keydown", (event) => {
  if (!undrawn.size || event.key !== "p" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  Promise.all([...undrawn].map((chart) => start(chart))).then(() => print());
});
