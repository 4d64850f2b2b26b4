"""Time the explorer from an input event to its painted frame, and a reader's file until it is counted.

A sample starts when the page receives a real input event and ends when the main thread has run the script,
style, layout and paint of the next frame, in which every figure is rewritten. At the 95th percentile, it
should take under one 60 Hz frame at full speed; with the CPU slowed four times, at most 1.25 times what a
bare slider's arrow key takes. Exits 1 if a target is missed.

The browser holds a pointer event until a frame begins, but hands over a key at once, and then idles for up to
a whole frame: with that wait even the bare slider takes over one. So keys are timed both ways. Their work is
held against the frame, and their whole time against the bare key's whole time.
"""

import argparse
import functools
import random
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
FRAME_MS = 1000 / 60
SLOWDOWN = 4
BARE_TIMES = 1.25
FILE_ROWS = 1_000_000
FILE_MS = 2000
KEY_REPEAT_MS = 33
SETTLE_MS = 100
KEY, KEY_WORK = "arrow key", "arrow key, less the idle wait"
SCREENS = {"phone": (360, 740), "desk": (1280, 900)}
VIEWS = ("curves", "scores", "roc", "pr", "cost", "calibration")
BARE = (
    'data:text/html,<input type=range step=0.1 style="width:300px" '
    'oninput="nextSibling.textContent=value"><p class=explorer>'
)

# A frame has been painted by the time that a message posted from it arrives, or the next frame begins.
STOPWATCH = """
window.samples = [];
window.waits = [];
let start = null;
let handled = 0;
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
    if (event.key && own === start) waits[samples.length] = performance.now() - handled;
    channel.port2.postMessage(own);
    requestAnimationFrame(() => own === start && stop());
  });
};
for (const type of ["pointermove", "keydown"]) addEventListener(type, begin, true);
addEventListener("keydown", () => (handled = performance.now()));
"""
FILE_STOPWATCH = """() => {
  window.timed = new Promise((done) => addEventListener("change", () => {
    const start = performance.now();
    let [last, pause] = [start, 0];
    setInterval(() => {
      [last, pause] = [performance.now(), Math.max(pause, performance.now() - last)];
      if (!document.querySelector("[data-own=explore]").hidden) done([last - start, pause]);
    }, 5);
  }, true));
}"""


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
    page.wait_for_timeout(SETTLE_MS)
    before = explorer.text_content()
    page.evaluate("samples.length = 0")
    page.mouse.move(box["x"] + 0.9 * box["width"], y, steps=moves)
    page.mouse.up()
    if explorer.text_content() == before:
        sys.exit(f"dragging {selector} changed nothing")
    samples: list[float] = page.evaluate("samples")
    return samples


def press(page: Page, selector: str, times: int) -> dict[str, list[float]]:
    """The key is held, and repeats. To let it go would put off the stopwatch's message by a frame."""
    page.focus(selector)
    page.evaluate("samples.length = waits.length = 0")
    for _ in range(times):
        page.keyboard.down("ArrowLeft")
        page.wait_for_timeout(KEY_REPEAT_MS)
    page.keyboard.up("ArrowLeft")
    work = page.evaluate("samples.map((whole, press) => whole - (waits[press] ?? 0))")
    return {KEY: page.evaluate("samples"), KEY_WORK: work}


def drags(page: Page, moves: int) -> Iterator[tuple[str, list[float]]]:
    yield "slider", drag(page, ".explorer-slider", moves)
    yield from press(page, ".explorer-slider", moves).items()
    for view in VIEWS:
        page.check(f"[data-field=view][value={view}]")
        yield f"chart: {view}", drag(page, ".explorer-live .explorer-area", moves)
    page.check("[data-field=view][value=curves]")
    page.click("[data-panel=prevalence] summary")
    yield "prevalence slider", drag(page, "[type=range][data-field=prevalence]", moves)
    page.click("[data-action=reset]")
    page.evaluate("document.querySelectorAll('[data-panel]').forEach((panel) => (panel.open = true))")
    yield "slider, all panels open", drag(page, ".explorer-slider", moves)


def p95(samples: list[float]) -> float:
    return statistics.quantiles(samples, n=20)[-1]


def time_frames(browser: Browser, site: str, screens: list[str], moves: int) -> bool:
    floors = []
    for slowdown in (1, SLOWDOWN):
        with open_slowed(browser, BARE, "phone", slowdown) as page:
            floors.append(p95(press(page, "input", moves)[KEY]))
    quick, bare = floors
    print(f"| input, p95 | full speed | CPU slowed {SLOWDOWN}× | against a bare arrow key |")
    print("| --- | ---: | ---: | ---: |")
    print(f"| a bare slider's arrow key | {quick:.1f} ms | {bare:.1f} ms | 1.00× |")
    met = True
    for screen in screens:
        times = []
        for slowdown in (1, SLOWDOWN):
            with open_slowed(browser, site + ARTICLE, screen, slowdown) as page:
                times.append({name: p95(samples) for name, samples in drags(page, moves)})
        for name, fast in times[0].items():
            slow = times[1][name]
            print(f"| {screen}, {name} | {fast:.1f} ms | {slow:.1f} ms | {slow / bare:.2f}× |", flush=True)
            met &= (name == KEY or fast < FRAME_MS) and slow <= BARE_TIMES * bare
    return met


def time_file(browser: Browser, site: str, file: Path) -> bool:
    draw = random.Random(0)
    scores = (draw.betavariate(1, 3) for _ in range(FILE_ROWS))
    lines = (
        f"{row},{draw.random() < p:d},{p},{('validation', 'test')[row % 2]}\n" for row, p in enumerate(scores)
    )
    file.write_text("id,label,score,split\n" + "".join(lines), encoding="utf-8")
    with open_slowed(browser, site + "en/your-scores/", "desk", 1) as page:
        page.evaluate(FILE_STOPWATCH)
        page.set_input_files("[data-own=file]", file)
        total, pause = page.evaluate("timed")
    print("\n| a reader's file | until its counts | longest pause |\n| --- | ---: | ---: |")
    print(f"| {FILE_ROWS:,} rows, {file.stat().st_size / 1e6:.0f} MB | {total:.0f} ms | {pause:.0f} ms |")
    return bool(total < FILE_MS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=80, help="pointer moves in each drag")
    parser.add_argument("--screens", nargs="+", choices=SCREENS, default=list(SCREENS))
    parser.add_argument("--site", type=Path, help="this repository's site, if it is built already")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        out = arguments.site or Path(folder) / "site"
        if not arguments.site:
            subprocess.run([sys.executable, "-m", "sitegen", "build", REPOSITORY, "--out", out], check=True)
        server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=out))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}/"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        met = [
            time_frames(browser, site, arguments.screens, arguments.moves),
            time_file(browser, site, Path(folder) / "scores.csv"),
        ]
        server.shutdown()
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
