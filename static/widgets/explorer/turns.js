// Keeps a drag smooth on a slow phone: while it lasts, one job runs in each frame, and none that is off screen.
/** @typedef {{parts: Element[], run: () => void}} Job Brings some parts of the page up to date. */

export class Turns {
  /** The longest wait comes first. @type {Set<Job>} */
  #owed = new Set();
  /** Null unless a drag is under way. @type {Job[] | null} */
  #seen = null;
  #frame = 0;

  /** @param {HTMLElement[]} surfaces Where drags start. @param {Job[]} jobs */
  constructor(surfaces, jobs) {
    for (const surface of surfaces) surface.addEventListener("pointerdown", () => (this.#seen = jobs.filter(({ parts }) => parts.some(onScreen))));
    for (const type of ["pointerup", "pointercancel", "scroll", "blur"]) {
      addEventListener(type, () => {
        this.#seen = null;
        this.request([]);
      });
    }
  }

  /** Outside a drag, the jobs run at once. @param {Job[]} jobs */
  request(jobs) {
    for (const job of jobs) this.#owed.add(job);
    if (!this.#seen) this.#owed.forEach((job) => this.#run(job));
    else if (!this.#frame && this.#next) {
      this.#frame = requestAnimationFrame(() => {
        this.#frame = 0;
        if (this.#next) this.#run(this.#next);
        this.request([]);
      });
    }
  }

  get #next() {
    return [...this.#owed].find((job) => this.#seen?.includes(job));
  }

  /** @param {Job} job */
  #run(job) {
    this.#owed.delete(job);
    job.run();
  }
}

/** @param {Element} part */
function onScreen(part) {
  const { top, bottom } = part.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}
