"""Each script's own process: its surroundings, its output, its failures and its end."""

import contextlib
import os
import signal
import subprocess
import time

import psutil
import pytest

from sites import COMMAND, SETTINGS, article

# The body of the function, which starts on line 3; the line at fault; part of the message.
FAILURES = {
    "raises": ("x = 0\n1 / x", 4, "ZeroDivisionError: division by zero"),
    "in-a-library": ("import json\njson.loads('{')", 4, "JSONDecodeError"),
    "in-the-api": ("article.value('x')", 3, "TypeError"),
    "syntax": ("x = 1\ny = = 2", 4, "SyntaxError: invalid syntax"),
    "recursion": ("compute(article)", 3, "RecursionError"),
    "no-module": ("import no_such_module", 3, "install it"),
    "no-file": ("open(article.path('dados.csv'))", 3, "dados.csv"),
    "exits": ("pass\nsys.exit(0)", 4, "called exit(0)"),
    "interrupts": ("raise KeyboardInterrupt", 3, "KeyboardInterrupt"),
    "leaves": ("pass\nos._exit(0)", 0, "ended its process with status 0"),
    "aborts": ("pass\nos.abort()", 4, "crashed"),
    "segfault": ("import faulthandler\nfaulthandler._sigsegv()", 4, "crashed"),
    "asks": ("input('Go on? ')", 3, "EOFError"),
    "hidden": ("import statistics", 3, "hides content/hidden/statistics.py"),
    "unnamed-figure": ("@article.figure\ndef plot(ax, t): pass", 3, "a figure needs a name"),
    "no-function": ("", 1, "define `def compute(article):`"),
    "no-argument": ("", 2, "write `def compute(article):`"),
    "coroutine": ("", 1, "no `async`"),
    "utf-16": ("", 1, "save the file as UTF-8"),
}
FILES = {
    "content/hidden/statistics.py": "",
    "content/no-function/compute.py": "x = 1",
    "content/no-argument/compute.py": "\ndef compute(): pass",
    "content/coroutine/compute.py": "async def compute(article): pass",
    "content/utf-16/compute.py": "def compute(article): pass".encode("utf-16"),
    "content/_shared/crédito.py": "def fail():\n    raise ValueError('bad')\n"
    "def crash():\n    import os; os.abort()",
    "content/_shared/broken.py": "\n\nx = (",
}
HELPERS = {
    "helper-raises": "from _shared import crédito\ncrédito.fail()",
    "helper-crashes": "from _shared import crédito\ncrédito.crash()",
    "helper-syntax": "pass\nimport _shared.broken",
}
# Starts a child of its own, tells both ids, and never ends.
ENDLESS = """
import subprocess
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
pathlib.Path("../../pids.tmp").write_text(f"{os.getpid()} {child.pid} {os.getppid()}")
os.replace("../../pids.tmp", "../../pids")
print("started")
time.sleep(600)
"""


@pytest.fixture(scope="module")
def results(compute_each):
    bodies = {name: body for name, (body, _, _) in FAILURES.items()}
    return compute_each({**bodies, **HELPERS, "sound": "article.value('x', 1)"}, files=FILES)


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


def has_ended(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def wait_for_all_to_end(site):
    pids = [int(pid) for pid in (site.root / "pids").read_text().split()]
    wait_until(lambda: all(map(has_ended, pids)))


@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_is_one_fault_at_the_authors_line(results, name):
    _, line, message = FAILURES[name]
    (fault,) = results[name].faults
    assert (fault.path, fault.line) == (f"content/{name}/compute.py", line)
    assert message in fault.message
    assert results[name].failed


@pytest.mark.parametrize(
    ("name", "file", "line"),
    [("helper-raises", "crédito", 2), ("helper-crashes", "crédito", 4), ("helper-syntax", "broken", 3)],
)
def test_a_failure_in_a_helper_names_both_lines(results, name, file, line):
    (fault,) = results[name].faults
    assert (fault.path, fault.line) == (f"content/_shared/{file}.py", line)
    assert f"reached from content/{name}/compute.py:4" in fault.message


def test_failures_spare_other_articles(results):
    assert (results["sound"].values, results["sound"].faults) == ({"x": 1}, [])


def test_nothing_passes_from_one_article_to_the_next(site):
    for slug in "abcde":
        site.write(f"content/{slug}/helper.py", f"NAME = '{slug}'")
        body = """
        import helper, json
        article.value("found", f"{helper.NAME} {os.path.basename(os.getcwd())} {hasattr(json, 'mark')}")
        article.value("order", "".join({"x", "y", "z", "w", "v", "u"}))
        json.mark = True
        """
        site.script(body, slug)
    results = site.run_all()
    assert [each.values["found"] for each in results.values()] == [f"{s} {s} False" for s in "abcde"]
    assert len({each.values["order"] for each in results.values()}) == 1
    assert not list(site.root.rglob("__pycache__"))


def test_articles_run_side_by_side(site):
    cores = (
        len(psutil.Process().cpu_affinity()) if hasattr(psutil.Process, "cpu_affinity") else os.cpu_count()
    )
    slugs = "ab"[:cores]
    for slug in slugs:
        meet = f"while not all(os.path.exists('../../' + slug) for slug in {slugs!r}): time.sleep(0.01)"
        site.script(f"open('../../{slug}', 'w').close()\n{meet}", slug)
    assert [each.faults for each in site.run_all(timeout=30).values()] == [[]] * len(slugs)


def test_a_script_may_use_processes_and_leave_threads(site):
    site.write("content/a/helper.py", "def square(x): return x * x")
    site.script("""
    import helper, multiprocessing, threading
    threading.Thread(target=time.sleep, args=[600]).start()
    with multiprocessing.Pool(2) as pool:
        article.value("sum", sum(pool.map(helper.square, range(4))))
        article.value("found", str(pool.map(os.path.exists, ["helper.py", "none"])))
    """)
    assert site.values() == {"sum": 14, "found": "[True, False]"}


def test_all_output_is_shown_in_order(site):
    site.script(r"""
    import ctypes, subprocess
    print("precisão τ")
    print("warning", file=sys.stderr)
    os.write(1, b"raw \xff\n10%\r100%\n")
    subprocess.run([sys.executable, "-c", "print('child')"])
    ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).puts(b"from C")
    """)
    site.run()
    assert site.said[1:] == [
        f"[a] {line}" for line in ("precisão τ", "warning", "raw �", "100%", "child", "from C")
    ]


def test_output_survives_a_crash_and_is_bounded(site):
    site.script("print('last words', end=''); os.abort()")
    site.script("print(('x' * 9999 + '\\n') * 500)", "b")
    site.run_all()
    assert "[a] last words" in site.said
    assert "[b] (further output is not shown)" in site.said
    assert len(site.said) < 110


@pytest.mark.slow
def test_a_time_limit_ends_the_script_and_its_children(site):
    site.script(ENDLESS)
    site.script("import re\nre.match('(a+)+b', 'a' * 99)", "b")
    results = site.run_all(timeout=1.5)
    assert [
        (fault.line, "time limit of 1.5 s" in fault.message)
        for each in results.values()
        for fault in each.faults
    ] == [(8, True), (4, True)]
    wait_for_all_to_end(site)


def test_ctrl_c_leaves_no_process(site):
    def interrupt(line):
        if line == "[a] started":
            raise KeyboardInterrupt

    site.script(ENDLESS)
    with pytest.raises(KeyboardInterrupt):
        site.run(say=interrupt)
    wait_for_all_to_end(site)


def test_a_killed_build_leaves_no_process(site):
    site.script(ENDLESS)
    site.write("content/site.yaml", SETTINGS)
    site.write("content/a/index.en.md", article())
    with subprocess.Popen([*COMMAND, "build"], cwd=site.root, stdout=subprocess.DEVNULL) as build:
        try:
            wait_until(lambda: (site.root / "pids").exists() or build.poll() is not None)
        finally:
            build.kill()
    wait_for_all_to_end(site)


def test_a_killed_supervisor_is_a_fault_and_leaves_no_process(site):
    def kill_supervisor(line):
        if line == "[a] started":
            supervisor = int((site.root / "pids").read_text().split()[-1])
            os.kill(supervisor, getattr(signal, "SIGKILL", signal.SIGTERM))

    site.script(ENDLESS)
    assert "build again" in site.run(say=kill_supervisor).faults[0].message
    wait_for_all_to_end(site)


def test_systems_without_fork_give_the_same(site, monkeypatch):
    site.script("import helper\nprint('hello')\narticle.value('x', helper.X)\nos.abort()", "b")
    site.script(
        "import helper, multiprocessing\n"
        "article.value('x', f'{helper.X} {multiprocessing.get_start_method()}')"
    )
    site.write("content/helper.py", "X = 1")
    no_fork = site.write("system/sitecustomize.py", "import os; vars(os).pop('fork', None)")
    monkeypatch.setenv("PYTHONPATH", str(no_fork.parent))
    results = site.run_all()
    assert results["a"].values == {"x": "1 spawn"}
    assert results["b"].faults[0].line == 6
    assert "[b] hello" in site.said


def test_unseeded_randomness_is_the_same_in_every_build(site):
    body = """
    draws = [random.random(), np.random.rand(), np.random.rand()]
    article.value("distinct", len(set(draws)))
    article.value("draws", str(draws))
    """
    site.script(body, imports="import random, numpy as np")
    alone = site.values()
    assert alone["distinct"] == 3
    for slug in "bc":  # forked from one process
        site.script(body, slug, imports="import random, numpy as np")
    assert [each.values for each in site.run_all().values()] == [alone] * 3


def test_a_generator_with_no_seed_is_pointed_out(site):
    site.script("np.random.default_rng(1)\nnp.random.default_rng()", imports="import numpy as np")
    assert site.values() == {}
    assert [line.partition(": ")[0] for line in site.said[1:]] == ["[a] content/a/compute.py:4"]
