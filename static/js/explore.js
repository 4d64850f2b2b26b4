// The controls of an `.explore` block. Python has computed and formatted every state; this looks them up.
import { across, addressKeeper, onDrag } from "./controls.js";

/** @typedef {string[]} State The figure, and then the text of each slot. */

/** @param {HTMLElement} block */
function explore(block) {
  /** @type {{block: number, files: string[], perFile: number, failed: string}} */
  const settings = JSON.parse(block.dataset.explore ?? "");
  const plot = block.querySelector(".explore-plot");
  const alert = /** @type {Element} */ (block.querySelector(".explore-controls [role=alert]"));
  const controls = [.../** @type {NodeListOf<HTMLInputElement>} */ (block.querySelectorAll("[data-choices]"))].map((field) => {
    /** @type {{keys: string[], texts: string[], start: number}} */
    const choices = JSON.parse(field.dataset.choices ?? "");
    return { field, ...choices };
  });
  const slots = [...document.querySelectorAll(`[data-slot^="${settings.block}."]`)].map((element) => ({
    element,
    column: 1 + Number(element.getAttribute("data-slot")?.split(".")[1]),
    // A formula's slot is the TeX that a reader copies.
    node: element.getAttributeNode("data-tex") ?? element,
  }));
  /** @param {number[]} choices */
  const indexOf = (choices) => controls.reduce((index, { keys }, at) => index * keys.length + choices[at], 0);
  const start = controls.map((control) => control.start);
  const opening = [plot?.innerHTML ?? ""];
  for (const { column, node } of slots) opening[column] = node.textContent ?? "";
  const states = new Map([[indexOf(start), opening]]);
  /** @type {Map<number, Promise<void>>} */
  const loads = new Map();
  let [wanted, shown] = [start, start];

  /** @param {number[]} choices */
  const set = (choices) => controls.forEach(({ field, texts }, at) => {
    field.value = String(choices[at]);
    if (field.type === "range") field.ariaValueText = texts[choices[at]];
  });
  /** @param {State} state */
  const write = (state) => {
    if (plot) plot.innerHTML = state[0];
    for (const { column, node } of slots) node.textContent = state[column];
  };
  /** @param {number} file */
  const load = async (file) => {
    const response = await fetch(settings.files[file]);
    /** @type {State[]} */
    const loaded = await response.json();
    loaded.forEach((state, at) => states.set(file * settings.perFile + at, state));
  };

  /** Everything on screen changes together, once its state is here. @param {number[]} choices */
  async function choose(choices) {
    set((wanted = choices));
    const index = indexOf(choices);
    if (!states.has(index)) {
      const file = Math.floor(index / settings.perFile);
      if (!loads.has(file)) loads.set(file, load(file).catch(() => {}).then(() => void loads.delete(file)));
      block.ariaBusy = "true";
      await loads.get(file);
      if (wanted !== choices) return;
    }
    const state = states.get(index);
    block.ariaBusy = null;
    alert.textContent = state ? "" : settings.failed;
    if (!state) set((wanted = shown));
    else if (index !== indexOf(shown)) write(state);
    if (state) shown = choices;
  }

  const keepAddress = addressKeeper(() => {
    const url = new URL(location.href);
    controls.forEach(({ field, keys }, at) => {
      if (indexOf(wanted) === indexOf(start)) url.searchParams.delete(field.name);
      else url.searchParams.set(field.name, keys[wanted[at]]);
    });
    return url;
  });
  const follow = () => {
    choose(controls.map(({ field }) => Number(field.value)));
    keepAddress();
  };
  for (const { field, keys } of controls) {
    field.disabled = false;
    field.addEventListener("input", follow);
    const rail = field.closest("div.explore-rail");
    if (rail instanceof HTMLElement) onDrag(rail, (event) => {
      field.value = String(Math.round(across(rail, event) * (keys.length - 1)));
      follow();
    });
  }
  const query = new URLSearchParams(location.search);
  choose(controls.map(({ field, keys, start }) => {
    const linked = keys.indexOf(query.get(field.name) ?? "");
    return linked < 0 ? start : linked;
  }));

  // On paper there are no controls, and the text around the block speaks of its opening state.
  /** @param {boolean} printing */
  const print = (printing) => write((!printing && states.get(indexOf(shown))) || opening);
  addEventListener("beforeprint", () => print(true));
  addEventListener("afterprint", () => print(false));
  matchMedia("print").addEventListener("change", (media) => print(media.matches));
}

for (const block of document.querySelectorAll("[data-explore]")) if (block instanceof HTMLElement) explore(block);
