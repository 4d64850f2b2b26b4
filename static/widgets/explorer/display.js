// Puts a scene and a threshold on the page.
/** @import {Settings} from "./types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import { Chart } from "./chart.js";
import { PLOTS } from "./plots.js";
import { PANEL_READINGS, costSteps, mainReadings, thresholdText } from "./readings.js";

const CELLS = /** @type {const} */ (["fn", "tp", "tn", "fp"]);
const NUMBER = /(\d(?:[\d.,\u00a0\u202f]*\d)?%?)/;

/** @param {ParentNode} root @param {string} selector */
export const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

export class Display {
  /** @type {Map<Element, string>} */
  #written = new Map();

  /** @param {HTMLElement} root @param {Settings} settings @param {Words} words @param {Scene} scene */
  constructor(root, settings, words, scene) {
    this.root = root;
    this.settings = settings;
    this.words = words;
    this.outs = all(root, "[data-out]");
    this.panels = /** @type {HTMLDetailsElement[]} */ (all(root, "[data-panel]"));
    this.area = all(root, ".explorer-live .explorer-area")[0];
    this.slider = all(root, ".explorer-slider")[0];
    this.prevalenceSlider = root.querySelector("[type=range][data-field=prevalence]");
    this.chart = this.#draw(scene);
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const { root, words } = this;
    const { grid, state } = scene;
    const marks = scene.within(this.settings.marks);
    const range = { min: scene.threshold(0), max: scene.threshold(grid.steps), step: grid.stride / 10 ** grid.places };
    Object.assign(this.slider, range);
    for (const legend of all(root, "[data-view]")) legend.classList.toggle("explorer-off", legend.dataset.view !== state.view);
    for (const button of all(root, "[data-mark]")) button.toggleAttribute("disabled", !marks.includes(Number(button.dataset.mark)));
    for (const row of all(root, "[data-row]")) row.hidden = Number(row.dataset.row) >= scene.split.table.length;
    const labelled = marks.map((mark) => /** @type {[number, string]} */ ([mark, words.plain(mark, Math.max(0, grid.places - 1))]));
    return new Chart(this.area, scene, PLOTS[state.view](scene, words), labelled);
  }

  /** @param {Scene} scene @param {number} step */
  show(scene, step) {
    const { root, words } = this;
    if (scene !== this.chart.scene) this.chart = this.#draw(scene);
    const open = this.panels.filter((panel) => panel.open).map((panel) => panel.dataset.panel ?? "");
    const out = mainReadings(scene, step, words);
    for (const panel of open) Object.assign(out, PANEL_READINGS[panel](scene, step, words));
    for (const element of this.outs) this.#write(element, out[element.dataset.out ?? ""]);

    const at = scene.outcomes[step];
    const corners = scene.state.view === "scores" ? CELLS.map((cell) => `${words.say(`short.${cell}`)} ${out[cell]}`) : [];
    this.chart.point(step, corners);
    for (const cell of CELLS) {
      const ofClass = cell === "tp" || cell === "fn" ? at.tp + at.fn : at.fp + at.tn;
      all(root, `.explorer-${cell} .explorer-bar`)[0].style.scale = `${at[cell] / ofClass} 1`;
    }
    for (const button of all(root, "[data-mark]")) button.ariaCurrent = String(Number(button.dataset.mark) === scene.threshold(step));
    if (open.includes("costs")) {
      const steps = costSteps(scene, step);
      for (const button of all(root, "[data-use]")) button.toggleAttribute("disabled", steps[button.dataset.use ?? ""] === null);
    }
    this.slider.setAttribute("aria-valuetext", words.say("slider", { ...out, threshold: thresholdText(scene, step, words) }));
    this.prevalenceSlider?.setAttribute("aria-valuetext", out["summary.prevalence"]);
    this.area.ariaLabel = `${words.say(`chart.${scene.state.view}`)} ${out[`view.${scene.state.view}`]}`;
    return out;
  }

  /** Text only ever goes in as text. In a sentence, the numbers stand out. @param {HTMLElement} element @param {string | undefined} text */
  #write(element, text) {
    if (text === undefined || this.#written.get(element) === text) return;
    this.#written.set(element, text);
    const parts = "prose" in element.dataset ? text.split(NUMBER) : [text];
    element.replaceChildren(...parts.map((part, index) => (index % 2 ? Object.assign(document.createElement("b"), { textContent: part }) : part)));
  }
}
