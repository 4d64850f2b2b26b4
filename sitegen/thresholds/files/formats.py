"""Telling a file's format from its first bytes, and reading those that are not text."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import polars as pl

from sitegen.diagnostics import InputError, suggestion
from sitegen.thresholds.files.columns import HEAD_ROWS, Wanted, find_columns, find_header, roles_found
from sitegen.thresholds.files.delimited import open_delimited
from sitegen.thresholds.files.table import Block, RawTable, numbered, pick, require_few_rows
from sitegen.thresholds.labels import RowError
from sitegen.thresholds.wording import listed

MAX_BYTES = 2_000_000_000
PARQUET_BLOCK_ROWS = 1_000_000
ZIP, OLD_EXCEL, PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"
COMPRESSED = (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf")
_ERROR_CELL = re.compile(rb'<c r="[A-Z]+(\d+)"[^<>]* t="e"')


def open_table(path: Path, wanted: Wanted, sheet: str | None) -> RawTable:
    if path.exists() and not path.is_file():
        raise InputError("this is a folder or a pipe; give a CSV, TSV, xlsx or Parquet file")
    _require_small(path.stat().st_size)
    with path.open("rb") as stream:
        start = stream.read(8)
    if start.startswith((ZIP, OLD_EXCEL)):
        return _open_workbook(path, wanted, sheet)
    if sheet is not None:
        raise InputError("only a workbook has sheets; leave the sheet out")
    if start.startswith(COMPRESSED):
        raise InputError("this file is compressed; unpack it first")
    return _open_parquet(path, wanted) if start.startswith(PARQUET) else open_delimited(path, wanted)


def _require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES // 10**9} GB; keep only the columns in use")


def _open_parquet(path: Path, wanted: Wanted) -> RawTable:
    def blocks() -> Iterator[Block]:
        columns = scan.select(pl.nth(place).alias(role) for role, place in places.items())
        for start in range(0, rows, PARQUET_BLOCK_ROWS):
            try:
                block = columns.slice(start, PARQUET_BLOCK_ROWS).collect()
                keep = ["score"] if block["score"].dtype.is_float() else []
                block = block.with_columns(
                    pl.exclude(keep).cast(pl.String), line=numbered(start + 1, len(block))
                )
            except pl.exceptions.PolarsError as error:
                raise _unreadable("Parquet file, with one plain value in each cell", error) from None
            yield Block(block, (start + len(block)) / rows)

    scan = pl.scan_parquet(path.absolute(), glob=False)
    try:
        header, rows = scan.collect_schema().names(), scan.select(pl.len()).collect().item()
        words = pl.col(pl.String, pl.Categorical, pl.Enum).cast(pl.String).fill_null("")
        head = scan.head(HEAD_ROWS).select(words).collect().to_dicts()
    except pl.exceptions.PolarsError as error:
        raise _unreadable("Parquet file", error) from None
    require_few_rows(rows)
    places = find_columns(header, wanted, 0, [[row.get(name, "") for name in header] for row in head])
    return RawTable.of(header, places, blocks())


def _open_workbook(path: Path, wanted: Wanted, sheet: str | None) -> RawTable:
    import fastexcel

    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                _require_small(sum(member.file_size for member in archive.infolist()))
        book = fastexcel.read_excel(path.read_bytes())
        if sheet is not None and sheet not in book.sheet_names:
            hint = suggestion(sheet, book.sheet_names) or f"; the sheets are {listed(book.sheet_names)}"
            raise InputError(f"there is no sheet {listed([sheet])}{hint}")
        texts = {
            name: book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for name in (book.sheet_names if sheet is None else [sheet])
        }
        heads = {name: cells.head(HEAD_ROWS).fill_null("").rows() for name, cells in texts.items()}
        sheet = _only_sheet(heads, wanted)
        at = find_header(heads[sheet], wanted)
        header, cells = heads[sheet][at], texts[sheet].slice(at + 1)
        places = find_columns(header, wanted, at + 1, heads[sheet][at + 1 :])
        # Read as text, a number keeps only nine decimals.
        exact = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="float").to_polars()
    except (fastexcel.FastExcelError, zipfile.BadZipFile) as error:
        raise _unreadable("Excel workbook without a password", error) from None
    numbers = exact.to_series(places["score"]).slice(at + 1)
    numbers = numbers.set(cells.to_series(places["score"]).is_in(["true", "false"]), None)
    lines = numbered(at + 2, len(cells))
    rows = pick(cells, places, lines, number=numbers)
    if len(rows) < len(cells) and zipfile.is_zipfile(path):
        _refuse_errors(path, book.sheet_names.index(sheet), set(lines) - set(rows["line"]))
    return RawTable.of(header, places, [Block(rows, 1)])


def _refuse_errors(path: Path, sheet: int, empty_rows: set[int]) -> None:
    """fastexcel reads an error as an empty cell, so a row of them would be dropped as empty."""
    with zipfile.ZipFile(path) as archive, suppress(KeyError):  # a writer that names its sheets otherwise
        for cell in _ERROR_CELL.finditer(archive.read(f"xl/worksheets/sheet{sheet + 1}.xml")):
            if int(cell[1]) in empty_rows:
                raise RowError(int(cell[1]), "this row has only errors such as #N/A; mend it or remove it")


def _only_sheet(heads: dict[str, list[tuple[str, ...]]], wanted: Wanted) -> str:
    found = {name: max(roles_found(row, wanted) for row in rows) for name, rows in heads.items() if rows}
    if not found:
        raise InputError("the file is empty")
    best = [name for name in found if found[name] == max(found.values())]
    if len(best) > 1:
        raise InputError(
            f"the scores could be on any of the sheets {listed(best)}; "
            "choose with --sheet NAME (sheet= in Python)"
        )
    return best[0]


def _unreadable(kind: str, error: Exception) -> InputError:
    reason = str(error).partition("\n")[0]
    return InputError(f"cannot read this as a whole {kind} ({reason}); export it again")
