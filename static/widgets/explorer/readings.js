// The text of every `data-out` element, by name, outside the folding panels.
/** @import {Outcome, Piece} from "./types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import * as math from "./arithmetic.js";

/** @typedef {(scene: Scene, step: number, words: Words) => Record<string, string>} Reading */

export const CELLS = /** @type {const} */ (["fn", "tp", "tn", "fp"]);
const METRICS = /** @type {const} */ (["precision", "recall", "f1", "flagged"]);

/** @param {Scene} scene @param {number | null} step @param {Words} words */
export const thresholdText = (scene, step, words) => words.score(step === null ? null : scene.threshold(step), scene);

/** @param {string} name @param {number | null} value @param {Words} words */
const metric = (name, value, words) => (name === "f1" ? words.fixed(value, 3) : words.percent(value));

/** @param {Outcome} at @param {Words} words */
export const metrics = (at, words, prefix = "") =>
  Object.fromEntries(METRICS.map((name) => [prefix + name, metric(name, at[name], words)]));

/** @param {Scene} scene @param {number} step @param {Words} words @returns {Piece[]} */
export function sentence({ outcomes, counts }, step, words) {
  const at = outcomes[step];
  const { base, flagged, tp, fp, fn } = math.inWholeCases(at, counts.weighted);
  const whole = words.counted(base, "items");
  const fields = {
    base: base === at.rows ? whole : words.say("sentence.every", { base: whole }),
    count: words.fixed(flagged),
    tp: words.counted(tp, "positives"),
    fp: words.counted(fp, "negatives"),
    fn: words.counted(fn || 1, "positives"),
  };
  const keys = [["none", "one"][flagged] ?? "many", fn ? "missed" : at.recall < 1 ? "rarely" : "caught"];
  const [first, second] = keys.map((key) => words.pieces(`sentence.${key}`, fields));
  return [...first, ["\n"], ...second];
}

/** c_FN / c_FP, or its inverse. @param {Scene} scene @param {number} step @param {Words} words */
export const ratios = (scene, step, words, power = 1) =>
  Object.fromEntries(Object.entries(scene.ratios(step)).map(([name, ratio]) => [name, words.amount(ratio ** power)]));

/** @param {Scene} scene @param {number} step @param {Words} words */
export function implied(scene, step, words) {
  if (!scene.model.probabilities) return words.say("unscaled");
  const chance = scene.chance(scene.threshold(step));
  if (chance <= 0 || chance >= 1) return words.say(chance > 0 ? "implied.highest" : "implied.lowest");
  const missIsDearer = scene.ratios(step).raw >= 1;
  const key = `implied.${missIsDearer ? "miss" : "alarm"}${scene.model.platt ? "" : "_raw"}`;
  return words.say(key, ratios(scene, step, words, missIsDearer ? 1 : -1));
}

/**
 * What a reader should know of the rule that is set; else empty. The author's limits bind any threshold.
 * @param {Scene} scene @param {number} step @param {Words} words
 */
export function ruleCaveat(scene, step, words) {
  const { state, choosing, splits, tallies } = scene;
  if (state.rule !== "none" && !scene.ruled) return words.say(state.rule !== "cost" || state["cost-fp"] || state["cost-fn"] ? "unmet" : "gain.free");
  const own = math.limitsOf(state.rule, state);
  const reported = math.outcome(tallies[tallies.length - 1], step, state.prevalence);
  const missed = [...new Set([...own, ...state.within])].filter((limit) => !math.keeps(reported, limit, state));
  const thin = own.includes("min-precision") && scene.restsOnFew(step, choosing);
  return [
    thin && words.say("notice.thin", { count: words.counted(math.casesFlagged(choosing, step), "items"), split: words.split(splits[0]) }),
    ...missed.map((limit) => words.say("notice.missed", {
      metric: words.say(math.LIMITS[limit].metric),
      result: words.percent(reported[math.LIMITS[limit].metric]),
      limit: words.percent(state[limit]),
      split: words.split(splits[splits.length - 1]),
    })),
  ].filter(Boolean).join(" ");
}

/** The most pressing first. @param {Scene} scene @param {number} step @param {Words} words */
export function caveats(scene, step, words) {
  const flagged = math.casesFlagged(scene.counts, step);
  const { positives } = scene.counts.cases;
  return /** @type {string[]} */ ([
    ruleCaveat(scene, step, words),
    !flagged && words.say("notice.undefined"),
    scene.restsOnFew(step) && words.say("notice.precision", { count: words.counted(flagged, "items") }),
    positives < math.FEW_ROWS && words.say("notice.recall", { count: words.counted(positives, "positives") }),
    scene.ruled && scene.state.split === scene.splits[0] && words.say("notice.optimistic"),
  ].filter(Boolean));
}

/** @type {Reading} */
export function readouts(scene, step, words) {
  const { state, counts } = scene;
  const [notice = ""] = caveats(scene, step, words);
  const basis = words.say(state.prevalence !== null ? "notice.projected" : counts.weighted ? "notice.weighted" : "notice.observed", {
    share: words.percent(state.prevalence), split: words.split(state.split), title: words.aside(state.model, state.group),
  });
  /** @type {Record<string, string>} */
  const out = { ...metrics(scene.outcomes[step], words), notice, basis: notice ? "" : basis };
  for (const [name, ends] of Object.entries(math.intervals(counts, step, state.prevalence))) {
    const [low, high] = ends?.map((end) => metric(name, end, words)) ?? [];
    out[`interval.${name}`] = ends ? `${low.replace(/\s?%/, "")}–${high}` : "";
  }
  return out;
}

/** Weights may add up to little, such as 1. @param {number} total @param {Scene} scene @param {Words} words */
export const countText = (total, { counts }, words) =>
  counts.weighted && counts.positives + counts.negatives < 100 ? words.amount(total) : words.fixed(total);

/** @type {Reading} */
export const cells = (scene, step, words) =>
  Object.fromEntries(CELLS.map((cell) => [cell, (scene.state.prevalence === null ? "" : "≈") + countText(scene.outcomes[step][cell], scene, words)]));

/** What stays as the threshold moves. @param {Scene} scene @param {Words} words */
export function summaries(scene, words) {
  const { state, counts, model, scale, outcomes } = scene;
  const ends = model.review ?? [];
  const [first, second] = ends.map((end) => outcomes[scale.stepNear(end)].flagged);
  return {
    "summary.costs": words.say("summary.costs", { miss: words.cost("fn", state["cost-fn"]), alarm: words.cost("fp", state["cost-fp"]) }),
    "summary.rules": words.say(`rule.${state.rule}`),
    "summary.prevalence": words.say(state.prevalence === null ? "summary.observed" : "summary.projected", {
      share: words.percent(state.prevalence ?? math.prevalenceOf(counts)),
    }),
    "legend.model": words.titles[state.model],
    "legend.rival": Object.entries(words.titles).find(([key]) => key !== state.model)?.[1] ?? "",
    rows: words.counted(outcomes[0].rows, "items"),
    review: model.review
      ? words.say("review", { low: words.score(ends[0], scene), high: words.score(ends[1], scene), share: words.percent(Math.abs(first - second)) })
      : "",
  };
}
