"""CSV and its kin, a chunk at a time."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

import charset_normalizer
import polars as pl

from sitegen.thresholds.decision_words import ScoreError
from sitegen.thresholds.reading.column_roles import HEAD_ROWS, Wanted, find_header, has_number
from sitegen.thresholds.reading.raw_table import Chunk, Layout, RawTable, numbered, pick

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what Excel writes
SEPARATORS = "\t;|, "  # in order of preference: `1;0,5` also splits at its comma
CHUNK_CHARACTERS = 4_000_000
HEAD_CHARACTERS = 1_000_000
SAMPLE_BYTES = 100_000_000


def open_delimited(path: Path, wanted: Wanted) -> RawTable:
    encoding = _encoding(path)
    with path.open(encoding=encoding, errors="replace") as stream:
        lines = stream.read(HEAD_CHARACTERS).removeprefix("\ufeff").split("\n")[:HEAD_ROWS]
    separator = max(SEPARATORS[:-1], key=lambda separator: _fit(lines, separator))
    if not _fit(lines, separator)[0] and _fit(lines, " ")[0]:
        separator = " "
    records = list(_head([_uncommented(line, separator) for line in lines], separator))
    rows = [cells for _, cells in records]
    at = find_header(rows, wanted)
    last_line, header = records[at]
    if _has_row_names(header, rows[at + 1 : -1] or rows[at + 1 :], lines[last_line:], separator):
        header = ["", *header]
    layout = Layout.of(header, rows[at + 1 :], wanted, last_line)
    return RawTable(layout, _chunks(path, encoding, separator, header, last_line, layout.places), separator)


def _uncommented(line: str, separator: str) -> str:
    """NumPy writes its header as a comment, with whatever the user put between the names."""
    if not re.match(r"# +[^\s,;|]", line):
        return line
    names = line[1:].strip()
    return names if separator in names and separator != " " else re.sub(r"[\s,;]+", separator, names)


def _has_row_names(header: list[str], rows: list[list[str]], lines: list[str], separator: str) -> bool:
    """R starts each row with its name, and gives that column none. Between commas, one cell too many may also
    be a decimal comma, so there the name must be in quotes, as R writes it."""
    rows = [row for row in rows if row]
    is_wider = (
        bool(rows) and all(len(row) == len(header) + 1 for row in rows) and any(row[-1] for row in rows)
    )
    return (
        is_wider and len({row[0] for row in rows}) == len(rows) and (separator != "," or lines[0][:1] == '"')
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
        raise ScoreError("not_text")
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


def _chunks(
    path: Path, encoding: str, separator: str, header: list[str], line: int, places: dict[str, int]
) -> Iterator[Chunk]:
    size = path.stat().st_size
    with path.open("rb") as raw, io.TextIOWrapper(raw, encoding, errors="replace") as stream:
        for _ in islice(stream, line):
            pass
        while text := stream.read(CHUNK_CHARACTERS) + stream.readline():
            cells = _one_row_a_line(text, separator, len(header))
            if cells is None:
                cells, lines, line = _any_rows(text, stream, separator, header, line, places["score"])
            else:
                lines = numbered(line + 1, len(cells))
                line += len(cells)
            yield Chunk(pick(cells, places, lines), raw.tell() / size)


def _one_row_a_line(text: str, separator: str, width: int) -> pl.DataFrame | None:
    """The fast way, for a chunk where no row is too long and no cell spans lines."""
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
            raise ScoreError("open_quote", row=lines[-1]) from None
        if line + reader.line_num > lines[-1] and _holds_rows(cells, separator, width, score):
            raise ScoreError("joined_rows", row=lines[-1], last=str(line + reader.line_num))
        if len(cells) > width and any(cell.strip() for cell in cells[named:]):
            key = "long_row_commas" if separator == "," else "long_row"
            raise ScoreError(key, row=lines[-1], cells=len(cells), width=width, separator=repr(separator))
        rows.append(cells[:width] + [""] * (width - len(cells)))
    return pl.DataFrame(rows, _text_columns(width), orient="row"), pl.Series(lines), line + reader.line_num


def _holds_rows(cells: list[str], separator: str, width: int, score: int) -> bool:
    """Whether several lines of a record could be rows of their own, as when two stray quotes pair up."""
    rows = (line.split(separator) for line in separator.join(cells).split("\n") if line.strip())
    return sum(len(row) >= width and has_number([row[score], row[score - width]]) for row in rows) > 1


def _text_columns(width: int) -> dict[str, type[pl.String]]:
    return dict.fromkeys(map(str, range(width)), pl.String)
