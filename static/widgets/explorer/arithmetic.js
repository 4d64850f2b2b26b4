// Every number that depends on the reader's input. No DOM here; tests hold it against Python.
/** @import {Grid, Interval, Outcome, Split, State, Tally} from "./types.js" */

const Z = 1.959963984540054;
/** A share of fewer rows than this gets a notice. */
export const FEW_ROWS = 30;

/** @param {Grid} grid @param {number} step */
export const thresholdAt = (grid, step) => (grid.first + step * grid.stride) / 10 ** grid.places;

/** @param {Grid} grid @param {number} threshold */
export function stepNear(grid, threshold) {
  // Twelve digits undo binary noise, so that a typed half step always rounds up.
  const step = Number(((threshold * 10 ** grid.places - grid.first) / grid.stride).toPrecision(12));
  return Math.min(grid.steps, Math.max(0, Math.round(step)));
}

/** @param {Split} split @returns {Tally} */
export function tally(split) {
  const [tp, fp] = [split.positives, split.negatives].map((rows) => {
    const totals = [...rows];
    for (let step = rows.length - 1; step > 0; step--) totals[step - 1] += totals[step];
    return totals;
  });
  return { tp, fp, positives: tp[0], negatives: fp[0] };
}

/** @param {Tally} counts */
export const prevalenceOf = ({ positives, negatives }) => positives / (positives + negatives);

/**
 * With a prevalence, the counts are those expected of as many rows drawn at that prevalence.
 * @param {Tally} counts @param {number} step @param {number | null} prevalence @returns {Outcome}
 */
export function outcome(counts, step, prevalence) {
  const rows = counts.positives + counts.negatives;
  const recall = counts.tp[step] / counts.positives;
  const fpr = counts.fp[step] / counts.negatives;
  const positives = prevalence === null ? counts.positives : rows * prevalence;
  const tp = prevalence === null ? counts.tp[step] : recall * positives;
  const fp = prevalence === null ? counts.fp[step] : fpr * (rows - positives);
  return {
    tp, fp, fn: positives - tp, tn: rows - positives - fp, rows, recall, fpr,
    precision: tp + fp ? tp / (tp + fp) : null,
    f1: (2 * tp) / (tp + fp + positives),
    flagged: (tp + fp) / rows,
  };
}

/** The less common metrics; NaN where one is undefined. @param {Outcome} at */
export function furtherMetrics({ tp, fp, fn, tn, rows, recall, fpr, flagged }) {
  return {
    fpr,
    specificity: 1 - fpr,
    npv: tn / (tn + fn),
    accuracy: (tp + tn) / rows,
    balanced: (recall + 1 - fpr) / 2,
    mcc: (tp * tn - fp * fn) / Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
    lift: recall / flagged,
  };
}

/**
 * What a move to another prevalence multiplies the odds of a positive by.
 * @param {Tally} counts @param {number | null} prevalence
 */
export const oddsShift = (counts, prevalence) =>
  prevalence === null ? 1 : (prevalence * counts.negatives) / ((1 - prevalence) * counts.positives);

/** @param {number} share @param {number} shift */
export const shifted = (share, shift) => (shift === 1 ? share : (share * shift) / (share * shift + 1 - share));

/** @param {number} hits @param {number} rows @returns {Interval | null} */
function wilson(hits, rows) {
  if (!rows) return null;
  const centre = hits + Z ** 2 / 2;
  const reach = Z * Math.sqrt((hits * (rows - hits)) / rows + Z ** 2 / 4);
  return [Math.max(0, (centre - reach) / (rows + Z ** 2)), Math.min(1, (centre + reach) / (rows + Z ** 2))];
}

/**
 * 95% intervals, always from the rows observed. F1 is 2J / (1 + J) for the proportion J = TP / (TP + FP + FN).
 * At another prevalence F1 and the share flagged are no function of one proportion, and get none.
 * @param {Tally} counts @param {number} step @param {number | null} prevalence
 */
export function intervals(counts, step, prevalence) {
  const { positives, negatives, tp: { [step]: tp }, fp: { [step]: fp } } = counts;
  const observed = prevalence === null;
  return {
    precision: wilson(tp, tp + fp)?.map((end) => shifted(end, oddsShift(counts, prevalence))),
    recall: wilson(tp, positives),
    f1: observed ? wilson(tp, positives + fp)?.map((j) => (2 * j) / (1 + j)) : null,
    flagged: observed ? wilson(tp + fp, positives + negatives) : null,
  };
}

/**
 * An outcome in whole cases that add up: per thousand, per more when positives are rare,
 * or of all the rows when rounding would hide a flagged case.
 * @param {Outcome} at
 */
export function inWholeCases({ tp, fp, fn, rows }) {
  let base = 1000;
  while ((base * (tp + fn)) / rows < 10) base *= 10;
  if (base > rows || [tp, fp].some((count) => count > 0 && count * base < rows)) base = rows;
  const [flagged, caught, positives] = [tp + fp, tp, tp + fn].map((count) => Math.round((count * base) / rows));
  return { base, flagged, tp: caught, fp: flagged - caught, fn: positives - caught };
}

/** @param {Outcome} at @param {State} state */
export const costPerThousand = (at, state) => (1000 * (at.fp * state["cost-fp"] + at.fn * state["cost-fn"])) / at.rows;

/** Null when both costs are zero. @param {State} state @param {number} shift */
export function bayesThreshold(state, shift) {
  const total = state["cost-fp"] + state["cost-fn"] * shift;
  return total ? state["cost-fp"] / total : null;
}

/** c_FN / c_FP at a step of the probability grid. @param {Grid} grid @param {number} step */
export const impliedRatio = (grid, step) => (grid.steps - step) / step;

/** A number as the exact fraction that its shortest decimal spelling denotes. @param {number} number */
function fraction(number) {
  const [digits, exponent] = number.toExponential().replace(".", "").split("e");
  const power = BigInt(Number(exponent) - digits.length + 1);
  return power < 0n ? [BigInt(digits), 10n ** -power] : [BigInt(digits) * 10n ** power, 1n];
}

/**
 * How good the counts are under a rule, as a fraction, or null where the rule forbids them.
 * @param {string} rule @param {State} state @param {bigint} positives @param {bigint} negatives
 * @returns {(tp: bigint, fp: bigint) => bigint[] | null}
 */
function merit(rule, state, positives, negatives) {
  if (rule === "f1") return (tp, fp) => [tp, tp + fp + positives];
  if (rule === "cost") {
    const [[alarm, perAlarm], [miss, perMiss]] = [state["cost-fp"], state["cost-fn"]].map(fraction);
    return (tp, fp) => (alarm || miss ? [tp * miss * perAlarm - fp * alarm * perMiss, 1n] : null);
  }
  if (rule === "recall") {
    const [floor, per] = fraction(state["min-recall"]);
    return (tp) => (tp * per >= floor * positives ? [0n, 1n] : null);
  }
  const [limit, per] = fraction(state[rule === "precision" ? "min-precision" : "max-flagged"]);
  return (tp, fp) => {
    const allowed = rule === "precision" ? tp * per >= limit * (tp + fp) : (tp + fp) * per <= limit * (positives + negatives);
    return allowed && tp ? [tp, 1n] : null;
  };
}

/**
 * The step that a rule chooses, or null when none meets it. Among equally good steps the highest wins;
 * whole-number arithmetic finds the ties exactly.
 * @param {Tally} counts @param {string} rule @param {State} state
 */
export function choose(counts, rule, state) {
  const [positives, negatives] = [counts.positives, counts.negatives].map(BigInt);
  const [part, whole] = state.prevalence === null ? [positives, positives + negatives] : fraction(state.prevalence);
  const [perPositive, perNegative] = [part * negatives, (whole - part) * positives];
  const judge = merit(rule, state, positives * perPositive, negatives * perNegative);
  let [best, chosen] = /** @type {[bigint[] | null, number | null]} */ ([null, null]);
  for (let step = 0; step < counts.tp.length; step++) {
    const worth = judge(BigInt(counts.tp[step]) * perPositive, BigInt(counts.fp[step]) * perNegative);
    if (worth && (!best || worth[0] * best[1] >= best[0] * worth[1])) [best, chosen] = [worth, step];
  }
  return chosen;
}
