"""The loop that authors wait on, beside Quarto: an article that fits a model for 3 s and draws four figures.

`quarto` must be on the path, as in an environment made by `micromamba create -c conda-forge quarto`.
"""

import argparse
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from textwrap import indent
from urllib.request import urlopen

import psutil

from benchmarks.builds import compile_sitegen

PATIENCE_SECONDS = 120
LABEL = "false-positive rate"
FIT = """\
import time
import numpy as np

started, rng = time.perf_counter(), np.random.default_rng(0)
x = rng.normal(size=2000)
y = rng.random(2000) < 1 / (1 + np.exp(1 - 2 * x))
slope = level = 0.0
for _ in range(200):
    score = 1 / (1 + np.exp(-slope * x - level))
    slope, level = slope + np.mean((y - score) * x), level + np.mean(y - score)
while time.perf_counter() < started + 3:  # as long on any machine
    pass
cuts = np.linspace(0.01, 0.9, 200)
flagged = score[:, None] >= cuts
recall, alarms = flagged[y].mean(0), flagged[~y].mean(0)
precision = flagged[y].sum(0) / flagged.sum(0)
"""
# How each is drawn, and its x label in English and Portuguese.
FIGURES = [
    ("ax.hist([score[y], score[~y]], bins=20)", "score", "escore"),
    ("ax.plot(alarms, recall)", LABEL, "taxa de falsos positivos"),
    ("ax.plot(recall, precision)", "recall", "sensibilidade"),
    ("ax.plot(cuts, recall, label='TPR')\nax.plot(cuts, alarms, label='FPR')\nax.legend()", "cut", "limiar"),
]
PROSE = "Some prose with a formula, $\\tau = c_{FP} / (c_{FP} + c_{FN})$, and more prose.\n\n"
FRONT = "---\ntitle: A model\n---\n\n"

QUARTO = "project: {type: website, output-dir: _site}\nformat: html\n"
WARM_KERNEL = "---\ntitle: A model\nexecute: {daemon: true}\n---\n\n"


def cells(label: Callable[[str, str], str]) -> str:
    text = f"```{{python}}\nimport matplotlib.pyplot as plt\n{FIT}```\n\n"
    for number, (drawing, english, portuguese) in enumerate(FIGURES):
        code = (
            f"figure, ax = plt.subplots()\n{drawing}\nax.set_xlabel({label(english, portuguese)})\nplt.show()"
        )
        options = f"#| label: fig-{number}\n#| fig-cap: A figure.\n#| echo: false"
        text += f"{PROSE}```{{python}}\n{options}\n{code}\n```\n\n"
    return text


def both(english: str, portuguese: str) -> str:
    return f"t(en={english!r}, pt={portuguese!r})"


def files_of(kind: str) -> dict[str, str]:
    """The first is the one that the author edits."""
    if kind == "quarto":
        return {
            "en/a/index.qmd": FRONT + cells(lambda english, _: repr(english)),
            "pt/a/index.qmd": FRONT + cells(lambda _, portuguese: repr(portuguese)),
            "_quarto.yml": QUARTO,
        }
    settings = {"content/site.yaml": "title: Notes\nsearch: false\n"}
    if kind == "cells":
        translation = "".join(
            f"{PROSE}```{{python}}\n#| label: fig-{n}\n#| fig-cap: Uma figura.\n#| echo: false\n```\n\n"
            for n in range(len(FIGURES))
        )
        pages = {"content/a/index.en.md": FRONT + cells(both), "content/a/index.pt.md": FRONT + translation}
        return pages | settings
    body, page = FIT, FRONT
    for number, (drawing, english, portuguese) in enumerate(FIGURES):
        plot = indent(f"{drawing}\nax.set_xlabel({both(english, portuguese)})\n", "    ")
        body += f"@article.figure('f{number}')\ndef plot(ax, t):\n{plot}"
        page += f"{PROSE}![A figure.](compute:f{number}){{#fig-{number}}}\n\n"
    script = {"content/a/compute.py": f"def compute(article):\n{indent(body, '    ')}"}
    return script | {f"content/a/index.{code}.md": page for code in ("en", "pt")} | settings


class Project:
    def __init__(self, kind: str, root: Path) -> None:
        self.root, self.is_quarto, files = root, kind == "quarto", files_of(kind)
        self.edited = root / next(iter(files))
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="utf-8")

    def start(self, ours: list[str], theirs: list[str]) -> psutil.Popen:
        return psutil.Popen(
            ["quarto", *theirs] if self.is_quarto else [sys.executable, "-m", "sitegen", *ours],
            cwd=self.root,
            env=os.environ | {"QUARTO_PYTHON": sys.executable},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def cold(self) -> float:
        for folder in ("_site", ".cache", ".quarto"):
            shutil.rmtree(self.root / folder, ignore_errors=True)
        started = time.perf_counter()
        assert self.start(["build"], ["render"]).wait() == 0
        elapsed = time.perf_counter() - started
        assert (self.root / "_site/pt/a/index.html").read_text(encoding="utf-8").count('id="fig-3"') == 1
        return elapsed

    def edits(self, runs: int) -> list[float]:
        """From the save to the served page. No page shows the figures' code, so the label is the figure's."""
        source = self.edited.read_text(encoding="utf-8")
        if self.is_quarto:  # its figures are pictures, whose text is not in the page
            source = source.replace(FRONT, WARM_KERNEL).replace(
                f"({LABEL!r})", f"({LABEL!r}); print({LABEL!r})"
            )
            self.edited.write_text(source, encoding="utf-8")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = str(probe.getsockname()[1])
        preview = ["preview", str(self.edited), "--no-browser", "--host", "127.0.0.1", "--port", port]
        server = self.start(["serve", "--port", port], preview)

        def page() -> str:
            if self.is_quarto:  # asked for a page that is behind, it would render once more
                socket.create_connection(("127.0.0.1", int(port))).close()  # by now it is watching
                return (self.root / "_site/en/a/index.html").read_text(encoding="utf-8", errors="replace")
            with urlopen(f"http://127.0.0.1:{port}/en/a/") as response:
                return str(response.read(), "utf-8")

        def wait_for(label: str, settled: bool) -> float:
            started = time.perf_counter()
            while time.perf_counter() < started + PATIENCE_SECONDS:
                with suppress(OSError):
                    if label in (html := page()) and not (settled and "sitegen-computing" in html):
                        return time.perf_counter() - started
                time.sleep(0.05 if self.is_quarto else 0.01)
            raise TimeoutError(f"'{label}' was never served")

        try:
            times, label = [], LABEL
            for run in range(1 + runs):
                wait_for(label, settled=True)
                time.sleep(2 + run * 0.137 % 0.5)  # at every phase of a watcher that ticks
                label = f"alarms, take {run}"
                self.edited.write_text(source.replace(LABEL, label), encoding="utf-8")
                times.append(wait_for(label, settled=False))
            return times[1:]  # the first may start a kernel
        finally:
            # Quarto's kernel leaves its parent, but stays in this folder.
            for process in psutil.process_iter(["cwd"]):
                if Path(process.info["cwd"] or "").is_relative_to(self.root.resolve()):
                    with suppress(psutil.NoSuchProcess):
                        process.terminate()
            server.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    if not shutil.which("quarto"):
        parser.error("quarto is not on the path")
    compile_sitegen()
    cold, edit = {}, {}
    for kind in ("cells", "compute.py", "quarto"):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            project = Project(kind, Path(folder))
            cold[kind] = min(project.cold() for _ in range(2))
            edit[kind] = statistics.median(project.edits(runs))
    print("| work | code in | sitegen | Quarto | ratio |\n| --- | --- | --- | --- | --- |")
    for work, times in (("edited axis label, served", edit), ("cold bilingual build", cold)):
        for kind in ("cells", "compute.py"):
            ours, theirs = times[kind], times["quarto"]
            print(f"| {work} | {kind} | {ours:.3g} s | {theirs:.3g} s | {theirs / ours:.1f}x |")


if __name__ == "__main__":
    main()
