"""Time the explorer from an input event to its painted frame, with the CPU slowed four times.

A sample starts when the page receives a real input event and ends when the main thread has run the script,
style, layout and paint of the next frame. In a drag, that frame moves the knob and the cursor and rewrites
one of four groups of figures; a key rewrites them all. A bare slider gives the browser's own floor.
Exits 1 if any of the explorer's 95th percentiles reaches the target.
"""

import argparse
import functools
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

REPOSITORY = Path(__file__).parent.parent
ARTICLE = "en/threshold-is-a-decision/"
TARGET_MS = 16
KEY_REPEAT_MS = 33
SCREENS = {"phone": (360, 740), "desk": (1280, 900)}
VIEWS = ("curves", "scores", "roc", "pr", "cost", "calibration")
BARE = (
    'data:text/html,<input type=range step=0.1 style="width:300px" '
    'oninput="nextSibling.textContent=value"><p class=explorer>'
)

# A frame has been painted by the time that a message posted from it arrives, or the next frame begins.
STOPWATCH = """
window.samples = [];
let start = null;
const stop = () => {
  if (start !== null) samples.push(performance.now() - start);
  start = null;
};
const channel = new MessageChannel();
channel.port1.onmessage = ({ data }) => data === start && stop();
const begin = (event) => {
  stop();
  if (!event.buttons && !event.key) return;
  const own = (start = performance.now());
  requestAnimationFrame(() => {
    channel.port2.postMessage(own);
    requestAnimationFrame(() => own === start && stop());
  });
};
for (const type of ["pointermove", "keydown"]) addEventListener(type, begin, true);
"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


def open_slowed(browser: Browser, url: str, screen: str, slowdown: float) -> Page:
    width, height = SCREENS[screen]
    page = browser.new_page(viewport={"width": width, "height": height})
    page.goto(url, wait_until="networkidle")
    page.evaluate(STOPWATCH)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return page


def drag(page: Page, selector: str, moves: int) -> list[float]:
    """Milliseconds for each move of a drag across an element, with the explorer's top in view if it fits."""
    control = page.locator(selector).first
    explorer = page.locator(".explorer")
    explorer.evaluate("(root) => root.scrollIntoView({behavior: 'instant'})")
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    assert box
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 0.1 * box["width"], y)
    page.mouse.down()
    before = explorer.text_content()
    page.evaluate("samples.length = 0")
    page.mouse.move(box["x"] + 0.9 * box["width"], y, steps=moves)
    page.mouse.up()
    if explorer.text_content() == before:
        sys.exit(f"dragging {selector} changed nothing")
    samples: list[float] = page.evaluate("samples")
    return samples


def press(page: Page, selector: str, times: int) -> list[float]:
    """Unlike pointer events, keys are not held for the frame, so these times include the wait for it."""
    page.focus(selector)
    page.evaluate("samples.length = 0")
    for _ in range(times):
        page.keyboard.press("ArrowLeft")
        page.wait_for_timeout(KEY_REPEAT_MS)
    samples: list[float] = page.evaluate("samples")
    return samples


def drags(page: Page, moves: int) -> Iterator[tuple[str, list[float]]]:
    yield "slider", drag(page, ".explorer-slider", moves)
    yield "arrow key", press(page, ".explorer-slider", moves)
    for view in VIEWS:
        page.check(f"[data-field=view][value={view}]")
        yield f"chart: {view}", drag(page, ".explorer-live .explorer-area", moves)
    page.check("[data-field=view][value=curves]")
    page.click("[data-panel=prevalence] summary")
    yield "prevalence slider", drag(page, "[type=range][data-field=prevalence]", moves)
    page.click("[data-action=reset]")
    page.evaluate("document.querySelectorAll('[data-panel]').forEach((panel) => (panel.open = true))")
    yield "slider, all panels open", drag(page, ".explorer-slider", moves)


def report(name: str, samples: list[float]) -> float:
    p95 = statistics.quantiles(samples, n=20)[-1]
    print(f"{name:<32}{len(samples):>7}{statistics.median(samples):>7.1f} ms{p95:>7.1f} ms", flush=True)
    return p95


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=120, help="pointer moves in each drag")
    parser.add_argument("--screens", nargs="+", choices=SCREENS, default=list(SCREENS))
    parser.add_argument("--slowdown", type=float, default=4, help="of the CPU")
    arguments = parser.parse_args()
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        out = Path(folder) / "site"
        subprocess.run([sys.executable, "-m", "sitegen", "build", REPOSITORY, "--out", out], check=True)
        server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=out))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print(f"{'input':<32}{'frames':>7}{'median':>10}{'p95':>10}")
        with open_slowed(browser, BARE, "phone", arguments.slowdown) as page:
            report("a bare slider, for comparison", drag(page, "input", arguments.moves))
            report("its arrow key", press(page, "input", arguments.moves))
        for screen in arguments.screens:
            url = f"http://127.0.0.1:{server.server_port}/{ARTICLE}"
            with open_slowed(browser, url, screen, arguments.slowdown) as page:
                for name, samples in drags(page, arguments.moves):
                    worst = max(worst, report(f"{screen}, {name}", samples))
        server.shutdown()
    print(f"Worst p95: {worst:.1f} ms, against a target of {TARGET_MS} ms.")
    return int(worst >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
