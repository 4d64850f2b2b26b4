"""The process between a build and its workers: `python -m sitegen.compute.supervisor`.

It has no threads, so it can fork where the build cannot, and it outlives a killed build just long enough
to end the workers. Jobs come pickled on standard input; events leave pickled on standard output.
"""

import gc
import importlib
import io
import multiprocessing
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path

from sitegen.compute.author_lines import dump_fault
from sitegen.compute.jobs import Job, Note, Outcome, Printed, Read, Workspace, Wrote
from sitegen.compute.paths import look
from sitegen.compute.plain_values import Translator
from sitegen.compute.words import Words
from sitegen.compute.worker import work
from sitegen.model import Results

TICK_SECONDS = 0.1
LOOK_SECONDS = 1
GRACE_SECONDS = 5  # for a worker to start, and to end itself at its time limit
MAX_OUTPUT_BYTES = 1_000_000
# Slow to import, and safe to fork after; polars is not.
_PRELOADED = re.compile(r"\b(?:numpy|pandas|(?:scipy|sklearn)(?:\.\w+)?)\b")


class Worker:
    def __init__(self, job: Job, folder: Path, forking: bool) -> None:
        self.job = job
        self._workspace = Workspace.inside(folder)
        self._shown = 0
        self._deadline = time.monotonic() + job.timeout + GRACE_SECONDS
        self._next_look = time.monotonic() + LOOK_SECONDS
        self._outdated = False
        context = multiprocessing.get_context("fork" if forking else "spawn")
        self.process = context.Process(target=work, args=(job, self._workspace))  # type: ignore[attr-defined]
        self.process.start()

    def is_late(self) -> bool:
        return time.monotonic() > self._deadline

    def is_outdated(self) -> bool:
        """Whether its code was edited, as to mend an endless loop that the preview would else wait for."""
        if time.monotonic() > self._next_look:
            notes = self._notes()
            written = {note.path for note in notes if isinstance(note, Wrote)}
            self._outdated = any(
                look("content", note.path) != note.seen
                for note in notes
                if isinstance(note, Read) and note.aspect == "content" and note.path.endswith(".py")
                if note.path not in written and note.seen != ["missing"]
            )
            self._next_look = time.monotonic() + LOOK_SECONDS
        return self._outdated

    def end(self) -> None:
        """Ends the process and all that it started."""
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        elif self.process.is_alive():
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.process.pid)], capture_output=True)
        self.process.kill()
        self.process.join()

    def printed(self, ended: bool) -> Printed:
        """The lines that are new since the last call."""
        with self._workspace.output.open("rb") as output:
            output.seek(self._shown)
            fresh = output.read(MAX_OUTPUT_BYTES - self._shown)
            cut_short = ended and output.read(1)
        if not ended:
            fresh = fresh[: fresh.rfind(b"\n") + 1]
        self._shown += len(fresh)
        # A progress bar redraws its line after each carriage return.
        lines = [line.rstrip(b"\r").rpartition(b"\r")[2] for line in fresh.removesuffix(b"\n").split(b"\n")]
        shown = [line.decode("utf-8", "replace") for line in lines] if fresh else []
        return Printed(self.job.slug, [*shown, "(further output is not shown)"] if cut_short else shown)

    def _notes(self) -> list[Note]:
        notes: list[Note] = []
        journal = io.BytesIO(self._workspace.notes.read_bytes())
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                notes.append(pickle.load(journal))
        return notes

    def outcome(self) -> Outcome:
        notes = self._notes()
        try:
            results = pickle.loads(self._workspace.results.read_bytes())
        except (EOFError, pickle.UnpicklingError):
            dump = self._workspace.dump.read_text("ascii", "replace")
            sources = [note.path for note in notes if isinstance(note, Read)]
            fault = dump_fault(dump, self._cause(dump), sources, self.job.script, self.job.root)
            results = Results(faults=[fault], failed=True)
        return Outcome(self.job.slug, results, notes)

    def _cause(self, dump: str) -> str:
        status = self.process.exitcode
        if self._outdated:
            return "the computation was stopped, as its code kept changing while it ran; build again"
        if dump.startswith("Timeout") or self.is_late():
            return (
                f"the computation ran past its time limit of {self.job.timeout:g} s; "
                "make it faster, or raise compute_timeout in site.yaml"
            )
        if dump.startswith(("Fatal Python error", "Windows fatal exception")):
            reason = dump.partition("\n")[0].partition(": ")[2]
            return f"the computation crashed ({reason}); look for a bug in the compiled code that it calls"
        if status < 0:
            return f"the computation was ended by signal {-status}; it may have run out of memory"
        return f"the computation ended its process with status {status}; let compute(article) return instead"


def supervise(jobs: list[Job], send: Callable[[Printed | Outcome | None], None]) -> None:
    # On macOS the system's own libraries, which NumPy uses, are not safe to fork after.
    forking = hasattr(os, "fork") and sys.platform != "darwin"
    if forking:
        _preload(jobs)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    waiting = jobs[::-1]
    running: list[Worker] = []
    with tempfile.TemporaryDirectory(prefix="sitegen-", ignore_cleanup_errors=True) as scratch:
        try:
            while waiting or running:
                send(None)  # to learn whether the build is still there
                while waiting and len(running) < min(cores, 60):  # Windows waits on no more
                    running.append(Worker(waiting.pop(), Path(tempfile.mkdtemp(dir=scratch)), forking))
                closed = wait([worker.process.sentinel for worker in running], TICK_SECONDS)
                for worker in list(running):
                    if worker.process.sentinel in closed:
                        worker.process.join(TICK_SECONDS)
                    ended = not worker.process.is_alive() or worker.is_late() or worker.is_outdated()
                    if ended:
                        worker.end()
                        running.remove(worker)
                    send(worker.printed(ended))
                    if ended:
                        send(worker.outcome())
        finally:
            for worker in running:
                worker.end()


def _preload(jobs: list[Job]) -> None:
    """Imports once what several workers would each import."""
    scripts = []
    for job in jobs:
        with suppress(OSError):
            scripts.append(job.script.read_text("utf-8", "replace"))
    # A worker will meet any failure too, at the author's line.
    if sum(".figure(" in script for script in scripts) > 1:
        with suppress(Exception):
            from sitegen.figures import warm_up

            for language in jobs[0].languages:
                warm_up(Words(language, Translator([language], jobs[0].root)))
    uses = Counter(module for script in scripts for module in set(_PRELOADED.findall(script)))
    for module in sorted(module for module, count in uses.items() if count > 1):
        with suppress(Exception):
            importlib.import_module(module)
    gc.freeze()  # or each worker's collector would walk all this, and so copy it


def main() -> None:
    events = os.dup(1)
    os.dup2(2, 1)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))

    def send(event: Printed | Outcome | None) -> None:
        try:
            with open(events, "wb", closefd=False) as stream:
                pickle.dump(event, stream)
        except OSError:
            sys.exit(1)  # the build is gone

    with suppress(EOFError, pickle.UnpicklingError):  # it went before it had sent the jobs
        supervise(pickle.load(sys.stdin.buffer), send)


if __name__ == "__main__":
    main()
