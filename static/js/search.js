// The search dialog. This file, its styles and Pagefind load when a reader first asks for them.

/**
 * @typedef {{url: string, title: string, excerpt: string, locations: number[], anchor?: object}} Section
 * @typedef {{url: string, content: string, excerpt: string, meta: {title: string}, sub_results: Section[]}} Article
 * @typedef {{data(): Promise<Article>}} Hit
 * @typedef {{options(options: object): Promise<void>, search(query: string): Promise<{results: Hit[]}>}} Pagefind
 */

const BATCH = 8;
const template = /** @type {HTMLTemplateElement} */ (document.getElementById("site-search-template"));
const parts = document.importNode(template.content, true);
const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (parts.querySelector(selector));
const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
const input = /** @type {HTMLInputElement} */ (find("input"));
const [status, list, more] = [".search-status", ".search-results", ".search-more"].map(find);
const words = status.dataset;
const root = new URL(dialog.dataset.root ?? "", location.href);
const styled = new Promise((resolve) => Object.assign(find("link"), { onload: resolve, onerror: resolve }));

/** @type {Promise<Pagefind> | undefined} */
let engine;
let failures = 0;
let turn = 0;

async function loadEngine() {
  // A browser remembers a failed import, so another try needs another address.
  const address = new URL(`pagefind/pagefind.js${failures ? `?try=${failures}` : ""}`, root).href;
  const pagefind = /** @type {Pagefind} */ (await import(address));
  await pagefind.options({ basePath: `${root.pathname}pagefind/`, baseUrl: root.pathname, excerptLength: 24 });
  return pagefind;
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

/** A result leads to the section of the article with the most matches. @param {Article} article */
function result(article) {
  const [section] = article.sub_results.toSorted((a, b) => b.locations.length - a.locations.length);
  const link = element("a", "", element("strong", "", article.meta.title));
  link.setAttribute("href", section?.url ?? article.url);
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
  if (query && !list.children.length) status.textContent = words.busy ?? "";
  let found = /** @type {Article[]} */ ([]);
  let message;
  let hits = /** @type {Hit[]} */ ([]);
  try {
    const pagefind = await (engine ??= loadEngine());
    if (query) hits = (await pagefind.search(query)).results;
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
  list.replaceChildren(...found.map(result));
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
