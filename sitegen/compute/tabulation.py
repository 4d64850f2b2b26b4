"""A script's rows as a formatted table for each language."""

import dataclasses
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from sitegen.compute.plain_values import Text, Translator, frame_columns, kind_of, to_value
from sitegen.diagnostics import InputError
from sitegen.i18n.language import UNDEFINED, Language
from sitegen.model import Day, Table, Translated, Value

MAX_CELLS = 200_000
YEARS = range(1900, 2101)
MOST_SHARED_PLACES = 5

Cell = list[Value]  # one value, or the two ends of an interval


def to_tables(
    source: object,
    columns: Sequence[Text] | None,
    formats: Sequence[str | None] | None,
    translator: Translator,
) -> dict[str, Table]:
    names, rows = _rows(source)
    if columns is None and names is None:
        raise InputError("this table has no titles; give columns=[…]")
    titles = (names or []) if columns is None else _items(columns, "columns")
    filters = [None] * len(titles) if formats is None else _items(formats, "formats")
    if len(filters) != len(titles) or not all(isinstance(filter, str | None) for filter in filters):
        raise InputError(
            f"formats needs a filter such as 'fixed(2)', or None, for each of {len(titles)} columns"
        )
    if len(rows) * len(titles) > MAX_CELLS:
        raise InputError(
            f"this table has over {MAX_CELLS:,} cells; show a summary, and link a file for the rest"
        )
    body = []
    for number, row in enumerate(rows, 1):
        if len(row) != len(titles):
            raise InputError(f"row {number} has {len(row)} cells, but the table has {len(titles)} columns")
        with _located(f"row {number}"):
            body.append([_cell(item, translator) for item in row])
    tables = {language.code: Table([], [[] for _ in body], []) for language in translator.languages}
    for index, (title, filter) in enumerate(zip(titles, filters, strict=True)):
        values = [value for row in body for value in row[index] if value is not None]
        numbers = [value for value in values if isinstance(value, int | float) and type(value) is not bool]
        if filter is None and len(numbers) == len(values):
            filter = _shared_filter(numbers)
        with _located(f"column {index + 1}"):
            parts = [to_value(part, translator) for part in (title if isinstance(title, tuple) else [title])]
            for language in translator.languages:
                table = tables[language.code]
                table.header.append(" ".join(_show_title(part, language) for part in parts).strip())
                table.numeric.append(bool(numbers) or not values)
                for shown, row in zip(table.rows, body, strict=True):
                    shown.append(_show(row[index], filter, language))
    return tables


@contextmanager
def _located(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _shared_filter(numbers: Sequence[float]) -> str | None:
    """Years have no thousands mark, and the decimals of a column line up."""
    if all(type(number) is int and number in YEARS for number in numbers):
        return "plain"
    exponents = [Decimal(f"{number:.4g}").as_tuple().exponent for number in numbers if math.isfinite(number)]
    places = -int(min([0, *exponents]))
    return f"fixed({places})" if places <= MOST_SHARED_PLACES else None


def _show_title(part: Value, language: Language) -> str:
    return language.format(part, "plain" if type(part) is int and part in YEARS else "")


def _rows(source: object) -> tuple[list[object] | None, list[list[Any]]]:
    """The names of the columns, if the source has any, and the rows."""
    if hasattr(type(source), "to_frame"):
        source = _series_as_frame(source)
    source = frame_columns(source) or source
    if isinstance(source, Mapping):
        columns = [_items(column, f"the column {name!r}") for name, column in source.items()]
        if len(lengths := {len(column) for column in columns}) > 1:
            raise InputError(f"the columns differ in length, from {min(lengths)} to {max(lengths)} cells")
        return list(source), [list(row) for row in zip(*columns, strict=True)]
    rows = [_with_names(row) for row in _items(source, "rows")]
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = list(dict.fromkeys(name for row in rows for name in row))
        return names, [[row.get(name) for name in names] for row in rows]
    return None, [_items(row, "each row") for row in rows]


def _series_as_frame(series: Any) -> object:
    if not hasattr(series, "iloc"):
        return series.to_frame()
    # Its index matters even when it is of whole numbers, as that of value_counts() may be.
    names = [name or " " * (level + 1) for level, name in enumerate(series.index.names)]
    return series.rename_axis(names).to_frame(series.name or "")


def _with_names(row: Any) -> Any:
    """A dataclass, a named tuple or a row from SQLite, as a dict."""
    if dataclasses.is_dataclass(row):
        return {field.name: getattr(row, field.name) for field in dataclasses.fields(row)}
    if hasattr(row, "_asdict"):
        return row._asdict()
    return dict(row) if hasattr(row, "keys") else row


def _items(things: object, what: str) -> list[Any]:
    unordered = isinstance(things, str | bytes | Mapping | set | frozenset)
    if unordered or not isinstance(things, Iterable) or getattr(things, "ndim", None) == 0:
        raise InputError(f"{what} must be a list, not {kind_of(things)}")
    return list(things)


def _cell(item: Any, translator: Translator) -> Cell:
    if hasattr(item, "closed_left"):  # a bin from pandas.cut
        item = (item.left, item.right)
    is_pair = (isinstance(item, tuple | list) and len(item) == 2) or getattr(item, "shape", None) == (2,)
    return [to_value(part, translator) for part in (_items(item, "an interval") if is_pair else [item])]


def _show(cell: Cell, filter: str | None, language: Language) -> str:
    # Words among numbers, such as "none", pass the column's filter by.
    ends = [language.format(end, "" if isinstance(end, str | Translated) else filter or "") for end in cell]
    if all(end is None for end in cell):
        return UNDEFINED
    tight = all(end is not None and not isinstance(end, Day) for end in cell) and "−" not in "".join(ends)
    return ("–" if tight else " – ").join(ends)
