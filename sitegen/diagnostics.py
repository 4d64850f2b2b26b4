"""Faults in an author's input, and how they are shown."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from msgspec import Struct

EXCERPT_WIDTH = 100


class Fault(Struct, frozen=True, order=True):
    """`path` is relative to the site's root, with forward slashes. Lines and columns start at 1."""

    path: str
    line: int
    message: str
    column: int = 0  # 0: the whole line

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.line else self.path
        return f"{place}: {self.message}"


class InputError(Exception):
    """Something is wrong with the input; whoever catches this knows the file and line."""


class FaultError(Exception):
    """Located faults that stop the work in hand."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults


class Reporter(Protocol):
    """What tells the author how a build is going."""

    def say(self, line: str) -> None: ...

    def progress(self, what: str, done: int, total: int) -> None: ...

    def show(self, faults: Iterable[Fault], root: Path) -> None: ...

    def conclude(self, summary: str) -> None: ...


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def suggestion(name: str, known: Iterable[str]) -> str:
    """The tail of a message about an unknown name: the nearest known one, if any is near."""
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in sorted(known)}
    near = get_close_matches(name.lower(), by_lower_case, n=1)
    return f"; did you mean '{by_lower_case[near[0]]}'?" if near else ""


def display_path(path: Path, root: Path) -> str:
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def describe(faults: Iterable[Fault], root: Path) -> list[str]:
    """Each fault with the line that it is about and a pointer to the place."""
    sources: dict[str, list[bytes]] = {}
    described = []
    for fault in faults:
        if fault.line and fault.path not in sources:
            try:
                sources[fault.path] = (root / fault.path).read_bytes().splitlines()
            except OSError:
                sources[fault.path] = []
        lines = sources.get(fault.path, [])
        excerpt = _excerpt(lines[fault.line - 1], fault) if 0 < fault.line <= len(lines) else ""
        described.append(f"{fault}{excerpt}")
    return described


def _excerpt(source: bytes, fault: Fault) -> str:
    from unicodedata import normalize

    line = normalize("NFC", source.decode("utf-8-sig", "replace"))
    column = fault.column - 1 if fault.column else len(line) - len(line.lstrip())
    start = max(0, column - EXCERPT_WIDTH * 2 // 3) if len(line) > EXCERPT_WIDTH else 0
    shown = "".join(c if c.isprintable() else " " for c in line[start : start + EXCERPT_WIDTH])
    gutter = f"{fault.line:>6} | "
    return f"\n{gutter}{shown.rstrip()}\n{'| ':>{len(gutter)}}{' ' * (column - start)}^"
