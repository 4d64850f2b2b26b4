"""This site's figures beside the released program's: CPU time for one figure in one language."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

REPOSITORY = Path(__file__).parent.parent
RELEASE = "816d4eb"
LANGUAGES = 2

# Runs the release's five articles as one, and times each use of `@article.figure`.
TIMING_SCRIPT = """
import json, runpy, time
from pathlib import Path


class Timed:
    def __init__(self, article):
        self.article, self.path, self.seconds = article, article.path, []

    def figure(self, name, **options):
        def timed(plot):
            start = time.process_time()
            self.article.figure(f"f{len(self.seconds)}", **options)(plot)
            self.seconds.append(time.process_time() - start)

        return timed

    def __getattr__(self, name):
        return lambda *arguments, **options: None


def compute(article):
    article.figure("first")(lambda ax, t: ax.plot([0, 1]))  # loads matplotlib
    timed = Timed(article)
    for script in sorted(Path("../../articles").glob("*/compute.py")):
        runpy.run_path(str(script))["compute"](timed)
    Path("../../seconds.json").write_text(json.dumps(timed.seconds))
"""


def unpack_release(folder: Path) -> Path:
    subprocess.run(["git", "archive", "-o", folder / "release.zip", RELEASE], cwd=REPOSITORY, check=True)
    with zipfile.ZipFile(folder / "release.zip") as archive:
        archive.extractall(folder / "release")
    return folder / "release"


def write_site(site: Path, release: Path) -> None:
    shutil.copytree(release / "content", site / "articles")
    shutil.copytree(release / "content" / "_shared", site / "content" / "_shared")
    (site / "content" / "all").mkdir()
    files = {
        "site.yaml": "title: Figures\nlanguages: [en, pt]\nsearch: false\n",
        "all/index.en.md": "---\ntitle: All\n---\n",
        "all/compute.py": TIMING_SCRIPT,
    }
    for name, text in files.items():
        (site / "content" / name).write_text(text, encoding="utf-8")


def time_figures(site: Path, program: Path) -> list[float]:
    for folder in (".cache", "_site"):
        shutil.rmtree(site / folder, ignore_errors=True)
    environment = os.environ | {"PYTHONPATH": str(program)}
    command = [sys.executable, "-m", "sitegen", "build"]
    subprocess.run(command, cwd=site, env=environment, check=True, capture_output=True)
    seconds: list[float] = json.loads((site / "seconds.json").read_text(encoding="utf-8"))
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        release, site = unpack_release(Path(folder)), Path(folder) / "site"
        write_site(site, release)
        runs = [[time_figures(site, program) for program in (release, REPOSITORY)] for _ in range(rounds)]
    then, now = (
        [statistics.median(each) / LANGUAGES for each in zip(*version, strict=True)]
        for version in zip(*runs, strict=True)
    )
    ratios = sorted(old / new for old, new in zip(then, now, strict=True))
    print(f"| work | {RELEASE} | now | ratio | by figure |\n| --- | --- | --- | --- | --- |")
    print(
        f"| one of {len(now)} figures in one language | {statistics.mean(then) * 1000:.0f} ms "
        f"| {statistics.mean(now) * 1000:.0f} ms | {sum(then) / sum(now):.2f}x "
        f"| {ratios[0]:.1f}x to {ratios[-1]:.1f}x |"
    )


if __name__ == "__main__":
    main()
