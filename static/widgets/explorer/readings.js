// The text of every `data-out` element, by name, outside the folding panels.
/** @import {Outcome, Piece} from "./types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import * as math from "./arithmetic.js";

/** @typedef {(scene: Scene, step: number, words: Words) => Record<string, string>} Reading */

export const CELLS = /** @type {const} */ (["fn", "tp", "tn", "fp"]);
const METRICS = /** @type {const} */ (["precision", "recall", "f1", "flagged"]);

/** @param {Scene} scene @param {number | null} step @param {Words} words */
export const thresholdText = (scene, step, words) => words.fixed(step === null ? null : scene.threshold(step), scene.grid.places);

/** @param {string} name @param {number | null} value @param {Words} words */
const metric = (name, value, words) => (name === "f1" ? words.fixed(value, 3) : words.percent(value));

/** @param {Outcome} at @param {Words} words */
export const metrics = (at, words, prefix = "") =>
  Object.fromEntries(METRICS.map((name) => [prefix + name, metric(name, at[name], words)]));

/** @param {Outcome} at @param {Words} words @returns {Piece[]} */
export function sentence(at, words) {
  const { base, flagged, tp, fp, fn } = math.inWholeCases(at);
  const fields = {
    base: words.counted(base, "items"),
    count: words.fixed(flagged),
    tp: words.counted(tp, "positives"),
    fp: words.counted(fp, "negatives"),
    fn: words.counted(fn || 1, "positives"),
  };
  const keys = [["none", "one"][flagged] ?? "many", fn ? "missed" : at.recall < 1 ? "rarely" : "caught"];
  const [first, second] = keys.map((key) => words.pieces(`sentence.${key}`, fields));
  return [...first, ["\n"], ...second];
}

/** c_FN / c_FP, or its inverse, from the raw score and through each calibrator. @param {Scene} scene @param {number} step @param {Words} words */
export function ratios({ grid, model, shift }, step, words, power = 1) {
  const each = [model.probabilities ? math.impliedRatio(grid, step) : NaN, ...["platt", "isotonic"].map((name) => model.ratios[name]?.[step] ?? NaN)];
  const [raw, platt, isotonic] = each.map((ratio) => words.amount((ratio / shift) ** power));
  return { raw, platt, isotonic };
}

/** @param {Scene} scene @param {number} step @param {Words} words */
export function implied(scene, step, words) {
  if (!scene.model.probabilities) return words.say("unscaled");
  if (step === 0 || step === scene.grid.steps) return words.say(step ? "implied.highest" : "implied.lowest");
  const missIsDearer = math.impliedRatio(scene.grid, step) >= scene.shift;
  return words.say(missIsDearer ? "implied.miss" : "implied.alarm", ratios(scene, step, words, missIsDearer ? 1 : -1));
}

/** The most pressing caveat. @param {Scene} scene @param {number} step @param {Words} words */
function caveat(scene, step, words) {
  const { counts, state } = scene;
  const flagged = counts.tp[step] + counts.fp[step];
  if (scene.unmet) return { notice: words.say(scene.unmet) };
  if (!flagged) return { notice: words.say("notice.undefined") };
  if (scene.restsOnFew(step)) return { notice: words.say("notice.precision", { count: words.counted(flagged, "items") }) };
  if (counts.positives < math.FEW_ROWS) return { notice: words.say("notice.recall", { count: words.counted(counts.positives, "positives") }) };
  if (scene.ruled && scene.split === Object.values(scene.model.splits)[0]) return { notice: words.say("notice.optimistic") };
  const fields = { share: words.percent(state.prevalence), split: words.say(`split.${state.split}`), title: words.aside(state.model) };
  return { basis: words.say(state.prevalence === null ? "notice.observed" : "notice.projected", fields) };
}

/** The line above the chart. @param {Scene} scene @param {number} step @param {Words} words */
function viewLine(scene, step, words) {
  const { state, model, split } = scene;
  const at = scene.outcomes[step];
  const say = (key = state.view, more = {}) => words.say(`view.${key}`, { ...metrics(at, words), fpr: words.percent(at.fpr), ...more });
  const flagged = scene.counts.tp[step] + scene.counts.fp[step];
  if (["curves", "pr"].includes(state.view) && scene.restsOnFew(step)) return say("few", { count: words.counted(flagged, "items") });
  if (state.view === "pr" && !flagged) return words.say("notice.undefined");
  if (state.view === "curves" && state.band && model.band) {
    const [low, high] = model.band.map((end) => words.fixed(end, scene.grid.places));
    return say("band", { low, high, split: words.say(`split.${Object.keys(model.splits)[0]}`) });
  }
  if (state.view === "roc") return say("roc", { area: words.fixed(split.auc, 3) });
  if (state.view === "pr") return state.prevalence === null ? say("pr", { area: words.fixed(split.average_precision, 3) }) : say("pr_projected");
  if (state.view === "cost") {
    if (!state["cost-fp"] && !state["cost-fn"]) return words.say("gain.free");
    const saving = scene.saving(step) ?? 0;
    const fields = { cost: words.amount(math.costPerThousand(at, state)), saving: words.percent(Math.abs(saving)), half: words.fixed(0.5, 2) };
    return say(["dearer", "cost", "cheaper"][Math.sign(saving) + 1], fields);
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

/** What stands above the chart. @type {Reading} */
export const headings = (scene, step, words) => ({
  [`view.${scene.state.view}`]: viewLine(scene, step, words),
  "legend.model": words.titles[scene.state.model],
  "legend.rival": Object.entries(words.titles).find(([key]) => key !== scene.state.model)?.[1] ?? "",
});

/** @type {Reading} */
export function readouts(scene, step, words) {
  /** @type {Record<string, string>} */
  const out = { ...metrics(scene.outcomes[step], words), notice: "", basis: "", ...caveat(scene, step, words) };
  for (const [name, ends] of Object.entries(math.intervals(scene.counts, step, scene.state.prevalence))) {
    const [low, high] = ends?.map((end) => metric(name, end, words)) ?? [];
    out[`interval.${name}`] = ends ? `${low.replace(/\s?%/, "")}–${high}` : "";
  }
  return out;
}

/** @type {Reading} */
export const cells = ({ outcomes, state }, step, words) =>
  Object.fromEntries(CELLS.map((cell) => [cell, (state.prevalence === null ? "" : "≈") + words.fixed(outcomes[step][cell])]));

/** What each panel says while it is folded. @param {Scene} scene @param {Words} words */
export const summaries = ({ state, counts }, words) => ({
  "summary.costs": words.say("summary.costs", { miss: words.exact(state["cost-fn"]), alarm: words.exact(state["cost-fp"]) }),
  "summary.rules": words.say(`rule.${state.rule}`),
  "summary.prevalence": words.say(state.prevalence === null ? "summary.observed" : "summary.projected", {
    share: words.percent(state.prevalence ?? math.prevalenceOf(counts)),
  }),
});
