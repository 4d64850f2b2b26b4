// What each view draws, as plain data.
/** @import {Axis, Outcome, Plot, Point} from "./types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import { FEW_ROWS, costPerThousand, oddsShift, outcome, shifted, tally } from "./arithmetic.js";

/** @param {number} low @param {number} high @param {number[]} ticks @param {(tick: number) => string} label @returns {Axis} */
const linear = (low, high, ticks, label, title = "") => ({
  place: (value) => (value - low) / (high - low),
  ticks: ticks.map((tick) => [tick, label(tick)]),
  title,
});

/** @param {Words} words */
const shareAxis = (words, title = "") => linear(0, 1, [0, 0.25, 0.5, 0.75, 1], (tick) => words.fixed(tick, 0, "percent"), title);

/** Ticks at round numbers from 0 to `top`. @param {number} top @param {number} most */
function roundTicks(top, most) {
  const power = 10 ** Math.floor(Math.log10(top / most));
  const gap = power * ([1, 2, 5].find((times) => times * power * most >= top) ?? 10);
  return Array.from({ length: Math.floor(top / gap) + 1 }, (_, index) => index * gap);
}

/** @param {Words} words @returns {(tick: number) => string} */
const compact = (words) => (tick) =>
  words.format(tick, { notation: Math.abs(tick) < 1e4 ? "standard" : "compact", maximumSignificantDigits: 6 });

/** @param {Scene} scene @param {Words} words */
function thresholdAxis(scene, words, title = "axis.threshold") {
  const { steps } = scene.grid;
  const gap = steps > 500 ? 200 : 100;
  const ticks = Array.from({ length: Math.floor(steps / gap) + 1 }, (_, tick) => scene.threshold(tick * gap));
  return linear(scene.threshold(0), scene.threshold(steps), ticks, compact(words), words.say(title));
}

/** @typedef {(at: Outcome, threshold: number) => Point} Locate */

/** @param {Scene} scene @param {Locate} locate */
const track = (scene, locate) => scene.outcomes.map((at, step) => locate(at, scene.threshold(step)));

/** @param {Scene} scene @param {Locate} locate @returns {[string, Point][]} */
function published({ published, state }, locate, style = "") {
  return (published?.points ?? []).map(([threshold, tp, fp]) => {
    const { positives = 0, negatives = 0 } = published ?? {};
    const at = outcome({ tp: [tp], fp: [fp], positives, negatives }, 0, state.prevalence);
    return [`published ${style}`, locate(at, threshold)];
  });
}

/** The other models' curves, where they rest on enough rows. @param {Scene} scene @param {Locate} locate @returns {Plot["paths"]} */
const rivals = ({ rivals, state }, locate) =>
  rivals.map(tally).map((counts) => {
    const firm = counts.tp.filter((tp, step) => state.view === "roc" || tp + counts.fp[step] >= FEW_ROWS);
    return ["rival", firm.map((_, step) => locate(outcome(counts, step, state.prevalence), NaN))];
  });

/** A precision curve, faint where it rests on few rows. @param {Scene} scene @param {Point[]} points @returns {Plot["paths"]} */
function fading({ counts }, points) {
  const solid = counts.tp.filter((tp, step) => tp + counts.fp[step] >= FEW_ROWS).length;
  return [["precision", points.slice(0, solid)], ["precision few", points.slice(Math.max(0, solid - 1))]];
}

/** @type {Record<string, (scene: Scene, words: Words) => Plot>} */
export const PLOTS = {
  curves(scene, words) {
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

  scores(scene, words) {
    const { steps } = scene.grid;
    const width = steps > 500 ? 20 : 10;
    // Unless counts are asked for, each class is drawn as shares of itself, so that a rare one can still be seen.
    const { counts } = scene.state;
    const [up, down] = /** @type {("tp" | "fp" | "recall" | "fpr")[]} */ (counts ? ["tp", "fp"] : ["recall", "fpr"]).map((name) =>
      Array.from({ length: steps / width }, (_, bin) => {
        const next = (bin + 1) * width;
        return scene.outcomes[bin * width][name] - (next < steps ? scene.outcomes[next][name] : 0);
      }),
    );
    /** @param {number[]} bins @param {number} sign @returns {Point[]} */
    const bars = (bins, sign) =>
      bins.flatMap((share, bin) => {
        const [left, right] = [bin, bin + 1].map((edge) => scene.threshold(edge * width));
        return /** @type {Point[]} */ ([[left, 0], [left, sign * share], [right, sign * share], [right, 0]]);
      });
    const [top, bottom] = [Math.max(...up), Math.max(...down)];
    const room = 0.17 * (top + bottom);
    const ticks = roundTicks(top + bottom, 5).flatMap((tick) => [tick, -tick]).slice(1);
    const shown = ticks.filter((tick) => tick <= top + room / 4 && -tick <= bottom + room / 4 && !(counts && tick % 1));
    /** @param {number} size */
    const label = (size) => (counts ? compact(words)(size) : words.format(size, { style: "percent" }));
    return {
      x: thresholdAxis(scene, words, "axis.score"),
      y: linear(-bottom - room, top + room, shown, (tick) => label(Math.abs(tick)), words.say(counts ? "axis.counts" : "axis.rows")),
      paths: [["positives", bars(up, 1)], ["negatives", bars(down, -1)]],
      tracks: {},
    };
  },

  roc(scene, words) {
    /** @type {Locate} */
    const locate = (at) => [at.fpr, at.recall];
    const x = shareAxis(words, words.say("axis.fpr"));
    if (scene.state.log) {
      // The axis starts below one false positive; a rate of zero sits on its edge.
      const decades = Math.floor(Math.log10(scene.counts.negatives)) + 1;
      x.place = (rate) => Math.max(0, 1 + Math.log10(rate) / decades);
      x.ticks = Array.from({ length: decades + 1 }, (_, power) => power)
        .filter((power) => decades < 6 || power % 2 === 0)
        .map((power) => [10 ** -power, words.fixed(10 ** -power, Math.max(0, power - 2), "percent")]);
    }
    const curve = track(scene, locate);
    return {
      x,
      y: shareAxis(words, words.say("recall")),
      paths: [["chance", Array.from({ length: 101 }, (_, at) => [(at / 100) ** 4, (at / 100) ** 4])], ...rivals(scene, locate), ["main", curve]],
      dots: published(scene, locate),
      tracks: { main: curve },
      traced: "below",
    };
  },

  pr(scene, words) {
    /** @type {Locate} */
    const locate = (at) => [at.recall, at.precision];
    const curve = track(scene, locate);
    const base = scene.outcomes[0].precision;
    return {
      x: shareAxis(words, words.say("recall")),
      y: shareAxis(words, words.say("precision")),
      paths: [["chance", [[0, base], [1, base]]], ...rivals(scene, locate), ...fading(scene, curve)],
      dots: published(scene, locate),
      tracks: { main: curve },
      traced: "above",
    };
  },

  cost(scene, words) {
    const curve = track(scene, (at, threshold) => [threshold, costPerThousand(at, scene.state)]);
    const top = 1.08 * Math.max(...curve.map(([, cost]) => cost ?? 0)) || 1;
    const best = Object.entries({ bayes: scene.bayes, cheapest: scene.choice("cost") });
    return {
      x: thresholdAxis(scene, words),
      y: linear(0, top, roundTicks(top, 6), compact(words), words.say("axis.cost")),
      paths: [["main", curve]],
      dots: best.flatMap(([style, step]) => (step === null ? [] : [[style, curve[step]]])),
      tracks: { main: curve },
    };
  },

  calibration(scene, words) {
    const shift = oddsShift(scene.counts, scene.state.prevalence);
    /** @type {Point[]} */
    const rates = scene.split.bins.map((bin) => [bin.score, shifted(bin.rate, shift)]);
    /** @type {Point[]} */
    const whiskers = scene.split.bins.flatMap(({ score, interval: [low, high] }) => [
      [score, shifted(low, shift)], [score, shifted(high, shift)], [score, null],
    ]);
    const firm = scene.split.bins.map((bin) => bin.rows >= FEW_ROWS);
    /** @type {Plot["paths"]} */
    const maps = Object.entries(scene.state.calibrators ? scene.model.ratios : {}).map(([name, ratios]) => [
      name, ratios.map((ratio, step) => [scene.threshold(step), ratio === null ? 0 : 1 / (1 + ratio / scene.shift)]),
    ]);
    return {
      x: thresholdAxis(scene, words, "axis.score"),
      y: shareAxis(words, words.say(shift === 1 ? "axis.rate_and_error" : "axis.rate", { ece: words.fixed(scene.split.ece, 3) })),
      paths: scene.model.probabilities ? [["chance", [[0, 0], [1, 1]]], ...maps, ["whiskers", whiskers], ["main", rates.filter((_, bin) => firm[bin])]] : [],
      dots: rates.map((point, bin) => [firm[bin] ? "bin" : "bin mark", point]),
      tracks: {},
    };
  },
};
