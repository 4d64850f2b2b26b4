// What every page does: the theme toggle, the language switch and opening the search.

const root = document.documentElement;

/** @param {HTMLElement} button */
function offerThemes(button) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const show = () => button.setAttribute("aria-pressed", String(isDark()));
  /** Stores a new choice, or takes up one that was made on another page. @param {string} [choice] */
  const remember = (choice) => {
    try {
      if (choice) localStorage.setItem("site-theme", choice);
      else choice = localStorage.getItem("site-theme") ?? undefined;
    } catch {
      // With storage blocked, a choice lasts for this page.
    }
    if (choice) root.dataset.theme = choice;
    show();
  };
  button.addEventListener("click", () => remember(isDark() ? "light" : "dark"));
  for (const type of ["storage", "pageshow"]) addEventListener(type, () => remember());
  system.addEventListener("change", show);
  show();
}

/**
 * Widgets rewrite the query string silently, so it is read just before the link is used.
 * @param {HTMLAnchorElement} link
 */
function carryState(link) {
  for (const type of ["pointerdown", "focus", "click"]) {
    link.addEventListener(type, () => {
      link.search = location.search;
      link.hash = location.hash;
      // A heading's own id may be a word of this language; its number is the same in all.
      const number = document.querySelector(":target > .section-number")?.textContent;
      if (number) link.hash = number;
    });
  }
}

function followSectionNumber() {
  for (const link of document.querySelectorAll("a.section-number")) {
    if (location.hash === `#${encodeURI(link.textContent)}`) location.replace(link.getAttribute("href") ?? "");
  }
}

/** @param {HTMLElement} button */
function offerSearch(button) {
  const open = async () => (await import("./search.js")).openSearch();
  button.addEventListener("click", open);
  addEventListener("keydown", (event) => {
    if (event.key === "k" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      open();
    }
  });
}

const toggle = document.getElementById("site-theme");
if (toggle) offerThemes(toggle);
const search = document.getElementById("site-search-open");
if (search) offerSearch(search);
for (const link of document.querySelectorAll(".site-languages [hreflang]")) {
  carryState(/** @type {HTMLAnchorElement} */ (link));
}
followSectionNumber();
