// One explorer: its state, and what each control does to it.
/** @import {Payload, Settings, State} from "./types.js" */
/** @import {Field} from "./fields.js" */
import { stepNear } from "./arithmetic.js";
import { Display } from "./display.js";
import { all, onDrag, write } from "./dom.js";
import { decision, download, operatingCsv } from "./exports.js";
import { advice, readField, showField } from "./fields.js";
import { costSteps } from "./panels.js";
import { Scene } from "./scene.js";
import { addressKeeper, decode, fromQuery, toAddress } from "./state.js";
import { Words } from "./words.js";

const SPEAK_AFTER_MS = 700;
const ARROWS = new Map([["ArrowUp", 1], ["ArrowDown", -1], ["ArrowRight", 1], ["ArrowLeft", -1]]);

export class Explorer {
  #speech = 0;
  /** @type {Scene | undefined} */
  #fieldsScene;
  /** @type {Field | undefined} */
  #sliding;

  /** @param {HTMLElement} root @param {string} name Starts this explorer's keys in the URL. @param {Settings} settings @param {Payload} payload */
  constructor(root, name, settings, payload) {
    this.root = root;
    this.name = name;
    this.settings = settings;
    this.payload = payload;
    this.words = new Words(settings);
    this.fields = /** @type {Field[]} */ (all(root, "[data-field]"));
    this.status = all(root, ".explorer-status")[0];
    this.state = /** @type {State} */ (decode(Object.entries(settings.opening), settings, payload));
    this.scene = new Scene(payload, this.state);
    this.#settle({});
    this.opening = this.state;
    this.#settle(fromQuery(location.search, `${name}.`, settings, payload));
    this.display = new Display(root, settings, this.words, this.scene, () => this.#showFields());
    this.keepAddress = addressKeeper(() => this.#address());
    this.#show();
    this.#listen();
  }

  get step() {
    return stepNear(this.scene.grid, this.state.threshold);
  }

  #address(shared = false) {
    return toAddress(`${this.name}.`, this.state, this.opening, shared);
  }

  /** A rule holds the threshold; without one, or if it cannot be met, the threshold stays. @param {Partial<State>} change */
  #settle(change) {
    const before = this.state;
    const state = { ...before, ...change };
    const names = /** @type {(keyof State)[]} */ (Object.keys(change));
    if (names.some((name) => name !== "threshold" && state[name] !== before[name])) this.scene = new Scene(this.payload, state);
    const { scene } = this;
    const chosen = state.rule === "none" ? null : scene.choice(state.rule);
    const onScale = scene.within([state.threshold]).length;
    const step = chosen ?? (onScale ? stepNear(scene.grid, state.threshold) : state.model === before.model ? this.step : scene.model.best);
    this.state = { ...state, threshold: scene.threshold(step) };
  }

  #show() {
    this.display.show(this.scene, this.step);
  }

  /** While the scene stands, only the threshold can have changed. */
  #showFields() {
    const sameScene = this.#fieldsScene === this.scene;
    this.#fieldsScene = this.scene;
    for (const field of this.fields) {
      if (field === this.#sliding || (sameScene && !field.ariaInvalid && field.dataset.field !== "threshold")) continue;
      if (field.ariaInvalid) this.#advise(field, "");
      showField(field, this.state, this.scene, this.words);
    }
  }

  /** @param {Partial<State>} change @param {Field} [sliding] A slider to leave where the reader put it. */
  #change(change, sliding) {
    this.#sliding = sliding;
    this.#settle(change);
    this.#show();
    this.keepAddress();
    clearTimeout(this.#speech);
    this.#speech = setTimeout(() => {
      const [sentence, notice, spoken] = all(this.root, "[data-out=sentence], [data-out=notice], .explorer-spoken");
      spoken.textContent = `${sentence.textContent} ${notice.textContent}`.trim();
    }, SPEAK_AFTER_MS);
    write(this.status, "");
  }

  /** @param {number} step */
  #moveTo(step) {
    this.#change({ rule: "none", threshold: this.scene.threshold(Math.min(this.scene.grid.steps, Math.max(0, step))) });
  }

  /** @param {Field} field @param {string} message */
  #advise(field, message) {
    field.ariaInvalid = message ? "true" : null;
    const note = document.getElementById(field.getAttribute("aria-describedby") ?? "");
    if (note) note.textContent = message;
  }

  /** Text counts once it is entered, for "1" on the way to "15" is not what was meant. @param {Event} event */
  #edit({ target, type }) {
    const field = this.fields.find((candidate) => candidate === target);
    if (!field || (type === "change") !== (field.type === "text")) return;
    const name = field.dataset.field;
    const value = readField(field, this.scene, this.words);
    if (value === undefined) return this.#advise(field, advice(field, this.scene, this.words));
    const rule = name === "threshold" ? "none" : (field.dataset.rule ?? this.state.rule);
    this.#change({ rule, [name]: value }, field.type === "range" ? field : undefined);
  }

  /** @param {string} text */
  async #copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      write(this.status, this.words.say("copied"));
    } catch {
      write(this.status, this.words.say("uncopied", { text }));
    }
  }

  /** @param {DOMStringMap} button */
  #press({ mark, nudge, use, action }) {
    const { scene, state, step, words } = this;
    if (mark) this.#change({ rule: "none", threshold: Number(mark) });
    if (nudge) this.#moveTo(step + Number(nudge));
    if (use === "cheapest") this.#change({ rule: "cost" });
    else if (use) this.#moveTo(costSteps(scene, step)[use] ?? step);
    if (action === "observed") this.#change({ prevalence: null });
    if (action === "reset") this.#change(this.opening);
    if (action === "decision") this.#copy(decision(scene, step, words));
    if (action === "link") this.#copy(Object.assign(this.#address(true), { hash: this.root.closest("figure")?.id || this.root.id }).href);
    if (action === "csv") download(`${words.say("csv.name")}-${state.model}-${words.say(`split.${state.split}`)}.csv`, operatingCsv(scene, words));
  }

  #listen() {
    const { root } = this;
    for (const type of ["input", "change"]) root.addEventListener(type, (event) => this.#edit(event));
    for (const field of this.fields) if (field.type === "text") field.addEventListener("focus", () => field.select());
    for (const button of all(root, "button")) button.addEventListener("click", () => this.#press(button.dataset));
    for (const panel of all(root, "[data-panel]")) panel.addEventListener("toggle", () => this.#show());
    onDrag(all(root, ".explorer-live .explorer-chart")[0], (event) => this.#moveTo(this.display.chart.stepUnder(event)));
    addEventListener("beforeprint", () => {
      const differs = this.scene.ruled || JSON.stringify(this.state) !== JSON.stringify(this.opening);
      write(all(root, ".explorer-printed")[0], differs ? this.words.say("printed", { text: decision(this.scene, this.step, this.words) }) : "");
    });
    for (const field of this.fields.filter(({ dataset }) => dataset.field === "threshold")) {
      field.addEventListener("keydown", (event) => {
        const direction = ARROWS.get(event.key);
        const movesCaret = field.type === "text" && /Left|Right/.test(event.key);
        if (!direction || movesCaret || event.altKey || event.metaKey) return;
        event.preventDefault();
        const typed = readField(field, this.scene, this.words);
        this.#moveTo((typeof typed === "number" ? stepNear(this.scene.grid, typed) : this.step) + direction * (event.shiftKey ? 10 : 1));
      });
    }
  }
}
