// The text of each folding panel, worked out only while it is open.
/** @import {Outcome} from "./types.js" */
/** @import {Reading} from "./readings.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import * as math from "./arithmetic.js";
import { costSteps, saving } from "./costs.js";
import { countText, metrics, ratios, ruleCaveat, thresholdText } from "./readings.js";

const RULES = ["f1", "cost", "precision", "recall", "capacity"];

/** @param {Scene} scene @param {number} step */
const star = (scene, step, counts = scene.counts) => (scene.restsOnFew(step, counts) ? "*" : "");

/** The less common metrics; NaN where one is undefined. @param {Outcome} at */
const furtherMetrics = ({ tp, fp, fn, tn, rows, recall, fpr, flagged }) => ({
  fpr,
  specificity: 1 - fpr,
  npv: tn / (tn + fn),
  accuracy: (tp + tn) / rows,
  balanced: (recall + 1 - fpr) / 2,
  mcc: (tp * tn - fp * fn) / Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
  lift: recall / flagged,
});

/** Whether flagging more pays. Where errors have amounts, counts cannot tell. @param {Scene} scene @param {number} step @param {Words} words */
function gainLine({ state, counts, split, outcomes }, step, words) {
  if (!state["cost-fn"]) return words.say(state["cost-fp"] ? "gain.pointless" : "gain.free");
  if (!split.gains || split.amounts) return "";
  const gain = (split.gains[step] ?? Infinity) * math.oddsShift(counts, state.prevalence);
  const line = outcomes[step].flagged === outcomes[0].flagged ? "none" : gain === Infinity ? "pure" : "some";
  return words.say(`gain.${line}`, { gain: words.amount(gain), bar: words.amount(state["cost-fp"] / state["cost-fn"]) });
}

/** @type {Record<string, Reading>} */
export const PANEL_READINGS = {
  costs(scene, step, words) {
    const { state, outcomes } = scene;
    const split = words.split(state.split);
    return Object.fromEntries([
      ["costs.split", split],
      ["costs.total", words.say("total", { cost: words.money(math.totalCost(outcomes[step], state)), split })],
      ["gain", gainLine(scene, step, words)],
      ...Object.entries(ratios(scene, step, words)).map(([name, text]) => [`ratio.${name}`, text]),
      ...Object.entries(costSteps(scene, step)).flatMap(([name, at]) => [
        [`costs.${name}.threshold`, thresholdText(scene, at, words)],
        [`costs.${name}.cost`, words.amount(at === null ? NaN : math.costPerThousand(outcomes[at], state))],
        [`costs.${name}.saving`, words.percent(name === "half" || at === null ? null : saving(scene, at))],
      ]),
    ]);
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
      { "side.threshold": thresholdText(scene, step, words), unmet: ruleCaveat(scene, step, words) },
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
      const { mcc, lift, ...shares } = furtherMetrics(math.outcome(tallies[side], step, prevalence));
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
};

/** The operating table, which stays as the threshold moves. @param {Scene} scene @param {Words} words */
export function table(scene, words) {
  const { scale, split, outcomes } = scene;
  const shift = math.oddsShift(scene.counts, scene.state.prevalence);
  const nearTicks = () => [...new Set(scale.ruler.ticks.map((tick) => scale.stepNear(tick)))].sort((a, b) => b - a);
  const table = split.table ?? nearTicks().map((step) => /** @type {const} */ ([step, null]));
  return Object.fromEntries(table.flatMap(([step, smoothed], row) => {
    const [at, above] = [outcomes[step], outcomes[table[row - 1]?.[0]] ?? { tp: 0, fp: 0 }];
    const cells = [
      words.score(scene.threshold(step), scene, Math.max(0, scale.ruler.places - 2)),
      countText(at.tp, scene, words), countText(at.fp, scene, words),
      star(scene, step) + words.percent(at.precision), words.percent(at.recall),
      words.amount((at.tp - above.tp) / (at.fp - above.fp)), words.amount((smoothed ?? NaN) * shift),
    ];
    return cells.map((text, column) => [`table.${row}.${column}`, text]);
  }));
}
