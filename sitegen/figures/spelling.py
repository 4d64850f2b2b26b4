"""Numeric and date ticks in the page's language. Any other label is the author's, and stays."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from babel.dates import format_skeleton
from matplotlib import dates, ticker
from matplotlib.axis import Axis

from sitegen.i18n.language import Language

# From so many days between ticks: the CLDR skeleton of each label, and of a second line that stands under
# the first label and wherever it changes.
_DATE_PARTS = (
    (360, "y", ""),
    (27, "MMM", "y"),
    (0.99, "d", "yMMM"),
    (1 / 1441, "Hm", "MMMd"),
    (0, "Hms", "MMMd"),
)
_BRACED_FIELD = re.compile(r"\{\{|\}\}|\{[^{}]*\}")
_PERCENT_FIELD = re.compile(r"%[^a-zA-Z%]*[a-zA-Z%]")

Speller = Callable[[Sequence[float]], list[str]]


def in_view(axis: Axis, values: Sequence[float]) -> list[float]:
    low, high = sorted(axis.get_view_interval())
    slack = (high - low) * 1e-9
    return [value for value in values if low - slack <= value <= high + slack]


class Spelling:
    """Spells all of an axis's ticks together, so that they agree in their digits."""

    def __init__(self, original: Any, locator: Any, axis: Axis, language: Language) -> None:
        self.original = original
        self.zone = getattr(original, "tz", None) or getattr(locator, "tz", None)
        self.axis = axis
        self.language = language

    def speller(self) -> Speller | None:
        match self.original:
            case ticker.EngFormatter():
                return self.engineering
            case ticker.StrMethodFormatter() | ticker.FormatStrFormatter():
                return self.formatted
            case ticker.ScalarFormatter():
                return self.linear
            case ticker.PercentFormatter():
                return self.percent
            case ticker.LogFormatter() | ticker.LogitFormatter():
                return self.logarithmic
            case dates.DateFormatter():
                return self.formatted_dates
            case dates.AutoDateFormatter() | dates.ConciseDateFormatter():
                return self.dates
        return None

    def linear(self, values: Sequence[float]) -> list[str]:
        shown = self._shown(values)
        places = _places(shown)
        largest = max(map(abs, shown))
        if largest >= 1e9 or 0 < largest < 1e-4:
            return [self._scientific(value if abs(value) > largest * 1e-9 else 0, 12) for value in values]
        labels = [self.language.fixed(value, places) for value in values]
        are_years = all(1500 <= value <= 2200 for value in shown)
        return [label.replace(self.language.group_mark, "") for label in labels] if are_years else labels

    def percent(self, values: Sequence[float]) -> list[str]:
        whole, places = self.original.xmax, self.original.decimals
        if places is None:
            places = _places([100 * value / whole for value in self._shown(values)])
        labels = [self.language.percent(value / whole, places) for value in values]
        return [label.replace("%", self.original.symbol or "") for label in labels]

    def logarithmic(self, values: Sequence[float]) -> list[str]:
        plain = all(value == 0 or 0.99e-4 < abs(value) < 1.01e5 for value in self._shown(values))
        # matplotlib knows which ticks have room for a label.
        return [
            has_room and (self.language.number(value, 10) if plain else self._scientific(value))
            for value, has_room in zip(values, self.original.format_ticks(values), strict=True)
        ]

    def engineering(self, values: Sequence[float]) -> list[str]:
        labels = self.original.format_ticks(values)
        return [re.sub(r"[\d.]+", lambda number: self._marks(number[0]), each, count=1) for each in labels]

    def formatted(self, values: Sequence[float]) -> list[str]:
        """The fields of a format string are numbers, and the rest of it is the author's text."""
        kind = type(self.original)
        fields = _PERCENT_FIELD if kind is ticker.FormatStrFormatter else _BRACED_FIELD

        def fill(field: str, value: float, position: int) -> str:
            return "%" if field == "%%" else self._marks(kind(field)(value, position))

        return [
            fields.sub(lambda field: fill(field[0], value, position), self.original.fmt)  # noqa: B023
            for position, value in enumerate(values)
        ]

    def formatted_dates(self, values: Sequence[float]) -> list[str]:
        return [moment.strftime(self._with_names(moment)) for moment in self._moments(values)]

    def dates(self, values: Sequence[float]) -> list[str]:
        step = min((later - earlier for earlier, later in pairwise(sorted(values))), default=1)
        fine, coarse = next(parts for days, *parts in _DATE_PARTS if step >= days)
        labels, last, shown, locale = [], "", self._shown(values), self.language.locale
        for value, moment in zip(values, self._moments(values), strict=True):
            label = format_skeleton(fine, moment, locale=locale)
            if (
                coarse
                and value in shown
                and (context := format_skeleton(coarse, moment, locale=locale)) != last
            ):
                label, last = f"{label}\n{context}", context
            elif coarse:
                label += "\n "  # matplotlib sets a single line higher than the first of two
            labels.append(label)
        return labels

    def _shown(self, values: Sequence[float]) -> Sequence[float]:
        return in_view(self.axis, values) or values

    def _moments(self, values: Sequence[float]) -> list[Any]:
        return [dates.num2date(value, self.zone) for value in values]  # type: ignore[no-untyped-call]

    def _with_names(self, moment: Any) -> str:
        locale = self.language.locale
        names = {
            "%b": locale.months["format"]["abbreviated"][moment.month],
            "%B": locale.months["format"]["wide"][moment.month],
            "%a": locale.days["format"]["abbreviated"][moment.weekday()],
            "%A": locale.days["format"]["wide"][moment.weekday()],
        }
        return re.sub("%.", lambda field: names.get(field[0], field[0]), self.original.fmt)

    def _marks(self, number: str) -> str:
        return number.translate({ord("."): self.language.decimal_mark, ord(","): self.language.group_mark})

    def _scientific(self, value: float, digits: int = 4) -> str:
        return re.sub("^(−?)1×", r"\1", self.language.scientific(value, digits + 1)) if value else "0"


def _places(values: Sequence[float]) -> int:
    """The fewest decimal places that give each tick to a thousandth of their range."""
    tolerance = ((max(values) - min(values)) or abs(values[0])) / 1000
    return next(
        (places for places in range(15) if all(abs(round(v, places) - v) <= tolerance for v in values)), 15
    )
