// The shapes that these modules share. No browser loads this file.

/**
 * @typedef {object} FormSettings What the widget's Python half hands to the script.
 * @property {string} language
 * @property {number} megabytes The largest file.
 * @property {Record<string, string>} words
 * @property {{label: string[], score: string[]}} columns Patterns for their names, the surest first.
 * @property {string[]} positive Spellings of each class, and of no value, as `fold` gives them.
 * @property {string[]} negative
 * @property {string[]} missing
 * @property {Record<string, string>} splits The usual name for each spelling of a split.
 * @property {string[]} standIns Those spellings that give way to another.
 * @property {{steps: number[], ticks: number[]}} logRuler For rare events, over all the decades that scores may need.
 *
 * @typedef {{label: number, score: number, split: number}} Roles The place of each column, or -1.
 *
 * @typedef {object} Rows
 * @property {Float64Array} scores
 * @property {Uint8Array} labels Each an index into `classes`.
 * @property {Uint8Array} parts Each an index into `splits`.
 * @property {string[]} classes The two labels, as the file spells them.
 * @property {string[]} splits
 */

export {};
