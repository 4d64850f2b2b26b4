"""sitegen alone, on work that its peers do not do and at sizes far above the usual."""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

import psutil

from benchmarks import corpus
from benchmarks.builds import REPOSITORY, compile_sitegen, watch_memory
from sitegen.load.content import find_content
from sitegen.load.front_matter import read_front_matter
from sitegen.load.manuscripts import Manuscript
from sitegen.load.settings import load_settings
from sitegen.model import RECORD
from sitegen.pipeline.standings import Translations, standing

LONG_ARTICLE_BYTES = 5_000_000
TAGS = 500


def own_site(root: Path) -> None:
    shutil.copytree(REPOSITORY / "content", root / "content")


def computations(root: Path) -> None:
    shutil.copytree(REPOSITORY / "sitegen" / "scaffolds" / "site" / "content", root / "content")
    sample = root / "content" / "hello"
    for page in sample.glob("*.md"):
        page.write_text(page.read_text("utf-8").replace("TODAY", "2026-03-01"), "utf-8")
    for number in range(1, 50):
        script = shutil.copytree(sample, root / "content" / corpus.slug(number)) / "compute.py"
        script.write_text(script.read_text("utf-8").replace("range(16)", f"range({16 + number})"), "utf-8")


def articles(number: int, search: bool = False) -> Callable[[Path], None]:
    return lambda root: corpus.write_site("sitegen", root, number, seed=2, search=search)


def with_tags(root: Path) -> None:
    """A few tags are common and most are rare, as on a blog."""
    articles(5000)(root)
    chance, weights = random.Random(4), [1 / rank for rank in range(1, TAGS + 1)]
    for number in range(5000):
        ranks = chance.choices(range(TAGS), weights, k=4)
        for code in corpus.LANGUAGES:
            file, tags = corpus.source(root, corpus.slug(number), code), [f"{code} {rank}" for rank in ranks]
            file.write_text(file.read_text("utf-8").replace("[notes, models]", str(tags)), "utf-8")


def with_records(root: Path) -> None:
    """As `check` would leave them, without the time that it takes to compare the pages."""
    articles(5000)(root)
    settings, _ = load_settings(root)
    for _, sources in groupby(find_content(root, settings.languages).sources, lambda source: source.slug):
        files = [Manuscript(source, read_front_matter(settings, source), "") for source in sources]
        record = standing(Translations(files, "", strict=True, accept=False)).record
        Path(files[0].source.file).with_name(RECORD).write_text(record, "utf-8")


def long_article(root: Path) -> None:
    corpus.write_site("sitegen", root, 1)
    with corpus.source(root, corpus.slug(0), "en").open("a", encoding="utf-8") as file:
        for draft in corpus.drafts(10**6, seed=3):
            body = draft.text.split("---\n", 2)[2]
            file.write(body.replace("<LINK ", "https://elsewhere.example/").replace(" LINK>", "") + "\n")
            if file.tell() > LONG_ARTICLE_BYTES:
                return


WORK: list[tuple[str, Callable[[Path], None], str]] = [
    ("this site", own_site, "build"),
    ("50 articles with a computed figure each", computations, "build"),
    ("1,000 pages", articles(500), "build"),
    ("1,000 pages, `check`", articles(500), "check"),
    ("1,000 pages with search", articles(500, search=True), "build"),
    ("10,000 pages", articles(5000), "build"),
    (f"10,000 pages with 4 of {TAGS} tags each", with_tags, "build"),
    ("10,000 pages with translation records", with_records, "build"),
    ("`export` of one of 10,000 pages", articles(5000), f"export {corpus.slug(2500)} --out a.html"),
    ("one 5 MB article", long_article, "build"),
]


def measure(root: Path, command: str) -> tuple[float, float]:
    started = time.perf_counter()
    process = psutil.Popen(
        [sys.executable, "-m", "sitegen", *command.split()],
        cwd=root,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    peak = watch_memory(process, every=0.1)
    if process.returncode:
        sys.exit(f"sitegen {command} failed")
    return time.perf_counter() - started, peak


def main() -> None:
    compile_sitegen()
    print("| work | cold | nothing changed | peak memory |\n| --- | --- | --- | --- |")
    for name, write, command in WORK:
        with tempfile.TemporaryDirectory() as folder:
            write(Path(folder))
            (cold, peak), (warm, _) = measure(Path(folder), command), measure(Path(folder), command)
        print(f"| {name} | {cold:.1f} s | {warm:.2f} s | {peak:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
