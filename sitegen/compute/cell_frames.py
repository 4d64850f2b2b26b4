"""A pandas or polars frame as each language's table, shortened as a notebook shortens it."""

import datetime
import math
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sitegen.compute.plain_values import Translator, to_value
from sitegen.compute.tabulation import to_tables
from sitegen.diagnostics import InputError
from sitegen.model import Output
from sitegen.outputs.html_tables import corner_title

MOST_PLACES = 6
MOST_CHARACTERS = 50
GAP = "…"

Column = tuple[object, list[Any]]  # its title and its cells


def frame_outputs(thing: Any, translator: Translator) -> dict[str, Output] | None:
    pandas, polars = sys.modules.get("pandas"), sys.modules.get("polars")
    if pandas and isinstance(thing, pandas.DataFrame | pandas.Series):
        if thing.ndim == 1:
            thing = thing.to_frame("" if thing.name is None else thing.name)
        option = pandas.get_option
        most = option("display.max_rows") or len(thing)
        rows = _kept(len(thing), most, min(most, option("display.min_rows") or most))
        widest = {0: 20, None: thing.shape[1]}.get(widest := option("display.max_columns"), widest)
        places = _kept(thing.shape[1], widest, widest)
        part = thing.iloc[rows, places]
        *names, last = part.index.names
        names.append(corner_title(_title(last), _title(tuple(part.columns.names))))
        index = [(name, list(part.index.get_level_values(n))) for n, name in enumerate(names)]
        longest, decimals = option("display.max_colwidth"), option("display.precision")
        if write := option("display.float_format"):
            part, decimals = _as_formatted(part, write, decimals)
        columns: list[Column] = [(name, list(cells.array)) for name, cells in part.items()]
    elif polars and isinstance(thing, polars.DataFrame | polars.Series):
        thing = polars.DataFrame(thing)
        most, widest = _polars_limit("MAX_ROWS", 10), _polars_limit("MAX_COLS", 75)
        rows, places = _kept(thing.height, most, most), _kept(thing.width, widest, widest)
        index, longest = [], _polars_limit("STR_LEN", MOST_CHARACTERS)
        columns = [(thing.columns[n], thing.to_series(n).gather(rows).to_list()) for n in places]
        precision = polars.Config.state()["set_float_precision"]
        decimals = MOST_PLACES if precision is None else precision
    else:
        return None
    height, width = thing.shape
    if len(places) < width:
        columns.insert((len(places) + 1) // 2, (GAP, [GAP] * len(rows)))
    columns = index + columns
    cells = [[_plain(cell, longest, translator) for cell in column] for _, column in columns]
    filters = [_filter(column, decimals) for column in cells]
    body = [list(row) for row in zip(*cells, strict=True)]
    if len(rows) < height:
        body.insert((len(rows) + 1) // 2, [GAP] * len(columns))
    titles: list[Any] = [_title(title) for title, _ in columns]
    if (len(rows), len(places)) == thing.shape:
        width = height = 0
    tables = to_tables(body, titles, filters, translator)
    return {code: Output("table", table=table, width=width, height=height) for code, table in tables.items()}


def _as_formatted(frame: Any, write: Callable[[float], str], decimals: int) -> tuple[Any, int]:
    """A format that only rounds is left to each language; any other, as for money, is the author's text."""
    if rounded := re.fullmatch(r"1,?000(?:\.(0+))?", str(write(1000.0)).strip()):
        return frame, len(rounded[1] or "")
    return frame.map(lambda cell: write(cell) if isinstance(cell, float) else cell, "ignore"), decimals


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


def _filter(cells: list[Any], decimals: int) -> str | None:
    """As many decimals as the numbers have, up to `decimals`."""
    numbers = [cell for cell in cells if type(cell) in (int, float) and math.isfinite(cell)]
    if not numbers:
        return None
    # pandas turns whole numbers into floats where one is missing.
    has_gaps = None in cells
    if all(type(number) is int or (has_gaps and number.is_integer()) for number in numbers):
        return "plain"  # as in a notebook, for they may be years, postcodes or ids
    is_tiny = decimals >= MOST_PLACES and any(0 < abs(number) < 10**-MOST_PLACES for number in numbers)
    if is_tiny or any(abs(number) >= 10**sys.float_info.dig for number in numbers):
        return f"number({MOST_PLACES})"
    places = max(len(f"{number:.{decimals}f}".rstrip("0").partition(".")[2]) for number in numbers)
    return f"fixed({max(min(1, decimals), places)})"
