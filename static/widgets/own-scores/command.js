// The `sitegen threshold` command that gives Python's statistics for what a reader has set.
/** @import {Explorer} from "../explorer/explorer.js" */
import { limitsOf } from "../explorer/arithmetic.js";

/** As one word of a shell's command. @param {string} word */
const quoted = (word) => (/^[\p{L}\d_./=-]+$/u.test(word) ? word : /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`);

/** A value that starts with a dash would read as an option. @param {[string, string | number]} option */
const option = ([name, value]) => `--${name}${`${value}`.startsWith("-") ? "=" : " "}${quoted(`${value}`)}`;

/** The command knows no other prevalence than the file's, so it is told a threshold that was chosen at another. @param {Explorer} explorer */
function ruleOptions({ state, scene }) {
  const limits = Object.fromEntries(limitsOf(state.rule, state).map((limit) => [limit, state[limit]]));
  const costs = state["cost-fp"] && state["cost-fn"] ? { "cost-fp": state["cost-fp"], "cost-fn": state["cost-fn"] } : null;
  if (scene.ruled && state.prevalence === null) {
    if (state.rule !== "cost") return limits;
    if (costs) return { ...costs, ...limits };
  }
  return { at: state.threshold, ...costs };
}

/**
 * In pieces, each to be kept on one line.
 * @param {string} file @param {Explorer} explorer @param {Record<string, string>} reading The options that say how to read the file.
 */
export const commandFor = (file, explorer, reading) => [
  "sitegen threshold",
  quoted(file),
  ...Object.entries({ ...reading, ...ruleOptions(explorer) }).map(option),
  ...(explorer.payload.lower ? ["--lower-is-positive"] : []),
];
