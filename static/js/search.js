// The search dialog. This file, its styles and Pagefind load when a reader first asks for them.

/**
 * @typedef {{url: string, title: string, excerpt: string, locations: number[], anchor?: object}} Section
 * @typedef {{url: string, content: string, excerpt: string, meta: {title: string}, sub_results: Section[]}} Article
 * @typedef {{id: string, data(): Promise<Article>}} Hit
 * @typedef {{options(options: object): Promise<void>, mergeIndex(path: string, options: object): Promise<void>,
 *   search(query: string): Promise<{results: Hit[]}>}} Pagefind
 */

const BATCH = 8;
const ENTRY = "pagefind-entry.json";
const template = /** @type {HTMLTemplateElement} */ (document.getElementById("site-search-template"));
const parts = document.importNode(template.content, true);
const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (parts.querySelector(selector));
const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
const input = /** @type {HTMLInputElement} */ (find("input"));
const [status, list, more] = [".search-status", ".search-results", ".search-more"].map(find);
const words = status.dataset;
const root = new URL(dialog.dataset.root ?? "", location.href);
const styled = new Promise((resolve) => Object.assign(find("link"), { onload: resolve, onerror: resolve }));

/** @type {ReturnType<typeof loadEngine> | undefined} */
let engine;
let failures = 0;
let turn = 0;

/** @param {string} name @param {string} method */
async function ask(name, method) {
  const response = await fetch(new URL(`pagefind/${name}`, root), { method, cache: "no-store" });
  if (!response.ok) throw new Error(`${response.status} for ${name}`);
  return response;
}

async function loadEngine() {
  // A browser remembers a failed import, so another try needs another address.
  const address = new URL(`pagefind/pagefind.js${failures ? `?try=${failures}` : ""}`, root).href;
  /** @type {[Pagefind, {languages: Record<string, {parts: number, probe: string} | undefined>}]} */
  const [pagefind, entry] = await Promise.all([import(address), ask(ENTRY, "GET").then((found) => found.json())]);
  const { parts = 1, probe = ENTRY } = entry.languages[document.documentElement.lang.toLowerCase()] ?? {};
  const options = { baseUrl: root.pathname, excerptLength: 24 };
  await pagefind.options({ basePath: `${root.pathname}pagefind/`, ...options });
  await pagefind.search(""); // fails if the first part did, where a merge would wait for ever
  const further = Array.from({ length: parts - 1 }, (_, before) => `${root.pathname}pagefind/${before + 1}/`);
  await Promise.all(further.map((path) => pagefind.mergeIndex(path, options)));
  return { pagefind, probe };
}

/** Articles that hold the words as a phrase come first. @param {Pagefind} pagefind @param {string} query */
async function hitsFor(pagefind, query) {
  const forms = /\s/.test(query) && !query.includes('"') ? [`"${query}"`, query] : [query];
  const hits = (await Promise.all(forms.map((form) => pagefind.search(form)))).flatMap(({ results }) => results);
  const seen = new Set();
  return hits.filter(({ id }) => !seen.has(id) && seen.add(id));
}

const folded = (/** @type {string} */ text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * For a word that it does not know, Pagefind settles for any word that begins it: "an" for "analytics".
 * @param {Pagefind} pagefind
 * @param {string} query
 * @param {Article[]} found
 */
async function isFarFetched(pagefind, query, found) {
  const text = folded(found.map((article) => `${article.meta.title} ${article.content}`).join(" "));
  for (const word of query.normalize().match(/\p{L}{2,}/gu) ?? []) {
    const start = folded(word).slice(0, Math.max(4, word.length - 2));
    if (new RegExp(`(?<!\\p{L})${start}`, "u").test(text)) continue;
    // In quotes a word matches only its own stem, as "cutting" does "cut".
    if (!(await pagefind.search(`"${word}"`)).results.length) return true;
  }
  return false;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Keeps only the text and the marks of an excerpt. @param {string} html */
function marked(html) {
  const nodes = [...new DOMParser().parseFromString(html, "text/html").body.childNodes];
  return nodes.map((node) => (node.nodeName === "MARK" ? element("mark", "", node.textContent ?? "") : (node.textContent ?? "")));
}

/** The runs of marked words in an excerpt, longest first. @param {string} html */
function markedRuns(html) {
  const runs = marked(html.replace(/<\/mark>\s+<mark>/g, " ")).flatMap((part) => (typeof part === "string" ? [] : part.textContent));
  return [...new Set(runs.map((run) => run.replace(/^\p{P}+|\p{P}+$/gu, "")))].sort((a, b) => b.length - a.length);
}

/** A result leads to the section with the most of the words, and has the page mark them. @param {Article} article */
function result(article) {
  const variety = (/** @type {Section} */ { excerpt }) => new Set(folded(markedRuns(excerpt).join(" ")).split(" ")).size;
  const [section] = article.sub_results.toSorted((a, b) => variety(b) - variety(a) || b.locations.length - a.locations.length);
  const address = new URL((section ?? article).url, root);
  // A result on this very page keeps its figures as the reader set them.
  if (address.pathname === location.pathname) address.search = location.search;
  for (const run of markedRuns((section ?? article).excerpt)) address.searchParams.append("found", run);
  const link = element("a", "", element("strong", "", article.meta.title));
  link.setAttribute("href", address.href);
  if (section?.anchor) link.append(" ", element("span", "label", section.title));
  const excerpt = element("span", "search-excerpt", ...marked((section ?? article).excerpt));
  if (/^\p{Ll}/u.test(excerpt.textContent)) excerpt.prepend("… ");
  if (/[^.?!…]$/.test(excerpt.textContent)) excerpt.append(" …");
  link.append(" ", excerpt);
  return element("li", "", link);
}

/** Shows the first `count` results for what is typed, unless a later call overtakes this one. @param {number} count */
async function search(count) {
  const mine = ++turn;
  const query = input.value.trim();
  list.ariaBusy = "true";
  if (query && !list.children.length) status.textContent = words.busy ?? "";
  let found = /** @type {Article[]} */ ([]);
  let message;
  let hits = /** @type {Hit[]} */ ([]);
  try {
    const { pagefind, probe } = await (engine ??= loadEngine());
    if (query) hits = await hitsFor(pagefind, query);
    // Pagefind takes a piece of the index that failed to load for one without the word.
    if (query && !hits.length) await ask(probe, "HEAD");
    found = await Promise.all(hits.slice(0, count).map((hit) => hit.data()));
    if (found.length && (await isFarFetched(pagefind, query, found))) [hits, found] = [[], []];
    message = query && ([words.none, words.one][hits.length] ?? words.many?.replace("{count}", String(hits.length)));
  } catch {
    engine = undefined;
    failures += 1;
    message = words.failed;
  }
  if (mine !== turn) return;
  status.textContent = message ?? "";
  // A reader may be among the earlier results by the time these come.
  const focused = [...list.querySelectorAll("a")].findIndex((link) => link === document.activeElement);
  list.replaceChildren(...found.map(result));
  if (focused >= 0) (list.querySelectorAll("a")[focused] ?? input).focus();
  list.ariaBusy = null;
  more.hidden = !found.length || found.length === hits.length;
}

input.addEventListener("input", () => search(BATCH));
more.addEventListener("click", async () => {
  const shown = list.children.length;
  await search(shown + BATCH);
  list.querySelectorAll("a")[shown]?.focus();
});
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || (target instanceof Element && target.closest("a, .search-close"))) dialog.close();
});
dialog.addEventListener("keydown", (event) => {
  const stops = [input, ...list.querySelectorAll("a")];
  const at = stops.findIndex((stop) => stop === event.target);
  if (event.key === "Escape") dialog.close();
  else if (event.key === "ArrowDown") stops[at + 1]?.focus();
  else if (event.key === "ArrowUp") stops.at(at < 0 ? -1 : Math.max(0, at - 1))?.focus();
  else if (event.key === "Enter" && at === 0 && !event.isComposing) stops[1]?.click();
  else return;
  event.preventDefault();
});
document.body.append(parts);

export async function openSearch() {
  await styled;
  if (!dialog.open) dialog.showModal();
  input.select();
  search(BATCH);
}
