// What an article adds: copy buttons, the current section in the contents, wide formulas, and previews.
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
  const formulas = [.../** @type {NodeListOf<MathMLElement>} */ (article.querySelectorAll("math:not([display], table *, .widget *)"))];
  let width = 0;
  const fit = () => {
    width = article.clientWidth;
    for (const formula of article.querySelectorAll(".too-wide")) {
      formula.classList.remove("too-wide");
      formula.removeAttribute("tabindex");
    }
    const edge = article.getBoundingClientRect().right + 1;
    for (const formula of formulas.filter((each) => each.getBoundingClientRect().right > edge)) {
      formula.classList.add("too-wide");
      formula.tabIndex = 0;
    }
  };
  // Changing the article's height while its size is being reported would be an error, so wait a frame.
  new ResizeObserver(() => requestAnimationFrame(() => article.clientWidth !== width && fit())).observe(article);
  article.addEventListener("toggle", fit, true);
  document.fonts.ready.then(fit);
}

const article = document.querySelector("article");
if (article) {
  for (const block of article.querySelectorAll("pre")) {
    if (!block.closest(".widget")) offerCopy(block, article.dataset);
  }
  markCurrentSection([...article.querySelectorAll(".contents a")]);
  containWideFormulas(article);
  offerPreviews(article);
}
