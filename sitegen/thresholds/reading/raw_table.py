"""What every file format is read into."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import polars as pl

from sitegen.thresholds.decision_words import ScoreError
from sitegen.thresholds.reading.column_roles import Column, Wanted, find_roles, head_columns, stop_at
from sitegen.thresholds.reading.doubts import header_doubts, unused, watched

MAX_ROWS = 50_000_000
# The roles that hold numbers, by their first word, and what a message calls each.
NUMERIC = {"score": "score", "weight": "weight", "fp_amount": "amount", "fn_amount": "amount"}


class Chunk(NamedTuple):
    """Rows with the column "line", and one for each role. A spreadsheet adds "ROLE number" to a numeric one:
    the cells that it stores as numbers, while "ROLE" keeps those that it stores as text."""

    rows: pl.DataFrame
    done: float  # the share of the file read so far


class Layout(NamedTuple):
    columns: list[Column]
    roles: dict[str, Column]
    others: list[Column]  # with no role, and not declined
    line: int

    @classmethod
    def of(
        cls, header: Sequence[str], first_rows: Sequence[Sequence[str]], wanted: Wanted, line: int
    ) -> "Layout":
        columns = head_columns(header, first_rows)
        roles, problems = find_roles(columns, wanted)
        others = unused(columns, roles, wanted)
        stop_at([*problems, *header_doubts(others, roles, wanted)], columns, line)
        return cls(columns, roles | watched(others, wanted), others, line)

    @property
    def places(self) -> dict[str, int]:
        return {role: column.place for role, column in self.roles.items()}

    @property
    def numeric(self) -> dict[str, int]:
        return {role: place for role, place in self.places.items() if kind_of(role) in NUMERIC}


class RawTable(NamedTuple):
    layout: Layout
    chunks: Iterable[Chunk]
    separator: str = ""


def kind_of(role: str) -> str:
    return role.partition(" ")[0]


def pick(cells: pl.DataFrame, places: dict[str, int], lines: pl.Series, **more: pl.Series) -> pl.DataFrame:
    """The wanted columns of a table of text, without the rows that are empty from end to end."""
    rows = pl.DataFrame({"line": lines, **{role: cells.to_series(at) for role, at in places.items()}, **more})
    blank = pl.all().str.strip_chars().fill_null("") == ""
    if not rows.select("label").select(blank).to_series().any():
        return rows
    return rows.filter(~cells.select(pl.all_horizontal(blank)).to_series())


def numbered(first: int, count: int) -> pl.Series:
    return pl.int_range(first, first + count, eager=True)


def require_few_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise ScoreError("too_many_rows", limit=MAX_ROWS)


def unreadable(kind: str, error: Exception) -> ScoreError:
    return ScoreError(f"unreadable.{kind}", reason=str(error).partition("\n")[0])
