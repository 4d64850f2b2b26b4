"""A process that runs one compute.py and ends."""

import faulthandler
import importlib.util
import inspect
import io
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NoReturn

from sitegen.api import Article
from sitegen.compute.blame import exception_fault
from sitegen.compute.jobs import Job, Workspace
from sitegen.compute.tracking import Tracker
from sitegen.diagnostics import InputError
from sitegen.i18n import Language


def work(job: Job, workspace: Workspace) -> NoReturn:
    leave = os._exit
    if sys.platform != "win32":
        os.setpgid(0, 0)  # so that whatever the script starts can be ended with it
    _redirect_output(workspace.output)
    with (
        workspace.notes.open("ab", buffering=0) as journal,
        workspace.dump.open("wb") as dump,
        workspace.results.open("wb") as results,
    ):
        _dump_stack_on_sudden_end(dump, job.timeout)
        tracker = Tracker(journal)
        languages = [Language(code, catalogue) for code, catalogue in job.catalogues.items()]
        article = Article(job.script.parent, job.root, languages, tracker.depend)
        try:
            _run(job.script, article, tracker)
        except BaseException as error:
            article.results.faults.append(exception_fault(error, job.script, job.root))
            article.results.failed = True
        tracker.note_modules()
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(article.results, results)
    _flush_output()
    leave(0)  # without waiting for threads that the script left running


def _run(script: Path, article: Article, tracker: Tracker) -> None:
    os.chdir(script.parent)
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"  # for any Python that the script starts
    sys.argv = [str(script)]
    sys.path += [str(script.parent), str(script.parent.parent)]
    tracker.depend(str(script.parent))
    tracker.install()
    spec = importlib.util.spec_from_file_location("compute", script)
    assert spec and spec.loader
    module = sys.modules["compute"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    compute = getattr(module, "compute", None)
    if not callable(compute):
        raise InputError("there is no function to run; define `def compute(article):`")
    if inspect.iscoroutinefunction(compute) or inspect.isgeneratorfunction(compute):
        raise InputError("compute(article) must be a plain function, with no `async` or `yield`")
    compute(article)


def _redirect_output(file: Path) -> None:
    """By descriptor, so that C libraries and child processes are heard too."""
    with file.open("ab") as output, open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    raw = io.FileIO(1, "w", closefd=False)
    sys.stdout = sys.stderr = io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)


def _flush_output() -> None:
    import ctypes

    with suppress(ValueError):  # the script closed it
        sys.stdout.flush()
    ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)


def _dump_stack_on_sudden_end(dump: BinaryIO, timeout: float) -> None:
    """The timer is a thread in C, so it ends even a loop that never lets go of the interpreter."""
    faulthandler.enable(dump)
    faulthandler.dump_traceback_later(timeout, exit=True, file=dump)
    leave, worker = os._exit, os.getpid()

    def dump_and_leave(status: int) -> NoReturn:
        if os.getpid() == worker:
            faulthandler.dump_traceback(dump)
        leave(status)

    os._exit = dump_and_leave
