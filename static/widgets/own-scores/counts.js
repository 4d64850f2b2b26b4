// Sorts rows into counts between round cuts: the same data that Python gives an author's explorer, less its statistics.
/** @import {Bands, Payload, Ruler, State} from "../explorer/types.js" */
/** @import {FormSettings, Rows} from "./types.js" */
import { choose, tally } from "../explorer/arithmetic.js";
import { Problem } from "./table.js";

const NEAR_AN_END = 0.02;

/** A hundred steps between two ticks. @param {number} first @param {number} ticks @param {number} digit @param {number} power */
function evenSteps(first, ticks, digit, power) {
  const steps = Array.from({ length: 100 * ticks + 1 }, (_, step) => Number(`${(100 * first + step) * digit}e${power}`));
  return { steps, ruler: { log: false, ticks: steps.filter((_, step) => step % 100 === 0), places: Math.max(0, -power) } };
}

/** The finest round steps that flag every score at one end and none at the other. @param {number} low @param {number} high @param {boolean} lower */
function stepsAcross(low, high, lower) {
  const span = Math.max(high - low || 1, 1e-9 * Math.abs(high), 1e-12);
  for (let power = Math.floor(Math.log10(span)) - 3; ; power++) {
    for (const digit of [1, 2, 5]) {
      const tick = Number(`${100 * digit}e${power}`);
      const [first, last] = lower ? [Math.ceil(low / tick) - 1, Math.ceil(high / tick)] : [Math.floor(low / tick), Math.floor(high / tick) + 1];
      if (last - first <= 10) return evenSteps(first, last - first, digit, power);
    }
  }
}

/** The decades that hold scores, and one at least on each side. @param {number} low @param {number} high @param {FormSettings["logRuler"]} whole */
function logSteps(low, high, whole) {
  const ticks = whole.ticks.filter((_, at, all) => (all[at + 1] ?? 1) > Math.min(low, 0.1) && (all[at - 1] ?? 0) < Math.max(high, 0.9));
  const steps = whole.steps.filter((step) => step >= ticks[0] && step <= ticks[ticks.length - 1]);
  return { steps: [0, ...steps, 1], ruler: { log: true, ticks, places: 0 } };
}

/**
 * @param {Rows} rows @param {boolean[]} used By split. @param {boolean} lower @param {FormSettings} settings
 * @returns {{steps: number[], ruler: Ruler, probabilities: boolean}}
 */
function stepsFor({ scores, parts }, used, lower, { logRuler }) {
  let [low, high, all, small, large] = [Infinity, -Infinity, 0, 0, 0];
  for (let row = 0; row < scores.length; row++) {
    if (!used[parts[row]]) continue;
    const score = scores[row];
    if (score < low) low = score;
    if (score > high) high = score;
    if (score < NEAR_AN_END) small++;
    if (score > 1 - NEAR_AN_END) large++;
    all++;
  }
  if (low < 0 || high > 1) return { ...stepsAcross(low, high, lower), probabilities: false };
  return { ...(Math.max(small, large) > all / 2 ? logSteps(low, high, logRuler) : evenSteps(0, 10, 1, -3)), probabilities: true };
}

/**
 * Rules choose on validation and report on test; one of them alone, or a file with no split, does both.
 * @param {Rows} rows @param {number} positive The index of that class. @param {boolean} lower @param {FormSettings} settings @returns {Payload}
 */
export function payloadOf(rows, positive, lower, settings) {
  const { scores, labels, parts } = rows;
  const names = ["all", "validation", "test"].filter((name) => rows.splits.includes(name));
  if (!names.length) throw new Problem("only_train");
  const { steps, ruler, probabilities } = stepsFor(rows, rows.splits.map((name) => names.includes(name)), lower, settings);
  const cuts = lower ? steps.toReversed() : steps;
  const sign = lower ? -1 : 1;
  const rising = Float64Array.from(cuts, (cut) => sign * cut);
  const counts = new Uint32Array(rows.splits.length * 2 * cuts.length);
  for (let row = 0; row < scores.length; row++) {
    let step = 0;
    for (let beyond = cuts.length; beyond - step > 1; ) {
      const middle = (step + beyond) >> 1;
      if (sign * scores[row] >= rising[middle]) step = middle;
      else beyond = middle;
    }
    counts[(2 * parts[row] + labels[row]) * cuts.length + step]++;
  }
  /** @param {string} name @returns {[string, Bands]} */
  const bands = (name) => {
    const [positives, negatives] = [positive, 1 - positive].map((label) => {
      const start = (2 * rows.splits.indexOf(name) + label) * cuts.length;
      return [...counts.subarray(start, start + cuts.length)];
    });
    if (!positives.some(Boolean) || !negatives.some(Boolean)) throw new Problem("one_class_in", { split: name });
    return [names.length > 1 ? name : "all", { positives, negatives }];
  };
  const splits = names.map(bands);
  const choosing = tally(splits[0][1]);
  const halfFlags = probabilities && !ruler.log && choosing.tp[cuts.indexOf(0.5)] > 0;
  const start = halfFlags ? 0.5 : cuts[choose(choosing, "f1", /** @type {State} */ ({ prevalence: null })) ?? 0];
  return { lower, models: [{ key: "model", cuts, ruler, probabilities, start, splits: Object.fromEntries(splits) }] };
}

/** Whether the scores rank worse than chance, as when the classes are swapped. @param {Bands} bands */
export function isBackwards(bands) {
  const { tp, positives, negatives } = tally(bands);
  const pairs = bands.negatives.reduce((sum, count, step) => sum + count * (tp[step] - bands.positives[step] / 2), 0);
  return pairs < (positives * negatives) / 2;
}
