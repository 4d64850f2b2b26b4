// Draws a plot and turns a drag on it into a step. Places are percentages, so nothing depends on the size.
/** @import {Plot, Point} from "./types.js" */
/** @import {Shape} from "./dom.js" */
/** @import {Scene} from "./scene.js" */
import { across } from "../../js/controls.js";
import { draw, percent, shape } from "./dom.js";

const SNAP_PIXELS = 3;
const DETAIL = 0.006;

export class Chart {
  /**
   * The cursor has a picture of its own, so that moving it repaints no curve.
   * @param {HTMLElement} area @param {Scene} scene @param {Plot} plot @param {{step: number, label: string}[]} marks
   */
  constructor(area, scene, plot, marks) {
    this.area = area;
    this.scene = scene;
    this.plot = plot;
    this.marks = marks.sort((a, b) => scene.scale.places[a.step] - scene.scale.places[b.step]);
    const paths = plot.paths.map(([style, points]) => shape("path", { class: style, d: this.#outline(points) }));
    draw(area.children[0], [
      ...this.#review(),
      ...this.#axes(),
      shape("svg", { viewBox: "0 0 10000 10000", preserveAspectRatio: "none" }, paths),
      ...this.#marks(),
      ...(plot.dots ?? []).flatMap(([style, point]) => this.#dot(style, point)),
    ]);
  }

  /** From the top left, as shares of the area; null if the point is undefined or off the chart. @param {Point} point */
  #place(point) {
    if (point[1] === null) return null;
    const x = this.plot.x.place(point[0]);
    const y = 1 - this.plot.y.place(point[1]);
    return Math.min(x, y) > -1e-9 && Math.max(x, y) < 1 + 1e-9 ? [x, y] : null;
  }

  /** Points too near to tell apart are left out, which keeps redrawing quick. @param {Point[]} points */
  #outline(points) {
    let outline = "";
    /** @type {number[] | null} */
    let last = null;
    points.forEach((point, index) => {
      const next = this.#place(point);
      const near = next && last && Math.abs(next[0] - last[0]) + Math.abs(next[1] - last[1]) < DETAIL;
      if (near && points.length > 500 && index < points.length - 1) return;
      if (next) outline += `${last ? "L" : "M"}${Math.round(next[0] * 1e4)} ${Math.round(next[1] * 1e4)}`;
      last = next;
    });
    return outline;
  }

  /** @param {string} style @param {Point} point @param {Shape[]} beside */
  #dot(style, point, ...beside) {
    const place = this.#place(point);
    if (!place) return [];
    const [x, y] = place.map(percent);
    return [shape("svg", { x, y }, [shape("path", { class: `dot ${style}`, d: outlineOfDot(style) }), ...beside])];
  }

  #review() {
    const [low, high] = this.scene.model.review?.map((end) => this.scene.scale.place(end)) ?? [];
    return this.plot.traced || low === undefined ? [] : [shape("rect", { class: "review", x: percent(low), width: percent(high - low), height: "100%" })];
  }

  #axes() {
    const { x, y } = this.plot;
    return [
      ...y.ticks.flatMap(([tick, label]) => {
        const at = percent(1 - y.place(tick));
        return [shape("line", { class: "rule", x2: "100%", y1: at, y2: at }), shape("text", { class: "y", x: -7, y: at, dy: 4 }, label)];
      }),
      ...x.ticks.map(([tick, label]) => shape("text", { x: percent(x.place(tick)), y: "100%", dy: 17 }, label)),
      shape("text", { x: "50%", y: "100%", dy: 33 }, x.title),
      shape("text", { class: "title", x: -38, y: -22 }, y.title),
    ];
  }

  #marks() {
    let taken = -Infinity;
    return this.marks.flatMap(({ step, label }) => {
      const share = this.scene.scale.places[step];
      const crowded = share - taken < 0.12;
      if (!crowded) taken = share;
      const text = crowded ? "" : label;
      const { traced, tracks } = this.plot;
      if (traced) return this.#dot("mark", tracks.main[step], shape("text", { class: "beside", x: 8, y: traced === "below" ? 16 : -8 }, text));
      const x = percent(share);
      return [shape("line", { class: "mark", x1: x, x2: x, y2: "100%" }), shape("text", { x, y: -6 }, text)];
    });
  }

  /** @param {number} step @param {string[]} corners Labels for the four parts that the threshold cuts a histogram into. */
  point(step, corners) {
    const { traced, tracks } = this.plot;
    const { scale, lower } = this.scene;
    const [x, y] = (traced ? this.#place(tracks.main[step]) : [scale.places[step], 0])?.map(percent) ?? [];
    const cursor = [];
    if (corners.length) cursor.push(shape("rect", { class: "veil", x: lower ? x : 0, width: lower ? percent(1 - scale.places[step]) : x, height: "100%" }));
    if (x) cursor.push(shape("line", { class: traced ? "guide" : "cursor", x1: x, x2: x, y1: y, y2: "100%" }));
    if (x && traced) cursor.push(shape("line", { class: "guide", x2: x, y1: y, y2: y }));
    draw(this.area.children[1], [
      ...cursor,
      ...Object.entries(tracks).flatMap(([style, points]) => this.#dot(style, points[step])),
      ...corners.map((label, corner) => {
        const [right, low] = [(corner + Number(lower)) % 2, corner >> 1];
        const place = { x: percent(right), y: percent(low), dx: right ? -2 : 2, dy: low ? -5 : 13 };
        return shape("text", { class: right ? "corner y" : "corner", ...place }, label);
      }),
    ]);
  }

  /** The step nearest to the pointer; a mark wins if it is almost as near. @param {PointerEvent} event */
  stepUnder(event) {
    const { clientX, clientY } = event;
    const { left, top, width, height } = this.area.getBoundingClientRect();
    const { scale } = this.scene;
    /** @param {number} step */
    const distance = (step) => {
      if (!this.plot.traced) return Math.abs(left + width * scale.places[step] - clientX);
      const place = this.#place(this.plot.tracks.main[step]);
      return place ? Math.hypot(left + width * place[0] - clientX, top + height * place[1] - clientY) : Infinity;
    };
    const mark = this.marks.find(({ step }) => distance(step) <= SNAP_PIXELS);
    if (mark || !this.plot.traced) return mark?.step ?? scale.stepAt(across(this.area, event));
    const distances = this.scene.outcomes.map((_, step) => distance(step));
    return distances.lastIndexOf(Math.min(...distances));
  }
}

/** Series differ in shape as well as colour. @param {string} style */
function outlineOfDot(style) {
  if (style.includes("published")) return "M-3 -3l6 6m0 -6l-6 6";
  if (style === "recall") return "M-4.5 -4.5h9v9h-9z";
  if (style === "f1") return "M0 -6l6 6l-6 6l-6 -6z";
  if (style === "bayes") return "M0 -6l-5 -9h10z";
  if (style === "cheapest") return "M0 6l-5 9h10z";
  return "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0 -10 0";
}
