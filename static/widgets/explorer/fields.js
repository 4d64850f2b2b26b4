// Form controls. Each names its part of the state in `data-field`.
/** @import {Settings, State} from "./types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import { prevalenceOf } from "./arithmetic.js";
import { all } from "./dom.js";

/** @typedef {HTMLInputElement & {dataset: {field: keyof State}}} Field A select serves as one too. */

export class Fields {
  /** What is wrong with each field whose text was refused. @type {Map<Field, string>} */
  #refused = new Map();
  /** @type {Scene | undefined} */
  #shown;

  /** @param {HTMLElement} root @param {Settings["limits"]} limits @param {Words} words */
  constructor(root, limits, words) {
    this.list = /** @type {Field[]} */ (all(root, "[data-field]:not(.explorer-slider)"));
    this.limits = limits;
    this.words = words;
  }

  /** Shares are typed as percentages. @param {string} name */
  #unit(name) {
    return this.limits[name]?.[1] <= 1 ? 100 : 1;
  }

  /**
   * The value that a control holds. Text that is no number within the limits gets advice, and gives undefined.
   * @param {Field} field @param {Scene} scene
   */
  read(field, scene) {
    if (field.type === "checkbox") return field.checked;
    if (field.type === "range") return Number((10 ** field.valueAsNumber).toPrecision(2));
    if (field.type !== "text") return field.value;
    const { words } = this;
    const unit = this.#unit(field.dataset.field);
    const typed = words.parse(field.value);
    const number = unit === 1 ? typed : Number((typed / unit).toPrecision(15));
    const limits = this.limits[field.dataset.field] ?? scene.scale.limits;
    if (number >= limits[0] && number <= limits[1]) return number;
    const [low, high] = limits.map((limit) => words.exact(limit * unit));
    this.#advise(field, words.say("invalid", { low, high }));
  }

  /** Fields may share a note. @param {Field} field @param {string} message Empty takes the advice back. */
  #advise(field, message) {
    if (message) this.#refused.set(field, message);
    else if (!this.#refused.delete(field)) return;
    field.ariaInvalid = message ? "true" : null;
    const id = field.getAttribute("aria-describedby") ?? "";
    const messages = [...this.#refused].filter(([other]) => other.getAttribute("aria-describedby") === id).map(([, text]) => text);
    /** @type {HTMLElement} */ (document.getElementById(id)).textContent = [...new Set(messages)].join(" ");
  }

  /**
   * Refused text stays, with its advice, until its own part of the state is set.
   * @param {State} state @param {Scene} scene @param {string[]} names The parts that were set.
   */
  show(state, scene, names) {
    const sameScene = this.#shown === scene;
    this.#shown = scene;
    for (const field of this.list) {
      const name = field.dataset.field;
      if (names.includes(name)) this.#advise(field, "");
      else if (sameScene || this.#refused.has(field)) continue;
      const value = state[name] ?? Number(prevalenceOf(scene.counts).toPrecision(3));
      if (field.type === "checkbox" || field.type === "radio") field.checked = value === true || value === field.value;
      else {
        const text = typeof value === "number" ? this.#text(field, value, scene) : String(value);
        if (field.value !== text) field.value = text;
      }
    }
  }

  /** The prevalence slider is logarithmic. @param {Field} field @param {number} value @param {Scene} scene */
  #text({ type, dataset: { field: name } }, value, scene) {
    if (type === "range") return String(Math.log10(value));
    if (name === "threshold") return this.words.plain(value, scene.model.ruler.places);
    return this.words.plain(Number((value * this.#unit(name)).toPrecision(15)));
  }
}
