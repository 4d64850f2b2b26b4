// Keeps the address bar up to date.

const PAUSE_MS = 250;

/**
 * Browsers limit how often a page may rewrite its address, so this waits for a pause,
 * or for anything that may lead off the page, such as a press on the language switch.
 * @param {() => URL} address @returns {() => void} To be called on each change.
 */
export function addressKeeper(address) {
  let timer = 0;
  const flush = () => {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    history.replaceState(history.state, "", address());
  };
  for (const type of ["pointerdown", "pointerup", "focusout", "click"]) addEventListener(type, flush, true);
  return () => {
    clearTimeout(timer);
    timer = setTimeout(flush, PAUSE_MS);
  };
}
