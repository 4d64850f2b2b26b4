// What every control that a reader drags has in common: a safe touch, and its state in the address.

const DRAG_PIXELS = 6;
const PAUSE_MS = 250;

/**
 * A finger moves a control only by a tap or once it travels sideways: CSS leaves vertical swipes to the page.
 * A native slider would jump at the first touch, so those get no pointer events and are dragged through this too.
 * @param {HTMLElement} surface @param {(event: PointerEvent) => void} move
 */
export function onDrag(surface, move) {
  /** @type {number | null} */
  let start = null;
  let dragging = false;
  surface.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    surface.setPointerCapture(event.pointerId);
    [start, dragging] = [event.clientX, event.pointerType === "mouse"];
    if (dragging) move(event);
  });
  surface.addEventListener("click", () => surface.querySelector("input")?.focus({ preventScroll: true }));
  surface.addEventListener("pointermove", (event) => {
    if (start === null || !event.isPrimary) return;
    dragging ||= Math.abs(event.clientX - start) > DRAG_PIXELS;
    if (dragging) move(event);
  });
  surface.addEventListener("pointerup", (event) => {
    if (start !== null && !dragging) move(event);
  });
  surface.addEventListener("lostpointercapture", () => (start = null));
}

/** Where the pointer is across an element, from 0 to 1. @param {Element} element @param {PointerEvent} event */
export function across(element, { clientX }) {
  const { left, width } = element.getBoundingClientRect();
  return Math.min(1, Math.max(0, (clientX - left) / width));
}

/**
 * Browsers limit how often a page may rewrite its address, so this waits for a pause,
 * or for anything that may lead off the page, such as a press on the language switch.
 * Back and Forward within the page bring an older address, which is brought up to date at once.
 * @param {() => URL} address @param {AbortSignal} [signal] @returns {() => void} To be called on each change.
 */
export function addressKeeper(address, signal) {
  let timer = 0;
  const keep = () => {
    clearTimeout(timer);
    timer = 0;
    if (!signal?.aborted) history.replaceState(history.state, "", address());
  };
  for (const type of ["pointerdown", "pointerup", "focusout", "click"]) addEventListener(type, () => timer && keep(), { capture: true, signal });
  addEventListener("popstate", keep, { signal });
  return () => {
    clearTimeout(timer);
    timer = setTimeout(keep, PAUSE_MS);
  };
}
