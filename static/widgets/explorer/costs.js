// The thresholds that the reader's costs point to.
/** @import {Scene} from "./scene.js" */
import { totalCost } from "./arithmetic.js";

/**
 * The steps that the costs panel compares; null where there is none. Bayes' rule needs probabilities,
 * and costs that are the same for every row.
 * @param {Scene} scene @param {number} step @returns {Record<string, number | null>}
 */
export function costSteps(scene, step) {
  const { model, scale, split, state: { "cost-fp": alarm, "cost-fn": miss } } = scene;
  const bayes = model.probabilities && !split.amounts && alarm + miss > 0;
  /** The first step at which flagging is the cheaper action, going by Platt's map of the scores. */
  const pays = () => model.cuts.findIndex((_, at) => !alarm || scene.ratios(at).platt * alarm <= miss || at === scale.last);
  return {
    current: step,
    bayes: bayes ? scale.stepNear(scene.chance(alarm / (alarm + miss * scene.shift))) : null,
    calibrated: bayes && model.platt ? pays() : null,
    cheapest: scene.choice("cost"),
    half: half(scene),
  };
}

/** @param {Scene} scene */
const half = ({ model }) => (model.probabilities && model.cuts.includes(0.5) ? model.cuts.indexOf(0.5) : null);

/** The share of the cost at 0.5 that a step saves. @param {Scene} scene @param {number} step */
export function saving(scene, step) {
  const usual = half(scene);
  const base = usual !== null && totalCost(scene.outcomes[usual], scene.state);
  return base ? 1 - totalCost(scene.outcomes[step], scene.state) / base : null;
}
