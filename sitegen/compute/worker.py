"""A process that runs one compute.py and ends."""

import ctypes
import faulthandler
import io
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NoReturn

from sitegen.api import Article
from sitegen.compute.author_lines import exception_faults
from sitegen.compute.jobs import Job, Workspace
from sitegen.compute.script import run_script
from sitegen.compute.seeding import Seeding
from sitegen.compute.tracking import Tracker


def work(job: Job, workspace: Workspace) -> NoReturn:
    leave = os._exit
    if sys.platform != "win32":
        os.setpgid(0, 0)  # so that whatever the script starts can be ended with it
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    _redirect_output(workspace.output)
    with (
        workspace.notes.open("ab", buffering=0) as journal,
        workspace.dump.open("wb") as dump,
        workspace.results.open("wb") as results,
    ):
        _dump_stack_on_sudden_end(dump, job.timeout)
        tracker, seeding = Tracker(journal), Seeding()
        languages = [tracker.watching(language) for language in job.languages]
        article = Article(job.script.parent, job.root, languages, tracker.depend, seeding)
        try:
            tracker.note_modules()
            tracker.depend(str(job.script.parent))
            tracker.install()
            tracker.follow_children()
            seeding.seed()
            run_script(job.script, job.root, article)
        except BaseException as error:
            article.results.faults.extend(exception_faults(error, job.script, job.root))
            article.results.failed = True
        tracker.note_modules()
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(article.results, results)
    _flush_output()
    leave(0)  # without waiting for threads that the script left running


def _end_with_supervisor() -> None:
    """The supervisor ends its workers, unless it is killed outright."""
    supervisor = multiprocessing.parent_process()
    assert supervisor
    supervisor.join()
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def _redirect_output(file: Path) -> None:
    """By descriptor, so that C libraries and child processes are heard too."""
    with file.open("ab") as output, open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    raw = io.FileIO(1, "w", closefd=False)
    sys.stdout = sys.stderr = io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)


def _flush_output() -> None:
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
