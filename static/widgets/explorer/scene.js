// What follows from the state, but for the threshold: worked out once, then reused while the threshold moves.
/** @import {Payload, State} from "./types.js" */
import { FEW_ROWS, bayesThreshold, choose, costPerThousand, oddsShift, outcome, stepNear, tally, thresholdAt } from "./arithmetic.js";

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
    /** Rules choose on the first and report on the last. */
    this.tallies = Object.values(this.model.splits).map(tally);
    this.counts = this.tallies[Object.keys(this.model.splits).indexOf(state.split)];
    this.outcomes = this.counts.tp.map((_, step) => outcome(this.counts, step, state.prevalence));
    /** The odds correction for a score, which is taken to fit the rows that rules choose on. */
    this.shift = oddsShift(this.tallies[0], state.prevalence);
    const bayes = this.model.probabilities ? bayesThreshold(state, this.shift) : null;
    this.bayes = bayes === null ? null : stepNear(this.grid, bayes);
    this.half = this.model.probabilities ? stepNear(this.grid, 0.5) : null;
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

  /** The key of the words for a rule that no step meets; else empty. */
  get unmet() {
    return this.state.rule === "none" || this.ruled ? "" : this.state.rule === "cost" ? "gain.free" : "unmet";
  }

  /** The lowest step at which flagging is the cheaper action, going by Platt's map of the scores. */
  get calibratedBayes() {
    if (this.bayes === null) return null;
    const { "cost-fp": alarm, "cost-fn": miss } = this.state;
    const step = this.model.ratios.platt.findIndex((ratio) => !alarm || (ratio !== null && ratio * alarm <= miss * this.shift));
    return step < 0 ? this.grid.steps : step;
  }

  /** The share of the cost at 0.5 that a step saves. @param {number} step */
  saving(step) {
    const base = this.half && costPerThousand(this.outcomes[this.half], this.state);
    return base ? 1 - costPerThousand(this.outcomes[step], this.state) / base : null;
  }

  /** Whether precision is defined, but by too few rows to trust. @param {number} step */
  restsOnFew(step, { tp, fp } = this.counts) {
    return tp[step] + fp[step] > 0 && tp[step] + fp[step] < FEW_ROWS;
  }

  /** Those of the thresholds that lie on this model's grid. @param {number[]} thresholds */
  within(thresholds) {
    return thresholds.filter((threshold) => threshold >= this.threshold(0) && threshold <= this.threshold(this.grid.steps));
  }
}
