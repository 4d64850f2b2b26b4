"""CSV and its kin, a block at a time."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

import charset_normalizer
import polars as pl

from sitegen.diagnostics import InputError
from sitegen.thresholds.files.columns import HEAD_ROWS, Wanted, find_columns, find_header, has_number
from sitegen.thresholds.files.table import Block, RawTable, numbered, pick
from sitegen.thresholds.labels import RowError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what Excel writes
SEPARATORS = "\t;|, "  # in order of preference: `1;0,5` also splits at its comma
BLOCK_CHARACTERS = 4_000_000
HEAD_CHARACTERS = 1_000_000
SAMPLE_BYTES = 100_000_000


def open_delimited(path: Path, wanted: Wanted) -> RawTable:
    encoding = _encoding(path)
    with path.open(encoding=encoding, errors="replace") as stream:
        lines = stream.read(HEAD_CHARACTERS).removeprefix("\ufeff").split("\n")[:HEAD_ROWS]
    separator = max(SEPARATORS[:-1], key=lambda separator: _fit(lines, separator))
    if not _fit(lines, separator)[0] and _fit(lines, " ")[0]:
        separator = " "
    records = list(_head(lines, separator))
    rows = [cells for _, cells in records]
    at = find_header(rows, wanted)
    last_line, header = records[at]
    places = find_columns(header, wanted, last_line, rows[at + 1 :])
    return RawTable.of(
        header, places, _blocks(path, encoding, separator, header, last_line, places), separator
    )


def _encoding(path: Path) -> str:
    with path.open("rb") as stream:
        lines = stream.read(SAMPLE_BYTES) + stream.readline(HEAD_CHARACTERS)
        sample = lines[: len(lines) // 2 * 2] if stream.read(1) else lines  # whole characters only
    # Columns of digits are no prose to judge by; with no chunk to weigh, the first encoding that fits wins.
    match = charset_normalizer.from_bytes(
        sample, steps=1, chunk_size=0, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252; save it as CSV UTF-8")
    return match.encoding


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """How many lines the separator splits into cells with a number among them, and how many it splits."""
    rows = [cells for _, cells in _head(lines, separator) if len(cells) > 1]
    return sum(map(has_number, rows)), len(rows)


def _head(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error:
        return  # this may be the wrong separator; with the right one, reading the rows reports the line


def _blocks(
    path: Path, encoding: str, separator: str, header: list[str], line: int, places: dict[str, int]
) -> Iterator[Block]:
    size = path.stat().st_size
    with path.open("rb") as raw, io.TextIOWrapper(raw, encoding, errors="replace") as stream:
        for _ in islice(stream, line):
            pass
        while text := stream.read(BLOCK_CHARACTERS) + stream.readline():
            cells = _one_row_a_line(text, separator, len(header))
            if cells is None:
                cells, lines, line = _any_rows(text, stream, separator, header, line, places["score"])
            else:
                lines = numbered(line + 1, len(cells))
                line += len(cells)
            yield Block(pick(cells, places, lines), raw.tell() / size)


def _one_row_a_line(text: str, separator: str, width: int) -> pl.DataFrame | None:
    """The fast way, for a block where no row is too long and no cell spans lines."""
    if separator == " " or ('"' in text and (text.count('"') % 2 or f'{separator} "' in text)):
        return None
    try:
        cells = pl.read_csv(
            text.encode(),
            has_header=False,
            separator=separator,
            schema=_text_columns(width),
            missing_columns="insert",
            extra_columns="raise",
            truncate_ragged_lines=False,
        )
    except pl.exceptions.PolarsError:
        return None
    return cells if len(cells) == text.count("\n") + (not text.endswith("\n")) else None


def _any_rows(
    text: str, rest: TextIO, separator: str, header: list[str], line: int, score: int
) -> tuple[pl.DataFrame, pl.Series, int]:
    """The rows that start in `text`, their lines, and the last line read. A cell may run into `rest`."""
    own = io.StringIO(text).readlines()
    source: Iterable[str] = chain(own, rest)
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    width = len(header)
    named = max(place for place, name in enumerate(header) if name.strip()) + 1
    rows, lines = [], []
    while reader.line_num < len(own):
        lines.append(line + reader.line_num + 1)
        try:
            cells = next(reader)
        except csv.Error:
            raise RowError(
                lines[-1],
                'a quote in this row does not close at the end of its cell; write a quote in text as ""',
            ) from None
        if line + reader.line_num > lines[-1] and _holds_rows(cells, separator, width, score):
            raise RowError(
                lines[-1],
                f"a quote in this row closes only at line {line + reader.line_num}, which joins several "
                'rows into one; write a quote in text as "", or take the line breaks out of the cell',
            )
        if len(cells) > width and any(cell.strip() for cell in cells[named:]):
            commas = ", and save decimal commas with ';' between cells" if separator == "," else ""
            raise RowError(
                lines[-1],
                f"this row has {len(cells)} cells and the header {width}; "
                f"name every column, quote text that holds {separator!r}{commas}",
            )
        rows.append(cells[:width] + [""] * (width - len(cells)))
    return pl.DataFrame(rows, _text_columns(width), orient="row"), pl.Series(lines), line + reader.line_num


def _holds_rows(cells: list[str], separator: str, width: int, score: int) -> bool:
    """Whether several lines of a record could be rows of their own, as when two stray quotes pair up."""
    rows = (line.split(separator) for line in separator.join(cells).split("\n") if line.strip())
    return sum(len(row) >= width and has_number([row[score], row[score - width]]) for row in rows) > 1


def _text_columns(width: int) -> dict[str, type[pl.String]]:
    return dict.fromkeys(map(str, range(width)), pl.String)
