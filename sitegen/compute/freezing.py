"""Frozen results: `_freeze/<slug>/results.json`, which is meant for git.

An entry holds nothing of this machine: paths are relative to the article, and digests ignore line endings.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unicodedata import normalize

import msgspec
from msgspec import Struct, structs

from sitegen.compute.cell_lines import relocated
from sitegen.compute.inputs import MAX_FOLDER_FILES, Footprint, files_of, is_code, is_input, look, spelt
from sitegen.compute.jobs import FREEZE_FOLDER, Job, sealed
from sitegen.diagnostics import Fault, FaultError, display_path
from sitegen.disk.files import DIGEST_LENGTH, digest_bytes
from sitegen.model import Code, Results

FILE = "results.json"
VERSION = 1


class _Entry(Struct):
    languages: list[str]
    code: str  # a digest of the cells
    inputs: dict[str, str | None]  # digests by path from the article's folder; None for what was not there
    optional: list[str]  # the inputs in whose absence the results stand
    cells: list[Code]  # where each was, with its text blanked
    results: Results


@dataclass(frozen=True)
class Frozen:
    """Results that stand."""

    results: Results
    footprint: Footprint
    remark: str  # what the author must be told, if anything


def portable_digest(file: str) -> str:
    """The same for a text file whichever line endings git checked it out with."""
    digest = hashlib.sha256()
    with open(file, "rb") as stream:
        is_text = b"\0" not in stream.read(8000)  # as git judges it
        stream.seek(0)
        while chunk := stream.read(1 << 16):
            digest.update((chunk + stream.readline(1 << 16)).replace(b"\r\n", b"\n") if is_text else chunk)
    return digest.hexdigest()[:DIGEST_LENGTH]


@dataclass(frozen=True)
class Freezer:
    digest: Callable[[str], str] = portable_digest  # or a memo of it

    def load(self, job: Job) -> Frozen | str:
        """The results, or why they must be computed."""
        entry = _read(job)
        if isinstance(entry, str):
            return entry
        unknown = {language.code for language in job.languages}.difference(entry.languages)
        if unknown or set(job.pages).intersection(entry.results.wordless):
            return "it has a new language"
        if entry.code != _checksum(job.code):
            return "its cells changed"
        footprint = Footprint()
        paths = [str(job.folder), *(_path(job, name) for name in entry.inputs)]
        footprint.add(look("named", path) for path in paths)
        absent = []
        for name, now in self._digests(job, entry.inputs).items():
            if now == (then := entry.inputs.get(name)):
                continue
            shown = display_path(Path(_path(job, name)), job.root)
            if now or not (name in entry.optional or _git_ignores(job.folder, name)):
                return f"{shown} {'is gone' if not now else 'changed' if then else 'is new'}"
            absent.append(shown)
        lack = f"{job.slug}: {', '.join(absent)} {'is' if len(absent) == 1 else 'are'} absent"
        results = sealed(relocated(entry.results, entry.cells, job.cells))
        return Frozen(results, footprint, f"{lack}, so its frozen results stand" if absent else "")

    def save(self, job: Job, results: Results, footprint: Footprint) -> None:
        named = {_name(job, path) for path in footprint.paths("named")} - {"."}
        imported = [path for path in footprint.paths("read") if is_code(path) and os.path.isfile(path)]
        inputs = self._digests(job, named | {_name(job, path) for path in imported})
        places = {name: Path(_path(job, name)) for name in inputs}
        # git keeps no folder whose files it ignores, and nothing from outside the repository.
        optional = [
            name
            for name, path in places.items()
            if name in named or path.is_dir() or not path.is_relative_to(job.root)
        ]
        origins = {key: _within(job, *place) for key, place in results.origins.items()}
        findings = [Fault(*_within(job, each.path, each.line), each.message) for each in results.findings]
        entry = _Entry(
            languages=[language.code for language in job.languages],
            code=_checksum(job.code),
            inputs=inputs,
            optional=optional,
            cells=[structs.replace(cell, text="\n" * cell.text.count("\n")) for cell in job.cells],
            results=structs.replace(results, digest="", origins=origins, findings=findings),
        )
        body = msgspec.to_builtins(entry)
        text = json.dumps(
            {"version": VERSION, "checksum": _checksum(body), **body}, ensure_ascii=False, indent=1
        )
        file = _file(job)
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_name(f".{os.getpid()}.tmp")
        draft.write_text(f"{text}\n", encoding="utf-8", newline="\n")
        draft.replace(file)

    def _digests(self, job: Job, declared: Iterable[str]) -> dict[str, str | None]:
        """Of these and of all beside the article. A folder's one digest names none of its files."""
        own = [name for name in os.listdir(job.folder) if is_input(name) and files_of(str(job.folder / name))]
        paths = {name: _path(job, name) for name in sorted({*declared, *map(_composed, own)})}
        digests: dict[str, str | None] = {}
        counted: set[str] = set()  # under a narrower name, so that they alone may be absent
        for name, path in sorted(paths.items(), key=lambda pair: -len(Path(pair[1]).parts)):
            files = files_of(path)
            if len(files) > MAX_FOLDER_FILES:
                message = f"holds over {MAX_FOLDER_FILES:,} files, too many to freeze; name fewer"
                raise FaultError(Fault(display_path(Path(path), job.root), 0, message))
            if files == [path]:
                digests[name] = self.digest(path)
            else:
                kept = [file for file in files if file not in counted and os.path.isfile(file)]
                listing = sorted((_name(job, file), self.digest(file)) for file in kept)
                digests[name] = _checksum(listing) if listing else None
            counted.update(files)
        return {name: digests[name] for name in paths}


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
        version, checksum = body.pop("version"), body.pop("checksum", None)
        if version > VERSION:
            message = "was frozen by a later sitegen; upgrade, or remake it with 'sitegen build --refresh'"
            raise FaultError(Fault(path, 0, message))
        if checksum == _checksum(body):
            return msgspec.convert(body, _Entry)
    except FileNotFoundError:
        return "it is not frozen yet"
    except (ValueError, LookupError, TypeError, AttributeError, msgspec.ValidationError):
        pass
    return f"{path} is damaged"


def _within(job: Job, path: str, line: int) -> tuple[str, int]:
    return (job.main_path, 0) if os.path.isabs(path) else (path, line)


def _checksum(plain: Any) -> str:
    return digest_bytes(json.dumps(plain, sort_keys=True).encode())


def _name(job: Job, path: str) -> str:
    try:
        return _composed(Path(os.path.relpath(path, job.folder)).as_posix())
    except ValueError:
        message = f"cannot be frozen, as {path} is on another drive; link to it from the site's drive"
        raise FaultError(Fault(job.main_path, 0, message)) from None


def _path(job: Job, name: str) -> str:
    return os.path.normpath(spelt(job.folder, name))


def _composed(name: str) -> str:
    return normalize("NFC", name)


def _git_ignores(folder: Path, name: str) -> bool:
    import subprocess

    try:
        asked = subprocess.run(["git", "check-ignore", "-q", "--", name], cwd=folder, capture_output=True)
    except OSError:
        return False
    return asked.returncode == 0
