// The shapes that the explorer's modules share. No browser loads this file.

/**
 * What `explorer_payload` writes. What is optional needs Python, so a reader's own scores lack it.
 * @typedef {{models: Model[], lower: boolean, published?: Published | null}} Payload With `lower`, low scores are flagged.
 *
 * @typedef {object} Published
 * @property {string} model
 * @property {string} split
 * @property {number} positives
 * @property {number} negatives
 * @property {[threshold: number, tp: number, fp: number][]} points
 *
 * @typedef {object} Ruler How scores are drawn.
 * @property {boolean} log By their log-odds.
 * @property {number[]} ticks Round scores, rising from one end of the axis to the other.
 * @property {number} places The decimals that a threshold shows at least.
 *
 * @typedef {object} Model
 * @property {string} key
 * @property {number[]} cuts The threshold at each step, from flagging all to flagging fewest.
 * @property {Ruler} ruler
 * @property {boolean} probabilities
 * @property {number} start The threshold to open on.
 * @property {Record<string, Split>} splits Rules choose on the first and report on the last.
 * @property {number | null} [recommended]
 * @property {Interval | null} [review] The scores that go to review.
 * @property {Groups | null} [groups]
 * @property {Interval | null} [band] The 95% bootstrap interval of the best-F1 threshold.
 * @property {[slope: number, intercept: number] | null} [platt] From a score's log-odds to a positive's.
 * @property {(number | null)[]} [isotonic] c_FN / c_FP at each step; null is infinite.
 *
 * @typedef {object} Groups They share some of the model's cuts.
 * @property {number[]} steps
 * @property {Split} choosing All groups together, on the split that rules choose on.
 * @property {Record<string, Record<string, Split>>} splits By group, then by split.
 *
 * @typedef {{positives: number[], negatives: number[]}} Bands Totals from each step to the next.
 * @typedef {object} Extras
 * @property {Bands} [cases] With sampling weights: the rows themselves,
 * @property {Bands} [squares] and their squared weights.
 * @property {Bands} [amounts] What the costs are multiplied by.
 * @property {(number | null)[]} [gains] Smoothed ΔTP/ΔFP of the next step that flags more; null is infinite.
 * @property {[step: number, smoothed: number | null][]} [table] The rows of the operating table.
 * @property {number} [auc]
 * @property {number} [average_precision]
 * @property {number | null} [brier]
 * @property {number | null} [ece]
 * @property {Bin[]} [bins]
 * @typedef {Bands & Extras} Split
 *
 * @typedef {{from: number, to: number, rows: number, score: number, rate: number, interval: Interval}} Bin
 * @typedef {[low: number, high: number]} Interval
 */

/**
 * @typedef {{tp: number[], fp: number[], positives: number, negatives: number}} Sums What is flagged at each step.
 * @typedef {Sums & {cases: Sums, squares: Sums, amounts: Sums, weighted?: boolean}} Tally
 *
 * @typedef {object} Outcome
 * @property {number} tp
 * @property {number} fp
 * @property {number} fn
 * @property {number} tn
 * @property {number} rows
 * @property {number | null} precision
 * @property {number} recall
 * @property {number} fpr
 * @property {number} f1
 * @property {number} flagged A share of all rows.
 * @property {number} alarms The false positives, each times its amount.
 * @property {number} misses Likewise the false negatives.
 */

/**
 * @typedef {"min-precision" | "min-recall" | "max-flagged"} Limit
 *
 * The names are those of the widget's options and of the URL. A reader can change all but `within`, the limits on the least cost.
 * @typedef {{
 *   threshold: number, rule: string, view: string, model: string, split: string, group: string, open: string,
 *   "cost-fp": number, "cost-fn": number,
 *   "min-precision": number, "min-recall": number, "max-flagged": number, within: Limit[],
 *   prevalence: number | null, log: boolean, band: boolean, published: boolean,
 *   counts: boolean, calibrators: boolean,
 * }} State
 *
 * @typedef {object} Settings What the widget's Python half hands to the script.
 * @property {string} language
 * @property {State} opening Its threshold may be missing.
 * @property {Record<string, string[]>} choices The values that each field of words may take.
 * @property {Record<string, Interval>} limits Those of each number.
 * @property {Record<string, string>} titles Of the models.
 * @property {Record<string, string>} groups Their titles.
 * @property {string | null} currency
 * @property {Record<string, string>} amounts For "fp" and "fn", the column that the cost multiplies.
 * @property {Record<string, string[]>} nouns Singular first, plural last.
 * @property {Record<string, string>} words
 * @property {Record<string, string>} reversed The words that differ where low scores are flagged.
 */

/** @typedef {[text: string, field?: string]} Piece Part of a sentence, with the name of the field that it fills. */

/**
 * A chart, in the units of its axes.
 * @typedef {[x: number, y: number | null]} Point
 * @typedef {object} Axis
 * @property {(value: number) => number} place From 0 to 1 along the axis.
 * @property {[number, string][]} ticks
 * @property {string} title
 *
 * @typedef {object} Plot
 * @property {Axis} x
 * @property {Axis} y
 * @property {[style: string, points: Point[]][]} paths
 * @property {[style: string, point: Point][]} [dots]
 * @property {Record<string, Point[]>} tracks For each marker that follows the threshold, its point at each step.
 * @property {"above" | "below"} [traced] The threshold moves along the one track, not the x axis; marks are labelled on this side.
 */

export {};
