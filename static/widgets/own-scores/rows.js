// Which columns are obvious, and every row's label, score and split. A row that cannot be read stops the reading.
/** @import {FormSettings, Roles, Rows} from "./types.js" */
/** @import {Table} from "./table.js" */
import { Problem, bare, extent, fold, isNamed, isNumber } from "./table.js";

const WORK_MS = 25;
const LARGEST = 1e13;
const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = /^-?\d{1,3}([.,])\d{3}(\1\d{3})*(?!\1)[.,]\d+$/;
const MAYBE_THOUSANDS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;

/** A stand-in keeps its own name until all the rows are read. @param {string} cell @param {FormSettings} settings */
function splitName(cell, { splits, standIns }) {
  const key = bare(cell).replace(/(set|data)$/, "");
  return standIns.includes(key) ? key : Object.hasOwn(splits, key) ? splits[key] : undefined;
}

/** A stand-in such as "dev" is taken for a split only if no other rows have that one. @param {string[]} names @param {FormSettings} settings */
const withStandIns = (names, { splits }) =>
  names.map((name) => (names.some((other) => other !== name && splits[other] === splits[name]) ? name : splits[name]));

/** A column is chosen only when no other is as likely. @param {Table} table @param {FormSettings} settings @returns {Roles} */
export function obviousRoles({ names, head }, settings) {
  const columns = names.map((name, place) => ({ name, place, values: [...new Set(head.map((cells) => fold(cells[place] ?? "")))] }));
  /** The first test that any column passes decides. @param {((column: columns[0]) => boolean)[]} tests */
  const only = (...tests) => {
    const passing = tests.map((test) => columns.filter(test)).find((found) => found.length);
    return passing?.length === 1 ? passing[0].place : -1;
  };
  /** @param {columns[0]} column */
  const varies = ({ values }) => values.length > 2 && values.filter(isNumber).length > values.length / 2;
  const split = only(({ values }) => values.some((value) => splitName(value, settings)));
  const score = only(
    ...settings.columns.score.map((pattern) => (/** @type {columns[0]} */ column) => isNamed(column.name, pattern) && varies(column)),
    (column) => varies(column) && column.values.some((value) => /[.,]/.test(value)),
    (column) => isNamed(column.name, ...settings.columns.score),
    varies,
  );
  const label = only(
    ({ name }) => isNamed(name, ...settings.columns.label),
    ({ place, values }) => place !== split && place !== score && values.length <= 2,
  );
  return { label, score, split };
}

/** The index of the positive class, or -1 where the labels do not tell. @param {string[]} classes @param {FormSettings} settings */
export function obviousPositive(classes, { positive, negative }) {
  const folded = classes.map(fold);
  return folded.findIndex((name, index) => positive.includes(name) && negative.includes(folded[1 - index]));
}

/** Reads a column of scores, which must all have the same decimal mark, and all or none a percent sign. */
class ScoreColumn {
  /** The first cell with each way of writing. @type {Map<string, string>} */
  #ways = new Map();
  /** Null once some score has shown what its mark means. @type {Problem | null | undefined} */
  doubt;

  /** @param {string} value @param {number} line */
  read(value, line) {
    let [text, mark, percent] = [value, value.includes(".") ? "." : "", false];
    if (!PLAIN.test(text)) {
      percent = text.endsWith("%");
      text = text.replace(/[\s%]/g, "").replace("−", "-");
      const group = GROUPED.exec(text)?.[1];
      if (group) text = text.replaceAll(group, "");
      mark = text.includes(",") ? "," : text.includes(".") ? "." : "";
      text = text.replace(",", ".");
      if (!PLAIN.test(text) || /\d\s+\d{1,2}(\D|$)/.test(value)) throw new Problem("no_score", { line, value });
    }
    if (mark) this.#note(mark, mark === "." ? "," : ".", value, line);
    this.#note(percent ? "percent" : "share", percent ? "share" : "percent", value, line);
    if (mark && this.doubt !== null) this.doubt = MAYBE_THOUSANDS.test(value) ? (this.doubt ?? new Problem("thousands", { line, value })) : null;
    const score = percent ? Number((Number(text) / 100).toPrecision(15)) : Number(text);
    if (Math.abs(score) >= LARGEST) throw new Problem("huge", { line, value });
    return score;
  }

  /** @param {string} way @param {string} opposite @param {string} value @param {number} line */
  #note(way, opposite, value, line) {
    if (this.#ways.has(way)) return;
    const other = this.#ways.get(opposite);
    if (other) throw new Problem("mixed", { line, value, other });
    this.#ways.set(way, value);
  }
}

/** Gives each cell the index of what it means, which is worked out once for each spelling. */
class CodedColumn {
  /** @type {Map<string, number>} */
  #codes = new Map();
  /** @type {string[]} */
  meanings = [];
  /** The first spelling of each meaning. @type {string[]} */
  spellings = [];

  /** @param {(value: string, line: number) => string} meaning */
  constructor(meaning) {
    this.meaning = meaning;
  }

  /** @param {string} value @param {number} line */
  read(value, line) {
    let code = this.#codes.get(value);
    if (code === undefined) {
      const meaning = this.meaning(value, line);
      code = this.meanings.indexOf(meaning);
      if (code < 0) {
        code = this.meanings.push(meaning) - 1;
        this.spellings.push(value);
      }
      this.#codes.set(value, code);
    }
    return code;
  }
}

/**
 * It works in short spells, so that the page stays alive.
 * @param {Table} table @param {Roles} roles @param {FormSettings} settings
 * @param {(share: number) => void} progress @param {AbortSignal} signal @returns {Promise<Rows>}
 */
export async function readRows(table, roles, settings, progress, signal) {
  const scoreColumn = new ScoreColumn();
  /** @type {CodedColumn} */
  const labelColumn = new CodedColumn((value, line) => {
    const [name, { meanings, spellings: [first, second] }] = [fold(value), labelColumn];
    if (settings.missing.includes(name)) throw new Problem("no_label", { line });
    if (meanings.length === 2 && !meanings.includes(name)) throw new Problem("third_label", { line, value, first, second });
    return name;
  });
  const splitColumn = new CodedColumn((value, line) => {
    const name = splitName(value, settings);
    if (!name) throw new Problem(value ? "odd_split" : "no_split", { line, value });
    return name;
  });
  const [records, expected] = [table.records(), table.names.length];
  // No row is shorter than "0,1" and a line break, and memory that is never written costs nothing.
  const most = Math.ceil(table.text.length / 4);
  const [scores, labels, parts] = [new Float64Array(most), new Uint8Array(most), new Uint8Array(most)];
  let [count, since] = [0, performance.now()];
  for (let cells; (cells = records.next()); count++) {
    const { line } = records;
    if (cells.length < expected || (cells.length > expected && extent(cells) > expected)) {
      throw new Problem("ragged", { line, found: extent(cells), expected });
    }
    labels[count] = labelColumn.read(cells[roles.label], line);
    scores[count] = scoreColumn.read(cells[roles.score], line);
    if (roles.split >= 0) parts[count] = splitColumn.read(cells[roles.split], line);
    if (count % 1024 === 0 && performance.now() - since > WORK_MS) {
      progress(records.position / table.text.length);
      await new Promise((resume) => setTimeout(resume));
      signal.throwIfAborted();
      since = performance.now();
    }
  }
  if (scoreColumn.doubt) throw scoreColumn.doubt;
  if (labelColumn.spellings.length < 2) throw new Problem("one_class", { value: labelColumn.spellings[0] });
  return { scores: scores.subarray(0, count), labels, parts, classes: labelColumn.spellings, splits: roles.split < 0 ? ["all"] : withStandIns(splitColumn.meanings, settings) };
}
