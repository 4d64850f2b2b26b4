// The state as text: in the widget's options and in the URL.
/** @import {Payload, Settings, State} from "./types.js" */

const PAUSE_MS = 250;
const SWITCHES = ["log", "band", "published", "counts", "calibrators"];

export const RULES = ["f1", "cost", "precision", "recall", "capacity"];

/** @type {Record<string, "min-precision" | "min-recall" | "max-flagged" | undefined>} */
export const RULE_LIMITS = { precision: "min-precision", recall: "min-recall", capacity: "max-flagged" };

/** @type {Record<string, number[]>} */
export const LIMITS = {
  threshold: [-Number.MAX_VALUE, Number.MAX_VALUE],
  "cost-fp": [0, 1e12],
  "cost-fn": [0, 1e12],
  "min-precision": [0, 1],
  "min-recall": [0, 1],
  "max-flagged": [0, 1],
  prevalence: [0.0001, 0.9999],
};

/**
 * The entries that make sense for this explorer; all others are dropped.
 * @param {Iterable<[string, string]>} entries @param {Settings} settings @param {Payload} payload
 * @returns {Partial<State>}
 */
export function decode(entries, settings, payload) {
  const choices = new Map([
    ["rule", ["none", ...RULES]],
    ["view", settings.views],
    ["model", payload.models.map((model) => model.key)],
    ["split", Object.keys(payload.models[0].splits)],
  ]);
  /** @type {Record<string, unknown>} */
  const state = {};
  for (const [name, text] of entries) {
    if (choices.get(name)?.includes(text)) state[name] = text;
    else if (SWITCHES.includes(name) && /^(on|off)$/.test(text)) state[name] = text === "on";
    else if (name === "prevalence" && text === "observed") state[name] = null;
    else if (Object.hasOwn(LIMITS, name) && text.trim()) {
      const number = Number(text.replace(",", "."));
      if (number >= LIMITS[name][0] && number <= LIMITS[name][1]) state[name] = number + 0;
    }
  }
  return state;
}

/** @param {State[keyof State]} value */
const encode = (value) => (typeof value === "boolean" ? (value ? "on" : "off") : String(value ?? "observed"));

/**
 * The state that a query string asks for, over the opening one. A threshold with no rule was set by hand.
 * @param {string} query @param {string} prefix @param {Settings} settings @param {Payload} payload
 */
export function fromQuery(query, prefix, settings, payload) {
  const own = [...new URLSearchParams(query)].filter(([key]) => key.startsWith(prefix));
  const state = decode(own.map(([key, text]) => [key.slice(prefix.length), text]), settings, payload);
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
    ...(shared ? [RULE_LIMITS[state.rule] ?? [], "model", "split", "prevalence", "cost-fp", "cost-fn"].flat() : []),
    ...changed.filter((name) => name !== "rule"),
  ]) : []);
  for (const name of names) url.searchParams.delete(prefix + name);
  for (const name of written) url.searchParams.set(prefix + name, encode(state[name]));
  return url;
}

/**
 * Browsers limit how often a page may rewrite its address, so this waits for a pause,
 * or for anything that may lead off the page, such as a press on the language switch.
 * @param {() => URL} address @returns {() => void} To be called on each change.
 */
export function addressKeeper(address) {
  let timer = 0;
  const flush = () => {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    history.replaceState(history.state, "", address());
  };
  for (const type of ["pointerdown", "pointerup", "focusout", "click"]) addEventListener(type, flush, true);
  return () => {
    clearTimeout(timer);
    timer = setTimeout(flush, PAUSE_MS);
  };
}
