// The form that takes a reader's own file to an explorer. Its rows stay in this page's memory.
/** @import {Payload} from "../explorer/types.js" */
/** @import {FormSettings, Roles, Rows} from "./types.js" */
import { all } from "../explorer/dom.js";
import { Explorer } from "../explorer/explorer.js";
import { commandFor } from "./command.js";
import { isBackwards, payloadOf } from "./counts.js";
import { obviousPositive, obviousRoles, readRows } from "./rows.js";
import { sampleFile } from "./sample.js";
import { Problem, Table, decode } from "./table.js";

const SHOWN_ROWS = 5;
const SHOWN_LETTERS = 40;
const ROLES = /** @type {const} */ (["label", "score", "split"]);

/** @param {string} text */
const clipped = (text) => (text.length > SHOWN_LETTERS ? `${text.slice(0, SHOWN_LETTERS)}…` : text);

/** @param {number[]} counts */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

/** @param {string} tag @param {(Node | string)[]} content */
function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

class ScoresForm {
  /** Ends the reading in hand, and the explorer on show. */
  #work = new AbortController();
  /** @type {Table | undefined} */
  #table;
  /** @type {Rows | undefined} */
  #rows;
  /** @type {Payload | undefined} */
  #payload;
  #fileName = "";

  /** @param {HTMLElement} root @param {string} name Starts its explorer's keys in the URL. */
  constructor(root, name) {
    this.root = root;
    this.name = name;
    /** @type {FormSettings} */
    this.settings = JSON.parse(all(root, "script")[0].textContent ?? "");
    /** By their `data-own`. */
    this.parts = /** @type {Record<string, HTMLInputElement>} */ (Object.fromEntries(all(root, "[data-own]").map((part) => [part.dataset.own, part])));
    this.#listen();
    const linked = [...new URLSearchParams(location.search).keys()].some((key) => key.startsWith(`${name}.`));
    if (linked) this.parts.status.textContent = this.#say("no_rows");
  }

  /** @param {string} key @param {Record<string, string | number>} fields */
  #say(key, fields = {}) {
    return this.settings.words[key].replace(/\{(\w+)\}/g, (_, name) => {
      const value = fields[name];
      return typeof value === "number" ? value.toLocaleString(this.settings.language) : name === "names" ? value : clipped(value);
    });
  }

  /** Runs a stage, having taken away all that an earlier run led to. @param {(signal: AbortSignal) => void | Promise<void>} stage */
  async #afresh(stage) {
    const { parts } = this;
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    for (const name of ["result", "status", "problem"]) parts[name].replaceChildren();
    parts.explore.hidden = parts.further.hidden = true;
    try {
      await stage(signal);
    } catch (error) {
      if (signal.aborted) return;
      const { message, fields } = error instanceof Problem ? error : new Problem("unreadable");
      parts.problem.textContent = this.#say(message, { ...fields, split: fields.split && this.#say(`${fields.split}`) });
    }
    if (signal.aborted) return;
    parts.progress.hidden = true;
    // On a phone, the outcome lies below the screen. A reader who is typing rows is left where they are.
    const outcome = parts.explore.hidden ? parts[parts.problem.textContent ? "problem" : "status"] : parts.explore;
    if (!(parts.paste.value && parts.paste === document.activeElement)) outcome.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} name Empty for pasted rows. @param {Blob} file */
  #open(name, file) {
    return this.#afresh(async (signal) => {
      const { parts, settings: { megabytes } } = this;
      this.#table = this.#rows = undefined;
      parts.confirm.hidden = true;
      parts.lower.checked = false;
      if (file.size > megabytes * 1e6) throw new Problem("large", { size: Math.ceil(file.size / 1e6), megabytes });
      this.#progress(0);
      const bytes = await file.arrayBuffer();
      signal.throwIfAborted();
      this.#fileName = name;
      this.#preview((this.#table = new Table(decode(bytes), this.settings)));
      await this.#read(signal);
    });
  }

  /** @param {number} share */
  #progress(share) {
    Object.assign(this.parts.progress, { hidden: false, value: share });
  }

  /** @param {number} place */
  #columnName(place) {
    return this.#table?.names[place] || this.#say("column", { number: place + 1 });
  }

  /** @param {string} part @param {string} blank The key of the words for no choice. @param {string[]} names @param {number} chosen */
  #offer(part, blank, names, chosen) {
    const options = [this.#say(blank), ...names].map((name, index) => new Option(clipped(name), `${index - 1}`));
    this.parts[part].replaceChildren(...options);
    this.parts[part].value = `${chosen}`;
  }

  /** @param {Table} table */
  #preview(table) {
    const { parts } = this;
    const names = table.names.map((_, place) => this.#columnName(place));
    /** @param {string} tag @param {string[]} cells */
    const row = (tag, cells) => element("tr", ...names.map((_, place) => element(tag, clipped(cells[place] ?? ""))));
    parts.rows.replaceChildren(element("thead", row("th", names)), element("tbody", ...table.head.slice(0, SHOWN_ROWS).map((cells) => row("td", cells))));
    parts.source.textContent = this.#say(table.titled ? "titled" : "source", { name: this.#fileName || this.#say("pasted"), line: table.headerLine });
    const roles = obviousRoles(table, this.settings);
    for (const role of ROLES) this.#offer(role, role === "split" ? "none" : "choose", names, roles[role]);
    this.#offer("positive", "choose", [], -1);
    parts.confirm.hidden = false;
  }

  get #roles() {
    return /** @type {Roles} */ (Object.fromEntries(ROLES.map((role) => [role, Number(this.parts[role].value)])));
  }

  /** @param {AbortSignal} signal */
  async #read(signal) {
    const [{ parts, settings }, roles, before] = [this, this.#roles, this.#rows];
    const places = Object.values(roles).filter((place) => place >= 0);
    const kept = before?.classes[Number(parts.positive.value)];
    this.#rows = undefined;
    for (const cell of all(parts.rows, "th, td")) cell.classList.toggle("own-used", places.includes(/** @type {HTMLTableCellElement} */ (cell).cellIndex));
    this.#offer("positive", "choose", [], -1);
    if (new Set(places).size < places.length) throw new Problem("same");
    if (!this.#table || roles.label < 0 || roles.score < 0) return void (parts.status.textContent = this.#say("ask"));
    const { classes } = (this.#rows = await readRows(this.#table, roles, settings, (share) => this.#progress(share), signal));
    this.#offer("positive", "choose", classes, kept && classes.includes(kept) ? classes.indexOf(kept) : obviousPositive(classes, settings));
    this.#count();
  }

  #count() {
    const [{ parts }, rows, positive] = [this, this.#rows, Number(this.parts.positive.value)];
    if (!rows || positive < 0) return void (parts.status.textContent = this.#say("ask_positive"));
    this.#payload = payloadOf(rows, positive, parts.lower.checked, this.settings);
    const splits = Object.values(this.#payload.models[0].splits);
    const sizes = splits.map(({ positives, negatives }) => sum(positives) + sum(negatives));
    const unused = this.#table?.names.flatMap((_, place) => (Object.values(this.#roles).includes(place) ? [] : clipped(this.#columnName(place))));
    parts.status.textContent = [
      this.#say("read", { rows: sum(sizes), positives: sum(splits.map(({ positives }) => sum(positives))) }),
      sizes.length > 1 && this.#say("split", { validation: sizes[0], test: sizes[1] }),
      sum(sizes) < rows.scores.length && this.#say("aside", { rows: rows.scores.length - sum(sizes) }),
      unused?.length && this.#say("unused", { names: unused.join(", ") }),
    ].filter(Boolean).join(" ");
    if (isBackwards(splits[0])) parts.problem.textContent = this.#say(parts.lower.checked ? "forwards" : "backwards");
    parts.explore.hidden = false;
  }

  /** The options that make the command read the file as this form did. It would find an obvious split by itself. */
  #reading() {
    const [{ parts }, roles, table] = [this, this.#roles, /** @type {Table} */ (this.#table)];
    return {
      ...Object.fromEntries(ROLES.filter((role) => roles[role] >= 0).map((role) => [role, table.names[roles[role]] || role])),
      ...(roles.split < 0 && obviousRoles(table, this.settings).split >= 0 && { split: "" }),
      positive: this.#rows?.classes[Number(parts.positive.value)] ?? "",
    };
  }

  /** @param {Payload} payload */
  async #explore(payload) {
    const { result, explore, further, command } = this.parts;
    const [{ probabilities, splits }] = payload.models;
    const kind = `${probabilities ? "probabilities" : "scores"}-${Object.keys(splits).length}`;
    result.replaceChildren(/** @type {HTMLTemplateElement} */ (all(this.root, `[data-kind=${kind}]`)[0]).content.cloneNode(true));
    [explore.hidden, further.hidden] = [true, false];
    const explorer = new Explorer(all(result, ".explorer")[0], this.name, payload, this.#work.signal);
    const reading = this.#reading();
    explorer.onShown = () => {
      const words = commandFor(this.#fileName || "scores.csv", explorer, reading);
      command.replaceChildren(...words.flatMap((word) => [" ", element("span", word)]).slice(1));
    };
    await explorer.start();
    result.focus({ preventScroll: true });
    result.scrollIntoView();
  }

  #listen() {
    const { root, parts } = this;
    /** @param {File | undefined} file */
    const take = (file) => file && this.#open(file.name, file);
    /** @param {string} text */
    const paste = (text) => text.trim() && this.#open("", new Blob([text]));
    parts.file.addEventListener("change", () => {
      take(parts.file.files?.[0]);
      parts.file.value = ""; // so that the same file, once mended, can be chosen again
    });
    parts.paste.addEventListener("input", () => paste(parts.paste.value));
    // A long text would freeze the box, so it never gets there.
    parts.paste.addEventListener("paste", (event) => {
      event.preventDefault();
      parts.paste.value = "";
      paste(event.clipboardData?.getData("text/plain") ?? "");
    });
    parts.sample.addEventListener("click", () => take(sampleFile()));
    // A file dropped beside the form would replace the page.
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        root.classList.toggle("own-over", type === "dragover");
        if (type === "drop") take(event.dataTransfer.files[0]);
      });
    }
    for (const role of ROLES) parts[role].addEventListener("change", () => this.#afresh((signal) => this.#read(signal)));
    for (const name of ["positive", "lower"]) {
      parts[name].addEventListener("change", () => this.#afresh((signal) => (this.#rows ? this.#count() : this.#read(signal))));
    }
    parts.explore.addEventListener("click", () => this.#payload && this.#explore(this.#payload).catch(() => {
      this.#afresh(() => Promise.reject(new Problem("unloaded")));
    }));
    for (const link of all(document, ".site-languages a:not([aria-current])")) {
      link.addEventListener("click", (event) => {
        const inThisTab = !(event.ctrlKey || event.metaKey || event.shiftKey);
        if (this.#table && inThisTab && !confirm(this.#say("leaving"))) event.preventDefault();
      });
    }
    root.dataset.status = "ready";
  }
}

all(document, ".own-scores").forEach((root, index) => {
  const figure = root.closest("figure");
  const beside = figure?.querySelector(".explorer[data-url]");
  new ScoresForm(root, figure?.id && !beside ? figure.id : `own-${index + 1}`);
});
