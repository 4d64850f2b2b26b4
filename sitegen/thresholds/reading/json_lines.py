"""JSON Lines: one object a row."""

import io
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl

from sitegen.thresholds.decision_words import ScoreError
from sitegen.thresholds.reading.column_roles import HEAD_ROWS, Wanted
from sitegen.thresholds.reading.raw_table import Chunk, Layout, RawTable

CHUNK_CHARACTERS = 4_000_000


def open_json_lines(path: Path, wanted: Wanted) -> RawTable:
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        head = [
            _row(line, number) for number, line in enumerate(islice(stream, HEAD_ROWS), 1) if line.strip()
        ]
    header = list(dict.fromkeys(key for row in head for key in row))
    layout = Layout.of(header, [[row.get(key) or "" for key in header] for row in head], wanted, 0)
    return RawTable(layout, _chunks(path, {role: header[place] for role, place in layout.places.items()}))


def _chunks(path: Path, keys: dict[str, str]) -> Iterator[Chunk]:
    schema = dict.fromkeys(keys.values(), pl.String)
    size, read = path.stat().st_size, 0
    with path.open("rb") as raw, io.TextIOWrapper(raw, "utf-8-sig", errors="replace") as stream:
        while lines := stream.readlines(CHUNK_CHARACTERS):
            filled = {number: line for number, line in enumerate(lines, read + 1) if not line.isspace()}
            read += len(lines)
            try:
                cells = pl.read_ndjson("".join(filled.values()).encode(), schema=schema)
            except pl.exceptions.PolarsError:  # line by line, to find the one at fault
                cells = pl.DataFrame([_row(line, number) for number, line in filled.items()], schema)
            rows = cells.select(line=pl.Series(list(filled), dtype=pl.Int64), **keys)
            yield Chunk(rows, raw.tell() / size)


def _row(line: str, number: int) -> dict[str, Any]:
    try:
        fields = json.loads(line).items()
    except (ValueError, AttributeError, RecursionError):
        raise ScoreError("not_json_lines", row=number) from None
    return {key: value if isinstance(value, str | None) else json.dumps(value) for key, value in fields}
