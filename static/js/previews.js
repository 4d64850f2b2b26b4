// Shows the equation, figure, table, reference or footnote that a link leads to, beside the link.

const LINKS = ".xref, .citation, .footnote-ref a";
const MARGIN = 12;
const GAP = 6;
const ZOOMS = [0.9, 0.8, 0.7];
const box = Object.assign(document.createElement("div"), { id: "site-preview", role: "tooltip" });
/** @type {HTMLAnchorElement | undefined} */
let shown;
let timer = 0;

/** @param {HTMLAnchorElement} link */
function excerpt(link) {
  const href = link.getAttribute("href") ?? "";
  const target = href.startsWith("#") ? document.getElementById(decodeURIComponent(href.slice(1))) : null;
  const source = target?.closest(".equation, li, figure");
  // A widget is too large to show, so its caption, and its figure if it has one, stand for it.
  const isWidget = source?.matches(".widget");
  const parts = [...((isWidget ? source?.querySelectorAll(".plot, :scope > figcaption") : source?.childNodes) ?? [])];
  if (!source || !parts.length) return null;
  const copy = document.createElement(source.matches("figure") ? "figure" : "div");
  copy.className = isWidget ? "" : source.className;
  copy.append(...parts.map((part) => part.cloneNode(true)));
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
  const [above, below] = [top - MARGIN - GAP, innerHeight - bottom - MARGIN - GAP];
  shrink(content, Math.max(above, below));
  const room = document.documentElement.clientWidth - box.offsetWidth - MARGIN;
  box.style.left = `${scrollX + Math.max(MARGIN, Math.min(left + (width - box.offsetWidth) / 2, room))}px`;
  box.style.top = `${scrollY + (box.offsetHeight <= below || above < below ? bottom + GAP : top - box.offsetHeight - GAP)}px`;
}

/** So that a table shows whole, as long as it stays legible; past that it scrolls. @param {HTMLElement} content @param {number} height */
function shrink(content, height) {
  box.style.maxHeight = `${height}px`;
  const overflows = () => box.scrollHeight > box.clientHeight || [...box.querySelectorAll(".table-scroll")].some((part) => part.scrollWidth > part.clientWidth);
  for (const zoom of ZOOMS) if (overflows()) content.style.zoom = String(zoom);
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
