// Where a model's cuts lie along the axis of scores.
/** @import {Model} from "./types.js" */

/** @param {number} share */
export const logOdds = (share) => Math.log(share / (1 - share));

export class Scale {
  /** @param {Pick<Model, "cuts" | "ruler">} model */
  constructor({ cuts, ruler }) {
    this.cuts = cuts;
    this.ruler = ruler;
    this.last = cuts.length - 1;
    this.low = this.along(ruler.ticks[0]);
    this.high = this.along(ruler.ticks[ruler.ticks.length - 1]);
    this.places = cuts.map((cut) => this.place(cut));
    /** The least and the most that a threshold can be. */
    this.limits = ruler.log ? [0, 1] : [Math.min(this.low, ...cuts), Math.max(this.high, ...cuts)];
  }

  /** A score in the axis's own units. @param {number} score */
  along(score) {
    return this.ruler.log ? logOdds(Math.min(1, Math.max(0, score))) : score;
  }

  /** From 0 to 1. @param {number} score */
  place(score) {
    return Math.min(1, Math.max(0, (this.along(score) - this.low) / (this.high - this.low)));
  }

  /** The nearest step; halfway between two, the one that flags fewer. @param {number} place */
  stepAt(place) {
    let [nearest, least] = [0, Infinity];
    this.places.forEach((own, step) => {
      if (Math.abs(own - place) < least + 1e-12) [nearest, least] = [step, Math.abs(own - place)];
    });
    return nearest;
  }

  /** @param {number} score */
  stepNear(score) {
    const own = this.cuts.indexOf(score);
    return own < 0 ? this.stepAt(this.place(score)) : own;
  }

  /** @param {number} score */
  holds(score) {
    return score >= this.limits[0] && score <= this.limits[1];
  }
}
