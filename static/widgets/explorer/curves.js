// The opening view, and the parts that the other views share with it.
/** @import {Axis, Outcome, Plot, Point} from "./types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import { FEW_ROWS, casesFlagged, outcome, tally } from "./arithmetic.js";

/**
 * @typedef {object} View
 * @property {(scene: Scene, words: Words) => Plot} plot
 * @property {(scene: Scene, step: number, words: Words) => string} line What stands above the chart.
 * @typedef {(at: Outcome, threshold: number) => Point} Locate
 */

/** @param {number} low @param {number} high @param {number[]} ticks @param {(tick: number) => string} label @returns {Axis} */
export const linear = (low, high, ticks, label, title = "") => ({
  place: (value) => (value - low) / (high - low),
  ticks: ticks.map((tick) => [tick, label(tick)]),
  title,
});

/** @param {Words} words */
export const shareAxis = (words, title = "") => linear(0, 1, [0, 0.25, 0.5, 0.75, 1], (tick) => words.fixed(tick, 0, "percent"), title);

/** @param {Scene} scene @param {Words} words @returns {Axis} */
export function thresholdAxis({ scale }, words, title = "axis.threshold") {
  const { ticks, log } = scale.ruler;
  const gap = Math.ceil((ticks.length - 1) / (log ? 4 : 5));
  return {
    place: (score) => scale.place(score),
    ticks: ticks.filter((_, index) => index % gap === 0).map((tick) => [tick, words.compact(tick)]),
    title: words.say(title) + (log ? ` (${words.say("axis.log")})` : ""),
  };
}

/** @param {Scene} scene @param {Locate} locate */
export const track = (scene, locate) => scene.outcomes.map((at, step) => locate(at, scene.threshold(step)));

/** @param {Scene} scene @param {Locate} locate @returns {[string, Point][]} */
export function published({ published, state }, locate, style = "") {
  if (!published || !state.published) return [];
  return published.points.map(([threshold, tp, fp]) => {
    const counts = tally({ positives: [published.positives - tp, tp], negatives: [published.negatives - fp, fp] });
    return [`published ${style}`, locate(outcome(counts, 1, state.prevalence), threshold)];
  });
}

/** A precision curve, faint where it rests on few rows. @param {Scene} scene @param {Point[]} points @returns {Plot["paths"]} */
export function fading({ counts }, points) {
  const solid = counts.tp.filter((_, step) => casesFlagged(counts, step) >= FEW_ROWS).length;
  return [["precision", points.slice(0, solid)], ["precision few", points.slice(Math.max(0, solid - 1))]];
}

/** What to say instead where precision rests on few rows; else empty. @type {View["line"]} */
export const fewLine = (scene, step, words) => !scene.restsOnFew(step) ? "" : words.say("view.few", {
  count: words.counted(casesFlagged(scene.counts, step), "items"),
  precision: words.percent(scene.outcomes[step].precision),
});

/** @type {View} */
export const curves = {
  plot(scene, words) {
    const names = /** @type {const} */ (["precision", "recall", "f1"]);
    const [precision, recall, f1] = names.map((name) => track(scene, (at, threshold) => [threshold, at[name]]));
    const [low, high] = scene.model.band ?? [NaN, NaN];
    return {
      x: thresholdAxis(scene, words),
      y: shareAxis(words),
      paths: [
        ["band", scene.state.band ? [[low, 0], [low, 1], [high, 1], [high, 0]] : []],
        ["f1", f1],
        ["recall", recall],
        ...fading(scene, precision),
      ],
      dots: names.flatMap((name) => published(scene, (at, threshold) => [threshold, at[name]], name)),
      tracks: { f1, recall, precision },
    };
  },

  line(scene, step, words) {
    const [low, high] = (scene.state.band && scene.model.band?.map((end) => words.score(end, scene))) || [];
    return fewLine(scene, step, words) || words.say(low ? "view.band" : "view.curves", { low, high, split: words.split(scene.splits[0]) });
  },
};
