"""Time the explorer from an input event to its painted frame, with the CPU slowed four times.

A sample starts when the page receives a real pointer event and ends when the main thread has run the script,
style, layout and paint of the next frame. Exits 1 if any 95th percentile reaches the target.
"""

import argparse
import functools
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

REPOSITORY = Path(__file__).parent.parent
ARTICLE = "en/threshold-is-a-decision/"
TARGET_MS = 16
SLOWDOWN = 4
VIEWS = ("curves", "scores", "roc", "pr", "cost", "calibration")

# A message posted from an animation frame is delivered once that frame has been painted.
STOPWATCH = """
window.samples = [];
addEventListener("pointermove", (event) => {
  if (!event.buttons) return;
  const start = performance.now();
  requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => samples.push(performance.now() - start);
    channel.port2.postMessage(null);
  });
}, true);
"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


def drag(page: Page, selector: str, moves: int) -> list[float]:
    """Milliseconds for each move of a drag across an element."""
    control = page.locator(selector).first
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    assert box
    sentence = page.locator("[data-out=sentence]").first
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 0.1 * box["width"], y)
    page.mouse.down()
    before = sentence.inner_text()
    page.evaluate("samples.length = 0")
    page.mouse.move(box["x"] + 0.9 * box["width"], y, steps=moves)
    page.mouse.up()
    if sentence.inner_text() == before:
        sys.exit(f"dragging {selector} changed nothing")
    samples: list[float] = page.evaluate("samples")
    return samples


def measure(page: Page, moves: int) -> dict[str, list[float]]:
    times = {"slider": drag(page, ".explorer-slider", moves)}
    for view in VIEWS:
        page.locator(f"[data-field=view][value={view}]").first.check()
        times[f"chart: {view}"] = drag(page, ".explorer-live .explorer-area", moves)
    page.locator("[data-field=view][value=curves]").first.check()
    prevalence = page.locator("[data-panel=prevalence] summary").first
    prevalence.click()
    times["prevalence slider"] = drag(page, "[type=range][data-field=prevalence]", moves)
    page.locator("[data-action=reset]").first.click()
    page.evaluate("document.querySelectorAll('[data-panel]').forEach((panel) => (panel.open = true))")
    times["slider, all panels open"] = drag(page, ".explorer-slider", moves)
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=120, help="pointer moves in each drag")
    parser.add_argument("--width", type=int, default=360, help="of the window, in pixels")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        out = Path(folder) / "site"
        subprocess.run([sys.executable, "-m", "sitegen", "build", REPOSITORY, "--out", out], check=True)
        server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=out))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": arguments.width, "height": 800})
        page.goto(f"http://127.0.0.1:{server.server_port}/{ARTICLE}")
        page.wait_for_selector(".explorer[data-status=ready]")
        page.evaluate(STOPWATCH)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        times = measure(page, arguments.moves)
        server.shutdown()
    print(f"{'drag':<26}{'frames':>7}{'median':>9}{'p95':>9}")
    worst = 0.0
    for name, samples in times.items():
        p95 = statistics.quantiles(samples, n=20)[-1]
        worst = max(worst, p95)
        print(f"{name:<26}{len(samples):>7}{statistics.median(samples):>6.1f} ms{p95:>6.1f} ms")
    print(f"Worst p95: {worst:.1f} ms, against a target of {TARGET_MS} ms.")
    return int(worst >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
