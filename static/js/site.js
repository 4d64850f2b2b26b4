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

const sections = () => [...document.querySelectorAll(".prose :is(h1, h2, h3, h4)[id]")];

/** A heading's own id may be a word of this language; its number, or else its place, is the same in all. @param {Element} heading */
const sharedName = (heading) => heading.querySelector(".section-number")?.textContent ?? `§_${sections().indexOf(heading)}`;

/** What the address points to while that is on screen, and otherwise the section being read. */
function place() {
  const target = document.querySelector(":target");
  const box = target?.getBoundingClientRect();
  const here = box && box.bottom > 0 && box.top < innerHeight ? target : sections().findLast((heading) => heading.getBoundingClientRect().top < innerHeight / 3);
  return !here ? "" : sections().includes(here) ? sharedName(here) : here.id;
}

/** @param {HTMLElement} languages */
function offerLanguages(languages) {
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (languages.querySelectorAll("[hreflang]"))) {
    // Widgets rewrite the query string silently, so it is read just before the link is used.
    const carryState = () => Object.assign(link, { search: location.search, hash: place() });
    for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, carryState);
  }
  const header = languages.closest("header");
  if (header && document.querySelector("article") && languages.querySelector("[hreflang]:not([aria-current])")) {
    new IntersectionObserver((entries) => languages.classList.toggle("adrift", !entries.at(-1)?.isIntersecting)).observe(header);
  }
}

function followSharedName() {
  const heading = location.hash.startsWith(encodeURI("#§")) && sections().find((each) => location.hash === encodeURI(`#${sharedName(each)}`));
  if (heading) location.replace(`#${heading.id}`);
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
const languages = document.querySelector(".site-languages");
if (languages instanceof HTMLElement) offerLanguages(languages);
followSharedName();
