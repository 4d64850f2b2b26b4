// Puts a scene and a threshold on the page.
/** @import {Outcome, Settings} from "./types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import { Chart } from "./chart.js";
import { all, draw, percent, set, shape, write, writeProse } from "./dom.js";
import { PANEL_READINGS, costSteps } from "./panels.js";
import { PLOTS } from "./plots.js";
import { mainReadings, sentence } from "./readings.js";

const CELLS = /** @type {const} */ (["fn", "tp", "tn", "fp"]);
const STRIP = /** @type {const} */ (["tp", "fp", "fn", "tn"]);
const SLIVER = 0.005;
const PARTS = ".explorer-live > :not(.explorer-results), .explorer-results > *";

export class Display {
  /** Parts that are off screen during a drag, and wait for its end. @type {Set<Element | null>} */
  #waiting = new Set();

  /** @param {HTMLElement} root @param {Settings} settings @param {Words} words @param {Scene} scene */
  constructor(root, settings, words, scene) {
    this.root = root;
    this.settings = settings;
    this.words = words;
    this.outs = all(root, "[data-out]").map((element) => ({ element, name: element.dataset.out ?? "", part: element.closest(PARTS) }));
    this.panels = /** @type {HTMLDetailsElement[]} */ (all(root, "[data-panel]"));
    this.marks = all(root, "[data-mark]");
    this.offers = all(root, "[data-use]");
    this.area = all(root, ".explorer-live .explorer-area")[0];
    this.slider = all(root, ".explorer-slider")[0];
    this.knob = all(root, ".explorer-knob")[0];
    this.readouts = all(root, ".explorer-readouts")[0];
    this.strip = all(root, ".explorer-strip")[0];
    this.bars = CELLS.map((cell) => all(root, `.explorer-${cell} .explorer-bar line`)[0]);
    this.prevalenceSlider = root.querySelector("[type=range][data-field=prevalence]");
    this.chart = this.#draw(scene);
    // A sentence that outgrows the room kept for it must still not cover the next.
    for (const slot of all(root, ".explorer-slot")) {
      const [text] = all(slot, "[data-out]");
      new ResizeObserver(() => (slot.style.minHeight = `${text.getBoundingClientRect().height}px`)).observe(text);
    }
  }

  /** From now on, update only what is on screen. */
  hurry() {
    this.#waiting = new Set(all(this.root, PARTS).filter((part) => {
      const { top, bottom } = part.getBoundingClientRect();
      return bottom < 0 || top > innerHeight;
    }));
  }

  /** Whether any part was left waiting. */
  relax() {
    const behind = this.#waiting.size > 0;
    this.#waiting.clear();
    return behind;
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const { root, words } = this;
    const { grid, state } = scene;
    const marks = scene.within(this.settings.marks);
    const range = { min: scene.threshold(0), max: scene.threshold(grid.steps), step: grid.stride / 10 ** grid.places };
    for (const [name, value] of Object.entries(range)) set(this.slider, name, `${value}`);
    for (const part of all(root, "[data-view]")) part.classList.toggle("explorer-on", part.matches(`[data-view~=${state.view}]`));
    for (const button of this.marks) button.toggleAttribute("disabled", !marks.includes(Number(button.dataset.mark)));
    for (const row of all(root, "[data-row]")) row.hidden = Number(row.dataset.row) >= scene.split.table.length;
    const labelled = marks.map((mark) => /** @type {[number, string]} */ ([mark, words.plain(mark, Math.max(0, grid.places - 1))]));
    return new Chart(this.area, scene, PLOTS[state.view](scene, words), labelled);
  }

  /** Lines, whose ends move with no restyling. In the strip, even one case gets a sliver. @param {Outcome} at */
  #bars(at) {
    const widths = STRIP.map((cell) => at[cell] && at[cell] / at.rows + SLIVER);
    const whole = widths.reduce((sum, width) => sum + width);
    let end = 0;
    if (!this.#waiting.has(this.strip)) {
      draw(this.strip, STRIP.map((cell, index) => shape("line", { class: `explorer-${cell}`, x1: percent(end), x2: percent((end += widths[index] / whole)), y1: 7, y2: 7 })));
    }
    if (this.#waiting.has(this.bars[0].closest("table"))) return;
    CELLS.forEach((cell, index) => set(this.bars[index], "x2", percent(at[cell] / (index < 2 ? at.tp + at.fn : at.fp + at.tn))));
  }

  /** @param {Scene} scene @param {number} step */
  show(scene, step) {
    const { words } = this;
    const at = scene.outcomes[step];
    const open = this.panels.filter((panel) => panel.open && !this.#waiting.has(panel)).map((panel) => panel.dataset.panel ?? "");
    const out = mainReadings(scene, step, words);
    for (const panel of open) Object.assign(out, PANEL_READINGS[panel](scene, step, words));
    for (const { element, name, part } of this.outs) {
      if (!(name in out) || this.#waiting.has(part)) continue;
      if (name === "sentence") writeProse(element, sentence(at, words));
      else if (element.hasAttribute("data-prose")) writeProse(element, [[out[name]]]);
      else write(element, out[name]);
    }

    if (!this.#waiting.has(this.area.parentElement)) {
      if (scene !== this.chart.scene) this.chart = this.#draw(scene);
      this.chart.point(step, scene.state.view === "scores" ? CELLS.map((cell) => `${words.say(`short.${cell}`)} ${out[cell]}`) : []);
    }
    this.knob.style.translate = `${(100 * step) / scene.grid.steps}%`;
    this.#bars(at);
    this.readouts.classList.toggle("explorer-few", scene.restsOnFew(step));
    for (const button of this.marks) set(button, "aria-current", `${Number(button.dataset.mark) === scene.threshold(step)}`);
    if (open.includes("costs")) {
      const steps = costSteps(scene, step);
      for (const button of this.offers) button.toggleAttribute("disabled", steps[button.dataset.use ?? ""] === null);
    }
    set(this.slider, "aria-valuetext", words.say("slider", out));
    if (this.prevalenceSlider) set(this.prevalenceSlider, "aria-valuetext", out["summary.prevalence"]);
    set(this.area, "aria-label", `${words.say(`chart.${scene.state.view}`)} ${out[`view.${scene.state.view}`]}`);
    return out;
  }
}
