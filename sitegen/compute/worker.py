"""A process that runs one article's code, and then each edit of it, until the supervisor ends it."""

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
from multiprocessing.connection import Connection
from pathlib import Path

from sitegen.compute.audit import Auditor
from sitegen.compute.jobs import Job, Workspace, sealed
from sitegen.compute.offspring import gather_offspring
from sitegen.compute.program import Program
from sitegen.compute.revising import LiveProgram


def work(workspace: Workspace, supervisor: Connection) -> None:
    gather_offspring()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    _redirect_output(workspace.output)
    with (
        workspace.accesses.open("ab", buffering=0) as journal,
        workspace.dump.open("wb") as dump,
        workspace.results.open("wb") as results,
    ):
        faulthandler.enable(dump)
        job: Job = supervisor.recv()
        auditor = Auditor(journal)
        program = (LiveProgram if job.live else Program)(job, lambda path: auditor.note("named", path))
        sys.addaudithook(auditor.hear)
        while True:
            # The timer is a thread in C, so it ends even a loop that never lets go of the interpreter.
            faulthandler.dump_traceback_later(job.timeout, exit=True, file=dump)
            made = program.results(job)
            faulthandler.cancel_dump_traceback_later()
            results.seek(0)
            pickle.dump(sealed(made), results)
            results.flush()
            _flush_output()
            supervisor.send(True)
            job = supervisor.recv()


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
