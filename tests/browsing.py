"""Waiting for what a page does in its own time."""

import numpy as np

PATIENCE_S = 60  # only a test that fails waits this long
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

# Layout asks for the fonts, and `fonts.ready` would also wait for any request that a test holds back.
SETTLED = """async () => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const loading = () => [...document.fonts].filter((font) => font.status === "loading");
    await frame();
    do {
        await Promise.allSettled(loading().map((font) => font.loaded));
        await frame();
    } while (loading().length);
}"""
# A touch that scrolls is taken from the page, and the scrolling may outlast it.
_WATCH_TOUCH = """() => {
    const next = (type) => new Promise((done) => addEventListener(type, done, { capture: true, once: true }));
    window.touching = true;
    Promise.race([next("pointerup"), next("pointercancel").then(() => next("scrollend"))])
        .then(() => (window.touching = false));
}"""


def settle(page):
    """Until the page is drawn in its own fonts, and what watches its sizes has run."""
    page.evaluate(SETTLED)


def touch(page, start, end=None):
    """Taps or swipes, and waits until the page has answered and come to rest."""
    settle(page)
    page.evaluate(_WATCH_TOUCH)
    screen = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(np.linspace(start, end, 8).tolist() if end else [start]):
        kind = "touchMove" if index else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("!touching")
