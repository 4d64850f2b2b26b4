"""A build's computations: each runs afresh, unless it is frozen."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from sitegen.compute.freezing import Freezer, Frozen
from sitegen.compute.inputs import Footprint, is_code, look
from sitegen.compute.jobs import Job, keeps_changing
from sitegen.compute.last_results import remember
from sitegen.diagnostics import display_path
from sitegen.model import Results


@dataclass
class Batch:
    say: Callable[[str], None]
    freezer: Freezer = field(default_factory=Freezer)
    refresh: bool = False  # frozen articles run too
    save: bool = True  # what frozen articles yield goes to _freeze/
    meanwhile: Callable[[], None] | None = None  # work for this process, done once while others compute
    _results: dict[str, Results] = field(default_factory=dict)
    _footprints: dict[str, Footprint] = field(default_factory=dict)

    def results(self, jobs: list[Job]) -> dict[str, Results]:
        """By slug, faults included."""
        self._obtain(jobs, "")
        # One article may write a file that another uses. A round settles at least one link of such a chain
        # for good, so the same articles are behind twice only if they go in a circle.
        rounds: list[list[str]] = []
        while behind := [(job, changed) for job in jobs if (changed := self._change(job))]:
            if (slugs := [job.slug for job, _ in behind]) in rounds:
                for job, changed in behind:
                    self._results[job.slug].faults.append(keeps_changing(job, changed))
                break
            rounds.append(slugs)
            for job, changed in behind:
                self._obtain([job], f"{changed} changed during this build")
        return {job.slug: self._results[job.slug] for job in jobs}

    def _obtain(self, jobs: list[Job], again: str) -> None:
        running = {}
        for job in jobs:
            found = self.freezer.load(job) if job.freeze and not self.refresh else again
            if isinstance(found, Frozen):
                self._results[job.slug], self._footprints[job.slug] = found.results, found.footprint
                for remark in found.remarks:
                    self.say(remark)
                continue
            self.say(f"computing {job.slug}{': ' * bool(found)}{again or found}")
            running[job.slug], self._footprints[job.slug] = job, Footprint()
            if job.freeze:
                self._footprints[job.slug].add([look("named", str(job.folder))])
        if not running:
            return
        from sitegen.compute.launch import Supervisor

        with closing(Supervisor()) as supervisor:
            for progress in supervisor.run(list(running.values())):
                if meanwhile := self.meanwhile:
                    self.meanwhile = None
                    meanwhile()
                for line in progress.lines:
                    self.say(f"[{progress.slug}] {line}")
                self._footprints[progress.slug].add(progress.accesses)
                if progress.results:
                    job = running[progress.slug]
                    # What is frozen must not pass an author's edit for the script's own output.
                    self._finish(job, progress.results, bool(again) or (len(running) == 1 and not job.freeze))

    def _finish(self, job: Job, results: Results, alone: bool) -> None:
        """With `alone`, whatever data changed during the run was changed by the run."""
        footprint = self._footprints[job.slug]
        others = (
            {file for file in footprint.changes("named", "read") if not is_code(file)} if alone else set()
        )
        footprint.accept(footprint.paths("wrote") | others)
        self._results[job.slug] = results
        if job.freeze and not self.refresh:
            results.faults += self.freezer.missed(job, footprint)
        remember(job, results)
        if job.freeze and self.save and not results.faults and not self._change(job):
            self.freezer.save(job, results, footprint)

    def _change(self, job: Job) -> str | None:
        """A file that is no longer as the computation saw it. A log that several write does not count."""
        footprint = self._footprints[job.slug]
        read = {file for file in footprint.changes("read") if Path(file).is_relative_to(job.root)}
        changed = (footprint.changes("named") | read) - footprint.paths("wrote")
        return display_path(Path(min(changed)), job.root) if changed else None
