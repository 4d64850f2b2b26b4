// Puts a scene and a threshold on the page.
/** @import {Piece, Settings} from "./types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import { Chart } from "./chart.js";
import { PLOTS } from "./plots.js";
import { PANEL_READINGS, costSteps, mainReadings, sentence } from "./readings.js";

const CELLS = /** @type {const} */ (["fn", "tp", "tn", "fp"]);
const NUMBER = /(\d(?:[\d.,\u00a0\u202f]*\d)?%?)/;

/** @param {ParentNode} root @param {string} selector */
export const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/**
 * Text only ever goes in as text. Nodes are reused, since new ones would need styling on each frame of a drag.
 * @param {Node} element @param {string} text
 */
function write(element, text) {
  const node = element.firstChild ?? element.appendChild(new Text());
  if (node.nodeValue !== text) node.nodeValue = text;
}

/** A sentence whose numbers stand out, and whose fields can be styled by name. @param {HTMLElement} element @param {Piece[]} pieces */
function writeProse(element, pieces) {
  const parts = pieces.flatMap(([text, field = ""]) =>
    text.split(NUMBER).map((part, index) => [part, `${field && `explorer-${field}`}${index % 2 ? " explorer-number" : ""}`]),
  ).filter(([text]) => text);
  while (element.childNodes.length > parts.length) element.lastChild?.remove();
  parts.forEach(([text, style], index) => {
    const span = element.children[index] ?? element.appendChild(document.createElement("span"));
    if (span.className !== style) span.className = style;
    write(span, text);
  });
}

export class Display {
  /** @param {HTMLElement} root @param {Settings} settings @param {Words} words @param {Scene} scene */
  constructor(root, settings, words, scene) {
    this.root = root;
    this.settings = settings;
    this.words = words;
    this.outs = new Map(all(root, "[data-out]").map((element) => [element.dataset.out, element]));
    this.panels = /** @type {HTMLDetailsElement[]} */ (all(root, "[data-panel]"));
    this.marks = all(root, "[data-mark]");
    this.area = all(root, ".explorer-live .explorer-area")[0];
    this.slider = all(root, ".explorer-slider")[0];
    this.knob = all(root, ".explorer-knob")[0];
    this.bars = CELLS.map((cell) => all(root, `.explorer-strip .explorer-${cell}, .explorer-${cell} .explorer-bar`));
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
    for (const part of all(root, "[data-view]")) part.classList.toggle("explorer-on", part.matches(`[data-view~=${state.view}]`));
    for (const button of this.marks) button.toggleAttribute("disabled", !marks.includes(Number(button.dataset.mark)));
    for (const row of all(root, "[data-row]")) row.hidden = Number(row.dataset.row) >= scene.split.table.length;
    const labelled = marks.map((mark) => /** @type {[number, string]} */ ([mark, words.plain(mark, Math.max(0, grid.places - 1))]));
    return new Chart(this.area, scene, PLOTS[state.view](scene, words), labelled);
  }

  /** @param {Scene} scene @param {number} step */
  show(scene, step) {
    const { root, words } = this;
    if (scene !== this.chart.scene) this.chart = this.#draw(scene);
    const at = scene.outcomes[step];
    const open = this.panels.filter((panel) => panel.open).map((panel) => panel.dataset.panel ?? "");
    const out = mainReadings(scene, step, words);
    for (const panel of open) Object.assign(out, PANEL_READINGS[panel](scene, step, words));
    for (const [name, text] of Object.entries(out)) {
      const element = this.outs.get(name);
      if (!element) continue;
      if (name === "sentence") writeProse(element, sentence(at, words));
      else if (element.hasAttribute("data-prose")) writeProse(element, [[text]]);
      else write(element, text);
    }

    const corners = scene.state.view === "scores" ? CELLS.map((cell) => `${words.say(`short.${cell}`)} ${out[cell]}`) : [];
    this.chart.point(step, corners);
    this.knob.style.translate = `${(100 * step) / scene.grid.steps}%`;
    CELLS.forEach((cell, index) => {
      const [ofAll, ofClass] = this.bars[index];
      ofAll.style.flex = `${at[cell]} 0 ${at[cell] ? 2 : 0}px`;
      ofClass.style.scale = `${at[cell] / (index < 2 ? at.tp + at.fn : at.fp + at.tn)} 1`;
    });
    for (const button of this.marks) button.ariaCurrent = String(Number(button.dataset.mark) === scene.threshold(step));
    if (open.includes("costs")) {
      const steps = costSteps(scene, step);
      for (const button of all(root, "[data-use]")) button.toggleAttribute("disabled", steps[button.dataset.use ?? ""] === null);
    }
    this.slider.setAttribute("aria-valuetext", words.say("slider", out));
    this.prevalenceSlider?.setAttribute("aria-valuetext", out["summary.prevalence"]);
    this.area.ariaLabel = `${words.say(`chart.${scene.state.view}`)} ${out[`view.${scene.state.view}`]}`;
    return out;
  }
}
