"""When a computation runs again, and when it does not."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from sites import article

# How a script gets a number, and the file that holds it.
READERS = {
    "open": ("int(open('n.txt').read())", "content/open/n.txt"),
    "outside": ("int(pathlib.Path('../../data/n.txt').read_text())", "data/n.txt"),
    "numpy": ("int(__import__('numpy').loadtxt('../../data/numpy.txt'))", "data/numpy.txt"),
    "compiled": ("in_c('deep/n.txt')", "content/compiled/deep/n.txt"),
    "polars": ("__import__('polars').read_csv('../../data/p.txt', has_header=False).item()", "data/p.txt"),
    "glob": (
        "__import__('polars').scan_csv('../../all/*.txt', has_header=False).collect().item()",
        "all/n.txt",
    ),
    "joblib": ("in_joblib(lambda: int(open('../../data/job.txt').read()))", "data/job.txt"),
    "command": (
        "int(__import__('subprocess').check_output([sys.executable, '-I', '-c', "
        "'import sys; print(open(sys.argv[1]).read())', 'command.txt'], cwd='../../data'))",
        "data/command.txt",
    ),
    "path": ("in_c(article.path('../../data/path.txt'))", "data/path.txt"),
    "folder": ("in_c(article.path('../../more') / 'deep' / 'n.txt')", "more/deep/n.txt"),
    "page": ("int(open('notes.md').read())", "content/page/notes.md"),
    "thread": ("int(Pool().submit(pathlib.Path('../t.txt').read_text).result())", "content/t.txt"),
}
PRELUDE = """
from concurrent.futures import ThreadPoolExecutor as Pool
def in_c(path):
    import ctypes
    c, text = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None), ctypes.create_string_buffer(9)
    c.fopen.restype = ctypes.c_void_p
    file = ctypes.c_void_p(c.fopen(os.fsencode(os.path.relpath(path)), b"r"))
    c.fgets(text, 9, file), c.fclose(file)
    return int(text.value)
def in_joblib(function):
    import joblib
    return joblib.Parallel(2)([joblib.delayed(function)()])[0]
"""
WRITERS = {
    "python": "open('out.txt', 'w').write(str(time.time()))",
    "log": "open('../../runs.log', 'a').write('a')",
    "shared-log": "open(article.path('../../shared.log'), 'a').write('a')",
    "shared-log-too": "open(article.path('../../shared.log'), 'a').write('b')",
    "counter": "n = article.path('n'); n.write_text(n.read_text() + '.' if n.exists() else '')",
    "memo": "os.path.exists('../memo.txt') or open('../memo.txt', 'w').write('x'); "
    "open('../memo.txt').read()",
    "rename": "open('draft', 'w').write(str(time.time())); os.replace('draft', 'final'); os.listdir()",
    "folder": "os.makedirs('out/deep', exist_ok=True); open(f'out/deep/{time.time()}', 'w').close()",
    "temporary": "import tempfile\nwith tempfile.TemporaryDirectory() as d: "
    "open(d + '/x', 'w').close(); os.listdir(d)",
    "sqlite": "import sqlite3\nwith sqlite3.connect('log.db') as db:\n"
    "    db.execute('create table if not exists t(x)'); db.execute('insert into t values(1)')",
    "polars": "import polars; polars.DataFrame({'x': [time.time()]}).write_parquet('out.parquet')\n"
    "open('../../polars.log', 'a').write('a')",
    "fresh-names": "import sqlite3; sqlite3.connect(f'{time.time()}.db').execute('create table t(x)')",
}


def test_editing_any_file_that_was_read_reruns_and_says_why(site):
    for slug, (reading, file) in READERS.items():
        site.script(f"{PRELUDE}\narticle.value('n', {reading})", slug)
        site.write(file, "1")
    site.run_all()
    for _, file in READERS.values():
        before = (site.root / file).stat()
        os.utime(site.write(file, "2"), ns=(before.st_atime_ns, before.st_mtime_ns))
    results = site.run_all()
    assert {slug: each.values for slug, each in results.items()} == {slug: {"n": 2} for slug in READERS}
    assert sorted(site.said) == sorted(
        f"computing {slug}: {file} changed" for slug, (_, file) in READERS.items()
    )
    assert all(str(site.root / file) in results[slug].inputs for slug, (_, file) in READERS.items())


def test_a_database_outside_the_folder_is_an_input(site):
    def store(number):
        with closing(sqlite3.connect(site.root / "n.db")) as database:
            database.execute(f"pragma user_version = {number}")

    site.script(
        "article.value('n', sqlite3.connect('../../n.db').execute('pragma user_version').fetchone()[0])",
        imports="import sqlite3",
    )
    for number in (1, 2):
        store(number)
        assert site.values() == {"n": number}


def test_a_quick_edit_to_a_helper_is_seen(site):
    site.script("from _shared import credit\narticle.value('n', credit.N)")
    for number in (1, 2):
        os.utime(site.write("content/_shared/credit.py", f"N = {number}"), (1e9, 1e9))
        subprocess.run([sys.executable, "-c", "import credit"], cwd=site.root / "content/_shared", check=True)
        assert site.values() == {"n": number}
    assert site.reasons == ["content/_shared/credit.py changed"]


def test_a_relative_import_finds_a_helper(site):
    site.script("from .helper import N\narticle.value('n', N)")
    for number in (1, 2):
        site.write("content/a/helper.py", f"N = {number}")
        assert site.values() == {"n": number}


def test_prose_touches_litter_and_other_articles_rerun_nothing(site):
    site.script(
        "import helper\narticle.value('n', open('n.txt').read())\n"
        "[p.is_file() for p in article.path().iterdir()]"
    )
    site.script("import importlib.metadata; list(importlib.metadata.distributions())", "plain")
    for name in ("helper.py", "a/n.txt", "a/index.en.md"):
        site.write(f"content/{name}", "1")
    first = site.run_all()
    for name in (
        "a/index.en.md",
        "plain/index.pt.md",
        "a/.n.txt.swp",
        "a/n.txt~",
        "a/~$n.xlsx",
        "b/index.en.md",
    ):
        site.write(f"content/{name}", "new")
    for file in site.root.rglob("*"):
        os.utime(file, (1e9, 1e9))
    assert site.run_all() == first
    assert site.said == []


def test_what_was_looked_for_and_listed_is_an_input(site):
    site.script("""
    try:
        import optional
    except ImportError:
        optional = None
    files = list(pathlib.Path("../../data").glob("*.csv"))
    found = [bool(optional), os.path.isfile("../../flag"), len(files)]
    article.value("found", str(found))
    """)
    site.write("data/1.csv", "")
    assert site.values() == {"found": "[False, False, 1]"}
    for file, found in (
        ("content/optional.py", [True, False, 1]),
        ("flag", [True, True, 1]),
        ("data/2.csv", [True, True, 2]),
    ):
        site.write(file, "")
        assert (site.values(), site.reasons) == ({"found": str(found)}, [f"{file} is new"])
    (site.root / "data/1.csv").unlink()
    assert (site.values(), site.reasons) == ({"found": "[True, True, 1]"}, ["data/1.csv is gone"])


def test_links_are_followed_and_may_loop(site):
    site.script("article.value('n', open('../../data/n').read())")
    (site.root / "content/a/loop").symlink_to(".")
    (site.root / "content/a/knot").symlink_to("knot")
    for version in "12":
        site.write(f"{version}/n", version)
    for version in "12":
        (site.root / "data").unlink(missing_ok=True)
        (site.root / "data").symlink_to(version)
        assert site.values() == {"n": version}


def test_path_finds_either_spelling_of_an_accent(site):
    site.write("content/a/precisa\u0303o.txt", "1")
    site.script("article.value('n', article.path('precis\u00e3o.txt').read_text())")
    assert site.values() == {"n": "1"}


def test_a_script_that_writes_settles_in_one_build(site):
    for slug, body in WRITERS.items():
        site.script(body, slug)
    for _ in range(2):
        assert not [fault for each in site.run_all().values() for fault in each.faults]
        site.run_all()
        assert site.said == []
        for slug in ("shared-log", "sqlite", "polars", "counter"):
            site.script(f"{WRITERS[slug]}\n# edited", slug)
    assert (site.root / "runs.log").read_text() == "a"
    assert (site.root / "polars.log").read_text() == "aa"  # once at first, and once when edited


def test_an_edit_to_a_file_that_the_script_also_writes_is_seen(site):
    site.script("n = article.path('n'); article.value('n', n.read_text()); n.write_text(n.read_text())")
    for text in "12":
        site.write("content/a/n", text)
        assert site.values() == {"n": text}


@pytest.mark.parametrize(
    ("reading", "file"),
    [
        ("int(open('../n').read())", "content/n"),
        ("in_c('./n')", "content/a/n"),
        ("__import__('n').N", "content/n.py"),
    ],
)
def test_edits_during_the_run_are_not_missed(site, reading, file):
    def edit(line):
        if line in ("[a] read 1", "[a] read 2"):
            number = int(line[-1]) + 1
            site.write(file, f"N = {number}" if file.endswith(".py") else str(number))
            site.write(f"go-{number - 1}", "")

    site.write(file, "N = 1" if file.endswith(".py") else "1")
    site.script(
        f"{PRELUDE}\nn = {reading}\nprint('read', n)\narticle.value('n', n)\n"
        "while n < 3 and not os.path.exists(f'../../go-{n}'): time.sleep(0.01)"
    )
    assert site.values(say=edit) == {"n": 3}
    site.run()
    assert site.said == []


def test_only_imported_libraries_count(site, monkeypatch):
    packages = site.root.parent / "site-packages"

    def install(name, module, version):
        for old in packages.glob(f"{name}-*"):
            shutil.rmtree(old)
        site.write(packages / f"{name}-{version}.dist-info/RECORD", f"{module}/__init__.py,,\n")
        site.write(packages / module / "__init__.py", f"VERSION = {version!r}")

    install("scikit_used", "skused", "1.0")
    install("unused", "unused", "1.0")
    monkeypatch.syspath_prepend(packages)
    monkeypatch.setenv("PYTHONPATH", str(packages))
    site.script("import skused; article.value('v', skused.VERSION)")
    site.run()
    install("unused", "unused", "2.0")
    assert (site.values(), site.reasons) == ({"v": "1.0"}, [])
    install("scikit_used", "skused", "1.10")
    assert (site.values(), site.reasons) == ({"v": "1.10"}, ["scikit_used went from 1.0 to 1.10"])


def test_the_code_of_sitegen_that_ran_is_an_input(site):
    site.script("import sitegen.disk.yamltext")
    names = {os.path.basename(path) for path in site.run().inputs}
    assert {"api.py", "i18n.py", "yamltext.py"} <= names
    assert "cli.py" not in names


def test_languages_and_the_texts_that_were_used_count(site):
    site.script("article.table('t', {'a': [True]})")
    assert list(site.run(languages=["en"]).tables["t"]) == ["en"]
    before = site.run()
    site.write("locales/pt.yaml", "values: {'false': falso}")
    assert (site.run(), site.reasons) == (before, [])
    site.write("locales/pt.yaml", "values: {'true': verdadeiro}")
    after = site.run()
    assert [each.tables["t"]["pt"].rows for each in (before, after)] == [[["sim"]], [["verdadeiro"]]]
    assert before.digest != after.digest


def test_a_damaged_cache_is_rebuilt(site):
    site.script("article.value('word', 'threshold')")
    sound = site.run()
    (file,) = (site.root / ".cache/compute").iterdir()
    stored = file.read_bytes()
    for damaged in (stored.replace(b"threshold", b"thresholD"), stored[:-1], b""):
        file.write_bytes(damaged)
        assert (site.run(), site.reasons) == (sound, ["its cache was damaged"])


def test_a_cache_that_cannot_be_written_costs_only_time(site):
    site.script("article.value('n', 1)")
    site.write(".cache", "a file in its way")
    assert site.values() == {"n": 1}


def test_a_copied_site_reads_its_own_files(site):
    site.script("article.value('n', article.path('../n').read_text())")
    site.write("content/n", "1")
    site.run()
    site.root = shutil.copytree(site.root, site.root.with_name("copy"))
    site.write("content/n", "2")
    assert site.values() == {"n": "2"}


def test_a_failure_stands_until_it_is_mended(site):
    site.script("article.value('n', open('../../n').read())")
    failure = site.run()
    assert str(site.root / "n") in failure.inputs
    assert (site.run(), site.said) == (failure, [])
    site.write("n", "1")
    assert site.values() == {"n": "1"}


def test_saving_the_script_retries_a_failure_that_no_file_explains(site, monkeypatch):
    script = site.script("article.value('n', os.environ['SITEGEN_TEST_NUMBER'])")
    assert site.run().failed
    monkeypatch.setenv("SITEGEN_TEST_NUMBER", "1")
    os.utime(script, (1e9, 1e9))
    assert (site.values(), site.reasons) == ({"n": "1"}, ["it failed last time"])


def test_each_build_retries_a_failure_and_repeats_a_false_claim(make_site, monkeypatch):
    script = (
        "import os\ndef compute(article):\n    article.claim(os.environ['SITEGEN_TEST_WORD'] == 'y', 'yes')"
    )
    site = make_site({"content/a/index.en.md": article(), "content/a/compute.py": script})
    assert "content/a/compute.py:3: KeyError" in site.faults()
    monkeypatch.setenv("SITEGEN_TEST_WORD", "n")
    assert "content/a/compute.py:3: this claim is false: yes" in site.faults()
    again = site.faults()
    assert "this claim is false" in again
    assert "computing" not in again


def test_a_warm_build_imports_nothing_heavy(make_site, monkeypatch):
    script = "import numpy\ndef compute(article):\n    article.value('n', numpy.int8(1))"
    site = make_site({"content/a/index.en.md": article("{{ n }}"), "content/a/compute.py": script})
    site.build()
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = {line.rpartition("|")[2].strip() for line in site.build().splitlines()}
    assert "sitegen.compute" in imported
    assert not imported & {"numpy", "matplotlib", "sitegen.compute.launch"}
