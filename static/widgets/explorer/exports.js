// What a reader takes away: the decision in words, and the operating table.
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import { LIMITS, costPerThousand, intervals, limitsOf, oddsShift, prevalenceOf } from "./arithmetic.js";
import { caveats, readouts, sentence, summaries, thresholdText } from "./readings.js";
import { joined } from "./words.js";

/** @param {Scene} scene @param {number} step @param {Words} words */
export function decision(scene, step, words) {
  const { state } = scene;
  const at = scene.outcomes[step];
  /** @type {Record<string, string>} */
  const out = { ...readouts(scene, step, words), ...summaries(scene, words) };
  const limits = limitsOf(state.rule, state).map((limit) => `${words.say(`rule.${LIMITS[limit].rule}`)} ${words.percent(state[limit])}`);
  /** @param {string} name */
  const ranged = (name) => (out[`interval.${name}`] ? words.say("decision.ranged", { value: out[name], range: out[`interval.${name}`] }) : out[name]);
  const fields = {
    precision: ranged("precision"),
    recall: ranged("recall"),
    threshold: thresholdText(scene, step, words),
    title: words.aside(state.model),
    rule: [...(["f1", "cost"].includes(state.rule) ? [out["summary.rules"]] : []), ...limits].join(", "),
    chooser: words.split(scene.splits[0]),
    split: words.split(state.split) + (state.group && ` (${words.groups[state.group]})`),
    costs: out["summary.costs"],
    cost: words.money(costPerThousand(at, state)),
    prevalence: out["summary.prevalence"],
  };
  return [
    words.say("decision.cut", fields),
    scene.ruled && words.say("decision.rule", fields),
    at.flagged && words.say("decision.result", fields),
    joined(sentence(scene, step, words)),
    words.say("decision.basis", fields),
    scene.counts.weighted && words.say("decision.weighted"),
    ...caveats(scene, step, words),
  ].filter(Boolean).join(" ").replace(/\s/g, " ");
}

/** @param {Scene} scene @param {number} step @returns {Record<string, number | null | undefined>} */
function figures({ state, counts, split, outcomes }, step) {
  const { tp, fp, fn, tn, precision, recall, fpr, f1, flagged } = outcomes[step];
  const gain = split.gains?.[step];
  const ends = Object.entries(intervals(counts, step, state.prevalence)).flatMap(([name, interval]) => [
    [`${name}_low`, interval?.[0]], [`${name}_high`, interval?.[1]],
  ]);
  return {
    tp, fp, fn, tn, precision, recall, fpr, f1, flagged,
    cost: costPerThousand(outcomes[step], state),
    gain: gain && gain * oddsShift(counts, state.prevalence),
    ...Object.fromEntries(ends),
    cost_fp: state["cost-fp"],
    cost_fn: state["cost-fn"],
    prevalence: state.prevalence ?? prevalenceOf(counts),
  };
}

/**
 * One line for each step, with the separator that a spreadsheet in this language expects. No cell starts with an author's text.
 * @param {Scene} scene @param {Words} words
 */
export function operatingCsv(scene, words) {
  const steps = scene.outcomes.map((_, step) => figures(scene, step));
  const header = ["threshold", ...Object.keys(steps[0])].map((name) => {
    const amount = name.startsWith("cost_") && words.amounts[name.slice(-2)];
    return `"${`${words.say(`csv.${name}`)}${amount ? ` × ${amount}` : ""}`.replaceAll('"', '""')}"`;
  });
  /** Six decimals, or six digits of what is smaller. @param {number} figure */
  const cell = (figure) => (Number.isFinite(figure) ? words.plain(Number(figure < 0.1 ? figure.toPrecision(6) : figure.toFixed(6))) : "");
  const lines = steps.map((named, step) => [
    words.plain(scene.threshold(step), scene.model.ruler.places),
    ...Object.values(named).map((figure) => cell(figure ?? NaN)),
  ]);
  return [header, ...lines].map((cells) => cells.join(words.decimal === "," ? ";" : ",") + "\r\n").join("");
}

/** @param {string} name @param {string} csv */
export function download(name, csv) {
  // The byte-order mark tells Excel that the file is UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
