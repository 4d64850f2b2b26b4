// Form controls. Each names its part of the state in `data-field`.
/** @import {State} from "./types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import { prevalenceOf } from "./arithmetic.js";
import { LIMITS } from "./state.js";

/** @typedef {HTMLInputElement & {dataset: {field: keyof State}}} Field A select serves as one too. */

/** Shares are typed as percentages. @param {string} name */
const scaleOf = (name) => (LIMITS[name][1] <= 1 ? 100 : 1);

/** The prevalence slider is logarithmic. @param {Field} field */
const isLogarithmic = (field) => field.type === "range" && field.dataset.field === "prevalence";

/** @param {string} name @param {Scene} scene */
const limitsOf = (name, scene) => (name === "threshold" ? [scene.threshold(0), scene.threshold(scene.grid.steps)] : LIMITS[name]);

/**
 * The value that a control holds, or undefined when its text is no number within the limits.
 * @param {Field} field @param {Scene} scene @param {Words} words
 */
export function readField(field, scene, words) {
  const name = field.dataset.field;
  if (field.type === "checkbox") return field.checked;
  if (isLogarithmic(field)) return Number((10 ** field.valueAsNumber).toPrecision(2));
  if (field.type === "range") return field.valueAsNumber;
  if (field.type !== "text") return field.value;
  const number = Number((words.parse(field.value) / scaleOf(name)).toPrecision(15));
  const [low, high] = limitsOf(name, scene);
  return number >= low && number <= high ? number : undefined;
}

/** @param {Field} field @param {Scene} scene @param {Words} words */
export function advice(field, scene, words) {
  const name = field.dataset.field;
  const [low, high] = limitsOf(name, scene).map((limit) => words.exact(limit * scaleOf(name)));
  return words.say("invalid", { low, high });
}

/** @param {Field} field @param {State} state @param {Scene} scene @param {Words} words */
export function showField(field, state, scene, words) {
  const name = field.dataset.field;
  const value = state[name] ?? Number(prevalenceOf(scene.counts).toPrecision(3));
  let text = String(value);
  if (field.type === "checkbox" || field.type === "radio") {
    field.checked = value === true || value === field.value;
    return;
  }
  if (typeof value === "number") {
    if (isLogarithmic(field)) text = String(Math.log10(value));
    else if (field.type === "text") text = words.plain(value * scaleOf(name), name === "threshold" ? scene.grid.places : 0);
  }
  if (field.value !== text) field.value = text;
}
