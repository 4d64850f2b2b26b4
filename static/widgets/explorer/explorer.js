// One explorer: its state, and what each control does to it.
/** @import {Payload, Settings, State} from "./types.js" */
/** @import {More} from "./display.js" */
/** @import {Field} from "./fields.js" */
import { across, addressKeeper, onDrag } from "../../js/controls.js";
import { LIMITS, limitsOf } from "./arithmetic.js";
import { Display } from "./display.js";
import { all, write } from "./dom.js";
import { Fields } from "./fields.js";
import { Scene } from "./scene.js";
import { fromQuery, toAddress } from "./state.js";
import { Words } from "./words.js";

const SPEAK_AFTER_MS = 700;
const ARROWS = new Map([["ArrowUp", 1], ["ArrowDown", -1], ["ArrowRight", 1], ["ArrowLeft", -1]]);

export class Explorer {
  step = 0;
  /** Called whenever the figures on screen have been rewritten. */
  onShown = () => {};
  #speech = 0;
  /** @type {More | undefined} */
  #more;

  /**
   * @param {HTMLElement} root @param {string} name Starts this explorer's keys in the URL. @param {Payload} payload
   * @param {AbortSignal} [signal] Ends its hold on the page.
   */
  constructor(root, name, payload, signal) {
    /** @type {Settings} */
    const settings = JSON.parse(all(root, "script")[0].textContent ?? "");
    this.root = root;
    this.name = name;
    this.payload = payload;
    this.signal = signal;
    this.words = new Words(settings, payload.lower);
    this.fields = new Fields(root, settings.limits, this.words);
    this.display = new Display(root, this.words);
    this.panels = /** @type {HTMLDetailsElement[]} */ (all(root, "[data-panel]"));
    this.status = all(root, ".explorer-status")[0];
    this.state = settings.opening;
    this.scene = new Scene(payload, this.state);
    this.#settle({});
    this.opening = this.state;
    const linked = fromQuery(location.search, `${name}.`, settings);
    // Reports on rare events once moved on log-odds, which is all that a threshold outside 0 to 1 can be.
    const { scale } = this.scene;
    if (scale.ruler.log && linked.threshold && !scale.holds(linked.threshold)) linked.threshold = 1 / (1 + 10 ** -linked.threshold);
    this.#settle(linked);
    this.keepAddress = addressKeeper(() => this.#address(), signal);
  }

  async start() {
    if (this.#needsMore || this.#differs) await this.#loadMore();
    for (const panel of this.panels) panel.open = this.state.open.split(",").includes(panel.dataset.panel ?? "");
    this.#show([]);
    this.#listen();
    this.root.dataset.status = "ready";
  }

  /** From what the page shows with no script, and so in print. */
  get #differs() {
    return this.root.dataset.url === undefined || JSON.stringify({ ...this.state, open: this.opening.open }) !== JSON.stringify(this.opening);
  }

  get #needsMore() {
    return !this.#more && (this.state.view !== "curves" || this.state.open !== "");
  }

  async #loadMore() {
    return (this.#more ??= await import("./more.js"));
  }

  /** Runs at once if it can, since the clipboard takes text only during a press. @param {(more: More) => void} work */
  #withMore(work) {
    if (this.#more) return work(this.#more);
    this.#loadMore().then(work, () => {
      for (const panel of this.panels) panel.open = false;
      this.#change({ view: "curves", open: "" });
      write(this.status, this.words.say("unloaded"));
    });
  }

  #address(shared = false) {
    return toAddress(`${this.name}.`, this.state, this.opening, shared);
  }

  /**
   * A rule holds the threshold; without one, or if it cannot be met, the threshold stays.
   * Another model keeps it too, unless it lies off that model's scale or was the last model's own.
   * @param {Partial<State>} change
   */
  #settle(change) {
    const [before, { model }] = [this.state, this.scene];
    const state = { ...before, ...change };
    const names = /** @type {(keyof State)[]} */ (Object.keys(change));
    if (names.some((name) => name !== "threshold" && state[name] !== before[name])) this.scene = new Scene(this.payload, state);
    const { scene } = this;
    const leavesOwn = state.model !== before.model && before.threshold === model.recommended;
    const wishes = [change.threshold, leavesOwn ? NaN : before.threshold];
    const wish = wishes.find((score) => score !== undefined && scene.scale.holds(score)) ?? scene.model.start;
    this.step = (state.rule === "none" ? null : scene.choice(state.rule)) ?? scene.scale.stepNear(wish);
    this.state = { ...state, threshold: scene.threshold(this.step) };
  }

  /** @param {string[]} names The parts of the state that were just set. */
  #show(names) {
    if (this.#needsMore) return this.#withMore(() => this.#show(names));
    this.display.show(this.scene, this.step, this.#more);
    this.fields.show(this.state, this.scene, names);
    this.onShown();
  }

  /** @param {Partial<State>} change */
  #change(change) {
    this.#settle(change);
    this.#show(Object.keys(change));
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
    this.#change({ rule: "none", threshold: this.scene.threshold(Math.min(this.scene.scale.last, Math.max(0, step))) });
  }

  /** @param {number} steps Towards higher scores. */
  #nudge(steps, from = this.step) {
    this.#moveTo(from + (this.scene.lower ? -steps : steps));
  }

  /** @param {Field} field */
  #enter(field) {
    const name = field.dataset.field;
    const value = this.fields.read(field, this.scene);
    // A limit's field selects its own rule, unless the rule that is set heeds it already.
    const heeded = limitsOf(this.state.rule, this.state).some((limit) => limit === name);
    const rule = name === "threshold" ? "none" : (!heeded && LIMITS[name]?.rule) || this.state.rule;
    if (value !== undefined) this.#change({ rule, [name]: value });
  }

  /** A screen reader moves the slider by a share of its length, which must not leave it on the same cut. */
  #slide() {
    const { scale } = this.scene;
    const place = (this.display.slider.valueAsNumber - scale.low) / (scale.high - scale.low);
    const way = Math.sign(Math.round((place - scale.places[this.step]) * 1e9));
    const step = scale.stepAt(place);
    if (step === this.step) this.#nudge(way);
    else this.#moveTo(step);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const field = /** @type {Field} */ (event.target);
    const typed = field.type === "text";
    if (typed && event.key === "Enter") return this.#enter(field);
    const direction = ARROWS.get(event.key);
    const movesCaret = typed && /Left|Right/.test(event.key);
    if (field.dataset.field !== "threshold" || !direction || movesCaret || event.altKey || event.metaKey) return;
    event.preventDefault();
    const score = typed && this.fields.read(field, this.scene);
    this.#nudge(direction * (event.shiftKey ? 10 : 1), typeof score === "number" ? this.scene.scale.stepNear(score) : this.step);
    // A key comes between frames. Laying out now, in the wait, leaves the next frame only its painting.
    this.root.getBoundingClientRect();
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
    const file = [words.say("csv.name"), state.model, words.split(state.split), state.group].filter(Boolean).join("-");
    if (mark) this.#change({ rule: "none", threshold: Number(mark) });
    if (nudge) this.#nudge(Number(nudge));
    if (use === "cheapest") this.#change({ rule: "cost" });
    else if (use) this.#withMore((more) => this.#moveTo(more.costSteps(scene, step)[use] ?? step));
    if (action === "observed") this.#change({ prevalence: null });
    if (action === "reset") this.#change({ ...this.opening, open: state.open });
    if (action === "decision") this.#withMore((more) => this.#copy(more.decision(scene, step, words)));
    if (action === "link") this.#copy(Object.assign(this.#address(true), { hash: this.root.closest("figure")?.id || this.root.id }).href);
    if (action === "csv") this.#withMore((more) => more.download(`${file}.csv`, more.operatingCsv(scene, words)));
  }

  #listen() {
    const { root, display, signal } = this;
    // Text counts once it is entered, for "1" on the way to "15" is not what was meant.
    for (const field of this.fields.list) {
      field.addEventListener(field.type === "text" ? "change" : "input", () => this.#enter(field));
      if (field.type === "text") field.addEventListener("focus", () => field.select());
      if (field.type !== "range") continue;
      const [rail, min, max] = [/** @type {HTMLElement} */ (field.parentElement), Number(field.min), Number(field.max)];
      onDrag(rail, (event) => {
        field.valueAsNumber = min + (max - min) * across(rail, event);
        this.#enter(field);
      });
    }
    root.addEventListener("keydown", (event) => this.#key(event));
    display.slider.addEventListener("input", () => this.#slide());
    onDrag(all(root, ".explorer-rail")[0], (event) => this.#moveTo(this.scene.scale.stepAt(across(display.area, event))));
    onDrag(all(root, ".explorer-live .explorer-chart")[0], (event) => this.#moveTo(display.chart?.stepUnder(event) ?? this.step));
    for (const button of all(root, "button")) button.addEventListener("click", () => this.#press(button.dataset));
    root.addEventListener("toggle", () => {
      const open = this.panels.filter((panel) => panel.open).map((panel) => panel.dataset.panel).join();
      if (open !== this.state.open) this.#change({ open });
    }, true);
    // A failure here is told when the reader asks for what is missing.
    for (const type of ["pointerover", "focusin"]) root.addEventListener(type, () => this.#loadMore().catch(() => {}), { once: true });
    addEventListener("beforeprint", () => {
      const text = this.#differs && this.#more?.decision(this.scene, this.step, this.words);
      write(all(root, ".explorer-printed")[0], text ? this.words.say("printed", { text }) : "");
    }, { signal });
  }
}
