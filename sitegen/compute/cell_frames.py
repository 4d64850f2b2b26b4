"""A pandas or polars frame as each language's table, shortened as a notebook shortens it."""

import datetime
import math
import os
import sys
from contextlib import suppress
from typing import Any

from sitegen.compute.plain_values import Translator, to_value
from sitegen.compute.tabulation import YEARS, to_tables
from sitegen.diagnostics import InputError
from sitegen.model import Output

MOST_PLACES = 6
MOST_CHARACTERS = 50
GAP = "…"

Column = tuple[object, list[Any], bool]  # its title, its cells, and whether it is an index


def frame_outputs(thing: Any, translator: Translator) -> dict[str, Output] | None:
    pandas, polars = sys.modules.get("pandas"), sys.modules.get("polars")
    if pandas and isinstance(thing, pandas.DataFrame):
        option = pandas.get_option
        most = option("display.max_rows") or len(thing)
        rows = _kept(len(thing), most, min(most, option("display.min_rows") or most))
        widest = {0: 20, None: thing.shape[1]}.get(widest := option("display.max_columns"), widest)
        places = _kept(thing.shape[1], widest, widest)
        part = thing.iloc[rows, places]
        index = [
            (name, list(part.index.get_level_values(n)), True) for n, name in enumerate(part.index.names)
        ]
        columns: list[Column] = [(name, list(cells.array), False) for name, cells in part.items()]
        longest = option("display.max_colwidth")
    elif polars and isinstance(thing, polars.DataFrame | polars.Series):
        thing = polars.DataFrame(thing)
        most, widest = _polars_limit("MAX_ROWS", 10), _polars_limit("MAX_COLS", 75)
        rows, places = _kept(thing.height, most, most), _kept(thing.width, widest, widest)
        index, longest = [], _polars_limit("STR_LEN", MOST_CHARACTERS)
        columns = [(thing.columns[n], thing.to_series(n).gather(rows).to_list(), False) for n in places]
    else:
        return None
    height, width = thing.shape
    if len(places) < width:
        columns.insert((len(places) + 1) // 2, (GAP, [GAP] * len(rows), False))
    columns = index + columns
    cells = [[_plain(cell, longest, translator) for cell in column] for _, column, _ in columns]
    filters = [_filter(column, is_index) for column, (_, _, is_index) in zip(cells, columns, strict=True)]
    body = [list(row) for row in zip(*cells, strict=True)]
    if len(rows) < height:
        body.insert((len(rows) + 1) // 2, [GAP] * len(columns))
    titles: list[Any] = [_title(title) for title, _, _ in columns]
    if (len(rows), len(places)) == thing.shape:
        width = height = 0
    tables = to_tables(body, titles, filters, translator)
    return {code: Output("table", table=table, width=width, height=height) for code, table in tables.items()}


def _polars_limit(name: str, default: int) -> int:
    """polars.Config keeps its settings in the environment, where a negative number is no limit."""
    limit = int(os.environ.get(f"POLARS_FMT_{name}", default))
    return sys.maxsize if limit < 0 else limit


def _kept(length: int, most: int, shown: int) -> list[int]:
    if length <= most:
        return list(range(length))
    return [*range((shown + 1) // 2), *range(length - shown // 2, length)]


def _title(name: object) -> str:
    return " ".join(str(part) for part in (name if isinstance(name, tuple) else [name]) if part is not None)


def _plain(cell: object, longest: int | None, translator: Translator) -> object:
    """Each language writes numbers and missing values; all else is as Python prints it."""
    with suppress(InputError):
        value = to_value(cell, translator)
        if value is None or type(value) in (int, float):
            return value
    text = str(cell).removesuffix(" 00:00:00" if isinstance(cell, datetime.datetime) else "")
    is_whole = len(text) <= (longest or len(text)) or translator.phrases.are_in(text)
    return text if is_whole else text[: (longest or 1) - 1] + GAP


def _filter(cells: list[Any], is_index: bool) -> str | None:
    """As many decimals as the numbers have, up to a notebook's six."""
    numbers = [cell for cell in cells if type(cell) in (int, float) and math.isfinite(cell)]
    if not numbers:
        return None
    if all(type(number) is int for number in numbers):
        return "plain" if is_index or all(number in YEARS for number in numbers) else "integer"
    if any(0 < abs(number) < 10**-MOST_PLACES for number in numbers):
        return f"number({MOST_PLACES})"
    places = max(len(f"{number:.{MOST_PLACES}f}".rstrip("0").partition(".")[2]) for number in numbers)
    return f"fixed({max(1, places)})"
