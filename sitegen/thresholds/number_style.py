"""How a decision's numbers are written in one language."""

import math
from decimal import Decimal

from sitegen.thresholds.decision_words import AMBIGUOUS_NUMBER, language_of, say
from sitegen.thresholds.intervals import Interval

MAX_PERCENT_PLACES = 6
MAX_MONEY_PLACES = 8


def percent_places(share: float | None) -> int:
    """Enough decimals for two digits of a small share, or of what a large one lacks."""
    least = min(share, 1 - share) if share else 0
    return min(max(1, -1 - math.floor(math.log10(least))), MAX_PERCENT_PLACES) if least > 0 else 1


class NumberStyle:
    def __init__(self, lang: str, currency: str | None = None) -> None:
        self.lang, self.language, self.currency = lang, language_of(lang), currency

    def word(self, key: str, /, **fields: object) -> str:
        return say(self.lang, key, **fields)

    def typed(self, number: float) -> str:
        """Every digit, in a form that the command reads back."""
        exact = Decimal(repr(number + 0.0)).normalize()
        text = format(exact, "f" if abs(exact.adjusted()) < 16 else "e").replace(
            ".", self.language.decimal_mark
        )
        return text + "0" * bool(AMBIGUOUS_NUMBER.fullmatch(text))

    def share(self, value: float | None, metric: str = "") -> str:
        if metric == "f1":
            return self.language.fixed(value, 4)
        return self.language.percent(value, percent_places(value))

    def range(self, interval: Interval | None, metric: str = "") -> str:
        if not interval:
            return self.share(None)
        return self.word(
            "range", low=self.share(interval.low, metric), high=self.share(interval.high, metric)
        )

    def count(self, rows: float) -> str:
        """Weighted rows may be fractions."""
        return self.language.number(rows, 3)

    def amount(self, amount: float) -> str:
        """Whole from a thousand, else with cents, and with two digits of less than those."""
        if not self.currency:
            return self.language.number(amount)
        size = abs(amount) if math.isfinite(amount) else 0
        places = 0 if size >= 1000 else max(2, 1 - math.floor(math.log10(size or 1)))
        return self.language.money(amount, self.currency, places if places <= MAX_MONEY_PLACES else 2)

    def price(self, amount: float) -> str:
        """As it was given."""
        if not self.currency:
            return self.typed(amount)
        places = -int(Decimal(repr(amount + 0.0)).normalize().as_tuple().exponent)
        return self.language.money(amount, self.currency, min(max(2, places), 20) if places > 0 else 0)
