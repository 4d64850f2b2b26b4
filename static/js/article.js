// What an article adds: copying, the current section in the contents, wide formulas, previews and found words.
import { offerPreviews } from "./previews.js";

/**
 * @param {HTMLPreElement} block
 * @param {DOMStringMap} words
 */
function offerCopy(block, { copy = "", copied = "", copyFailed = "" }) {
  const frame = Object.assign(document.createElement("div"), { className: "code" });
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "copy",
    textContent: copy,
    ariaLive: "polite",
  });
  block.replaceWith(frame);
  frame.append(block, button);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(block.textContent.replace(/\n$/, ""));
      button.textContent = copied;
    } catch {
      // There is no clipboard over plain HTTP.
      getSelection()?.selectAllChildren(block);
      button.textContent = copyFailed;
    }
    setTimeout(() => (button.textContent = copy), 2500);
  });
}

/** @param {Element[]} links */
function markCurrentSection(links) {
  const headings = links.map((link) => document.getElementById(link.getAttribute("href")?.slice(1) ?? ""));
  /** @type {Element | undefined} */
  let current;
  addEventListener("scroll", () => {
    const passed = headings.findLastIndex((at) => at && at.getBoundingClientRect().top < innerHeight / 3);
    if (links[passed] === current) return;
    current?.removeAttribute("aria-current");
    current = links[passed];
    current?.setAttribute("aria-current", "location");
  });
}

/** Browsers do not break a formula, so one too long for a line gets its own, and scrolls. @param {Element} article */
function containWideFormulas(article) {
  const formulas = [...article.querySelectorAll("math:not([display], table *, .widget *, .margin-note *)")];
  let width = 0;
  const fit = () => {
    width = article.clientWidth;
    for (const frame of article.querySelectorAll(".too-wide")) frame.replaceWith(...frame.childNodes);
    const edge = article.getBoundingClientRect().right + 1;
    // Firefox and WebKit give the formula itself a box that fits, and let its parts run out of it.
    const overflows = (/** @type {Element} */ formula) =>
      [formula, ...formula.querySelectorAll(":last-child")].some((part) => part.getBoundingClientRect().right > edge);
    for (const formula of formulas.filter(overflows)) {
      const whole = formula.closest(".unbroken") ?? formula;
      const frame = Object.assign(document.createElement("span"), { className: "too-wide", tabIndex: 0 });
      whole.replaceWith(frame);
      frame.append(whole);
    }
  };
  addEventListener("resize", () => article.clientWidth !== width && fit());
  fit();
  article.addEventListener("toggle", fit, true);
  document.fonts.ready.then(fit);
}

/** In plain text, a formula that the selection touches is its TeX. @param {ClipboardEvent} event */
function copyFormulasAsTex(event) {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return;
  const range = selection.getRangeAt(0).cloneRange();
  const formulaAt = (/** @type {Node} */ node) => (node instanceof Element ? node : node.parentElement)?.closest("math");
  const [first, last] = [formulaAt(range.startContainer), formulaAt(range.endContainer)];
  if (first) range.setStartBefore(first);
  if (last) range.setEndAfter(last);
  const copy = document.createElement("div");
  copy.append(range.cloneContents());
  const formulas = copy.querySelectorAll("math[data-tex]");
  if (!formulas.length) return;
  event.clipboardData?.setData("text/html", copy.innerHTML);
  for (const formula of formulas) {
    const fence = formula.hasAttribute("display") ? "$$" : "$";
    formula.replaceWith(fence + formula.getAttribute("data-tex") + fence);
  }
  // Only text that is laid out has its line breaks.
  document.body.append(copy);
  event.clipboardData?.setData("text/plain", copy.innerText);
  copy.remove();
  event.preventDefault();
}

/** After Back, the keyboard goes on from the link that was followed. @param {Element} article */
function returnFocus(article) {
  /** @type {Map<string, HTMLElement>} */
  const followed = new Map();
  article.addEventListener("click", ({ target, defaultPrevented }) => {
    const link = target instanceof Element && !defaultPrevented && target.closest("a[href^='#']");
    if (!(link instanceof HTMLElement)) return;
    const visit = `${performance.timeOrigin} ${followed.size}`;
    followed.set(visit, link);
    history.replaceState({ ...history.state, visit }, "");
  });
  // A browser moves the focus to the address's own target just after this event.
  addEventListener("popstate", ({ state }) => setTimeout(() => followed.get(state?.visit)?.focus({ preventScroll: true })));
}

/** Search results name what they found in the address, which is then put back as it was. @param {Element} article */
async function markFound(article) {
  const address = new URL(location.href);
  const phrases = address.searchParams.getAll("found");
  if (!phrases.length) return;
  address.searchParams.delete("found");
  history.replaceState(history.state, "", address);
  (await import("./found.js")).showFound(article, phrases);
}

const article = document.querySelector("article");
if (article) {
  for (const block of article.querySelectorAll("pre")) {
    if (!block.closest(".widget, .output, .output-html")) offerCopy(block, article.dataset);
  }
  markCurrentSection([...article.querySelectorAll(".contents a")]);
  containWideFormulas(article);
  offerPreviews(article);
  returnFocus(article);
  markFound(article);
  document.addEventListener("copy", copyFormulasAsTex);
}
