// The text of every `data-out` element, by name. Each group is worked out only while it is on show.
/** @import {Outcome, Piece, State} from "./types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import * as math from "./arithmetic.js";
import { RULES } from "./state.js";
import { joined } from "./words.js";

/** @typedef {(scene: Scene, step: number, words: Words) => Record<string, string>} Reading */

const METRICS = /** @type {const} */ (["precision", "recall", "f1", "flagged"]);

/** @param {Scene} scene @param {number | null} step @param {Words} words */
export const thresholdText = (scene, step, words) => words.fixed(step === null ? null : scene.threshold(step), scene.grid.places);

/** @param {string} name @param {number | null} value @param {Words} words */
const metric = (name, value, words) => (name === "f1" ? words.fixed(value, 3) : words.percent(value));

/** @param {Outcome} at @param {Words} words */
const metrics = (at, words, prefix = "") =>
  Object.fromEntries(METRICS.map((name) => [prefix + name, metric(name, at[name], words)]));

/** @param {State} state @param {Words} words */
const costs = (state, words) => ({ miss: words.exact(state["cost-fn"]), alarm: words.exact(state["cost-fp"]) });

/** Precision, starred where it rests on few rows. @param {Scene} scene @param {number} step @param {Words} words */
function starred({ counts, outcomes }, step, words) {
  const flagged = counts.tp[step] + counts.fp[step];
  return (flagged && flagged < math.FEW_ROWS ? "*" : "") + words.percent(outcomes[step].precision);
}

/** @param {Outcome} at @param {Words} words @returns {Piece[]} */
export function sentence(at, words) {
  const { base, flagged, tp, fp, fn } = math.inWholeCases(at);
  const fields = {
    base: words.counted(base, "items"),
    count: words.fixed(flagged),
    tp: words.counted(tp, "positives"),
    fp: words.counted(fp, "negatives"),
    fn: words.counted(fn, "positives"),
  };
  const [first, second] = [["none", "one"][flagged] ?? "many", fn ? "missed" : "caught"].map((key) => words.pieces(`sentence.${key}`, fields));
  return [...first, ["\n"], ...second];
}

/** c_FN / c_FP, from the raw score and through each calibrator. @param {Scene} scene @param {number} step @param {Words} words */
function ratios({ grid, model, shift }, step, words) {
  const each = [model.probabilities ? math.impliedRatio(grid, step) : NaN, ...["platt", "isotonic"].map((name) => model.ratios[name]?.[step] ?? NaN)];
  const [raw, platt, isotonic] = each.map((ratio) => words.amount(ratio / shift));
  return { raw, platt, isotonic };
}

/** @param {Scene} scene @param {number} step @param {Words} words */
function implied(scene, step, words) {
  if (!scene.model.probabilities) return words.say("unscaled");
  return words.say(`implied.${step === 0 ? "lowest" : step === scene.grid.steps ? "highest" : "ratio"}`, ratios(scene, step, words));
}

/** The most pressing caveat. @param {Scene} scene @param {number} step @param {Words} words */
function caveat(scene, step, words) {
  const { counts, state } = scene;
  const flagged = counts.tp[step] + counts.fp[step];
  if (!flagged) return { notice: words.say("notice.undefined") };
  if (flagged < math.FEW_ROWS) return { notice: words.say("notice.precision", { count: words.counted(flagged, "items") }) };
  if (counts.positives < math.FEW_ROWS) return { notice: words.say("notice.recall", { count: words.counted(counts.positives, "positives") }) };
  if (scene.ruled && scene.split === Object.values(scene.model.splits)[0]) return { notice: words.say("notice.optimistic") };
  const fields = { share: words.percent(state.prevalence), split: words.say(`split.${state.split}`) };
  return { basis: words.say(state.prevalence === null ? "notice.observed" : "notice.projected", fields) };
}

/** The line above the chart. @param {Scene} scene @param {number} step @param {Words} words */
function viewLine(scene, step, words) {
  const { state, model, split } = scene;
  const at = scene.outcomes[step];
  const fields = { ...metrics(at, words), fpr: words.percent(at.fpr) };
  const say = (key = state.view, more = {}) => words.say(`view.${key}`, { ...fields, ...more });
  if (state.view === "curves" && state.band && model.band) {
    const [low, high] = model.band.map((end) => words.fixed(end, scene.grid.places));
    return say("band", { low, high });
  }
  if (state.view === "roc") return say("roc", { area: words.fixed(split.auc, 3) });
  if (state.view === "pr") return state.prevalence === null ? say("pr", { area: words.fixed(split.average_precision, 3) }) : say("pr_projected");
  if (state.view === "cost") {
    const cost = words.amount(math.costPerThousand(at, state));
    return say("cost", { cost, ...costs(state, words) });
  }
  if (state.view !== "calibration") return say();
  if (!model.probabilities) return words.say("unscaled");
  const bin = split.bins.find(({ from, to }) => from <= scene.threshold(step) && (scene.threshold(step) < to || to === 1));
  if (!bin) return say("empty_bin");
  return say("calibration", {
    low: words.fixed(bin.from, 1),
    high: words.fixed(bin.to, 1),
    count: words.counted(bin.rows, "items"),
    share: words.percent(math.shifted(bin.rate, math.oddsShift(scene.counts, state.prevalence))),
  });
}

/** @type {Reading} */
export function mainReadings(scene, step, words) {
  const { state, counts } = scene;
  const at = scene.outcomes[step];
  /** @type {Record<string, string>} */
  const out = {
    ...metrics(at, words),
    threshold: thresholdText(scene, step, words),
    sentence: joined(sentence(at, words)),
    implied: implied(scene, step, words),
    [`view.${state.view}`]: viewLine(scene, step, words),
    rows: words.counted(at.rows, "items"),
    notice: "",
    basis: "",
    ...caveat(scene, step, words),
    "summary.costs": words.say("summary.costs", costs(state, words)),
    "summary.rules": words.say(`rule.${state.rule}`),
    "summary.prevalence": words.say(state.prevalence === null ? "summary.observed" : "summary.projected", {
      share: words.percent(state.prevalence ?? math.prevalenceOf(counts)),
    }),
  };
  for (const [name, ends] of Object.entries(math.intervals(counts, step, state.prevalence))) {
    const [low, high] = ends?.map((end) => metric(name, end, words)) ?? [];
    out[`interval.${name}`] = ends ? `${low.replace(/\s?%/, "")}–${high}` : "";
  }
  for (const cell of /** @type {const} */ (["tp", "fn", "fp", "tn"])) {
    out[cell] = (state.prevalence === null ? "" : "≈") + words.fixed(at[cell]);
  }
  return out;
}

/** The steps that the costs panel compares. @param {Scene} scene @param {number} step @returns {Record<string, number | null>} */
export const costSteps = (scene, step) => ({
  current: step,
  bayes: scene.bayes,
  cheapest: scene.choice("cost"),
  half: scene.model.probabilities ? math.stepNear(scene.grid, 0.5) : null,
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
    const line = steps.cheapest === null ? "free" : scene.outcomes[step].flagged === 1 ? "none" : gain === Infinity ? "pure" : "some";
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
          [`costs.${name}.saving`, words.percent(name === "half" || !cost(steps.half) ? null : 1 - cost(at) / cost(steps.half))],
        ]),
      ),
    };
  },

  rules(scene, step, words) {
    const { rule, prevalence } = scene.state;
    const unmet = rule !== "none" && !scene.ruled;
    const sides = scene.tallies.map((counts, side) => {
      const at = math.outcome(counts, step, prevalence);
      return { ...metrics(at, words, `side.${side}.`), [`side.${side}.cost`]: words.amount(math.costPerThousand(at, scene.state)) };
    });
    return Object.assign(
      Object.fromEntries(RULES.map((name) => [`rule.${name}`, thresholdText(scene, scene.choice(name), words)])),
      { "side.threshold": thresholdText(scene, step, words), unmet: unmet ? words.say(rule === "cost" ? "gain.free" : "unmet") : "" },
      ...sides,
    );
  },

  prevalence(scene, step, words) {
    const observed = math.outcome(scene.counts, step, null);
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
        words.fixed(at.tp), words.fixed(at.fp), starred(scene, step, words), words.percent(at.recall),
        ...gains.map((gain) => words.amount((gain ?? NaN) * shift)),
      ];
      return cells.map((text, column) => [`table.${row}.${column}`, text]);
    });
    return Object.fromEntries(rows);
  },
};
