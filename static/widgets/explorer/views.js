// What each of the other views draws, as plain data, and what it says above its chart.
/** @import {Plot, Point} from "./types.js" */
/** @import {Locate, View} from "./curves.js" */
/** @import {Scene} from "./scene.js" */
import { FEW_ROWS, casesFlagged, costPerThousand, oddsShift, outcome, shifted, tally } from "./arithmetic.js";
import { costSteps, saving } from "./costs.js";
import { fading, fewLine, linear, published, shareAxis, thresholdAxis, track } from "./curves.js";
import { metrics } from "./readings.js";

const BARS = 50;

/** Ticks at round numbers from 0 to `top`. @param {number} top @param {number} most */
function roundTicks(top, most) {
  const power = 10 ** Math.floor(Math.log10(top / most));
  const gap = power * ([1, 2, 5].find((times) => times * power * most >= top) ?? 10);
  return Array.from({ length: Math.floor(top / gap) + 1 }, (_, index) => index * gap);
}

/** The other models' curves, where they rest on enough rows. @param {Scene} scene @param {Locate} locate @returns {Plot["paths"]} */
const rivals = ({ rivals, state }, locate) =>
  rivals.map(tally).map((counts) => {
    const firm = counts.tp.filter((_, step) => state.view === "roc" || casesFlagged(counts, step) >= FEW_ROWS);
    return ["rival", firm.map((_, step) => locate(outcome(counts, step, state.prevalence), NaN))];
  });

/**
 * A histogram whose edges are cuts. A bar that spans several is as high as each of them would be on average.
 * @param {Scene} scene @param {"tp" | "fp" | "recall" | "fpr"} name @returns {Point[]}
 */
function bars({ scale, outcomes, lower }, name, sign = 1) {
  const steps = [...new Set([0, ...Array.from({ length: BARS }, (_, bar) => scale.stepAt((lower ? BARS - bar : bar) / BARS))])]
    .filter((step) => !step || scale.places[step] !== Number(!lower));
  return steps.flatMap((step, bar) => {
    const next = steps[bar + 1];
    const [from, to] = [scale.cuts[step], scale.cuts[next] ?? scale.limits[Number(!lower)]];
    const width = Math.max(0.5, Math.abs(scale.place(to) - scale.place(from)) * BARS);
    const height = (sign * (outcomes[step][name] - (outcomes[next]?.[name] ?? 0))) / width || 0;
    return /** @type {Point[]} */ ([[from, 0], [from, height], [to, height], [to, 0]]);
  });
}

/** @type {Record<string, View>} */
export const VIEWS = {
  scores: {
    plot(scene, words) {
      // Unless counts are asked for, each class is drawn as shares of itself, so that a rare one can still be seen.
      const { counts } = scene.state;
      const sides = [bars(scene, counts ? "tp" : "recall"), bars(scene, counts ? "fp" : "fpr", -1)];
      const [top, bottom] = sides.map((points) => Math.max(...points.map(([, height]) => Math.abs(height ?? 0))));
      const room = 0.17 * (top + bottom);
      const ticks = roundTicks(top + bottom, 5).flatMap((tick) => [tick, -tick]).slice(1);
      const shown = ticks.filter((tick) => tick <= top + room / 4 && -tick <= bottom + room / 4 && !(counts && tick % 1));
      /** @param {number} size */
      const label = (size) => (counts ? words.compact(size) : words.format(size, { style: "percent" }));
      return {
        x: thresholdAxis(scene, words, "axis.score"),
        y: linear(-bottom - room, top + room, shown, (tick) => label(Math.abs(tick)), words.say(counts ? "axis.counts" : "axis.rows")),
        paths: [["positives", sides[0]], ["negatives", sides[1]]],
        tracks: {},
      };
    },
    line: (scene, step, words) => words.say("view.scores"),
  },

  roc: {
    plot(scene, words) {
      /** @type {Locate} */
      const locate = (at) => [at.fpr, at.recall];
      const x = shareAxis(words, words.say("axis.fpr"));
      if (scene.state.log) {
        // The axis starts below one false positive; a rate of zero sits on its edge.
        const decades = Math.floor(Math.log10(scene.counts.cases.negatives || 1)) + 1;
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
    line({ outcomes, split: { auc } }, step, words) {
      const fields = { ...metrics(outcomes[step], words), fpr: words.percent(outcomes[step].fpr), area: words.fixed(auc, 3) };
      return words.say(auc === undefined ? "view.roc_point" : "view.roc", fields);
    },
  },

  pr: {
    plot(scene, words) {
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
    line(scene, step, words) {
      const [at, area] = [scene.outcomes[step], scene.split.average_precision];
      if (at.precision === null) return words.say("notice.undefined");
      const key = scene.state.prevalence !== null ? "pr_projected" : area === undefined ? "pr_point" : "pr";
      return fewLine(scene, step, words) || words.say(`view.${key}`, { ...metrics(at, words), area: words.fixed(area, 3) });
    },
  },

  cost: {
    plot(scene, words) {
      const curve = track(scene, (at, threshold) => [threshold, costPerThousand(at, scene.state)]);
      const top = 1.08 * Math.max(...curve.map(([, cost]) => cost ?? 0)) || 1;
      const { bayes, cheapest } = costSteps(scene, 0);
      return {
        x: thresholdAxis(scene, words),
        y: linear(0, top, roundTicks(top, 6), (tick) => words.compact(tick), words.say("axis.cost") + (words.currency ? ` (${words.currency})` : "")),
        paths: [["main", curve]],
        dots: Object.entries({ bayes, cheapest }).flatMap(([style, step]) => (step === null ? [] : [[style, curve[step]]])),
        tracks: { main: curve },
      };
    },
    line(scene, step, words) {
      const { state } = scene;
      if (!state["cost-fp"] && !state["cost-fn"]) return words.say("gain.free");
      const saved = saving(scene, step) ?? 0;
      const cost = words.money(costPerThousand(scene.outcomes[step], state));
      const key = ["dearer", "cost", "cheaper"][Math.sign(saved) + 1];
      return words.say(`view.${key}`, { cost, saving: words.percent(Math.abs(saved)), half: words.fixed(0.5, 2) });
    },
  },

  calibration: {
    plot(scene, words) {
      const { bins = [], ece } = scene.split;
      const shift = oddsShift(scene.counts, scene.state.prevalence);
      /** @type {Point[]} */
      const rates = bins.map((bin) => [bin.score, shifted(bin.rate, shift)]);
      /** @type {Point[]} */
      const whiskers = bins.flatMap(({ score, interval: [low, high] }) => [
        [score, shifted(low, shift)], [score, shifted(high, shift)], [score, null],
      ]);
      const firm = bins.map((bin) => bin.rows >= FEW_ROWS);
      const maps = /** @type {("platt" | "isotonic")[]} */ (scene.state.calibrators ? ["platt", "isotonic"] : []);
      /** @type {Plot["paths"]} */
      const paths = [
        ["chance", scene.model.cuts.map((cut) => [cut, scene.chance(cut)])],
        ...maps.map((name) => /** @type {[string, Point[]]} */ ([name, scene.model.cuts.map((cut, step) => [cut, 1 / (1 + scene.ratios(step)[name])])])),
        ["whiskers", whiskers],
        ["main", rates.filter((_, bin) => firm[bin])],
      ];
      return {
        x: thresholdAxis(scene, words, "axis.score"),
        y: shareAxis(words, words.say(shift === 1 && bins.length ? "axis.rate_and_error" : "axis.rate", { ece: words.fixed(ece, 3) })),
        paths: bins.length ? paths : [],
        dots: rates.map((point, bin) => [firm[bin] ? "bin" : "bin mark", point]),
        tracks: {},
      };
    },
    line(scene, step, words) {
      const { bins } = scene.split;
      if (!bins?.length) return words.say(scene.model.probabilities ? "view.ungrouped" : "unscaled");
      const score = scene.threshold(step);
      const holding = bins.filter(({ from, to }) => from <= score && score <= to);
      const bin = holding.at(scene.lower ? 0 : -1);
      if (!bin) return words.say("view.empty_bin");
      return words.say("view.calibration", {
        low: words.exact(bin.from),
        high: words.exact(bin.to),
        count: words.counted(bin.rows, "items"),
        share: words.percent(shifted(bin.rate, oddsShift(scene.counts, scene.state.prevalence))),
      });
    },
  },
};
