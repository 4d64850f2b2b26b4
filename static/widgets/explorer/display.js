// Puts a scene and a threshold on the page.
/** @import {Settings} from "./types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import { Chart } from "./chart.js";
import { all, draw, percent, set, shape, write, writeProse } from "./dom.js";
import { PANEL_READINGS, costSteps } from "./panels.js";
import { PLOTS } from "./plots.js";
import * as read from "./readings.js";
import { Turns } from "./turns.js";

const STRIP = /** @type {const} */ (["tp", "fp", "fn", "tn"]);
const SLIVER = 0.005;

export class Display {
  step = 0;
  /** @type {Map<string, HTMLElement[]>} */
  #found = new Map();

  /** @param {HTMLElement} root @param {Settings} settings @param {Words} words @param {Scene} scene @param {() => void} showFields */
  constructor(root, settings, words, scene, showFields) {
    this.root = root;
    this.settings = settings;
    this.words = words;
    this.scene = scene;
    this.chart = this.#newChart();
    /** @param {string} parts @param {() => void} run */
    const job = (parts, run) => ({ parts: this.#all(parts), run });
    this.redraw = job(".explorer-live .explorer-chart", () => {
      this.chart = this.#newChart();
      this.#point();
    });
    this.figures = [
      job(".explorer-sentence, .explorer-strip", () => this.#sentence()),
      job(".explorer-readouts", () => this.#readouts()),
      job(".explorer-views, .explorer-controls, [data-panel=prevalence]", () => {
        this.#aroundChart();
        showFields();
      }),
      job(".explorer-matrix, .explorer-implied, summary", () => this.#matrix()),
    ];
    this.panels = this.#all("[data-panel]").map((panel) => ({ parts: [panel], run: () => this.#panel(panel.dataset.panel ?? "") }));
    this.turns = new Turns(this.#all(".explorer-live .explorer-chart, [type=range]"), [this.redraw, ...this.figures, ...this.panels]);
    // A sentence that outgrows the room kept for it must still not cover the next.
    for (const slot of this.#all(".explorer-slot")) {
      const [text] = all(slot, "[data-out]");
      new ResizeObserver(() => (slot.style.minHeight = `${text.getBoundingClientRect().height}px`)).observe(text);
    }
  }

  /** The knob and the chart's cursor move at once; the rest may take turns. @param {Scene} scene @param {number} step */
  show(scene, step) {
    [this.scene, this.step] = [scene, step];
    const slider = /** @type {HTMLInputElement} */ (this.#all(".explorer-slider")[0]);
    if (slider.valueAsNumber !== scene.threshold(step)) slider.valueAsNumber = scene.threshold(step);
    this.#all(".explorer-knob")[0].style.translate = `${(100 * step) / scene.grid.steps}%`;
    this.#write({ threshold: read.thresholdText(scene, step, this.words) });
    const stale = scene !== this.chart.scene;
    if (!stale) this.#point();
    this.turns.request([...(stale ? [this.redraw] : []), ...this.figures, ...this.panels.filter(({ parts }) => parts[0].hasAttribute("open"))]);
  }

  /** The template's elements never change, so each is looked up once. @param {string} selector */
  #all(selector) {
    const found = this.#found.get(selector) ?? all(this.root, selector);
    this.#found.set(selector, found);
    return found;
  }

  /** @param {Record<string, string>} texts By the name in `data-out`. */
  #write(texts) {
    for (const name in texts) {
      for (const element of this.#all(`[data-out="${name}"]`)) {
        if (element.hasAttribute("data-prose")) writeProse(element, [[texts[name]]]);
        else write(element, texts[name]);
      }
    }
    return texts;
  }

  #newChart() {
    const { scene, words } = this;
    const { grid, state } = scene;
    const marks = scene.within(this.settings.marks);
    const range = { min: scene.threshold(0), max: scene.threshold(grid.steps), step: grid.stride / 10 ** grid.places };
    for (const [name, value] of Object.entries(range)) set(this.#all(".explorer-slider")[0], name, `${value}`);
    for (const part of this.#all("[data-view]")) part.classList.toggle("explorer-on", part.matches(`[data-view~=${state.view}]`));
    for (const button of this.#all("[data-mark]")) button.toggleAttribute("disabled", !marks.includes(Number(button.dataset.mark)));
    for (const row of this.#all("[data-row]")) row.hidden = Number(row.dataset.row) >= scene.split.table.length;
    const labelled = marks.map((mark) => /** @type {[number, string]} */ ([mark, words.plain(mark, Math.max(0, grid.places - 1))]));
    return new Chart(this.#all(".explorer-live .explorer-area")[0], scene, PLOTS[state.view](scene, words), labelled);
  }

  #point() {
    const { scene, step, words } = this;
    const counts = scene.state.view === "scores" ? read.cells(scene, step, words) : {};
    this.chart.point(step, Object.entries(counts).map(([cell, count]) => `${words.say(`short.${cell}`)} ${count}`));
  }

  #aroundChart() {
    const { scene, step, words } = this;
    const { view } = scene.state;
    const out = this.#write(read.headings(scene, step, words));
    set(this.chart.area, "aria-label", `${words.say(`chart.${view}`)} ${out[`view.${view}`]}`);
    for (const button of this.#all("[data-mark]")) set(button, "aria-current", `${Number(button.dataset.mark) === scene.threshold(step)}`);
  }

  #sentence() {
    const { scene, step, words } = this;
    const at = scene.outcomes[step];
    writeProse(this.#all("[data-out=sentence]")[0], read.sentence(at, words));
    // Even one case gets a sliver of the strip.
    const widths = STRIP.map((cell) => at[cell] && at[cell] / at.rows + SLIVER);
    const whole = widths.reduce((sum, width) => sum + width);
    let end = 0;
    draw(this.#all(".explorer-strip")[0], STRIP.map((cell, index) =>
      shape("line", { class: `explorer-${cell}`, x1: percent(end), x2: percent((end += widths[index] / whole)), y1: 7, y2: 7 })));
  }

  #readouts() {
    const { scene, step, words } = this;
    const out = this.#write(read.readouts(scene, step, words));
    this.#all(".explorer-readouts")[0].classList.toggle("explorer-few", scene.restsOnFew(step));
    set(this.#all(".explorer-slider")[0], "aria-valuetext", words.say("slider", { ...out, threshold: read.thresholdText(scene, step, words) }));
  }

  #matrix() {
    const { scene, step, words } = this;
    const at = scene.outcomes[step];
    const summaries = this.#write(read.summaries(scene, words));
    this.#write({ ...read.cells(scene, step, words), rows: words.counted(at.rows, "items"), implied: read.implied(scene, step, words) });
    read.CELLS.forEach((cell, index) => {
      set(this.#all(`.explorer-${cell} .explorer-bar line`)[0], "x2", percent(at[cell] / (index < 2 ? at.tp + at.fn : at.fp + at.tn)));
    });
    for (const slider of this.#all("[type=range][data-field=prevalence]")) set(slider, "aria-valuetext", summaries["summary.prevalence"]);
  }

  /** @param {string} name */
  #panel(name) {
    this.#write(PANEL_READINGS[name](this.scene, this.step, this.words));
    if (name !== "costs") return;
    const steps = costSteps(this.scene, this.step);
    for (const button of this.#all("[data-use]")) button.toggleAttribute("disabled", steps[button.dataset.use ?? ""] === null);
  }
}
