"""Telling a file's format from its first bytes, and reading those that are not text."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import polars as pl

from sitegen.thresholds.decision_words import ScoreError, listed
from sitegen.thresholds.reading.column_roles import HEAD_ROWS, Wanted, find_header, roles_found
from sitegen.thresholds.reading.delimited import open_delimited
from sitegen.thresholds.reading.json_lines import open_json_lines
from sitegen.thresholds.reading.raw_table import (
    Chunk,
    Layout,
    RawTable,
    numbered,
    pick,
    require_few_rows,
    unreadable,
)
from sitegen.thresholds.reading.unpacking import ZIP, first_bytes

PARQUET_CHUNK_ROWS = 1_000_000
OLD_EXCEL, PARQUET = b"\xd0\xcf\x11\xe0", b"PAR1"
OTHER_COMPRESSIONS = (b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf")
TAR = ((b"ustar\0", b"ustar  \0"), 257)  # its marks, and where they stand
_JSON = re.compile(rb'(\xef\xbb\xbf)?[\s\[]*\{\s*"')
_ERROR_CELL = re.compile(rb'<c r="[A-Z]+(\d+)"[^<>]* t="e"')


def open_table(path: Path, wanted: Wanted) -> RawTable:
    start = first_bytes(path)
    if start.startswith((ZIP, OLD_EXCEL)):
        return _open_workbook(path, wanted)
    if wanted.sheet is not None:
        raise ScoreError("no_sheets")
    if start.startswith(OTHER_COMPRESSIONS) or start.startswith(*TAR):
        raise ScoreError("compressed")
    if start.startswith(PARQUET):
        return _open_parquet(path, wanted)
    return open_json_lines(path, wanted) if _JSON.match(start) else open_delimited(path, wanted)


def _open_parquet(path: Path, wanted: Wanted) -> RawTable:
    def chunks() -> Iterator[Chunk]:
        columns = {role: texts[place] for role, place in layout.places.items()}
        for role, place in layout.numeric.items():
            if (dtype := dtypes[place]).is_numeric():
                columns[role] = pl.nth(place).cast(dtype if dtype.is_float() else pl.Float64)
        for start in range(0, rows, PARQUET_CHUNK_ROWS):
            try:
                cells = scan.select(**columns).slice(start, PARQUET_CHUNK_ROWS).collect()
            except pl.exceptions.PolarsError as error:
                raise unreadable("parquet", error) from None
            yield Chunk(cells.with_columns(line=numbered(start + 1, len(cells))), (start + len(cells)) / rows)

    scan = pl.scan_parquet(path.absolute(), glob=False)
    try:
        schema, rows = scan.collect_schema(), scan.select(pl.len()).collect().item()
        dtypes = schema.dtypes()
        texts = [_as_text(pl.nth(place), dtype).alias(str(place)) for place, dtype in enumerate(dtypes)]
        head = scan.head(HEAD_ROWS).select(texts).collect().fill_null("").rows()
    except pl.exceptions.PolarsError as error:
        raise unreadable("parquet", error) from None
    require_few_rows(rows)
    layout = Layout.of(schema.names(), head, wanted, 0)
    return RawTable(layout, chunks())


def _as_text(column: pl.Expr, dtype: object) -> pl.Expr:
    """A list of numbers or Spark's vector reads as it would in a CSV; other nested cells, as their type."""
    if isinstance(dtype, pl.Struct) and "values" in (fields := dtype.to_schema()):
        return _as_text(column.struct.field("values"), fields["values"])
    if isinstance(dtype, pl.List | pl.Array) and dtype.inner.is_numeric():
        return "[" + column.cast(pl.List(pl.String)).list.join(",") + "]"
    if isinstance(dtype, pl.List | pl.Array | pl.Struct | pl.Binary | pl.Duration):
        return pl.when(column.is_not_null()).then(pl.lit(str(dtype)))
    return column.cast(pl.String)


def _open_workbook(path: Path, wanted: Wanted) -> RawTable:
    import fastexcel

    try:
        book = fastexcel.read_excel(path.read_bytes())
        if wanted.sheet is not None and wanted.sheet not in book.sheet_names:
            raise ScoreError("no_sheet", name=listed([wanted.sheet]), sheets=listed(book.sheet_names))
        texts = {
            name: book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for name in (book.sheet_names if wanted.sheet is None else [wanted.sheet])
        }
        heads = {name: cells.head(HEAD_ROWS).fill_null("").rows() for name, cells in texts.items()}
        sheet = _only_sheet(heads, wanted)
        at = find_header(heads[sheet], wanted)
        cells = texts[sheet].slice(at + 1)
        layout = Layout.of(heads[sheet][at], heads[sheet][at + 1 :], wanted, at + 1)
        # Read as text, a number keeps only nine decimals.
        exact = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="float").to_polars().slice(at + 1)
    except fastexcel.FastExcelError as error:
        raise unreadable("workbook", error) from None
    numbers = {
        f"{role} number": exact.to_series(place).set(cells.to_series(place).is_in(["true", "false"]), None)
        for role, place in layout.numeric.items()
    }
    lines = numbered(at + 2, len(cells))
    rows = pick(cells, layout.places, lines, **numbers)
    if len(rows) < len(cells) and zipfile.is_zipfile(path):
        _refuse_errors(path, book.sheet_names.index(sheet), set(lines) - set(rows["line"]))
    return RawTable(layout, [Chunk(rows, 1)])


def _refuse_errors(path: Path, sheet: int, empty_rows: set[int]) -> None:
    """fastexcel reads an error as an empty cell, so a row of them would be dropped as empty."""
    with zipfile.ZipFile(path) as archive, suppress(KeyError):  # a writer that names its sheets otherwise
        for cell in _ERROR_CELL.finditer(archive.read(f"xl/worksheets/sheet{sheet + 1}.xml")):
            if int(cell[1]) in empty_rows:
                raise ScoreError("only_errors", row=int(cell[1]))


def _only_sheet(heads: dict[str, list[tuple[str, ...]]], wanted: Wanted) -> str:
    found = {name: max(roles_found(row, wanted) for row in rows) for name, rows in heads.items() if rows}
    if not found:
        raise ScoreError("empty")
    best = [name for name in found if found[name] == max(found.values())]
    if len(best) > 1:
        raise ScoreError("which_sheet", fixes=[["--sheet", name] for name in best], sheets=listed(best))
    return best[0]
