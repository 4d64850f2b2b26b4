"""What every file format is read into."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import polars as pl

from sitegen.diagnostics import InputError

MAX_ROWS = 50_000_000


class Block(NamedTuple):
    """Rows with the columns "line", "label", "score" and maybe "split". A spreadsheet adds "number": the
    scores that it stores as numbers, while "score" keeps those that it stores as text."""

    rows: pl.DataFrame
    done: float  # the share of the file read so far


class RawTable(NamedTuple):
    columns: dict[str, str]  # role -> the file's name for it
    blocks: Iterable[Block]
    separator: str = ""

    @classmethod
    def of(
        cls, header: Sequence[str], places: dict[str, int], blocks: Iterable[Block], separator: str = ""
    ) -> "RawTable":
        return cls({role: header[place].strip() for role, place in places.items()}, blocks, separator)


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
        raise InputError(f"more than the limit of {MAX_ROWS:,} rows; take a random sample")
