// What follows from the state, but for the threshold: worked out once, then reused while the threshold moves.
/** @import {Payload, State} from "./types.js" */
import { bayesThreshold, choose, oddsShift, outcome, stepNear, tally, thresholdAt } from "./arithmetic.js";

export class Scene {
  /** @type {Map<string, number | null>} */
  #choices = new Map();

  /** @param {Payload} payload @param {State} state */
  constructor(payload, state) {
    this.state = state;
    this.published = state.published ? payload.published : null;
    this.model = payload.models.find((model) => model.key === state.model) ?? payload.models[0];
    this.grid = this.model.grid;
    this.split = this.model.splits[state.split];
    this.rivals = payload.models.filter((model) => model !== this.model).map((model) => model.splits[state.split]);
    this.counts = tally(this.split);
    /** Rules choose on the first and report on the last. */
    this.tallies = Object.values(this.model.splits).map(tally);
    this.outcomes = this.counts.tp.map((_, step) => outcome(this.counts, step, state.prevalence));
    /** The odds correction for a score, which is taken to fit the rows that rules choose on. */
    this.shift = oddsShift(this.tallies[0], state.prevalence);
    const bayes = this.model.probabilities ? bayesThreshold(state, this.shift) : null;
    this.bayes = bayes === null ? null : stepNear(this.grid, bayes);
  }

  /** @param {number} step */
  threshold(step) {
    return thresholdAt(this.grid, step);
  }

  /** @param {string} rule */
  choice(rule) {
    if (!this.#choices.has(rule)) this.#choices.set(rule, choose(this.tallies[0], rule, this.state));
    return this.#choices.get(rule) ?? null;
  }

  /** Whether a rule holds the threshold. */
  get ruled() {
    return this.state.rule !== "none" && this.choice(this.state.rule) !== null;
  }

  /** Those of the thresholds that lie on this model's grid. @param {number[]} thresholds */
  within(thresholds) {
    return thresholds.filter((threshold) => threshold >= this.threshold(0) && threshold <= this.threshold(this.grid.steps));
  }
}
