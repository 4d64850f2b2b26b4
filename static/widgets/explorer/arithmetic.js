// Every number that depends on the reader's input. No DOM here; tests hold it against Python.
/** @import {Bands, Interval, Limit, Outcome, Split, State, Sums, Tally} from "./types.js" */

const Z = 1.959963984540054;
/** Numbers that differ by a smaller share than this differ only by rounding. */
const NOISE = 1e-13;
/** A share of fewer rows than this gets a notice. */
export const FEW_ROWS = 30;

/** @param {Bands} bands @returns {Sums} */
function sums({ positives, negatives }) {
  const [tp, fp] = [positives, negatives].map((rows) => {
    const totals = [...rows];
    for (let step = rows.length - 1; step > 0; step--) totals[step - 1] += totals[step];
    return totals;
  });
  return { tp, fp, positives: tp[0], negatives: fp[0] };
}

/** @param {Split} split @returns {Tally} */
export function tally(split) {
  const plain = sums(split);
  const [cases, squares, amounts] = [split.cases, split.squares, split.amounts].map((bands) => (bands ? sums(bands) : plain));
  return { ...plain, cases, squares, amounts, weighted: cases !== plain };
}

/** @param {Sums} counts */
export const prevalenceOf = ({ positives, negatives }) => positives / (positives + negatives);

/** How many rows of the file are flagged, whatever their weights. @param {Tally} counts @param {number} step */
export const casesFlagged = ({ cases }, step) => cases.tp[step] + cases.fp[step];

/**
 * With a prevalence, the counts are those expected of as many rows drawn at that prevalence.
 * @param {Tally} counts @param {number} step @param {number | null} prevalence @returns {Outcome}
 */
export function outcome(counts, step, prevalence) {
  const { positives, negatives, amounts } = counts;
  const rows = positives + negatives;
  const up = prevalence === null ? 1 : (rows * prevalence) / positives;
  const down = prevalence === null ? 1 : (rows * (1 - prevalence)) / negatives;
  const tp = counts.tp[step] * up;
  const fp = counts.fp[step] * down;
  return {
    tp, fp, fn: positives * up - tp, tn: negatives * down - fp, rows,
    recall: counts.tp[step] / positives,
    fpr: counts.fp[step] / negatives,
    precision: tp + fp ? tp / (tp + fp) : null,
    f1: (2 * tp) / (tp + fp + positives * up),
    flagged: (tp + fp) / rows,
    alarms: amounts.fp[step] * down,
    misses: (amounts.positives - amounts.tp[step]) * up,
  };
}

/**
 * What a move to another prevalence multiplies the odds of a positive by.
 * @param {Sums} counts @param {number | null} prevalence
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

/** @type {Record<string, (sums: Sums, step: number) => number[]>} Each cell's total, and its class's. */
const CELL = {
  tp: ({ tp, positives }, step) => [tp[step], positives],
  fp: ({ fp, negatives }, step) => [fp[step], negatives],
  fn: ({ tp, positives }, step) => [positives - tp[step], positives],
  tn: ({ fp, negatives }, step) => [negatives - fp[step], negatives],
};
/** @type {Record<string, string>} */
const OTHER_CLASS = { tp: "fp", fp: "tp", fn: "tn", tn: "fn" };

/**
 * 95% intervals, always from the rows observed. F1 is 2J / (1 + J) for the proportion J = TP / (TP + FP + FN).
 * At another prevalence F1 and the share flagged are no function of one proportion, and get none.
 * @param {Tally} counts @param {number} step @param {number | null} prevalence
 */
export function intervals(counts, step, prevalence) {
  /** The total of some cells, the typical weight of their rows and of their classes. @param {string[]} cells */
  const weigh = (cells) => {
    const [own, ofClass, squares, classSquares] = [counts, counts.squares].flatMap((of) =>
      [0, 1].map((part) => cells.reduce((sum, cell) => sum + CELL[cell](of, step)[part], 0)));
    const typical = own ? squares / own : 0;
    return { own, typical, usual: classSquares / ofClass, doubt: typical ? Math.max(0, 1 - own / typical / FEW_ROWS) : 1 };
  };
  /** Some cells as a number of rows of equal weight, and that weight. @param {string[]} cells */
  const side = (cells) => {
    const [{ own, typical, usual, doubt }, alike] = [cells, cells.map((cell) => OTHER_CLASS[cell])].map(weigh);
    // A few rows may lack the rare heavy ones, so they are taken to weigh more as their class does;
    // where rows were sampled by their score, the other class shows by how much these are lighter.
    const lighter = alike.doubt ? 1 : Math.min(1, alike.typical / alike.usual);
    const weight = typical + doubt * Math.max(0, usual * lighter - typical) || 1;
    return [own / weight, weight];
  };
  /** @param {string[]} part @param {string[]} rest */
  const share = (part, rest) => {
    const [[hits, up], [others, down]] = [part, rest].map(side);
    return wilson(hits, hits + others)?.map((end) => shifted(end, up / down));
  };
  const observed = prevalence === null;
  return {
    precision: share(["tp"], ["fp"])?.map((end) => shifted(end, oddsShift(counts, prevalence))),
    recall: share(["tp"], ["fn"]),
    f1: observed ? share(["tp"], ["fp", "fn"])?.map((j) => (2 * j) / (1 + j)) : null,
    flagged: observed ? share(["tp", "fp"], ["fn", "tn"]) : null,
  };
}

/**
 * An outcome in whole cases that add up: per thousand, or per more when positives are rare.
 * Where rounding would hide a flagged case, it is of all the rows; weighted rows are no whole cases, so they scale up.
 * @param {Outcome} at
 */
export function inWholeCases({ tp, fp, fn, rows }, weighted = false) {
  let base = 1000;
  const hides = () => [tp, fp].some((count) => count > 0 && count * base < rows);
  const tooFew = () => tp + fn > 0 && base * (tp + fn) < 10 * rows;
  while (tooFew() || (weighted && hides())) base *= 10;
  if (!weighted && (base > rows || hides())) base = rows;
  const [flagged, caught, positives] = [tp + fp, tp, tp + fn].map((count) => Math.round((count * base) / rows));
  return { base, flagged, tp: caught, fp: flagged - caught, fn: positives - caught };
}

/** @param {Outcome} at @param {State} state */
export const totalCost = (at, state) => at.alarms * state["cost-fp"] + at.misses * state["cost-fn"];

/** @param {Outcome} at @param {State} state */
export const costPerThousand = (at, state) => (1000 * totalCost(at, state)) / at.rows;

/** @param {number} more @param {number} less */
const reaches = (more, less) => more >= less - NOISE * Math.abs(less);

/** The metric that each limit bounds, and its own rule. @type {Record<string, {metric: "precision" | "recall" | "flagged", rule: string}>} */
export const LIMITS = {
  "min-precision": { metric: "precision", rule: "precision" },
  "min-recall": { metric: "recall", rule: "recall" },
  "max-flagged": { metric: "flagged", rule: "capacity" },
};

/** @param {string} rule @param {State} state */
export const limitsOf = (rule, { within }) =>
  rule === "cost" ? within : /** @type {Limit[]} */ (Object.keys(LIMITS)).filter((limit) => LIMITS[limit].rule === rule);

/** To flag nothing is to flag nothing wrongly. @param {Outcome} at @param {Limit} limit @param {State} state */
export function keeps(at, limit, state) {
  const value = at[LIMITS[limit].metric] ?? 1;
  return limit === "max-flagged" ? reaches(state[limit], value) : reaches(value, state[limit]);
}

/** How good an outcome is under a rule, or null where the rule has no use for it. @param {Outcome} at @param {string} rule @param {State} state */
function merit(at, rule, state) {
  if (rule === "f1") return at.f1;
  if (rule === "cost") return state["cost-fp"] || state["cost-fn"] ? -totalCost(at, state) : null;
  return rule === "recall" ? 0 : at.tp || null;
}

/**
 * The step that a rule chooses, or null when none meets it. Among equally good steps, the one that flags fewest wins.
 * @param {Tally} counts @param {string} rule @param {State} state
 */
export function choose(counts, rule, state) {
  let [best, chosen] = /** @type {[number, number | null]} */ ([-Infinity, null]);
  const limits = limitsOf(rule, state);
  for (let step = 0; step < counts.tp.length; step++) {
    const at = outcome(counts, step, state.prevalence);
    const worth = limits.every((limit) => keeps(at, limit, state)) ? merit(at, rule, state) : null;
    if (worth !== null && reaches(worth, best)) [best, chosen] = [worth, step];
  }
  return chosen;
}
