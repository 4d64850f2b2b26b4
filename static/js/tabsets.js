// Makes tabs of each tabset's panels. Tabsets of one group switch together, by their titles.

/** @type {{ group: string | undefined, tabs: HTMLElement[], panels: HTMLElement[] }[]} */
const tabsets = [];

/**
 * @param {(typeof tabsets)[number]} tabset
 * @param {number} chosen
 */
function select({ tabs, panels }, chosen) {
  tabs.forEach((tab, index) => {
    tab.setAttribute("aria-selected", String(index === chosen));
    tab.tabIndex = panels[index].tabIndex = index === chosen ? 0 : -1;
    // The browser's own search, and a link, still find what such a panel holds.
    if (index === chosen) panels[index].removeAttribute("hidden");
    else panels[index].setAttribute("hidden", "onbeforematch" in tab ? "until-found" : "");
  });
}

/**
 * @param {(typeof tabsets)[number]} tabset
 * @param {number} chosen
 */
function choose(tabset, chosen) {
  const tab = tabset.tabs[chosen];
  const { top } = tab.getBoundingClientRect();
  select(tabset, chosen);
  for (const other of tabsets.filter((each) => each !== tabset && each.group && each.group === tabset.group)) {
    const same = other.tabs.findIndex((each) => each.textContent === tab.textContent);
    if (same >= 0) select(other, same);
  }
  scrollBy(0, tab.getBoundingClientRect().top - top);
  tab.focus();
}

/**
 * @param {HTMLElement} element
 * @param {number} number
 */
function makeTabs(element, number) {
  const list = Object.assign(document.createElement("div"), { className: "tab-list", role: "tablist" });
  const panels = /** @type {HTMLElement[]} */ ([...element.children]);
  const tabs = panels.map((panel, index) => {
    const id = `site-tab${number}-${index}`;
    const tab = Object.assign(document.createElement("button"), { type: "button", role: "tab", id });
    tab.append(...(panel.firstElementChild?.cloneNode(true).childNodes ?? []));
    for (const part of tab.querySelectorAll("[id]")) part.removeAttribute("id");
    tab.setAttribute("aria-controls", `${id}-panel`);
    Object.assign(panel, { role: "tabpanel", id: `${id}-panel` }).setAttribute("aria-labelledby", id);
    tab.addEventListener("click", () => choose(tabset, index));
    panel.addEventListener("beforematch", () => select(tabset, index));
    tab.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (next === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      choose(tabset, (next + panels.length) % panels.length);
    });
    return tab;
  });
  /** @type {(typeof tabsets)[number]} */
  const tabset = { group: element.dataset.group, tabs, panels };
  list.append(...tabs);
  element.prepend(list);
  tabsets.push(tabset);
  select(tabset, 0);
}

function revealTarget() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  for (const tabset of tabsets) {
    const holder = tabset.panels.findIndex((panel) => panel.contains(target));
    if (holder < 0) continue;
    select(tabset, holder);
    (target?.closest(".tab-title") ? tabset.tabs[holder] : target)?.scrollIntoView();
  }
}

/** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".tabset")).forEach(makeTabs);
addEventListener("hashchange", revealTarget);
revealTarget();
