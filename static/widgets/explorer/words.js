// Numbers and sentences in the page's language.
/** @import {Piece, Settings} from "./types.js" */
/** @import {Scene} from "./scene.js" */

/** @typedef {number | null | undefined} Figure */

export class Words {
  /** @type {Map<string, Intl.NumberFormat>} */
  #formats = new Map();
  /** Each sentence's own words, with a field's name between each two. @type {Record<string, string[]>} */
  #parts = {};

  /** @param {Settings} settings */
  constructor({ language, words, reversed, nouns, titles, groups, currency, amounts }, lower = false) {
    this.language = language;
    this.words = lower ? { ...words, ...reversed } : words;
    this.groups = groups;
    this.currency = currency;
    this.amounts = amounts;
    this.nouns = nouns;
    this.titles = titles;
    this.decimal = this.fixed(0.5, 1)[1];
    this.group = this.fixed(1000, 0)[1];
  }

  /** @param {Figure} number @param {Intl.NumberFormatOptions} options */
  format(number, options, key = JSON.stringify(options)) {
    if (typeof number !== "number" || Number.isNaN(number)) return "—";
    let format = this.#formats.get(key);
    if (!format) this.#formats.set(key, (format = new Intl.NumberFormat(this.language, { useGrouping: true, signDisplay: "negative", ...options })));
    return format.format(number).replace("-", "−");
  }

  /** @param {Figure} number @param {"decimal" | "percent"} style */
  fixed(number, places = 0, style = "decimal") {
    return this.format(number, { minimumFractionDigits: places, maximumFractionDigits: places, style }, style + places);
  }

  /** One decimal, or more near none and all, which a share must not round to. @param {Figure} share */
  percent(share) {
    const margin = Math.min(Math.abs(share ?? 0), 10 * Math.abs(1 - (share ?? 0)));
    return this.fixed(share, 1 + [1e-2, 1e-3, 1e-4].filter((edge) => margin > 0 && margin < edge).length, "percent");
  }

  /**
   * Three significant digits, but all of the whole part. An infinite ratio is undefined.
   * @param {Figure} number
   */
  amount(number) {
    if (!Number.isFinite(number)) return "—";
    const small = number && Math.abs(number) < 100;
    return small ? this.format(number, { minimumSignificantDigits: 3, maximumSignificantDigits: 3 }, "amount") : this.fixed(number);
  }

  /** @param {number} number */
  money(number) {
    if (!this.currency) return this.amount(number);
    const places = number < 1000 ? 2 : 0;
    return this.format(number, { style: "currency", currency: this.currency, minimumFractionDigits: places, maximumFractionDigits: places });
  }

  /** What an error costs, as it was typed. @param {string} error @param {number} cost */
  cost(error, cost) {
    if (this.amounts[error]) return `${this.exact(cost)} × ${this.amounts[error]}`;
    return this.currency ? this.format(cost, { style: "currency", currency: this.currency, maximumFractionDigits: 10 }) : this.exact(cost);
  }

  /** With every digit, as it was typed. @param {number} number */
  exact(number) {
    return this.format(number, { maximumSignificantDigits: 15 });
  }

  /** For an axis. @param {number} number */
  compact(number) {
    return this.format(number, { notation: Math.abs(number) < 1e4 ? "standard" : "compact", maximumSignificantDigits: 12 });
  }

  /** A threshold, with every digit. @param {Figure} number @param {Scene} scene */
  score(number, { model }, places = model.ruler.places) {
    return this.format(number, { minimumFractionDigits: places, maximumFractionDigits: 20 }, `score${places}`);
  }

  /** As a field or a spreadsheet takes it. @param {number} number */
  plain(number, places = 0) {
    const options = { useGrouping: false, minimumFractionDigits: places, maximumFractionDigits: 20 };
    return this.format(number, options, `plain${places}`).replace("−", "-");
  }

  /**
   * What a reader typed, or NaN. Either decimal mark is taken, unless it groups thousands in this language.
   * @param {string} typed
   */
  parse(typed) {
    let text = typed.replace(/[\s%]|R?\p{Sc}/gu, "").replace("−", "-");
    const [whole] = text.split(this.decimal);
    if (/^-?[1-9]\d{0,2}(_\d{3})+$/.test(whole.replaceAll(this.group, "_"))) text = text.replaceAll(this.group, "");
    return /^[-+]?(\d+[.,]?\d*|[.,]\d+)$/.test(text) ? Number(text.replace(",", ".")) : NaN;
  }

  /** " (XGBoost)", where there are several models, or the only one has a title; and the group. @param {string} model */
  aside(model, group = "") {
    const titled = Object.keys(this.titles).length > 1 || this.titles[model] !== model;
    const names = [titled && this.titles[model], group && this.groups[group]].filter(Boolean);
    return names.length ? ` (${names.join(", ")})` : "";
  }

  /** @param {string} name */
  split(name) {
    return this.say(`split.${name}`);
  }

  /** "1 client", "20 clients". @param {number} count @param {string} noun */
  counted(count, noun) {
    return `${this.fixed(count)}\u00a0${this.nouns[noun].at(count === 1 ? 0 : -1)}`;
  }

  /**
   * `{items}`, `{positives}` and `{negatives}` are always known.
   * @param {string} key @param {Record<string, string>} fields @returns {Piece[]}
   */
  pieces(key, fields) {
    const parts = (this.#parts[key] ??= this.words[key].split(/\{(\w+)\}/));
    return parts.map((part, index) => (index % 2 ? [fields[part] ?? this.nouns[part]?.at(-1) ?? part, part] : [part]));
  }

  /** @param {string} key @param {Record<string, string>} fields */
  say(key, fields = {}) {
    return joined(this.pieces(key, fields));
  }
}

/** @param {Piece[]} pieces */
export const joined = (pieces) => pieces.map(([text]) => text).join("");
