"""The record's file. A row is one passage in every language; blank lines let git merge neighbours apart."""

import re
from typing import NamedTuple

from sitegen.check.record.prose import Piece, digest
from sitegen.diagnostics import Fault, FaultError

VERSION = 1
HEADER = f"""\
# The passages as their translations last agreed. 'sitegen check' keeps this file; commit it.
version {VERSION}
"""

_ROW = re.compile(r"(?:[\w-]+:[tdhpicrn]\d{1,9}-[0-9a-f]{8}[!~]*(?: +|$))+", re.ASCII)
_CELL = re.compile(r"([\w-]+):(.)(\d+)-(\w+)(\S*)")
_CONFLICT = ("<<<<<<<", "=======", ">>>>>>>")


class Stamped(NamedTuple):
    """What is kept of a piece of text."""

    language: str
    kind: str
    length: int
    digest: int
    differs: bool = False  # it bore <!-- differs -->
    floats: bool = False  # it was agreed to stand elsewhere than in the other languages


Row = list[Stamped]


def parse_record(text: str, path: str) -> list[Row]:
    """After a conflict in git the rows of both sides count: those that match no text are dropped later."""
    rows, versioned, in_base = [], False, False
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith(("|||||||", *_CONFLICT)):
            in_base = line[0] == "|"
        elif in_base or not (line := line.strip()) or line[0] == "#":
            continue
        elif versioned and _ROW.fullmatch(line):
            rows.append(
                [
                    Stamped(code, kind, int(length), int(crc, 16), "!" in flags, "~" in flags)
                    for code, kind, length, crc, flags in _CELL.findall(line)
                ]
            )
        elif line == f"version {VERSION}":
            versioned = True
        elif re.fullmatch(r"version \d+", line):
            raise NewerRecordError(Fault(path, number, "a later sitegen wrote this record; upgrade sitegen"))
        else:
            raise _damaged(path, number)
    if not rows:
        raise _damaged(path, 0)
    return rows


def is_unchanged(record: str, texts: dict[str, list[Piece]]) -> bool:
    """The usual case, told without parsing the record."""
    return record.startswith(HEADER) and all(
        re.findall(rf"{re.escape(code)}:.\d+-(\w+!?)", record)
        == [f"{digest(piece.text):08x}{'!' * piece.differs}" for piece in text]
        for code, text in texts.items()
    )


def format_record(rows: list[Row]) -> str:
    return HEADER + "".join(f"\n{' '.join(map(_cell, row))}\n" for row in rows)


class NewerRecordError(FaultError):
    """Not even --accept replaces such a record."""


def _cell(piece: Stamped) -> str:
    flags = "!" * piece.differs + "~" * piece.floats
    return f"{piece.language}:{piece.kind}{piece.length}-{piece.digest:08x}{flags}"


def _damaged(path: str, line: int) -> FaultError:
    advice = "restore it from git, or compare the translations and run 'sitegen check --accept SLUG'"
    return FaultError(Fault(path, line, f"this translation record is damaged; {advice}"))
