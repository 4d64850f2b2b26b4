// From a file's bytes to its header and rows of cells.
/** @import {FormSettings} from "./types.js" */

const HEAD_ROWS = 200;
const DELIMITERS = ["\t", ";", "|", ",", " "];
const MARKS = new Map([["255,254", "utf-16le"], ["254,255", "utf-16be"]]);
const NUMBER = /^[-+−]?[.,]?\d[\d.,\s]*(e[-+]?\d+)?\s*%?$/i;

/** Something that the reader must mend: a key of the form's words, and the fields that it takes. */
export class Problem extends Error {
  /** @param {string} key @param {Record<string, string | number>} fields */
  constructor(key, fields = {}) {
    super(key);
    this.fields = fields;
  }
}

/** One spelling for values that differ only in case, accents, padding or a trailing `.0`. @param {string} value */
export const fold = (value) =>
  value.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").trim().replace("−", "-").replace(/^\+?(-?\d+)(?:[.,]0*)?(?:e[-+]?0+)?$/, "$1");

/** @param {string} value */
export const bare = (value) => fold(value).replace(/[^\p{L}\d]/gu, "");

/** @param {string} cell */
export const isNumber = (cell) => NUMBER.test(cell.trim());

/** @param {string} name @param {string[]} patterns */
export const isNamed = (name, ...patterns) => new RegExp(`^(${patterns.join("|")})$`).test(bare(name));

/** Excel saves UTF-8, UTF-16 with a byte-order mark, or the Windows code page. @param {ArrayBuffer} buffer */
export function decode(buffer) {
  const [first, second] = new Uint8Array(buffer);
  const marked = MARKS.get(`${first},${second}`);
  let text;
  try {
    text = new TextDecoder(marked, { fatal: true }).decode(buffer);
  } catch {
    text = new TextDecoder("windows-1252").decode(buffer);
  }
  if (text.slice(0, 4096).includes("\0")) throw new Problem("binary");
  return text;
}

/** Reads one record after another, passing over those with nothing in them. */
class Records {
  /** Where the last record began, from 1. */
  line = 0;
  position = 0;
  #lines = 0;
  #nextDelimiter = -1;

  /** @param {string} text @param {string} delimiter */
  constructor(text, delimiter) {
    this.text = text;
    this.delimiter = delimiter;
    this.newline = text.slice(0, 1e6).includes("\n") ? "\n" : "\r";
  }

  /** @returns {string[] | undefined} */
  next() {
    while (this.position < this.text.length) {
      const cells = this.#record();
      if (cells.some(Boolean)) return cells;
    }
  }

  /** @param {string} what @param {number} from */
  #find(what, from) {
    const found = this.text.indexOf(what, from);
    return found < 0 ? this.text.length : found;
  }

  #record() {
    const { text } = this;
    const cells = [];
    let start = this.position;
    let end = this.#find(this.newline, start);
    this.line = ++this.#lines;
    while (start <= end) {
      let quoted = "";
      if (text[start] === " " && text[start + 1] === '"') start++;
      if (text[start] === '"') {
        let close = this.#find('"', start + 1);
        while (text[close + 1] === '"') close = this.#find('"', close + 2);
        if (close === text.length) throw new Problem("quote", { line: this.line });
        quoted = text.slice(start + 1, close).replaceAll('""', '"');
        for (start = close + 1; end < close; this.#lines++) end = this.#find(this.newline, end + 1);
      }
      if (this.#nextDelimiter < start) this.#nextDelimiter = this.#find(this.delimiter, start);
      const stop = Math.min(this.#nextDelimiter, end);
      cells.push((quoted + text.slice(start, stop)).trim());
      start = stop + 1;
    }
    this.position = start;
    return cells;
  }
}

/** How many cells a record has, up to its last filled one. @param {string[]} cells */
export const extent = (cells) => cells.findLastIndex(Boolean) + 1;

/** @template T @param {T[]} values @returns {[value: T, times: number]} */
function commonest(values) {
  const times = new Map();
  for (const value of values) times.set(value, (times.get(value) ?? 0) + 1);
  return [...times].sort((a, b) => b[1] - a[1])[0] ?? [0, 0];
}

/** The first records as one delimiter reads them, and how well it does. @param {string} text @param {string} delimiter @param {FormSettings} settings */
function headOf(text, delimiter, { columns }) {
  const [records, rows, lines] = [new Records(text, delimiter), /** @type {string[][]} */ ([]), /** @type {number[]} */ ([])];
  try {
    for (let cells; rows.length < HEAD_ROWS && (cells = records.next()); lines.push(records.line)) rows.push(cells);
  } catch {
    // An open quotation mark is reported when all the rows are read.
  }
  const [width, agreeing] = commonest(rows.map(extent).filter((cells) => cells > 1));
  const named = rows.findIndex((cells) => [columns.label, columns.score].every((patterns) => cells.some((name) => isNamed(name, ...patterns))));
  return { delimiter, rows, lines, width, named, merit: agreeing + (named < 0 ? 0 : HEAD_ROWS) };
}

export class Table {
  /** Titles may stand above the header, and pasted columns may have none. @param {string} text @param {FormSettings} settings */
  constructor(text, settings) {
    const { delimiter, rows, lines, width, named } = DELIMITERS.map((each) => headOf(text, each, settings)).sort((a, b) => b.merit - a.merit)[0];
    const first = rows.findIndex((cells) => extent(cells) >= width && cells.filter(Boolean).length > 1);
    /** @param {string} cell @param {number} column */
    const isValue = (cell, column) => isNumber(cell) || (cell && rows.slice(first + 1).some((cells) => cells[column] === cell));
    const header = named >= 0 || first < 0 || rows[first].some(isValue) ? named : first;
    if (!width || header === rows.length - 1) throw new Problem("narrow");
    this.text = text;
    this.delimiter = delimiter;
    this.hasHeader = header >= 0;
    /** Whether lines of text above the header are passed over. */
    this.titled = header > 0;
    /** Rows start after this line. */
    this.headerLine = lines[header] ?? 0;
    this.names = this.hasHeader ? rows[header].slice(0, extent(rows[header])) : Array.from({ length: width }, () => "");
    this.head = rows.slice(header + 1);
  }

  /** From the first row on. */
  records() {
    const records = new Records(this.text, this.delimiter);
    while (records.line < this.headerLine) records.next();
    return records;
  }
}
