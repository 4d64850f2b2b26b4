"""Frozen results: `_freeze/<slug>/results.json`, which is meant for git and holds nothing of this machine."""

import json
import os
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sitegen.compute.cell_lines import relocated
from sitegen.compute.frozen_inputs import Inventory, checksum, git_ignored, name_of, path_of, portable_digest
from sitegen.compute.inputs import Footprint, files_of, is_code, look
from sitegen.compute.jobs import FREEZE_FOLDER, Job, sealed
from sitegen.compute.last_results import recall, remember
from sitegen.diagnostics import Fault, FaultError, display_path
from sitegen.disk.files import write_whole
from sitegen.model import Code, Results

FILE = "results.json"
VERSION = 1

# The field of Results for each kind of name in its `origins`.
_FIELDS = {
    "value": "values",
    "table": "tables",
    "figure": "figures",
    "data": "data",
    "markdown": "markdown",
    "explore": "explorations",
}


class _Entry(Struct):
    languages: list[str]
    code: str  # a digest of the cells
    inputs: dict[str, str | None]  # digests by path from the article's folder; None for what was not there
    optional: list[str]  # the inputs in whose absence the results stand
    cells: list[Code]  # where each was, with its text blanked
    results: Results  # its digest is of all that the run made
    cloned: dict[str, str | None] = {}  # the digests of folders without the files that git ignores
    withheld: list[str] = []  # results that no page shows, and that are left out


@dataclass(frozen=True)
class Frozen:
    """Results that stand."""

    results: Results
    footprint: Footprint
    remarks: list[str]  # what the author must be told


@dataclass(frozen=True)
class Freezer:
    digest: Callable[[str], str] = portable_digest  # or a memo of it
    _withheld: dict[str, list[str]] = field(default_factory=dict)  # by slug, as its entry has them

    def load(self, job: Job) -> Frozen | str:
        """The results, or why they must be computed."""
        entry = _read(job)
        if isinstance(entry, str):
            return entry
        unknown = {language.code for language in job.languages}.difference(entry.languages)
        if unknown or set(job.pages).intersection(entry.results.wordless):
            return "it has a new language"
        if entry.code != checksum(job.code):
            return "its cells changed"
        footprint = Footprint()
        footprint.add(look("named", path_of(job, name)) for name in (".", *entry.inputs))
        digests = Inventory(job, entry.inputs, self.digest).digests()
        absent = _absent(job, entry, digests)
        for name, now in digests.items():
            if now != (then := entry.inputs.get(name)) and name not in absent:
                return f"{_shown(job, name)} {'is gone' if not now else 'changed' if then else 'is new'}"
        remarks = [f"{job.slug}: {_lack(job, absent)}, so its frozen results stand"] if absent else []
        results, self._withheld[job.slug] = entry.results, entry.withheld
        if entry.withheld and (whole := recall(job)[0]).digest == results.digest:
            results = replace(results, **{name: getattr(whole, name) for name in _FIELDS.values()})
        elif entry.withheld:
            names = ", ".join(key.partition(":")[2] for key in entry.withheld)
            remarks.append(
                f"{job.slug}: not frozen, as no page showed it: {names}; to show it, use --refresh"
            )
        return Frozen(sealed(relocated(results, entry.cells, job.cells)), footprint, remarks)

    def missed(self, job: Job, footprint: Footprint) -> list[Fault]:
        """After a run. One that found a folder empty may well succeed, with the sum of nothing."""
        if not _file(job).exists():
            return []
        named = {name_of(job, path) for path in footprint.paths("named")}
        if isinstance(entry := _read(job), str):  # damaged, so it cannot tell what was there
            absent = sorted(name for name in named if not files_of(path_of(job, name)))
        else:
            absent = _absent(job, entry, Inventory(job, entry.inputs, self.digest).digests())
        if not (needed := [name for name in absent if name in named]):
            return []
        advice = "build where the data is or, if it is gone for good, with --refresh"
        return [Fault(job.main_path, 0, f"had to run again, but {_lack(job, needed)}; {advice}")]

    def save(self, job: Job, results: Results, footprint: Footprint) -> None:
        named = {name_of(job, path) for path in footprint.paths("named")} - {"."}
        imported = (path for path in footprint.paths("read") if is_code(path) and os.path.isfile(path))
        inventory = Inventory(job, named | {name_of(job, path) for path in imported}, self.digest)
        inputs = inventory.digests()
        outside = {name for name in inputs if not Path(path_of(job, name)).resolve().is_relative_to(job.root)}
        origins = {key: _within(job, *place) for key, place in results.origins.items()}
        findings = [Fault(*_within(job, each.path, each.line), each.message) for each in results.findings]
        entry = _Entry(
            languages=[language.code for language in job.languages],
            code=checksum(job.code),
            inputs=inputs,
            optional=sorted(named | outside),
            cells=[replace(cell, text="\n" * cell.text.count("\n")) for cell in job.cells],
            results=replace(results, origins=origins, findings=findings),
            cloned=inventory.in_a_clone(),
        )
        self._write(job, entry)

    def withhold(self, job: Job, results: Results, unused: Collection[str]) -> None:
        """Leaves in the entry only what the pages show. The rest waits in .cache/, should a page want it."""
        if self._withheld.get(job.slug) in (None, sorted(unused)):
            return
        entry = _read(job)
        if isinstance(entry, _Entry) and entry.results.digest == results.digest:
            remember(job, results)
            shown = {
                name: {
                    key: each for key, each in getattr(results, name).items() if f"{kind}:{key}" not in unused
                }
                for kind, name in _FIELDS.items()
            }
            self._write(job, replace(entry, results=replace(entry.results, **shown), withheld=sorted(unused)))

    def _write(self, job: Job, entry: _Entry) -> None:
        body = msgspec.to_builtins(entry)
        text = json.dumps(
            {"version": VERSION, "checksum": checksum(body), **body}, ensure_ascii=False, indent=1
        )
        write_whole(_file(job), f"{text}\n".encode())
        self._withheld[job.slug] = entry.withheld


def orphans(root: Path, jobs: list[Job]) -> list[str]:
    """They are not deleted: the data that would remake them may be gone."""
    unused = set((root / FREEZE_FOLDER).rglob(FILE)) - {_file(job) for job in jobs if job.freeze}
    advice = "belongs to no published article that is frozen; move it with its article, or delete it"
    return [f"{display_path(file, root)} {advice}" for file in sorted(unused)]


def _file(job: Job) -> Path:
    return job.root / FREEZE_FOLDER / job.slug / FILE


def _read(job: Job) -> _Entry | str:
    path = display_path(_file(job), job.root)
    try:
        body = json.loads(_file(job).read_bytes())
        version, written = body.pop("version"), body.pop("checksum", None)
        if version > VERSION:
            message = "was frozen by a later sitegen; upgrade, or remake it with 'sitegen build --refresh'"
            raise FaultError(Fault(path, 0, message))
        if written == checksum(body):
            return msgspec.convert(body, _Entry)
    except FileNotFoundError:
        return "it is not frozen yet"
    except (ValueError, LookupError, TypeError, AttributeError, msgspec.ValidationError):
        pass
    return f"{path} is damaged"


def _absent(job: Job, entry: _Entry, digests: dict[str, str | None]) -> list[str]:
    """The inputs that are not here, as on a clone, rather than changed or deleted."""

    def is_absent(name: str, now: str | None) -> bool:
        if name in entry.cloned and now == entry.cloned[name]:
            return True
        return not now and (name in entry.optional or bool(git_ignored(job.folder, [name, f"{name}/"])))

    return [name for name, now in digests.items() if now != entry.inputs.get(name) and is_absent(name, now)]


def _shown(job: Job, name: str) -> str:
    return display_path(Path(path_of(job, name)), job.root)


def _lack(job: Job, absent: list[str]) -> str:
    names = (
        f"part of {_shown(job, n)}" if os.path.isdir(path_of(job, n)) else _shown(job, n) for n in absent
    )
    return f"{', '.join(names)} {'is' if len(absent) == 1 else 'are'} absent"


def _within(job: Job, path: str, line: int) -> tuple[str, int]:
    return (job.main_path, 0) if os.path.isabs(path) else (path, line)
