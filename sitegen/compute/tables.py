"""A script's rows as a formatted table for each language."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sitegen.compute.values import Text, Translator, frame_columns, kind_of, to_value
from sitegen.diagnostics import InputError
from sitegen.i18n import UNDEFINED, Language
from sitegen.model import Day, Table, Translated, Value

MAX_CELLS = 200_000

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
    titles = [str(name) for name in names or []] if columns is None else _items(columns, "columns")
    filters = [None] * len(titles) if formats is None else _items(formats, "formats")
    if len(filters) != len(titles) or not all(isinstance(filter, str | None) for filter in filters):
        raise InputError(
            f"formats needs a filter such as 'fixed(2)', or None, for each of {len(titles)} columns"
        )
    if len(rows) * len(titles) > MAX_CELLS:
        raise InputError(
            f"this table has over {MAX_CELLS:,} cells; show a summary, and link a file for the rest"
        )
    header = [translator.by_language(title) for title in titles]
    tables = {
        language.code: Table([title[language.code] for title in header], [], [True] * len(titles))
        for language in translator.languages
    }
    numbers: list[set[bool]] = [set() for _ in titles]
    for number, row in enumerate(rows, 1):
        if len(row) != len(titles):
            raise InputError(f"row {number} has {len(row)} cells, but the table has {len(titles)} columns")
        try:
            cells = [_cell(item, translator) for item in row]
            for language in translator.languages:
                shown = [_show(cell, filter, language) for cell, filter in zip(cells, filters, strict=True)]
                tables[language.code].rows.append(shown)
        except InputError as error:
            raise InputError(f"row {number}: {error}") from None
        for seen, cell in zip(numbers, cells, strict=True):
            seen.update(type(value) in (int, float) for value in cell if value is not None)
    for table in tables.values():
        table.numeric[:] = [seen != {False} for seen in numbers]
    return tables


def _rows(source: object) -> tuple[list[object] | None, list[list[Any]]]:
    """The names of the columns, if the source has any, and the rows."""
    source = frame_columns(source) or source
    if isinstance(source, Mapping):
        columns = [_items(column, f"the column {name!r}") for name, column in source.items()]
        if len(lengths := {len(column) for column in columns}) > 1:
            raise InputError(f"the columns differ in length, from {min(lengths)} to {max(lengths)} cells")
        return list(source), [list(row) for row in zip(*columns, strict=True)]
    rows = _items(source, "rows")
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = list(dict.fromkeys(name for row in rows for name in row))
        return names, [[row.get(name) for name in names] for row in rows]
    return None, [_items(row, "each row") for row in rows]


def _items(things: object, what: str) -> list[Any]:
    unordered = isinstance(things, str | bytes | Mapping | set | frozenset)
    if unordered or not isinstance(things, Iterable) or getattr(things, "ndim", None) == 0:
        raise InputError(f"{what} must be a list, not {kind_of(things)}")
    return list(things)


def _cell(item: object, translator: Translator) -> Cell:
    is_pair = (isinstance(item, tuple | list) and len(item) == 2) or getattr(item, "shape", None) == (2,)
    return [to_value(part, translator) for part in (_items(item, "an interval") if is_pair else [item])]


def _show(cell: Cell, filter: str | None, language: Language) -> str:
    # Words among numbers, such as "none", pass the column's filter by.
    ends = [language.format(end, "" if isinstance(end, str | Translated) else filter or "") for end in cell]
    if all(end is None for end in cell):
        return UNDEFINED
    tight = all(end is not None and not isinstance(end, Day) for end in cell) and "−" not in "".join(ends)
    return ("–" if tight else " – ").join(ends)
