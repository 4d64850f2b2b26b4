// What follows from the state, but for the threshold: worked out once, then reused while the threshold moves.
/** @import {Model, Payload, State} from "./types.js" */
import { FEW_ROWS, casesFlagged, choose, oddsShift, outcome, tally } from "./arithmetic.js";
import { Scale, logOdds } from "./scale.js";

/** A model as it is within one group, if one is chosen. @param {Model} model @param {string} group @returns {Model} */
function within(model, group) {
  if (!group || !model.groups) return model;
  const { steps, splits } = model.groups;
  const cuts = steps.map((step) => model.cuts[step]);
  // The share under review can be told only between two of the group's own cuts.
  const review = model.review?.every((end) => cuts.includes(end)) ? model.review : null;
  return { ...model, cuts, review, isotonic: steps.map((step) => model.isotonic?.[step] ?? null), splits: splits[group] };
}

export class Scene {
  /** @type {Map<string, number | null>} */
  #choices = new Map();

  /** @param {Payload} payload @param {State} state */
  constructor({ models, lower, published }, state) {
    this.state = state;
    this.lower = lower;
    this.published = published?.model === state.model && published.split === state.split && !state.group ? published : null;
    const own = models.find((model) => model.key === state.model) ?? models[0];
    this.model = within(own, state.group);
    this.scale = new Scale(this.model);
    this.split = this.model.splits[state.split];
    this.rivals = models.filter((model) => model !== own).map((model) => within(model, state.group).splits[state.split]);
    this.splits = Object.keys(own.splits);
    this.tallies = Object.values(this.model.splits).map(tally);
    /** One threshold serves all groups, so rules choose on them together. */
    this.choosing = state.group && own.groups ? tally(own.groups.choosing) : this.tallies[0];
    this.counts = this.tallies[this.splits.indexOf(state.split)];
    this.outcomes = this.counts.tp.map((_, step) => outcome(this.counts, step, state.prevalence));
    /** The odds correction for a score, which is taken to fit the rows that rules choose on. */
    this.shift = oddsShift(this.tallies[0], state.prevalence);
  }

  /** @param {number} step */
  threshold(step) {
    return this.model.cuts[step];
  }

  /** The probability of a positive that a score states; and the score that states a probability. @param {number} score */
  chance(score) {
    return this.lower ? 1 - score : score;
  }

  /** c_FN / c_FP at a step, from the raw score and through each calibrator; NaN where there is none. @param {number} step */
  ratios(step) {
    const { probabilities, platt, isotonic } = this.model;
    const score = this.threshold(step);
    const chance = probabilities && score >= 0 && score <= 1 ? this.chance(score) : NaN;
    return {
      raw: (1 - chance) / chance / this.shift,
      platt: platt ? Math.exp(-platt[0] * logOdds(score) - platt[1]) / this.shift : NaN,
      isotonic: platt ? (isotonic?.[step] ?? Infinity) / this.shift : NaN,
    };
  }

  /** @param {string} rule */
  choice(rule) {
    if (!this.#choices.has(rule)) this.#choices.set(rule, choose(this.choosing, rule, this.state));
    return this.#choices.get(rule) ?? null;
  }

  /** Whether a rule holds the threshold. */
  get ruled() {
    return this.state.rule !== "none" && this.choice(this.state.rule) !== null;
  }

  /** Whether precision is defined, but by too few rows to trust. @param {number} step */
  restsOnFew(step, counts = this.counts) {
    const flagged = casesFlagged(counts, step);
    return flagged > 0 && flagged < FEW_ROWS;
  }
}
