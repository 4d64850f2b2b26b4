import os
import random
import shutil
import subprocess
import sys
import time

import pytest

from sitegen.disk.locks import try_lock
from sitegen.disk.swap import clear_staging
from sites import COMMAND, SETTINGS, Site, article, snapshot

ONE_PAGE = {"content/a/index.en.md": article()}


def many_pages(word):
    return {
        f"content/p{n}/index.{code}.md": article(f"{word} $x_{n}$")
        for n in range(60)
        for code in ("en", "pt")
    }


@pytest.mark.parametrize(
    "out", [".", "..", "content", "content/a/out", "static", "mine", "mine/keep.txt", "link"]
)
@pytest.mark.slow
def test_an_unsafe_output_folder_is_refused(make_site, out):
    site = make_site({**ONE_PAGE, "mine/keep.txt": "keep"})
    (site.root / "link").symlink_to("content")
    before = snapshot(site.root)
    assert "refusing to write" in site.faults("build", "--out", out)
    assert snapshot(site.root) == before


def test_files_of_others_survive_and_a_removed_article_goes(make_site):
    theirs = {"CNAME": b"ana.example", ".git/HEAD": b"ref"}
    site = make_site(
        {**ONE_PAGE, "content/b/index.en.md": article(), **{f"_site/{n}": b for n, b in theirs.items()}}
    )
    (site.out / ".git/refs").mkdir()
    site.build()
    site.write("_site/en/notes.txt", "mine")
    shutil.rmtree(site.root / "content/b")
    site.build()
    assert snapshot(site.out).items() >= {**theirs, "en/notes.txt": b"mine"}.items()
    assert (site.out / ".git/refs").is_dir()
    assert not (site.out / "en/b").exists()


def test_an_empty_folder_takes_the_site(make_site):
    site = make_site(ONE_PAGE)
    (site.root / "public").mkdir()
    site.build("--out", "public")
    assert (site.root / "public/en/a/index.html").is_file()


@pytest.mark.parametrize("theirs", ["en/b/index.html", "en/b", "en/b/index.html/notes.txt", "404.html"])
@pytest.mark.parametrize("with_cache", [True, False])
@pytest.mark.slow
def test_a_file_put_there_by_hand_is_never_overwritten(make_site, theirs, with_cache):
    site = make_site(ONE_PAGE)
    site.build()
    site.write(f"_site/{theirs}", "mine")
    site.write("content/b/index.en.md", article())
    if not with_cache:
        shutil.rmtree(site.root / ".cache")
    before = snapshot(site.out)
    assert f"_site/{theirs}: was not written by sitegen" in site.faults()
    assert snapshot(site.out) == before
    shutil.rmtree(site.out / "en/b") if (site.out / "en/b").is_dir() else (site.out / theirs).unlink()
    site.build()
    assert "Text." in site.read("en/b/index.html")


@pytest.mark.slow
def test_a_page_replaced_by_hand_outlives_its_source(make_site):
    site = make_site({**ONE_PAGE, "content/b/index.en.md": article()})
    site.build()
    site.write("_site/en/b/index.html", "moved to /c/")
    shutil.rmtree(site.root / "content/b")
    for _ in range(2):
        site.build()
        assert site.read("en/b/index.html") == "moved to /c/"


@pytest.mark.slow
def test_a_folder_of_the_site_may_become_a_file_and_back(make_site):
    site = make_site({**ONE_PAGE, "static/data/a.txt": "one"})
    site.build()
    shutil.rmtree(site.root / "static/data")
    site.write("static/data", "two")
    site.build()
    assert site.read("data") == "two"
    (site.root / "static/data").unlink()
    site.write("static/data/a.txt", "three")
    site.build()
    assert site.read("data/a.txt") == "three"


def test_a_failed_build_leaves_the_old_site(make_site):
    site = make_site(ONE_PAGE)
    site.build()
    before = snapshot(site.out)
    site.write("content/a/index.en.md", article("New text."))
    site.write("content/b/index.en.md", article(title="["))
    site.faults()
    assert snapshot(site.out) == before


@pytest.mark.slow
def test_a_damaged_cache_or_output_is_made_again(make_site):
    site = make_site(ONE_PAGE)
    site.build()
    good = snapshot(site.out)
    for damaged in ("**/*", "build/blobs/*"):
        for file in filter(os.path.isfile, (site.root / ".cache").glob(damaged)):
            file.write_bytes(bytes(reversed(file.read_bytes())) or b"junk")
        (site.out / "pt/index.html").unlink()
        site.build()
        assert snapshot(site.out) == good


def test_touching_every_file_remakes_nothing(make_site):
    site = make_site(many_pages("old"))
    assert "120 made anew" in site.build()
    for file in (site.root / "content").rglob("*"):
        file.touch()
    assert "(0 made anew" in site.build()
    site.write("content/p7/index.en.md", article("new"))
    assert "(1 made anew" in site.build()


@pytest.mark.slow
def test_killed_and_concurrent_builds_leave_a_whole_site(make_site):
    site, wholes = make_site({}), []
    for word in ("one", "two"):
        Site.create(site.root, many_pages(word)).build()
        wholes.append(snapshot(site.out))
    for delay in (0, 0.002, 0.005, 0.01, 0.02, 0.04):
        Site.create(site.root, many_pages("one" if snapshot(site.out) == wholes[1] else "two"))
        for leftover in site.root.glob("._site.*"):
            shutil.rmtree(leftover)
        build = subprocess.Popen([*COMMAND, "build"], cwd=site.root, stdout=subprocess.DEVNULL)
        while build.poll() is None and not any(site.root.glob("._site.*")):
            time.sleep(0.0005)
        time.sleep(delay)
        build.kill()
        build.wait()
        # On Windows that ends a launcher first, and the swap is two renames, which the next build repairs.
        try_lock(site.root / ".cache/build", wait=60).release()
        for staging in site.root.glob("._site.*") if sys.platform == "win32" else ():
            clear_staging(staging)
        assert snapshot(site.out) in wholes
    Site.create(site.root, many_pages("one"))
    builds = [
        subprocess.Popen([*COMMAND, "build"], cwd=site.root, stdout=subprocess.DEVNULL) for _ in range(3)
    ]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert snapshot(site.out) == wholes[0]
    assert not any(site.root.glob("._site.*"))


@pytest.mark.slow
def test_the_ways_of_systems_without_fork_or_exchange_give_the_same_site(make_site):
    """As on Windows: spawned processes, copies in place of hard links, and two renames."""
    site, reference = make_site(many_pages("old")), make_site(many_pages("new"))
    site.build()
    Site.create(site.root, many_pages("new"))
    site.write(
        "portable.py",
        "import os, sys, threading\n"
        "from sitegen import cli\nfrom sitegen.disk import swap\nfrom sitegen.pipeline import parallel\n"
        "def no_link(*a, **k): raise OSError\n"
        "if __name__ == '__main__':\n"
        "    threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "    parallel.SECONDS_PER_SPAWN, swap._exchange, os.link = 1e-4, lambda *a: False, no_link\n"
        "    sys.exit(cli.main())\n",
    )
    subprocess.run([sys.executable, "portable.py"], cwd=site.root, check=True)
    reference.build()
    assert snapshot(site.out) == snapshot(reference.out)


@pytest.mark.slow
def test_incremental_builds_equal_cold_ones_after_random_changes(make_site, tmp_path):
    chance = random.Random(6)
    site = make_site({"content/home/index.en.md": article("## Here"), "content/home/plot.svg": "<svg/>"})
    content = site.root / "content"

    def folders():
        return sorted(folder for folder in content.iterdir() if folder.is_dir() and folder.name != "home")

    def write():
        front = f"order: {chance.randrange(4)}\ndate: 2026-01-{chance.randint(10, 28)}\n"
        front += f"draft: {chance.random() < 0.2}\n"
        body = "[home](../home/) ![plot](../home/plot.svg) [@a] $\\R$ " + "word " * chance.randrange(900)
        name = f"content/p{chance.randrange(5)}/index.{chance.choice(['en', 'pt'])}.md"
        site.write(name, article(body, f"Title {chance.randrange(3)}", front))

    def rename():
        for folder in folders()[:1]:
            folder.rename(content / f"r{chance.randrange(10**6)}")

    def delete():
        for file in sorted(file for folder in folders() for file in folder.iterdir())[-1:]:
            file.unlink()

    def translate_home():
        file = content / "home/index.pt.md"
        file.unlink() if file.exists() else site.write(file, article("## Aqui"))

    def rewriter(name, text):
        return lambda: site.write(name, text.replace("@N", str(chance.randrange(1000, 2000))))

    rewrites = [
        rewriter("content/home/plot.svg", '<svg width="@N" height="1"/>'),
        rewriter("content/references.bib", "@book{a, title={T}, author={A, B}, year={@N}}"),
        rewriter("content/site.yaml", SETTINGS + "macros:\n  R: 'x_{@N}'\n"),
        rewriter("static/js/site.js", "// @N"),
        rewriter("templates/404.html", "@N"),
        rewriter("locales/pt.yaml", "language:\n  name: Português @N\n"),
    ]
    for change in [*rewrites, write, write, write]:
        change()
    changes = [
        *rewrites,
        write,
        write,
        write,
        write,
        rename,
        rename,
        delete,
        delete,
        translate_home,
        translate_home,
    ]
    chance.shuffle(changes)
    site.build()
    for step, change in enumerate(changes):
        change()
        site.build()
        cold = Site(
            shutil.copytree(site.root, tmp_path / str(step), ignore=shutil.ignore_patterns(".cache", "_site"))
        )
        cold.build()
        assert snapshot(site.out) == snapshot(cold.out), f"step {step}"
