"""What the build, the supervisor and the workers say to each other."""

from pathlib import Path
from typing import Literal

from msgspec import Struct, structs

from sitegen.diagnostics import Fault, display_path
from sitegen.disk.files import Stamp, fingerprint
from sitegen.i18n.language import Language
from sitegen.model import Code, Results

FREEZE_FOLDER = "_freeze"

# named: with article.path; searched: a folder that imports look in.
Use = Literal["named", "read", "searched", "wrote"]


class Job(Struct, frozen=True):
    """An article's code: its compute.py, its cells, or both."""

    slug: str
    root: Path
    folder: Path
    script: Path | None
    cells: list[Code]
    languages: list[Language]  # the site's
    pages: list[str]  # the codes of the languages that the article is written in
    timeout: float
    freeze: bool = False
    draft: bool = False
    live: bool = False  # the worker stays, to run edited parts again

    @property
    def main_file(self) -> Path:
        """Where a fault goes that has no better place."""
        return self.script or self.root / self.cells[0].path

    @property
    def main_path(self) -> str:
        return display_path(self.main_file, self.root)

    @property
    def code(self) -> list[tuple[str, bool, bool, str]]:
        """The cells, wherever prose has moved them."""
        return [(cell.text, cell.inline, cell.may_fail, cell.hides) for cell in self.cells]


class Access(Struct, frozen=True):
    """A computation's first use of a path, and how the files stood then."""

    use: Use
    path: str
    stamps: dict[str, Stamp]


class Progress(Struct, frozen=True):
    """What a worker has printed and touched since the last one; at its end, its results too."""

    slug: str
    lines: list[str]
    accesses: list[Access]
    results: Results | None


class Workspace(Struct, frozen=True):
    """What a worker leaves for the supervisor. Unlike a pipe, a file needs no reader and outlasts a crash."""

    output: Path
    accesses: Path
    dump: Path
    results: Path

    @classmethod
    def inside(cls, folder: Path) -> "Workspace":
        workspace = cls(*(folder / name for name in cls.__struct_fields__))
        for name in cls.__struct_fields__:
            (folder / name).touch()
        return workspace


def keeps_changing(job: Job, file: str) -> Fault:
    message = f"{file} keeps changing, as articles rewrite each other's inputs; let data flow one way"
    return Fault(job.main_path, 0, message)


def sealed(results: Results) -> Results:
    """With the digest of all that a page can show."""
    digest = fingerprint(structs.replace(results, digest="", origins={}, faults=[], findings=[]))
    return structs.replace(results, digest=digest, faults=list(dict.fromkeys(results.faults)))
