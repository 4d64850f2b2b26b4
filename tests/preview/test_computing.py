"""The preview computes behind its pages, and settles on what a build gives."""

import random
import re
import shutil
import time

import psutil
import pytest
from playwright.sync_api import expect

from sites import Site, article

pytestmark = pytest.mark.slow

PAGE, SCRIPT = "content/a/index.en.md", "content/a/compute.py"
# Each run waits at the gate, which no audit event shows to the preview.
GATE = "import os, time\nwhile not os.path.exists('../../open'): time.sleep(0.01)\n"


def script(*lines):
    return "def compute(article):\n" + "".join(f"    {line}\n" for line in lines)


def figure(label):
    return (
        "for name in 'fg':",
        "    @article.figure(name)",
        f"    def plot(ax, t): ax.plot([0, 1]); ax.set_xlabel({label})",
    )


def test_an_endless_run_holds_up_nothing_and_any_input_restarts_it(make_site, serve, open_page):
    body = script(
        "n = article.path('../../n').read_text(); print('read', n)", "while n != '3': time.sleep(0.01)"
    )
    body = f"import time\n{body}    article.value('n', n)"
    site = make_site(
        {PAGE: article("Is {{ n }}."), SCRIPT: body, "n": "1", "content/b/index.en.md": article()}
    )
    preview = serve(site)
    page = open_page(preview.url + "en/a/")
    expect(page.locator("#sitegen-computing")).to_contain_text(re.compile(r"Computing a for ([2-9]|\d\d+) s"))
    preview.save(PAGE, article("Now {{ n }}."))
    site.write("content/b/index.en.md", article("Other."))
    expect(page.locator("main")).to_contain_text("Now")
    assert "sitegen-computing" not in preview.shows("Other.", "en/b/")
    for number in "23":
        preview.until(lambda: f"[a] read {int(number) - 1}" in preview.output)  # noqa: B023
        preview.save("n", number)
    expect(page.locator("main")).to_contain_text("Now 3.")
    expect(page.locator("#sitegen-notices > *")).to_have_count(0)
    assert preview.output.count("computing a") == 3


def test_the_last_results_show_at_once_and_are_corrected(make_site, serve, monkeypatch):
    body = GATE + script("article.value('w', os.environ['SITEGEN_WORD'])")
    site = make_site({PAGE: article("Is {{ w }}."), SCRIPT: body, "open": ""})
    monkeypatch.setenv("SITEGEN_WORD", "old")
    site.build()
    (site.root / "open").unlink()
    monkeypatch.setenv("SITEGEN_WORD", "new")
    preview = serve(site)
    assert "Is old." in preview.page() and not preview.settled()
    site.write("open", "")
    assert preview.settles_on("Is new.")


def test_an_edited_figure_shows_before_the_script_has_run_again(make_site, serve):
    page = article("![F](compute:f)\n\n![G](compute:g)")
    site = make_site({PAGE: page, SCRIPT: GATE + script("unit = 'kg'", *figure("'mass'")), "open": ""})
    preview = serve(site)
    preview.settles_on("mass")
    (site.root / "open").unlink()
    preview.save(SCRIPT, GATE + script("unit = 'kg'", *figure("f'{name} in {unit}'")))
    assert "sitegen-computing" in preview.shows("g in kg")
    preview.save(SCRIPT, GATE + script("unit = 'kg'", *figure("time.sleep(1.5) or mistyped")))
    preview.until(lambda: preview.output.count("computing a") == 3)
    preview.save(SCRIPT, GATE + script("unit = 'kg'", *figure("name * 5")))
    assert "sitegen-computing" in preview.shows("ggggg")
    site.write("open", "")
    assert preview.settles_on("fffff")


def test_an_edited_cell_shows_before_the_others_have_run_again(make_site, serve):
    def page(*cells):
        return article(
            "".join(f"```{{python}}\n{cell}\n```\n\n" for cell in (GATE, "n = 20", *cells, "n = 0"))
        )

    site = make_site({PAGE: page("print(f'is {n + 1}')"), "open": ""})
    preview = serve(site)
    preview.settles_on("is 21")
    (site.root / "open").unlink()
    preview.save(PAGE, page("print(f'is {n + 2}')"))
    assert "sitegen-computing" in preview.shows("is 22")
    preview.save(PAGE, page("print(f'is {n + 2}')", "1 / (n - 20)"))
    assert "is 22" in preview.shows("sitegen-computing")
    site.write("open", "")
    preview.shows(f"{PAGE}:19: ZeroDivisionError")
    preview.save(PAGE, page("print(f'is {n + 2}')", "1 / (n - 20)").replace("---\n`", "---\nProse.\n\n`"))
    assert preview.shows(f"{PAGE}:21: ZeroDivisionError") and preview.output.count("computing a") == 3


def test_a_lock_that_the_idle_worker_holds_does_not_fail_the_fresh_run(make_site, serve):
    def locking(label):
        lock = "import filelock\nlock = filelock.FileLock('../../lock'); lock.acquire(timeout=0)\n"
        return lock + script(*figure(label))

    site = make_site({PAGE: article("![F](compute:f)\n\n![G](compute:g)"), SCRIPT: locking("'first'")})
    preview = serve(site)
    preview.settles_on("first")
    site.write(SCRIPT, locking("'second'"))
    assert preview.settles_on("second") and "sitegen-faults" not in preview.page()


def test_what_articles_write_does_not_rerun_them_for_ever(make_site, serve):
    log = "open(article.path('../shared.log'), 'a').write('x')"
    compiled = "__import__('sqlite3').connect('log.db').execute(f'create table t{time.time_ns()}(x)')"
    files = {f"content/{slug}/index.en.md": article() for slug in "abc"}
    for slug, line in zip("abc", (log, log, compiled), strict=True):
        files[f"content/{slug}/compute.py"] = "import time\n" + script(line)
    preview = serve(make_site(files))
    preview.until(lambda: all(preview.settled(f"en/{slug}/") for slug in "cba"))
    said = preview.output
    time.sleep(1)
    assert "content/c/log.db changes on every run" in said
    assert preview.output.count("computing") == said.count("computing")


def test_articles_that_rewrite_each_others_inputs_stop_with_a_fault(make_site, serve):
    files = {f"content/{slug}/index.en.md": article() for slug in "ab"}
    for slug, other in ("ab", "ba"):
        line = f"article.path('../{other}.txt'); open('../{slug}.txt', 'a').write('x')"
        files[f"content/{slug}/compute.py"] = script(line)
    site = make_site(files)
    preview = serve(site)

    def faulty():
        return any("keeps changing" in preview.page(f"en/{slug}/") for slug in "ab")

    preview.until(lambda: faulty() and preview.settled() and preview.settled("en/b/"))
    runs = preview.output.count("computing")
    time.sleep(1)
    assert preview.output.count("computing") == runs
    site.write(SCRIPT, script("article.path('../b.txt')"))
    preview.until(lambda: preview.output.count("computing") > runs and not faulty())


@pytest.mark.parametrize("how", ["terminate", "kill"])
def test_idle_workers_are_few_and_end_with_the_preview(make_site, serve, how):
    files = {f"content/{slug}/index.en.md": article("{{ pid | plain }}") for slug in "abcd"}
    body = "import os\n" + script("article.value('pid', os.getpid()); print(os.getpid())")
    preview = serve(make_site(files | {f"content/{slug}/compute.py": body for slug in "abcd"}))
    preview.until(lambda: all(preview.settled(f"en/{slug}/") for slug in "abcd"))
    workers = [int(line[4:]) for line in preview.output.splitlines() if line.startswith("[")]
    preview.until(lambda: sum(map(psutil.pid_exists, workers)) == 2)
    children = psutil.Process(preview.process.pid).children(recursive=True)
    getattr(preview.process, how)()
    preview.process.wait()
    preview.stop = lambda: None
    alive = psutil.wait_procs(children, timeout=10)[1]
    assert len(workers) == 4 and [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []


def test_it_reads_and_writes_frozen_results_but_none_of_a_draft(make_site, serve):
    body = script("article.value('n', article.path('../../n').read_text())")
    files = {PAGE: article("Is {{ n }}.", front="freeze: true\n"), SCRIPT: body, "n": "1"}
    files["content/d/index.en.md"] = article("Is {{ n }}.", front="freeze: true\ndraft: true\n")
    site = make_site(files | {"content/d/compute.py": body})
    site.build()
    preview = serve(site)
    assert "Is 1." in preview.settled() and "computing a" not in preview.output
    site.write("n", "2")
    assert preview.settles_on("Is 2.") and preview.settles_on("Is 2.", "en/d/")
    assert [folder.name for folder in (site.root / "_freeze").iterdir()] == ["a"]
    assert "computing" not in site.build() and "Is 2." in site.read("en/a/index.html")


# Parts change what later ones read, in place too, so that running one alone gives the wrong page.
CELLS = """
```{{python}}
import random
seen = [{first}]
```

```{{python}}
seen.append({second})
print(seen, random.random(), t(en="one", pt="um"))
```

In all `{{python}} sum(seen) * {inline}`.
"""
EDITED = {
    SCRIPT: """\
import numpy as np
import helper

def compute(article):
    xs = [float(article.path("../../data/n.txt").read_text()), helper.N, {constant}]

    @article.figure("f")
    def plot(ax, t):
        xs.append({appended})
        ax.plot(np.random.rand(3) * {scale})
        ax.set_xlabel(t(en="label {label}", pt="rótulo {label}"))

    article.value("total", sum(xs) + np.random.rand())
""",
    "content/helper.py": "N = {helper}\n",
    "data/n.txt": "{data}\n",
    PAGE: article("Prose {prose}, {{{{ total }}}}.\n\n![F](compute:f)\n" + CELLS),
    "content/a/index.pt.md": article("{{{{ total }}}}.\n\n![F](compute:f)\n" + CELLS),
}
KNOBS = ["constant", "appended", "scale", "label", "helper", "data", "prose", "first", "second", "inline"]


def test_after_random_edits_it_settles_on_exactly_what_a_cold_build_gives(make_site, serve, tmp_path):
    chance, knobs = random.Random(10), dict.fromkeys(KNOBS, 1)
    site = make_site({name: text.format(**knobs) for name, text in EDITED.items()})
    preview = serve(site)
    preview.until(preview.settled)

    def turn(knob, value):
        knobs[knob] = value
        for name, text in EDITED.items():
            if f"{{{knob}}}" in text:
                site.write(name, text.format(**knobs))
        time.sleep(chance.choice([0, 0, 0.05, 0.3, 0.8]))

    for round in range(6):
        for knob in chance.choices(KNOBS, k=chance.randint(1, 4)):
            if chance.random() < 0.25:
                turn(knob, chance.choice(["(", "mistyped"]))
            turn(knob, chance.randint(2, 99))
        cold = Site(tmp_path / str(round))
        for folder in ("content", "data"):
            shutil.copytree(site.root / folder, cold.root / folder)
        cold.build()
        for path in ("en/a/", "pt/a/"):
            built = cold.read(f"{path}index.html")
            assert preview.until(lambda: preview.settled(path) == built)  # noqa: B023
