// Reloads the page when the preview has built a new site, and returns to the same place on it.

import { showNotices } from "./notices.js";

const served = /** @type {HTMLElement} */ (document.getElementById("sitegen-preview"));
const { version, whole, output } = served.dataset;
showNotices(served.innerHTML);

const placeKey = `sitegen-scroll ${location.pathname}`;

// A page with faults may be shorter than the real one, so the place is kept until the page is whole again.
const place = sessionStorage.getItem(placeKey);
if (place !== null) {
  const restore = () => scrollTo({ top: Number(place), behavior: "instant" });
  restore();
  addEventListener("load", () => document.fonts.ready.then(restore));
  addEventListener("pageshow", () => setTimeout(() => (history.scrollRestoration = "auto")));
  if (whole !== undefined) sessionStorage.removeItem(placeKey);
}

/** @type {EventSource | undefined} */
let events;

// Browsers allow six connections to a host, so hidden tabs give theirs up.
function listenWhileVisible() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(`/__sitegen/events?${output}`);
  events.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    if (news.version === version) return showNotices(news.notices);
    events?.close();
    if (sessionStorage.getItem(placeKey) === null) sessionStorage.setItem(placeKey, String(scrollY));
    history.scrollRestoration = "manual"; // or the browser would go back to the place on a page with faults
    location.reload();
  };
}

document.addEventListener("visibilitychange", listenWhileVisible);
listenWhileVisible();
