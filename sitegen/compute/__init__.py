"""The compute stage: each article's results, from the cache or from a run of its compute.py."""

import functools
import os
from collections.abc import Callable
from pathlib import Path

from sitegen.compute import store
from sitegen.compute.dependencies import Digest, Input, Survey, first_change, state, survey
from sitegen.compute.jobs import Consulted, Imported, Job, Outcome
from sitegen.compute.libraries import Installed, is_library
from sitegen.compute.paths import look
from sitegen.diagnostics import display_path
from sitegen.disk.files import fingerprint
from sitegen.i18n.language import Language
from sitegen.model import Results

MOST_RUNS = 3  # of one script in one build, while its files keep changing
# Process ids repeat from one container to the next.
_THIS_PROCESS = os.urandom(8).hex()


def compute_all(
    scripts: dict[str, Path],
    *,
    root: Path,
    languages: list[Language],
    cache: Path,
    timeout: float,
    digest: Digest,
    say: Callable[[str], None],
) -> dict[str, Results]:
    """Results by slug, faults included. `digest` must hash a file as it is at each call."""
    if not scripts:
        return {}
    # Copies, without the locale data that a language loads on use and that would be pickled with it.
    languages = [Language(language.code, language.catalogue) for language in languages]
    root = root.resolve()
    jobs = {
        slug: Job(slug, script.parent.resolve() / script.name, root, languages, timeout)
        for slug, script in scripts.items()
    }
    batch = _Batch(jobs, cache, digest)
    while reasons := batch.take_pending():
        from sitegen.compute.launch import run_jobs

        for slug, reason in reasons.items():
            say(f"computing {slug}: {reason}")
        run_jobs([jobs[slug] for slug in reasons], say, batch.finish)
    return {slug: batch.entries[slug].results for slug in scripts}


class _Batch:
    """Decides which jobs must run, and keeps what they yield."""

    def __init__(self, jobs: dict[str, Job], cache: Path, digest: Digest) -> None:
        self.entries: dict[str, store.Entry] = {}
        self._jobs = jobs
        self._cache = cache
        self._digest = digest
        self._installed = Installed()
        self._moved: dict[str, list[set[str]]] = {}  # for each run of each job
        # Articles share inputs: helpers, data and sitegen's own code.
        self._state_at_start = functools.cache(lambda aspect, path: state(aspect, path, digest))
        self._attempts = {slug: _attempt(job) for slug, job in jobs.items()}
        self._pending = {slug: reason for slug, job in jobs.items() if (reason := self._reason_to_run(job))}

    def take_pending(self) -> dict[str, str]:
        pending, self._pending = self._pending, {}
        return pending

    def _reason_to_run(self, job: Job) -> str | None:
        try:
            entry = store.load(self._cache, job.slug)
        except store.DamagedError:
            return "its cache was damaged"
        if not entry:
            return "not in the cache"
        if entry.script != str(job.script):
            return "its folder moved"
        self.entries[job.slug] = entry
        if entry.languages != _wording(job.languages, entry.consulted):
            return "the languages or their catalogues changed"
        for name, version in entry.libraries.items():
            if (now := self._installed.versions.get(name)) != version:
                return f"{name} went from {version} to {now}" if now else f"{name} is no longer installed"
        if change := first_change(entry.inputs, self._state_at_start, job.root):
            return change
        if entry.results.failed and entry.attempt != self._attempts[job.slug]:
            return "it failed last time"
        return None

    def finish(self, outcome: Outcome) -> None:
        slug = outcome.slug
        job = self._jobs[slug]
        found = survey(outcome.notes, self._digest)
        edited = self._edits(outcome, found)
        if edited and len(self._moved[slug]) < MOST_RUNS:
            self._pending[slug] = f"{display_path(Path(min(edited)), job.root)} changed while it ran"
        inputs = [Input("content", path, ["unknown"]) for path in sorted(edited)] + found.inputs
        modules = [name for note in outcome.notes if isinstance(note, Imported) for name in note.modules]
        consulted = sorted({note.prefix for note in outcome.notes if isinstance(note, Consulted)})
        results = outcome.results
        results.faults = list(dict.fromkeys(results.faults))
        results.digest = fingerprint(
            [results.values, results.tables, results.figures, results.data, results.failed]
        )
        # A folder that was only seen to exist, as each one above a resolved path is, needs no watching.
        watched = (each.path for each in inputs if each.state != ["folder"] and not is_library(each.path))
        results.inputs = sorted({str(job.script), *watched})
        self.entries[slug] = store.Entry(
            script=str(job.script),
            consulted=consulted,
            languages=_wording(job.languages, consulted),
            libraries=self._installed.versions_of(modules),
            inputs=inputs,
            writes=sorted(found.writes),
            rewrites=sorted(found.moved - edited),
            attempt=self._attempts[slug],
            results=results,
        )
        if slug not in self._pending:
            store.save(self._cache, slug, self.entries[slug])
        self._share_writes(slug)

    def _edits(self, outcome: Outcome, found: Survey) -> set[str]:
        """Of the files that changed during a run, those that the script did not write through compiled code.

        Only running it again can tell: a script writes the same bytes once more, or writes on every run.
        """
        runs = self._moved.setdefault(outcome.slug, [])
        runs.append(found.moved)
        if not (previous := self.entries.get(outcome.slug)):
            return found.moved
        own = set(previous.rewrites)
        if len(runs) > 1:
            before = {each.path: each.state for each in previous.inputs if each.aspect == "content"}
            own |= {each.path for each in found.inputs if before.get(each.path) == each.state}
            own |= set() if outcome.results.failed else found.appeared  # under a new name each time
        if len(runs) == MOST_RUNS:
            own |= set.intersection(*runs)
        return {path for path in found.moved if path not in own or path.endswith(".py")}

    def _share_writes(self, writer: str) -> None:
        """Two scripts that write one file, such as a log, would otherwise rerun each other for ever."""
        writes = set(self.entries[writer].writes)
        for slug, entry in self.entries.items():
            if slug != writer and (shared := writes.intersection(entry.writes)):
                entry.inputs = [
                    Input(each.aspect, each.path, state(each.aspect, each.path, self._digest))
                    if each.path in shared
                    else each
                    for each in entry.inputs
                ]
                store.save(self._cache, slug, entry)


def _attempt(job: Job) -> str:
    """A failure may have a cause that no file shows. A new build, or saving the script, tries again."""
    return f"{_THIS_PROCESS} {job.timeout} {look('content', str(job.script))}"


def _wording(languages: list[Language], consulted: list[str]) -> str:
    starts = tuple(consulted)
    return fingerprint(
        [
            (each.code, [pair for pair in each.catalogue.items() if pair[0].startswith(starts)])
            for each in languages
        ]
    )
