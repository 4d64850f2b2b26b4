// Sorts rows into counts between round cuts: the same data that Python gives an author's explorer, less its statistics.
/** @import {Bands, Payload, Ruler, State} from "../explorer/types.js" */
/** @import {Rows} from "./types.js" */
import { choose, tally } from "../explorer/arithmetic.js";
import { Problem } from "./table.js";

const NEAR_AN_END = 0.02;
const MAX_DECADES = 8;

/** @param {number} length @param {(index: number) => number} value */
const range = (length, value) => Array.from({ length }, (_, index) => value(index));

/** A hundred steps between two ticks. @param {number} first @param {number} ticks @param {number} digit @param {number} power */
function evenSteps(first, ticks, digit, power) {
  const steps = range(100 * ticks + 1, (step) => Number(`${(100 * first + step) * digit}e${power}`));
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

/** Two digits of the distance from 0 or 1. @param {number} low @param {number} high */
function logSteps(low, high) {
  const [lows, highs] = [low, 1 - high].map((margin) => {
    const decades = Math.max(1, Math.min(MAX_DECADES, Math.ceil(-Math.log10(margin))));
    return range(90 * decades - 50, (step) => Number(`${10 + (step % 90)}e${Math.floor(step / 90) - decades - 1}`));
  });
  /** @param {number[]} below @param {number[]} above */
  const joined = (below, above) => [...below, 0.5, ...above.map((distance) => Number((1 - distance).toFixed(12))).reverse()];
  const [lowTicks, highTicks] = [lows, highs].map((steps) => steps.filter((_, step) => step % 90 === 0));
  return { steps: [0, ...joined(lows, highs), 1], ruler: { log: true, ticks: joined(lowTicks, highTicks), places: 0 } };
}

/** @param {Rows} rows @param {boolean[]} used By split. @param {boolean} lower @returns {{steps: number[], ruler: Ruler, probabilities: boolean}} */
function stepsFor({ scores, parts }, used, lower) {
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
  return { ...(Math.max(small, large) > all / 2 ? logSteps(low, high) : evenSteps(0, 10, 1, -3)), probabilities: true };
}

/**
 * Rules choose on validation and report on test; one of them alone, or a file with no split, does both.
 * @param {Rows} rows @param {number} positive The index of that class. @param {boolean} lower @returns {Payload}
 */
export function payloadOf(rows, positive, lower) {
  const { scores, labels, parts } = rows;
  const names = ["all", "validation", "test"].filter((name) => rows.splits.includes(name));
  if (!names.length) throw new Problem("only_train");
  const { steps, ruler, probabilities } = stepsFor(rows, rows.splits.map((name) => names.includes(name)), lower);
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
