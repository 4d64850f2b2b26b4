"""Keeping one article's results in step with its code and its files."""

import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from sitegen.compute.cell_lines import relocated
from sitegen.compute.freezing import Freezer, Frozen
from sitegen.compute.inputs import Footprint, is_code, look
from sitegen.compute.jobs import Job, keeps_changing
from sitegen.compute.last_results import recall, remember
from sitegen.diagnostics import FaultError, display_path
from sitegen.disk.files import fingerprint
from sitegen.model import Code, Output, Results
from sitegen.preview.runs import Run, Standby

# Long enough to hear from a worker that it wrote a file itself.
REPORT_SECONDS = 0.15
# What compiled code writes looks like an author's edit, and must not restart its run for ever.
MOST_RESTARTS = 3


class Follower:
    def __init__(self, job: Job, freezer: Freezer, say: Callable[[str], None], wake: threading.Event) -> None:
        self.job, self._freezer, self._say, self._wake = job, freezer, say, wake
        self.standby = Standby()
        self.run: Run | None = None
        self.due_since: float | None = None  # while the results are behind
        self.wanted_at = 0.0  # when it was last edited or opened
        self._results, self._cells = recall(job)
        self._footprint = Footprint()
        self._stopped: Run | None = None
        self._reason = ""
        self._disturbed_at: float | None = None
        self._disturbances = 0
        self._written: set[str] = set()  # by Python, in any run
        self._unseen_outputs: set[str] = set()  # by compiled code
        self._circling: set[str] = set()  # inputs that were rewritten on account of its own run
        self.causes: set[str] = set()  # the articles whose writes led to its latest run, however indirectly
        self._outdate("")

    @property
    def results(self) -> Results:
        if self.due_since:
            return _provisional(self._results, self._cells, self.job)
        results = relocated(self._results, self._cells, self.job.cells)
        if self._circling:
            return replace(
                results, faults=[*results.faults, keeps_changing(self.job, self._name(self._circling))]
            )
        return results

    @property
    def outputs(self) -> set[str]:
        return self._written | self._unseen_outputs

    def has_news(self, writers: "list[Follower]") -> bool:
        has_results = self.run and (self.run.first_look or self.run.results)
        return bool(has_results) or self._changes(writers) != self._circling

    def update(self, job: Job, writers: "list[Follower]") -> None:
        """`writers` are the articles that write files."""
        before, self.job = self.job, job
        self.collect()
        changed = self._changes(writers)
        causes = [each for each in writers if each is not self and each.outputs & changed]
        echoes = {file for each in causes if job.slug in each.causes for file in each.outputs}
        self._circling = changed if changed <= echoes and not self.run else set()
        if _surroundings(job) != _surroundings(before):
            self.standby.keep(None)
            self._results, self._cells = recall(job)  # which has all the languages, or nothing
            self._outdate("its settings changed")
        elif changed != self._circling or job.code != before.code:
            self.causes = {slug for each in causes for slug in (each.job.slug, *each.causes)} - {job.slug}
            self._restart(changed, is_edit=job.code != before.code)

    def start(self) -> Run:
        self._say(f"computing {self.job.slug}{': ' * bool(self._reason)}{self._reason}")
        self._footprint = self._own_folder()
        self.run = Run(self.job, self.standby, self._stopped, self._say, self._wake)
        self.run.start()
        return self.run

    def collect(self) -> None:
        if not (run := self.run):
            return
        if run.first_look:
            self._results, self._cells, run.first_look = run.first_look, run.job.cells, None
        if run.results:
            self._hear(run)
            self._results, self._cells, self.run = run.results, run.job.cells, None
            self._finish(run.job, run.results)

    def close(self) -> None:
        self._stop()
        if self._stopped:
            self._stopped.join()
        self.standby.keep(None)

    def _finish(self, job: Job, results: Results) -> None:
        moved = self._footprint.changes("named", "read") - self._footprint.paths("wrote")
        self._unseen_outputs &= moved
        if edited := moved - self._unseen_outputs:
            if self._disturbances <= MOST_RESTARTS or any(map(is_code, edited)):
                self._restart(edited, is_edit=False)
                return
            self._say(f"{job.slug}: {self._name(edited)} changes on every run, so it counts as an output")
            self._unseen_outputs |= edited
        self._footprint.accept(self.outputs)
        self.due_since, self._disturbances = None, 0
        remember(job, results)
        if results.failed:  # installing a library may mend it
            self._footprint.add(look("searched", folder) for folder in sys.path if folder)
        try:
            results.faults += self._freezer.missed(job, self._footprint) if job.freeze else []
            if job.freeze and not job.draft and not results.faults:
                self._freezer.save(job, results, self._footprint)
        except FaultError as error:
            results.faults += error.faults

    def _changes(self, writers: "list[Follower]") -> set[str]:
        if not self.run:
            # Two articles that write one file, such as a log, would otherwise rerun each other.
            shared = {file for each in writers if each is not self for file in each.outputs}
            changed = self._footprint.changes("named", "read") - (self.outputs & shared)
            failed = self.due_since is None and self._results.failed
            return changed | self._footprint.changes("searched") if failed else changed
        changed = self._footprint.changes("named", "read")
        self._hear(self.run)
        changed -= self.outputs
        if any(map(is_code, changed)):
            return changed
        if not changed or self._disturbances >= MOST_RESTARTS:
            self._disturbed_at = None
            return set()
        self._disturbed_at = self._disturbed_at or time.monotonic()
        return changed if time.monotonic() > self._disturbed_at + REPORT_SECONDS else set()

    def _restart(self, changed: set[str], is_edit: bool) -> None:
        is_edit |= any(map(is_code, changed))
        self._disturbances = 0 if is_edit or self.due_since is None else self._disturbances + 1
        if not changed or any(Path(file).is_relative_to(self.job.folder) for file in changed):
            self.wanted_at = time.monotonic()
        if changed - {str(self.job.script)}:
            self.standby.keep(None)
        self._outdate(f"{self._name(changed)} changed" if changed else "its cells changed")

    def _outdate(self, reason: str) -> None:
        self._stop()
        self._footprint, self._disturbed_at, self._circling = self._own_folder(), None, set()
        try:
            found = self._freezer.load(self.job) if self.job.freeze else reason
        except FaultError as error:
            found = Frozen(Results(faults=list(error.faults), failed=True), self._footprint, [])
        if isinstance(found, Frozen):
            self._results, self._cells, self._footprint = found.results, self.job.cells, found.footprint
            self.due_since = None
            for remark in found.remarks:
                self._say(remark)
        else:
            self.due_since, self._reason = time.monotonic(), reason or found

    def _stop(self) -> None:
        if self.run:
            self.run.stopped = True
            self._stopped, self.run = self.run, None

    def _hear(self, run: Run) -> None:
        self._footprint.add(run.accesses.popleft() for _ in range(len(run.accesses)))
        self._written |= self._footprint.paths("wrote")

    def _own_folder(self) -> Footprint:
        footprint = Footprint()
        footprint.add([look("named", str(self.job.folder))])
        return footprint

    def _name(self, files: set[str]) -> str:
        return display_path(Path(min(files)), self.job.root)


def _provisional(results: Results, then: list[Code], job: Job) -> Results:
    """To show until fresh ones come. They count as unfinished, so a name that they lack is no fault."""
    known = {(cell.text, cell.inline): shown for cell, shown in zip(then, results.outputs, strict=False)}
    if len(then) == len(job.cells):  # an edited cell keeps what it showed
        for old, new, shown in zip(then, job.cells, results.outputs, strict=False):
            known.setdefault((new.text, old.inline), shown)
    nothing: dict[str, list[Output]] = {language.code: [] for language in job.languages}
    outputs = [known.get((cell.text, cell.inline), nothing) for cell in job.cells]
    digest = f"{results.digest} behind {fingerprint(job.code)}"
    return replace(results, digest=digest, outputs=outputs, origins={}, faults=[], findings=[], failed=True)


def _surroundings(job: Job) -> object:
    """All but the cells."""
    return replace(job, cells=[], languages=[]), [(each.code, each.catalogue) for each in job.languages]
