"""A build computes afresh, so no way of reading an input can leave a stale number."""

import os
import py_compile
import sqlite3
from contextlib import closing

import pytest

from sites import article

COMPILED_WRITE = (
    "with __import__('sqlite3').connect({}) as db:\n"
    "    db.execute('create table if not exists t(x)'); db.execute('insert into t values(1)')\n"
)


def test_every_build_reads_its_inputs_again(site, monkeypatch):
    site.script("""
    import polars, sqlite3
    article.value("pattern", polars.read_csv("../../data/y202?.csv").item())
    article.value("database", sqlite3.connect("../../n.db").execute("pragma user_version").fetchone()[0])
    article.value("environment", int(os.environ["SITEGEN_TEST_NUMBER"]))
    os.system(f"{'copy' if os.name == 'nt' else 'cp'} {os.path.join('..', '..', 'n')} copied")
    article.value("command", int(open("copied").read()))
    """)
    for number in (1, 2):
        site.write("data/y2026.csv", f"n\n{number}\n")
        site.write("n", str(number))
        with closing(sqlite3.connect(site.root / "n.db")) as database:
            database.execute(f"pragma user_version = {number}")
        monkeypatch.setenv("SITEGEN_TEST_NUMBER", str(number))
        assert site.values() == dict.fromkeys(["pattern", "database", "environment", "command"], number)


@pytest.mark.slow
def test_a_claim_that_has_become_false_fails_the_next_build_and_check(make_site, monkeypatch):
    script = "import os\ndef compute(article):\n    article.claim(os.environ['SITEGEN_WORD'] == 'y', 'yes')"
    site = make_site({"content/a/index.en.md": article(), "content/a/compute.py": script})
    monkeypatch.setenv("SITEGEN_WORD", "y")
    site.build()
    monkeypatch.setenv("SITEGEN_WORD", "n")
    for command in ("build", "check"):
        assert "content/a/compute.py:3: this claim is false: yes" in site.faults(command)
    assert not (site.root / "_freeze").exists()


def test_bytecode_of_a_helper_is_never_trusted(site):
    site.script("from _shared import credit\nfrom .helper import N\narticle.value('n', credit.N + N)")
    helpers = ("content/_shared/credit.py", "content/a/helper.py")
    for number in (1, 2):
        for file in (site.write(name, f"N = {number}") for name in helpers):
            os.utime(file, (1e9, 1e9))
            if number == 1:
                py_compile.compile(file)
    assert site.values() == {"n": 4}


def test_path_finds_either_spelling_of_an_accent(site):
    site.write("content/a/precisa\u0303o.txt", "1")
    site.script("article.value('n', article.path('precis\u00e3o.txt').read_text())")
    assert site.values() == {"n": "1"}


@pytest.mark.parametrize("freeze", [False, True])
@pytest.mark.slow
def test_what_one_article_writes_reaches_another_in_the_same_build(site, freeze):
    site.script("article.value('n', article.path('n').read_text())", "a")
    site.script("time.sleep(0.1); open('../a/n', 'w').write(article.path('../n').read_text())", "b")
    for text in "12":
        site.script(f"time.sleep(0.2); open('../n', 'w').write('{text}')", "c")
        results = site.run_all(freeze=freeze)
        assert [each.faults for each in results.values()] == [[]] * 3
        assert results["a"].values == {"n": text}


def test_articles_that_keep_changing_each_others_inputs_are_a_fault(site):
    for slug, other in ("ab", "ba"):
        site.script(f"article.path('../{other}.txt'); open('../{slug}.txt', 'a').write('x')", slug)
    for slug in "cdef":
        site.script("pass", slug)
    (fault,) = (fault for each in site.run_all().values() for fault in each.faults)
    assert ".txt keeps changing" in fault.message  # which of the two depends on who ran first
    assert len(site.reasons) <= 6 + 4


def test_what_a_script_writes_itself_is_no_fault(site):
    for slug in "ab":
        site.script("open(article.path('../runs.log'), 'a').write('x')", slug)
    site.script(COMPILED_WRITE.format("article.path('log.db')"), "c")
    assert not [fault for each in site.run_all().values() for fault in each.faults]
    assert (site.root / "content/runs.log").read_text() == "xx"


def test_a_cache_that_cannot_be_written_does_not_stop_a_computation(site):
    site.script("article.value('n', 1)")
    site.write(".cache", "a file in its way")
    assert site.values() == {"n": 1}
