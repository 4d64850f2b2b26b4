"""`freeze: true`: when stored results stand, when they are remade, and what `_freeze/` holds."""

import json
import shutil
import subprocess

import pytest

from sites import SETTINGS, article, snapshot

ENTRY = "_freeze/a/results.json"
SCRIPT = """
import helper
from _shared import rates
files = [article.path("own.csv"), article.path("../../data/n.csv"), *article.path("../../clients").iterdir()]
article.value("n", sum(int(file.read_text()) for file in files) + helper.N + rates.N)
article.value("far", float("inf"))
article.value("day", __import__("datetime").date(2026, 3, 1))
article.table("t", {"x": [0.5]})
"""
FILES = {
    "content/a/index.en.md": "Prose.\n",
    "content/a/helper.py": "N = 1\n",
    "content/_shared/rates.py": "N = 1\n",
    "content/a/own.csv": "1\n",
    "content/a/unnamed.csv": "1\n",
    "content/a/deep/unnamed.csv": "1\n",
    "data/n.csv": "1\n",
    "clients/silva.csv": "1\n",
}


@pytest.fixture(scope="module")
def original(new_computations):
    site = new_computations()
    site.script(SCRIPT)
    for name, text in FILES.items():
        site.write(name, text)
    site.results = site.run(freeze=True)
    assert (site.results.values["n"], site.reasons) == (5, ["it is not frozen yet"])
    return site


@pytest.fixture
def frozen(original, site):
    """A copy, in another folder, of a site that was frozen."""
    shutil.copytree(original.root, site.root, ignore=shutil.ignore_patterns(".cache"))
    return site


def test_prose_litter_and_line_endings_thaw_nothing(original, frozen):
    for file in frozen.root.rglob("*.*"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    for name in [
        "index.en.md",
        "index.pt.qmd",
        "translations.lock",
        ".DS_Store",
        "own.csv~",
        "~$n.xlsx",
        "deep/Thumbs.db",
    ]:
        frozen.write(f"content/a/{name}", "new")
    frozen.write("content/_shared/unused.py", "")
    assert (frozen.run(freeze=True), frozen.said) == (original.results, [])


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        ("content/a/helper.py", "content/a/helper.py changed"),
        ("content/_shared/rates.py", "content/_shared/rates.py changed"),
        ("content/a/unnamed.csv", "content/a/unnamed.csv changed"),
        ("content/a/deep/more.csv", "content/a/deep changed"),
        ("content/a/more.csv", "content/a/more.csv is new"),
        ("data/n.csv", "data/n.csv changed"),
        ("clients/costa.csv", "clients changed"),
    ],
)
@pytest.mark.slow
def test_a_changed_input_remakes_the_entry(frozen, file, reason):
    frozen.write(file, "N = 2" if file.endswith(".py") else "2")
    remade = frozen.run(freeze=True)
    assert (remade.faults, frozen.reasons) == ([], [reason])
    assert (frozen.run(freeze=True), frozen.said) == (remade, [])


def test_results_stand_where_named_files_are_absent_and_the_build_says_so(original, frozen):
    for folder in ("data", "clients"):
        shutil.rmtree(frozen.root / folder)
    (frozen.root / "content/a/own.csv").unlink()
    assert frozen.run(freeze=True) == original.results
    assert frozen.said == [
        "a: clients, data/n.csv, content/a/own.csv are absent, so its frozen results stand"
    ]
    frozen.write("content/a/helper.py", "N = 2")
    assert frozen.run(freeze=True).failed
    assert (frozen.root / ENTRY).read_bytes() == (original.root / ENTRY).read_bytes()


@pytest.mark.skipif(not shutil.which("git"), reason="git tells which files it ignores")
def test_a_file_that_git_ignores_may_be_absent_but_a_deleted_one_is_a_change(original, frozen):
    subprocess.run(["git", "init", "-q"], cwd=frozen.root, check=True)
    (frozen.root / "content/a/unnamed.csv").unlink()
    frozen.write(".gitignore", "*.csv\n")
    assert frozen.run(freeze=True) == original.results
    assert frozen.said == ["a: content/a/unnamed.csv is absent, so its frozen results stand"]
    frozen.write(".gitignore", "")
    frozen.run(freeze=True)
    assert frozen.reasons == ["content/a/unnamed.csv is gone"]


@pytest.mark.skipif(not shutil.which("git"), reason="git tells which files it ignores")
def test_a_folder_may_lack_only_what_git_ignores(frozen):
    subprocess.run(["git", "init", "-q"], cwd=frozen.root, check=True)
    frozen.write(".gitignore", "silva.csv\nunnamed.csv\n")
    for name in ("clients/example.csv", "content/a/public/n.csv"):
        frozen.write(name, "0")
    results = frozen.run(freeze=True)
    (frozen.root / "clients/silva.csv").unlink()
    shutil.rmtree(frozen.root / "content/a/deep")
    assert frozen.run(freeze=True) == results
    assert frozen.said == ["a: part of clients, content/a/deep are absent, so its frozen results stand"]
    shutil.rmtree(frozen.root / "content/a/public")
    (fault,) = frozen.run(freeze=True).faults
    assert frozen.reasons == ["content/a/public is gone"] and "part of clients is absent" in fault.message


def test_a_run_without_the_data_does_not_replace_frozen_results(site):
    body = "article.value('n', len(list(article.path('../../clients').glob('*'))))"
    site.script(body)
    site.write("clients/silva.csv", "")
    assert site.values(freeze=True) == {"n": 1}
    entry = (site.root / ENTRY).read_bytes()
    shutil.rmtree(site.root / "clients")
    site.script(f"{body}  # a remark")
    assert "clients is absent; build where the data is" in site.run(freeze=True).faults[0].message
    assert (site.root / ENTRY).read_bytes() == entry
    site.write(ENTRY, b"<<<<<<< HEAD\n" + entry)
    assert "clients is absent" in site.run(freeze=True).faults[0].message
    assert site.values(freeze=True, refresh=True) == {"n": 0}


@pytest.mark.slow
def test_an_entry_holds_only_what_a_page_shows(make_site):
    script = "def compute(article):\n    article.value('n', 1)\n    article.value('who', 'Silva')"
    site = make_site({"content/a/compute.py": script})

    def build(prose):
        site.write("content/a/index.en.md", article(prose, front="freeze: true\n"))
        return site.run("build").output, b"Silva" in (site.root / ENTRY).read_bytes()

    assert not build("{{ n }}")[1]
    said, holds = build("{{ n }} {{ who }}")
    assert holds and "computing" not in said and "1 Silva" in site.read("en/a/index.html")
    assert not build("{{ n }}")[1]
    shutil.rmtree(site.root / ".cache")
    said, _ = build("{{ n }} {{ who }}")
    assert "no page showed it: who; to show it, use --refresh" in said and "Not built" in said


def test_an_entry_is_the_same_anywhere_and_names_nothing_private(original, frozen):
    frozen.run(freeze=True, refresh=True)
    text = (frozen.root / ENTRY).read_text(encoding="utf-8")
    assert len(frozen.reasons) == 1 and text == (original.root / ENTRY).read_text(encoding="utf-8")
    assert json.loads(text)["version"] == 1 and '"n": 5,\n' in text
    assert "silva" not in text and "sítio" not in text


def test_a_file_named_by_its_absolute_path_is_followed_without_that_path(site):
    data = site.root.with_name("outside.txt")
    site.script(f"article.value('n', article.path({str(data)!r}).read_text())")
    for text in "12":
        data.write_text(text)
        assert site.values(freeze=True) == {"n": text}
    assert site.root.parent.name not in (site.root / ENTRY).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "damage", [(b'"n": 5', b'"n": 6'), (b"{", b"<<<<<<< HEAD\n{"), (b"version", b"\xff")]
)
def test_a_damaged_entry_is_remade(original, frozen, damage):
    frozen.write(ENTRY, (frozen.root / ENTRY).read_bytes().replace(*damage, 1))
    assert (frozen.run(freeze=True), frozen.reasons) == (original.results, [f"{ENTRY} is damaged"])
    assert (frozen.root / ENTRY).read_bytes() == (original.root / ENTRY).read_bytes()


def test_a_translation_thaws_only_results_that_lack_its_words(site):
    site.script("article.value('w', {'en': 'cost', 'pt': 'custo'})", "a")
    site.script("article.value('w', {'en': 'cost'})", "b")
    site.run_all(freeze=True)
    for slug in "ab":
        site.write(f"content/{slug}/index.pt.md", "")
    assert "none for 'pt'" in site.run_all(freeze=True)["b"].faults[0].message
    assert site.said == ["computing b: it has a new language"]


def test_what_a_script_writes_beside_itself_does_not_thaw_it(site):
    site.script("""
    open("out.txt", "w").write(str(time.time()))
    __import__("sqlite3").connect("log.db").execute(f"create table t{time.time_ns()}(x)")
    """)
    assert site.values(freeze=True) == {}
    site.run(freeze=True)
    assert site.said == []


def test_an_edit_during_the_run_is_not_frozen_with_the_old_results(site):
    def edit(line):
        if line == "[a] read 1":
            site.write("content/a/n", "2")
            site.write("go", "")

    site.write("content/a/n", "1")
    site.script("""
    article.value("n", n := open("n").read()); print("read", n)
    while not os.path.exists("../../go"): time.sleep(0.01)
    """)
    assert site.values(freeze=True, say=edit) == site.values(freeze=True) == {"n": "2"}


@pytest.mark.slow
def test_freezing_from_the_command_line(make_site, monkeypatch):
    script = "import os\ndef compute(article):\n    article.value('w', os.environ['SITEGEN_WORD'])"
    fronts = {"posts/a": "", "thawed": "freeze: false\n", "draft": "draft: true\n"}
    files = {
        f"content/{slug}/index.en.md": article("Is {{ w }}.", front=front) for slug, front in fronts.items()
    }
    files |= {f"content/{slug}/compute.py": script for slug in fronts}
    site = make_site(files | {"content/site.yaml": SETTINGS + "execute: {freeze: auto}\n"})
    monkeypatch.setenv("SITEGEN_WORD", "one")
    assert site.run("check").returncode == 0 and not (site.root / "_freeze").exists()
    site.build()
    entry = site.root / "_freeze/posts/a/results.json"
    assert list((site.root / "_freeze").rglob("*.*")) == [entry]

    monkeypatch.setenv("SITEGEN_WORD", "two")
    site.build()
    assert "Is one." in site.read("en/posts/a/index.html") and "Is two." in site.read("en/thawed/index.html")
    site.build("--refresh")
    assert "Is two." in site.read("en/posts/a/index.html")

    shutil.rmtree(site.root / "content/thawed")
    site.write("_freeze/gone/results.json", entry.read_bytes())
    with monkeypatch.context() as profiled:
        profiled.setenv("PYTHONPROFILEIMPORTTIME", "1")
        said = site.build("--strict")
    assert "_freeze/gone/results.json belongs to no published article" in said
    imported = {line.rpartition("|")[2].strip() for line in said.splitlines()}
    assert "sitegen.compute.freezing" in imported and not imported & {"numpy", "sitegen.compute.launch"}

    entry.write_bytes(entry.read_bytes().replace(b'"version": 1', b'"version": 2'))
    assert "_freeze/posts/a/results.json: was frozen by a later sitegen" in site.faults()


CELLS = """```{python}
#| include: false
secret = "Maria Silva"
print(secret)
article.value("unused", 1)

@article.explore("half", n=[2, 10])
def half(n):
    return {"half": n / 2}
```

```{python}
#| label: fig-line
#| fig-cap: A line.
#| echo: false
import matplotlib.pyplot as plt
plt.plot([0, len(secret)]);
```

```{python}
import pandas
display(article.path(), [str(article.path())], pandas.DataFrame({"file": [article.path("a")]}))
```

It has `{python} len(secret)` letters, in `{python} article.path()`.

::: {.explore data=half #fig-half}
Half of {{ n }} is {{ half }}.
:::
"""


@pytest.mark.slow
def test_cells_and_sliders_freeze_without_what_is_hidden_and_outlast_prose(make_site):
    page = "content/a/index.en.md"
    site = make_site({page: article(CELLS, front="freeze: true\n")})
    assert f"{page}:9: no page of 'a' uses" in site.build()
    built, entry = snapshot(site.out), (site.root / ENTRY).read_bytes()
    assert b"Silva" not in entry and b"secret" not in entry
    assert site.root.name.encode() not in entry

    shutil.rmtree(site.root / ".cache")
    site.write(page, article(f"\n\n{CELLS}", front="freeze: true\n"))
    said = site.build()
    assert "computing" not in said and f"{page}:11: no page of 'a' uses" in said
    assert (snapshot(site.out), (site.root / ENTRY).read_bytes()) == (built, entry)

    site.write(page, article(CELLS.replace("Maria", "Ana"), front="freeze: true\n"))
    assert "computing a: its cells changed" in site.build()
    assert "It has 9 letters" in site.read("en/a/index.html")
