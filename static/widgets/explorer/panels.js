// The text of each folding panel, worked out only while it is open.
/** @import {Reading} from "./readings.js" */
/** @import {Scene} from "./scene.js" */
import * as math from "./arithmetic.js";
import { metrics, ratios, thresholdText } from "./readings.js";
import { RULES } from "./state.js";

/** @param {Scene} scene @param {number} step */
const star = (scene, step, counts = scene.counts) => (scene.restsOnFew(step, counts) ? "*" : "");

/** The steps that the costs panel compares. @param {Scene} scene @param {number} step @returns {Record<string, number | null>} */
export const costSteps = (scene, step) => ({
  current: step,
  bayes: scene.bayes,
  calibrated: scene.calibratedBayes,
  cheapest: scene.choice("cost"),
  half: scene.half,
});

/** @type {Record<string, Reading>} */
export const PANEL_READINGS = {
  costs(scene, step, words) {
    const { state, counts } = scene;
    const steps = costSteps(scene, step);
    /** @param {number | null} at */
    const cost = (at) => (at === null ? NaN : math.costPerThousand(scene.outcomes[at], state));
    const { raw, platt, isotonic } = ratios(scene, step, words);
    const gain = (scene.split.gains[step] ?? Infinity) * math.oddsShift(counts, state.prevalence);
    let line = gain === Infinity ? "pure" : "some";
    if (scene.outcomes[step].flagged === 1) line = "none";
    if (!state["cost-fn"]) line = state["cost-fp"] ? "pointless" : "free";
    return {
      "ratio.raw": raw,
      "ratio.platt": platt,
      "ratio.isotonic": isotonic,
      "costs.split": words.say(`split.${state.split}`),
      gain: words.say(`gain.${line}`, { gain: words.amount(gain), bar: words.amount(state["cost-fp"] / state["cost-fn"]) }),
      ...Object.fromEntries(
        Object.entries(steps).flatMap(([name, at]) => [
          [`costs.${name}.threshold`, thresholdText(scene, at, words)],
          [`costs.${name}.cost`, words.amount(cost(at))],
          [`costs.${name}.saving`, words.percent(name === "half" || at === null ? null : scene.saving(at))],
        ]),
      ),
    };
  },

  rules(scene, step, words) {
    const sides = scene.tallies.map((counts, side) => {
      const at = math.outcome(counts, step, scene.state.prevalence);
      return {
        ...metrics(at, words, `side.${side}.`),
        [`side.${side}.precision`]: star(scene, step, counts) + words.percent(at.precision),
        [`side.${side}.cost`]: words.amount(math.costPerThousand(at, scene.state)),
      };
    });
    return Object.assign(
      Object.fromEntries(RULES.map((name) => [`rule.${name}`, thresholdText(scene, scene.choice(name), words)])),
      { "side.threshold": thresholdText(scene, step, words), unmet: scene.unmet && words.say(scene.unmet) },
      { "side.few": scene.tallies.some((counts) => scene.restsOnFew(step, counts)) ? words.say("few") : "" },
      ...sides,
    );
  },

  prevalence(scene, step, words) {
    const observed = math.outcome(scene.counts, step, null);
    if (observed.precision === null) return { projection: words.say("notice.undefined") };
    return {
      projection: words.say(scene.state.prevalence === null ? "projection.observed" : "projection.moved", {
        ...metrics(scene.outcomes[step], words),
        before: words.percent(observed.precision),
        share: words.percent(math.prevalenceOf(scene.counts)),
      }),
    };
  },

  metrics({ model, tallies, state: { prevalence } }, step, words) {
    const sides = Object.values(model.splits).flatMap(({ auc, average_precision, brier, ece }, side) => {
      const { mcc, lift, ...shares } = math.furtherMetrics(math.outcome(tallies[side], step, prevalence));
      // All of these but the AUC belong to the observed prevalence.
      const numbers = { mcc, auc, ...(prevalence === null ? { average_precision, brier, ece } : { average_precision: null, brier: null, ece: null }) };
      return [
        ...Object.entries(shares).map(([name, share]) => [name, words.percent(share)]),
        ...Object.entries(numbers).map(([name, number]) => [name, words.fixed(number, 3)]),
        ["lift", words.amount(lift)],
      ].map(([name, text]) => [`metrics.${side}.${name}`, text]);
    });
    return Object.fromEntries(sides);
  },

  table(scene, _, words) {
    const shift = math.oddsShift(scene.counts, scene.state.prevalence);
    const rows = scene.split.table.flatMap((gains, row) => {
      const step = scene.grid.steps - 100 * row;
      const at = scene.outcomes[step];
      const cells = [
        words.fixed(scene.threshold(step), Math.max(0, scene.grid.places - 2)),
        words.fixed(at.tp), words.fixed(at.fp), star(scene, step) + words.percent(at.precision), words.percent(at.recall),
        ...gains.map((gain) => words.amount((gain ?? NaN) * shift)),
      ];
      return cells.map((text, column) => [`table.${row}.${column}`, text]);
    });
    return Object.fromEntries(rows);
  },
};
