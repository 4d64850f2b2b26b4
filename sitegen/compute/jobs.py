"""What the build, the supervisor and the workers say to each other."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from sitegen.i18n.language import Language
from sitegen.model import Results

# What matters of a path: a file's bytes, that it is there, the names in a folder, or all files below one.
Aspect = Literal["content", "presence", "listing", "tree"]


class Job(Struct, frozen=True):
    slug: str
    script: Path
    root: Path
    languages: list[Language]
    timeout: float


class Read(Struct, frozen=True):
    """The first look that a computation took at a path, and how the path stood then."""

    aspect: Aspect
    path: str
    seen: list[str]


class Wrote(Struct, frozen=True):
    path: str


class Imported(Struct, frozen=True):
    modules: list[str]


class Consulted(Struct, frozen=True):
    """The entries of the catalogues whose keys start so."""

    prefix: str


Note = Read | Wrote | Imported | Consulted


class Printed(Struct, frozen=True):
    slug: str
    lines: list[str]


class Outcome(Struct, frozen=True):
    slug: str
    results: Results
    notes: list[Note]


class Workspace(Struct, frozen=True):
    """What a worker leaves for the supervisor. Unlike a pipe, a file needs no reader and outlasts a crash."""

    output: Path
    notes: Path
    dump: Path
    results: Path

    @classmethod
    def inside(cls, folder: Path) -> "Workspace":
        workspace = cls(*(folder / name for name in cls.__struct_fields__))
        for name in cls.__struct_fields__:
            (folder / name).touch()
        return workspace
