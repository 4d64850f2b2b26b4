// What a reader takes away: the decision in words, and the operating table.
/** @import {Scene} from "./scene.js" */
/** @import {Words} from "./words.js" */
import { costPerThousand, intervals, oddsShift } from "./arithmetic.js";
import { readouts, sentence, summaries, thresholdText } from "./readings.js";
import { RULE_LIMITS } from "./state.js";
import { joined } from "./words.js";

const ENDS = ["precision_low", "precision_high", "recall_low", "recall_high"];

/** @param {Scene} scene @param {number} step @param {Words} words */
export function decision(scene, step, words) {
  const { state } = scene;
  /** @type {Record<string, string>} */
  const out = { ...readouts(scene, step, words), ...summaries(scene, words) };
  const limit = RULE_LIMITS[state.rule];
  const fields = {
    ...out,
    threshold: thresholdText(scene, step, words),
    title: words.aside(state.model),
    rule: [out["summary.rules"], state.rule === "cost" ? `(${out["summary.costs"]})` : limit && words.percent(state[limit])].join(" ").trim(),
    chooser: words.say(`split.${Object.keys(scene.model.splits)[0]}`),
    split: words.say(`split.${state.split}`),
  };
  return [
    words.say("decision.cut", fields),
    scene.ruled && words.say("decision.rule", fields),
    scene.outcomes[step].flagged && words.say("decision.result", fields),
    joined(sentence(scene.outcomes[step], words)),
    state.prevalence !== null && words.say("notice.projected", { share: words.percent(state.prevalence) }),
    out.notice,
  ].filter(Boolean).join(" ").replace(/\s/g, " ");
}

/**
 * One line for each step, with the separator that a spreadsheet in this language expects. It holds no author's text.
 * @param {Scene} scene @param {Words} words
 */
export function operatingCsv(scene, words) {
  const { state, counts, split } = scene;
  const shift = oddsShift(counts, state.prevalence);
  const names = /** @type {const} */ (["tp", "fp", "fn", "tn", "precision", "recall", "fpr", "f1", "flagged"]);
  const header = ["threshold", ...names, "cost", "gain", ...ENDS].map((name) => `"${words.say(`csv.${name}`).replaceAll('"', '""')}"`);
  const lines = scene.outcomes.map((at, step) => {
    const gain = split.gains[step];
    const { precision, recall } = intervals(counts, step, state.prevalence);
    const ends = [precision, recall].flatMap((interval) => interval ?? [null, null]);
    const figures = [...names.map((name) => at[name]), costPerThousand(at, state), gain && gain * shift, ...ends];
    const cells = figures.map((figure) => (figure === null ? "" : words.plain(Number(figure.toFixed(6)))));
    return [words.plain(scene.threshold(step), scene.grid.places), ...cells];
  });
  return [header, ...lines].map((cells) => cells.join(words.decimal === "," ? ";" : ",") + "\r\n").join("");
}

/** @param {string} name @param {string} csv */
export function download(name, csv) {
  // The byte-order mark tells Excel that the file is UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
