"""The compute stage: each article's results, from the cache or from a run of its compute.py."""

import functools
import hashlib
import os
from collections.abc import Callable
from pathlib import Path

import msgspec

from sitegen.compute import store
from sitegen.compute.inputs import Digest, Input, first_change, state, survey
from sitegen.compute.jobs import Imported, Job, Outcome
from sitegen.compute.libraries import Installed, is_library
from sitegen.compute.paths import look
from sitegen.diagnostics import display_path
from sitegen.i18n import Language
from sitegen.model import Results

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
    """Results by slug. `digest` must give a file's content as it is at each call. Faults go in the results."""
    if not scripts:
        return {}
    catalogues = {language.code: language.catalogue for language in languages}
    root = root.resolve()
    jobs = {
        slug: Job(slug, script.parent.resolve() / script.name, root, catalogues, timeout)
        for slug, script in scripts.items()
    }
    batch = _Batch(jobs, cache, _hash(list(catalogues.items())), digest)
    while reasons := batch.take_pending():
        from sitegen.compute.launch import run_jobs

        for slug, reason in reasons.items():
            say(f"computing {slug}: {reason}")
        run_jobs([jobs[slug] for slug in reasons], say, batch.finish)
    return {slug: batch.entries[slug].results for slug in scripts}


class _Batch:
    """Decides which jobs must run, and keeps what they yield."""

    def __init__(self, jobs: dict[str, Job], cache: Path, languages: str, digest: Digest) -> None:
        self.entries: dict[str, store.Entry] = {}
        self._jobs = jobs
        self._cache = cache
        self._languages = languages
        self._digest = digest
        self._installed = Installed()
        self._repeated: set[str] = set()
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
        if entry.languages != self._languages:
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
        slug, job = outcome.slug, self._jobs[outcome.slug]
        found = survey(outcome.notes, self._digest)
        # A file that changed during the run was edited, or written by the script through compiled code.
        # Only a second run can tell which: a script writes it again.
        before = self.entries[slug].rewrites if slug in self.entries else []
        edited = found.moved.difference(before)
        if edited and slug not in self._repeated:
            self._repeated.add(slug)
            self._pending[slug] = f"{display_path(Path(min(edited)), job.root)} changed while it ran"
        elif not outcome.results.failed:
            edited -= found.appeared  # outputs under a new name each time
        inputs = [Input("content", path, ["unknown"]) for path in sorted(edited)] + found.inputs
        modules = [name for note in outcome.notes if isinstance(note, Imported) for name in note.modules]
        results = outcome.results
        results.faults = list(dict.fromkeys(results.faults))
        results.digest = _hash(
            [results.values, results.tables, results.figures, results.data, results.failed]
        )
        # A folder that was only seen to exist, as each one above a resolved path is, needs no watching.
        watched = (each.path for each in inputs if each.state != ["folder"] and not is_library(each.path))
        results.inputs = sorted({str(job.script), *watched})
        self.entries[slug] = store.Entry(
            script=str(job.script),
            languages=self._languages,
            libraries=self._installed.versions_of(modules),
            inputs=inputs,
            rewrites=sorted(path for path in found.moved if not path.endswith(".py")),
            attempt=self._attempts[slug],
            results=results,
        )
        if slug not in self._pending:
            store.save(self._cache, slug, self.entries[slug])


def _attempt(job: Job) -> str:
    """A failure may have a cause that no file shows. A new build, or saving the script, tries again."""
    return f"{_THIS_PROCESS} {job.timeout} {look('content', str(job.script))}"


def _hash(content: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(content)).hexdigest()
