"""The process between a build and its workers: `python -m sitegen.compute.supervisor`.

It has no threads, so it can fork where the build cannot, and it outlives a killed build just long enough
to end the workers. Lists of jobs come pickled on standard input; progress leaves pickled on standard output.
"""

import gc
import importlib
import multiprocessing
import os
import pickle
import re
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path

from sitegen.compute.author_lines import dump_fault
from sitegen.compute.cores import usable_cores
from sitegen.compute.jobs import Access, Job, Progress, Workspace
from sitegen.model import Results

TICK_SECONDS = 0.05
GRACE_SECONDS = 5  # for a worker to start, and to end itself at its time limit
MAX_OUTPUT_BYTES = 1_000_000
# On macOS the system's own libraries, which NumPy uses, are not safe to fork after.
_FORKING = hasattr(os, "fork") and sys.platform != "darwin"
# Slow to import, and safe to fork after; polars is not.
_PRELOADED = re.compile(r"\b(?:pandas|(?:scipy|sklearn)(?:\.\w+)?)\b")


def _work(workspace: Workspace, supervisor: Connection) -> None:
    from sitegen.compute.worker import work  # with NumPy, which a supervisor that cannot fork has no use for

    work(workspace, supervisor)


class Worker:
    def __init__(self, folder: Path) -> None:
        self._workspace = Workspace.inside(folder)
        self._shown = self._heard = 0
        context = multiprocessing.get_context("fork" if _FORKING else "spawn")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(self._workspace, theirs))  # type: ignore[attr-defined]
        self.process.start()
        theirs.close()

    def start(self, job: Job) -> None:
        self.job, self._deadline = job, time.monotonic() + job.timeout + GRACE_SECONDS
        with suppress(OSError):  # it has died, which `progress` reports
            self.connection.send(job)

    def progress(self) -> Progress:
        results = None
        if self._has_answered():
            results = pickle.loads(self._workspace.results.read_bytes())
        elif not self.process.is_alive() or self._is_late():
            self.end()
            dump = self._workspace.dump.read_text("ascii", "replace")
            sources = [str(self.job.main_file), *(str(self.job.root / cell.path) for cell in self.job.cells)]
            sources += [access.path for access in self._accesses(0)]
            fault = dump_fault(dump, self._cause(dump), sources, self.job.main_file, self.job.root)
            results, self._heard = Results(faults=[fault], failed=True), 0
        return Progress(self.job.slug, self._printed(bool(results)), self._accesses(self._heard), results)

    def end(self) -> None:
        """Ends the process and all that it started."""
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.join()

    def _has_answered(self) -> bool:
        try:
            return bool(self.connection.poll() and self.connection.recv())
        except (EOFError, OSError):
            self.process.join(TICK_SECONDS)
            return False

    def _is_late(self) -> bool:
        return time.monotonic() > self._deadline

    def _printed(self, ended: bool) -> list[str]:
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
        return [*shown, "(further output is not shown)"] if cut_short else shown

    def _accesses(self, start: int) -> list[Access]:
        accesses: list[Access] = []
        with self._workspace.accesses.open("rb") as journal, suppress(EOFError, pickle.UnpicklingError):
            journal.seek(start)
            while True:
                accesses.append(pickle.load(journal))
                self._heard = journal.tell()
        return accesses

    def _cause(self, dump: str) -> str:
        status = self.process.exitcode
        if dump.startswith("Timeout") or self._is_late():
            return (
                f"the computation ran past its time limit of {self.job.timeout:g} s; "
                "make it faster, or raise compute_timeout in site.yaml"
            )
        if dump.startswith(("Fatal Python error", "Windows fatal exception")):
            reason = dump.partition("\n")[0].partition(": ")[2]
            return f"the computation crashed ({reason}); look for a bug in the compiled code that it calls"
        if status < 0:
            return f"the computation was ended by signal {-status}; it may have run out of memory"
        return f"the computation ended its process with status {status}; let it run to its end instead"


def _supervise(
    jobs: list[Job], workers: dict[str, Worker], scratch: str, send: Callable[[Progress], None]
) -> None:
    """`workers` holds, by slug, those that are yet to be ended."""
    if _FORKING and len(jobs) > 1:
        _preload(jobs)
    most = min(usable_cores(), 60)  # Windows waits on no more
    waiting = jobs[::-1]
    running: list[Worker] = []
    while waiting or running:
        while waiting and len(running) < most:
            job = waiting.pop()
            if job.slug not in workers:
                workers[job.slug] = Worker(Path(tempfile.mkdtemp(dir=scratch)))
            running.append(workers[job.slug])
            workers[job.slug].start(job)
        wait([worker.connection for worker in running], TICK_SECONDS)
        for worker in list(running):
            progress = worker.progress()
            if progress.results:
                running.remove(worker)
                if not (worker.job.live and worker.process.is_alive()):
                    workers.pop(progress.slug).end()
            send(progress)  # even with no news, to learn whether the build is still there


def _preload(jobs: list[Job]) -> None:
    """Imports once what several workers would each import."""
    programs = []
    for job in jobs:
        with suppress(OSError):
            script = job.script.read_text("utf-8", "replace") if job.script else ""
            programs.append("\n".join([script, *(cell.text for cell in job.cells)]))
    uses = Counter(module for program in programs for module in set(_PRELOADED.findall(program)))
    uses["sitegen.compute.worker"] = len(jobs)
    uses["sitegen.compute.cell_runner"] = sum(bool(job.cells) for job in jobs)
    # A worker will meet any failure too, at the author's line.
    if sum(".figure(" in program or "matplotlib" in program for program in programs) > 1:
        with suppress(Exception):
            from sitegen.compute.plain_values import Translator
            from sitegen.compute.words import Words
            from sitegen.figures import warm_up

            for language in jobs[0].languages:
                warm_up(Words(language, Translator([language], [])))
    for module in sorted(module for module, count in uses.items() if count > 1):
        with suppress(Exception):
            importlib.import_module(module)
    gc.freeze()  # or each worker's collector would walk all this, and so copy it


def main() -> None:
    events = os.dup(1)
    os.dup2(2, 1)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))

    def send(progress: Progress) -> None:
        try:
            with open(events, "wb", closefd=False) as stream:
                pickle.dump(progress, stream)
        except OSError:
            sys.exit(1)  # the build is gone

    workers: dict[str, Worker] = {}
    with tempfile.TemporaryDirectory(prefix="sitegen-", ignore_cleanup_errors=True) as scratch:
        try:
            with suppress(EOFError, pickle.UnpicklingError):  # the build has no more jobs
                while True:
                    _supervise(pickle.load(sys.stdin.buffer), workers, scratch, send)
        finally:
            for worker in workers.values():
                worker.end()
    os._exit(0)  # the build is waiting, and unloading the libraries is slow


if __name__ == "__main__":
    main()
