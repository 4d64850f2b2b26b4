// The state in the URL.
/** @import {Settings, State} from "./types.js" */
import { limitsOf } from "./arithmetic.js";

/** @param {State[keyof State]} value */
const encode = (value) => (typeof value === "boolean" ? (value ? "on" : "off") : String(value ?? "observed"));

/**
 * The state that a query string asks for, over the opening one; what makes no sense here is dropped.
 * A threshold with no rule was set by hand.
 * @param {string} query @param {string} prefix @param {Settings} settings @returns {Partial<State>}
 */
export function fromQuery(query, prefix, { opening, choices, limits }) {
  const keys = new URLSearchParams(query);
  /** @type {Record<string, unknown>} */
  const state = {};
  for (const [name, usual] of Object.entries({ ...opening, threshold: 0 })) {
    const text = keys.get(prefix + name);
    if (text === null) continue;
    const number = Number(text.replace(",", ".").trim() || NaN);
    const [low, high] = limits[name] ?? [];
    const listed = text.split(",").filter(Boolean);
    if (name === "open") state[name] = listed.every((panel) => choices.open.includes(panel)) ? listed.join() : usual;
    else if (choices[name]?.includes(text)) state[name] = typeof usual === "boolean" ? text === "on" : text;
    else if (name === "prevalence" && text === "observed") state[name] = null;
    else if (name === "threshold" ? Number.isFinite(number) : number >= low && number <= high) state[name] = number + 0;
  }
  return "threshold" in state ? { rule: "none", ...state } : state;
}

/**
 * The address with this explorer's keys brought up to date, and all other keys kept. It names what differs from the
 * opening state; a link to share also names all that its figures depend on, so it outlives an edit to that state.
 * @param {string} prefix @param {State} state @param {State} opening
 */
export function toAddress(prefix, state, opening, shared = false) {
  const url = new URL(location.href);
  const names = /** @type {(keyof State)[]} */ (Object.keys(opening));
  const changed = names.filter((name) => state[name] !== opening[name]);
  const written = new Set(shared || changed.length ? /** @type {(keyof State)[]} */ ([
    "threshold",
    ...(state.rule === "none" ? [] : ["rule"]),
    ...(shared ? [...limitsOf(state.rule, state), "model", "split", "prevalence", "cost-fp", "cost-fn"] : []),
    ...changed.filter((name) => name !== "rule"),
  ]) : []);
  for (const name of names) url.searchParams.delete(prefix + name);
  for (const name of written) url.searchParams.set(prefix + name, encode(state[name]));
  return url;
}
