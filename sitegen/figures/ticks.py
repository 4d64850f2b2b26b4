"""Tick labels in the page's language."""

import functools
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from babel.dates import format_skeleton
from matplotlib import dates, ticker
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from sitegen.compute.words import NUMERAL
from sitegen.figures.numerals import Numerals

# From so many days between ticks: the CLDR skeleton of each label, and of a second line that stands under
# the first label and wherever it changes.
_DATE_PARTS = (
    (360, "y", ""),
    (27, "MMM", "y"),
    (0.99, "d", "yMMM"),
    (1 / 1441, "Hm", "MMMd"),
    (0, "Hms", "MMMd"),
)


def localise_ticks(figure: Figure, numerals: Numerals) -> None:
    for axis in figure.findobj(Axis):
        axis.set_major_formatter(_localised(axis.get_major_formatter(), numerals))
        axis.set_minor_formatter(_localised(axis.get_minor_formatter(), numerals))


def _localised(formatter: ticker.Formatter, numerals: Numerals) -> ticker.Formatter:
    match formatter:
        case ticker.NullFormatter() | Localised():  # twins and shared axes have one formatter
            return formatter
        case ticker.EngFormatter() | ticker.StrMethodFormatter() | ticker.FormatStrFormatter():
            return _Marks(formatter, numerals)
        case ticker.ScalarFormatter():
            return _Linear(formatter, numerals)
        case ticker.PercentFormatter():
            return _Percent(formatter, numerals)
        case ticker.LogFormatter() | ticker.LogitFormatter():
            return _Logarithmic(formatter, numerals)
        case dates.AutoDateFormatter() | dates.ConciseDateFormatter() | dates.DateFormatter():
            return _Dates(formatter, numerals)
    return Named(formatter, numerals)


class Localised(ticker.Formatter):
    """Labels all ticks together, so that they agree in their digits. There is never an offset to miss."""

    def __init__(self, original: Any, numerals: Numerals) -> None:
        self.original = original
        self.numerals = numerals
        self.language = numerals.language
        self.fixed = functools.cache(self.language.fixed)  # layout asks for the same labels a dozen times

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self.format_ticks([x])[0]

    def in_view(self, values: Sequence[float]) -> list[float]:
        low, high = sorted(self.original.axis.get_view_interval())
        slack = (high - low) * 1e-9
        return [value for value in values if low - slack <= value <= high + slack] or list(values)

    def scientific(self, value: float, digits: int = 4) -> str:
        return re.sub("^(−?)1×", r"\1", self.language.scientific(value, digits + 1)) if value else "0"


class Named(Localised):
    """Categories, and the author's own labels."""

    def format_ticks(self, values: list[float]) -> list[str]:
        return self.numerals.localised([str(label) for label in self.original.format_ticks(values)])

    def get_offset(self) -> str:
        return str(self.original.get_offset())


class _Linear(Localised):
    def format_ticks(self, values: list[float]) -> list[str]:
        shown = self.in_view(values)
        places = _places(shown)
        largest = max(map(abs, shown), default=0)
        if largest >= 1e9 or 0 < largest < 1e-4:
            return [self.scientific(value if abs(value) > largest * 1e-9 else 0, 12) for value in values]
        labels = [self.fixed(value, places) for value in values]
        are_years = all(1500 <= value <= 2200 for value in shown)
        return [label.replace(self.language.group_mark, "") for label in labels] if are_years else labels


class _Percent(Localised):
    def format_ticks(self, values: list[float]) -> list[str]:
        whole, places = self.original.xmax, self.original.decimals
        if places is None:
            places = _places([100 * value / whole for value in self.in_view(values)])
        labels = [self.language.percent(value / whole, places) for value in values]
        return [label.replace("%", self.original.symbol or "") for label in labels]


class _Logarithmic(Localised):
    def format_ticks(self, values: list[float]) -> list[str]:
        plain = all(value == 0 or 0.99e-4 < abs(value) < 1.01e5 for value in self.in_view(values))
        labels = []
        # matplotlib knows which ticks have room for a label.
        for value, original in zip(values, self.original.format_ticks(values), strict=True):
            if not original:
                labels.append("")
            else:
                labels.append(self.language.number(value, 10) if plain else self.scientific(value))
        return labels


class _Marks(Localised):
    """A format string writes numbers as English does."""

    def format_ticks(self, values: list[float]) -> list[str]:
        labels = self.original.format_ticks(values)
        return [NUMERAL.sub(lambda numeral: self.numerals.swap_marks(numeral[0]), label) for label in labels]

    def get_offset(self) -> str:
        return str(self.original.get_offset())


class _Dates(Localised):
    def format_ticks(self, values: list[float]) -> list[str]:
        zone = getattr(self.original, "tz", None) or getattr(self.original, "_tz", None)
        moments = [dates.num2date(value, zone) for value in values]  # type: ignore[no-untyped-call]
        if isinstance(self.original, dates.DateFormatter):
            return [moment.strftime(self._with_names(self.original.fmt, moment)) for moment in moments]
        step = min((later - earlier for earlier, later in pairwise(sorted(values))), default=1)
        fine, coarse = next(parts for days, *parts in _DATE_PARTS if step >= days)
        labels, last, shown = [], "", self.in_view(values)
        for value, moment in zip(values, moments, strict=True):
            label = self._date(fine, moment)
            if coarse and value in shown and (context := self._date(coarse, moment)) != last:
                label, last = f"{label}\n{context}", context
            elif coarse:
                label += "\n "  # matplotlib sets a single line higher than the first of two
            labels.append(label)
        return labels

    def _date(self, skeleton: str, moment: Any) -> str:
        return format_skeleton(skeleton, moment, locale=self.language.locale)

    def _with_names(self, pattern: str, moment: Any) -> str:
        locale = self.language.locale
        names = {
            "%b": locale.months["format"]["abbreviated"][moment.month],
            "%B": locale.months["format"]["wide"][moment.month],
            "%a": locale.days["format"]["abbreviated"][moment.weekday()],
            "%A": locale.days["format"]["wide"][moment.weekday()],
        }
        return re.sub("%.", lambda field: names.get(field[0], field[0]), pattern)


def _places(values: Sequence[float]) -> int:
    """The fewest decimal places that give each tick to a thousandth of their range."""
    if not values:
        return 0
    tolerance = ((max(values) - min(values)) or abs(values[0])) / 1000
    return next(
        (places for places in range(15) if all(abs(round(v, places) - v) <= tolerance for v in values)), 15
    )
