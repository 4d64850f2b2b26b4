// Shows the equation, figure, table, reference or footnote that a link leads to, beside the link.

const LINKS = ".xref, .citation, .footnote-ref a";
const MARGIN = 12;
const box = Object.assign(document.createElement("div"), { id: "site-preview", role: "tooltip" });
/** @type {HTMLAnchorElement | undefined} */
let shown;
let timer = 0;

/** @param {HTMLAnchorElement} link */
function excerpt(link) {
  const href = link.getAttribute("href") ?? "";
  const target = href.startsWith("#") ? document.getElementById(decodeURIComponent(href.slice(1))) : null;
  // A widget is too large to show, so its caption stands for it.
  const source = target?.matches(".widget") ? target.querySelector(":scope > figcaption") : target?.closest(".equation, li, figure");
  if (!source) return null;
  const copy = document.createElement(source.matches("figure") ? "figure" : "div");
  copy.className = source.className;
  copy.append(...source.cloneNode(true).childNodes);
  for (const back of copy.querySelectorAll("[href^='#fnref']")) back.remove();
  for (const part of copy.querySelectorAll("[id]")) part.removeAttribute("id");
  // The keyboard reaches these by following the link.
  for (const part of copy.querySelectorAll("a, [tabindex]")) part.setAttribute("tabindex", "-1");
  return copy;
}

function hide() {
  clearTimeout(timer);
  shown?.removeAttribute("aria-describedby");
  shown = undefined;
  box.remove();
}

/** @param {HTMLAnchorElement} link */
function show(link) {
  hide();
  const content = excerpt(link);
  if (!content) return;
  shown = link;
  link.setAttribute("aria-describedby", box.id);
  box.replaceChildren(content);
  box.style.left = "0";
  link.closest("article")?.append(box);
  const { left, width, top, bottom } = link.getBoundingClientRect();
  const room = document.documentElement.clientWidth - box.offsetWidth - MARGIN;
  const below = bottom + box.offsetHeight + MARGIN < innerHeight;
  box.style.left = `${scrollX + Math.max(MARGIN, Math.min(left + (width - box.offsetWidth) / 2, room))}px`;
  box.style.top = `${scrollY + (below ? bottom + 6 : top - box.offsetHeight - 6)}px`;
}

/** @param {() => void} action */
function soon(action) {
  clearTimeout(timer);
  timer = setTimeout(action, 180);
}

/** @param {HTMLElement} article */
export function offerPreviews(article) {
  let touch = false;
  addEventListener("pointerdown", (event) => {
    touch = event.pointerType === "touch";
    if (!event.composedPath().some((part) => part === box || part === shown)) hide();
  });
  addEventListener("keydown", (event) => {
    touch = false;
    if (event.key === "Escape") hide();
  });
  box.addEventListener("pointerenter", () => clearTimeout(timer));
  box.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && soon(hide));
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (article.querySelectorAll(LINKS))) {
    link.addEventListener("pointerenter", (event) => event.pointerType !== "touch" && soon(() => show(link)));
    link.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && soon(hide));
    link.addEventListener("focus", () => link.matches(":focus-visible") && show(link));
    link.addEventListener("blur", () => shown === link && !box.matches(":hover") && hide());
    // A finger cannot hover: the first tap previews, the second follows the link.
    link.addEventListener("click", (event) => {
      if (touch && shown !== link) show(link);
      else hide();
      if (shown) event.preventDefault();
    });
  }
}
