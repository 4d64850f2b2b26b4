// The shapes that the explorer's modules share. No browser loads this file.

/**
 * What `explorer_payload` writes.
 * @typedef {{models: Model[], published: Published | null}} Payload
 * @typedef {{positives: number, negatives: number, points: [threshold: number, tp: number, fp: number][]}} Published
 *
 * @typedef {object} Grid Step `i`, from 0 to `steps`, is the threshold `(first + i * stride) / 10 ** places`.
 * @property {number} first
 * @property {number} stride
 * @property {number} places
 * @property {number} steps
 *
 * @typedef {object} Model
 * @property {string} key
 * @property {Grid} grid
 * @property {boolean} probabilities
 * @property {number} best The step with the best F1 on the first split.
 * @property {Interval | null} band The 95% bootstrap interval of the best-F1 threshold.
 * @property {Record<string, (number | null)[]>} ratios For each calibrator, c_FN / c_FP at each step; null is infinite.
 * @property {Record<string, Split>} splits Rules choose on the first and report on the last.
 *
 * @typedef {object} Split
 * @property {number[]} positives Rows from each step up to the next.
 * @property {number[]} negatives
 * @property {(number | null)[]} gains Smoothed ΔTP/ΔFP just below each step; null is infinite.
 * @property {(number | null)[][]} table Raw and smoothed ΔTP/ΔFP for every hundredth step, from the highest.
 * @property {number} auc
 * @property {number} average_precision
 * @property {number | null} brier
 * @property {number | null} ece
 * @property {Bin[]} bins
 *
 * @typedef {{from: number, to: number, rows: number, score: number, rate: number, interval: Interval}} Bin
 * @typedef {[low: number, high: number]} Interval
 */

/**
 * @typedef {object} Tally Rows flagged at each step.
 * @property {number[]} tp
 * @property {number[]} fp
 * @property {number} positives
 * @property {number} negatives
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
 */

/**
 * All that a reader can change. The names are those of the widget's options and of the URL.
 * @typedef {{
 *   threshold: number, rule: string, view: string, model: string, split: string,
 *   "cost-fp": number, "cost-fn": number,
 *   "min-precision": number, "min-recall": number, "max-flagged": number,
 *   prevalence: number | null, log: boolean, band: boolean, published: boolean,
 *   counts: boolean, calibrators: boolean,
 * }} State
 *
 * @typedef {object} Settings What the template hands to the script.
 * @property {string} url
 * @property {string} language
 * @property {Record<string, string>} opening
 * @property {string[]} views
 * @property {number[]} marks
 * @property {Record<string, string>} titles
 * @property {Record<string, string[]>} nouns Singular first, plural last.
 * @property {Record<string, string>} words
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
