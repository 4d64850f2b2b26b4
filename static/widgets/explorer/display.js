// Puts a scene and a threshold on the page, all at once: every figure in a frame belongs to the same threshold.
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import { Chart } from "./chart.js";
import { curves } from "./curves.js";
import { all, draw, percent, set, shape, write, writeProse } from "./dom.js";
import * as read from "./readings.js";

/** @typedef {typeof import("./more.js")} More */

const STRIP = /** @type {const} */ (["tp", "fp", "fn", "tn"]);
const SLIVER = 0.005;

/** A sentence that outgrows the room kept for it must still not cover the next. Any other leaves the page alone. @param {HTMLElement} slot */
function growWithText(slot) {
  let width = 0;
  new ResizeObserver(([{ contentRect: text }]) => {
    if (text.width !== width) [width, slot.style.minHeight] = [text.width, ""];
    if (text.height > slot.getBoundingClientRect().height) slot.style.minHeight = `${text.height}px`;
  }).observe(all(slot, "[data-out]")[0]);
}

/** @param {HTMLElement} holder */
function holdAtHeight(holder) {
  new ResizeObserver(([{ borderBoxSize: [{ blockSize }] }]) => (holder.style.height = blockSize ? `${blockSize}px` : ""))
    .observe(all(holder, ".explorer-panel")[0], { box: "border-box" });
}

export class Display {
  /** @type {Chart | undefined} */
  chart;
  /** @type {Map<string, HTMLElement[]>} */
  #found = new Map();
  /** By the name in `data-out`. @type {Record<string, HTMLElement[]>} */
  #outs = {};
  /** What they say: asking the page is slower. @type {Map<string, string>} */
  #written = new Map();

  /** @param {HTMLElement} root @param {Words} words */
  constructor(root, words) {
    this.root = root;
    this.words = words;
    this.slider = /** @type {HTMLInputElement} */ (this.#all(".explorer-slider")[0]);
    this.area = this.#all(".explorer-live .explorer-area")[0];
    for (const element of all(root, "[data-out]")) (this.#outs[element.dataset.out ?? ""] ??= []).push(element);
    for (const slot of all(root, ".explorer-slot")) growWithText(slot);
    for (const holder of all(root, ".explorer-holder")) holdAtHeight(holder);
  }

  /** @param {Scene} scene @param {number} step @param {More} [more] Other views than the first need it, as panels do. */
  show(scene, step, more) {
    const { words, slider } = this;
    const { scale, state } = scene;
    const panels = state.open.split(",");
    const view = more?.VIEWS[state.view] ?? curves;
    if (scene !== this.chart?.scene) {
      this.chart = new Chart(this.area, scene, view.plot(scene, words), this.#stage(scene));
      if (more && panels.includes("table")) this.#table(more.table(scene, words));
    }
    const cells = read.cells(scene, step, words);
    const out = this.#write({
      ...read.readouts(scene, step, words),
      ...cells,
      threshold: read.thresholdText(scene, step, words),
      implied: read.implied(scene, step, words),
      [`view.${state.view}`]: view.line(scene, step, words),
    });
    this.chart.point(step, state.view === "scores" ? read.CELLS.map((cell) => `${words.say(`short.${cell}`)} ${cells[cell]}`) : []);
    set(this.area, "aria-label", `${words.say(`chart.${state.view}`)} ${out[`view.${state.view}`]}`);
    slider.value = `${Math.min(scale.high, Math.max(scale.low, scale.along(scene.threshold(step))))}`;
    set(slider, "aria-valuetext", words.say("slider", out));
    this.#all(".explorer-knob")[0].style.translate = `${100 * scale.places[step]}%`;
    this.#all(".explorer-readouts")[0].classList.toggle("explorer-few", scene.restsOnFew(step));
    for (const button of this.#all("[data-mark]")) set(button, "aria-current", `${Number(button.dataset.mark) === scene.threshold(step)}`);
    writeProse(this.#outs.sentence[0], read.sentence(scene, step, words));
    this.#bars(scene, step);
    for (const panel of panels) this.#write(more?.PANEL_READINGS[panel]?.(scene, step, words) ?? {});
    for (const button of this.#all("[data-use]")) button.toggleAttribute("disabled", this.#written.get(`costs.${button.dataset.use}.threshold`) === "—");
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
      if (this.#written.get(name) === texts[name]) continue;
      this.#written.set(name, texts[name]);
      for (const element of this.#outs[name] ?? []) {
        if (element.hasAttribute("data-prose")) writeProse(element, [[texts[name]]]);
        else write(element, texts[name]);
      }
    }
    return texts;
  }

  /** Sets what stays as the threshold moves, and gives the marks that apply. @param {Scene} scene */
  #stage(scene) {
    const { scale, state } = scene;
    const summaries = this.#write(read.summaries(scene, this.words));
    set(this.slider, "min", `${scale.low}`);
    set(this.slider, "max", `${scale.high}`);
    for (const slider of this.#all("[type=range][data-field=prevalence]")) set(slider, "aria-valuetext", summaries["summary.prevalence"]);
    for (const part of this.#all("[data-view]")) part.classList.toggle("explorer-on", part.matches(`[data-view~=${state.view}]`));
    for (const box of this.#all("[data-field=published]")) box.toggleAttribute("disabled", !scene.published);
    return this.#all("[data-mark]").flatMap((button) => {
      const mark = Number(button.dataset.mark);
      button.hidden = (button.dataset.model ?? state.model) !== state.model;
      if (button.toggleAttribute("disabled", button.hidden || !scale.holds(mark))) return [];
      const step = scale.stepNear(mark);
      return [{ step, label: this.words.score(scene.threshold(step), scene, Math.max(0, scale.ruler.places - 1)) }];
    });
  }

  /** The strip under the sentence, and the bar in each cell of the matrix. @param {Scene} scene @param {number} step */
  #bars(scene, step) {
    const at = scene.outcomes[step];
    // Even one case gets a sliver of the strip.
    const widths = STRIP.map((cell) => (at[cell] ? at[cell] / at.rows + SLIVER : 0));
    const whole = widths.reduce((sum, width) => sum + width) || 1;
    let end = 0;
    draw(this.#all(".explorer-strip")[0], STRIP.map((cell, index) =>
      shape("line", { class: `explorer-${cell}`, x1: percent(end), x2: percent((end += widths[index] / whole)), y1: 7, y2: 7 })));
    read.CELLS.forEach((cell, index) => {
      set(this.#all(`.explorer-${cell} .explorer-bar line`)[0], "x2", percent(at[cell] / (index < 2 ? at.tp + at.fn : at.fp + at.tn) || 0));
    });
  }

  /** @param {Record<string, string>} cells */
  #table(cells) {
    this.#write(cells);
    for (const row of this.#all("[data-row]")) row.hidden = !cells[`table.${row.dataset.row}.0`];
  }
}
