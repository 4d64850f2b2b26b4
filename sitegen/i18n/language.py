"""A language: its interface text, and how it writes numbers and dates."""

import datetime
import math
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from functools import cached_property
from typing import TYPE_CHECKING, SupportsFloat

from sitegen.diagnostics import Fault, FaultError, InputError, suggestion
from sitegen.model import Day, Translated, Value

if TYPE_CHECKING:
    from babel import Locale

UNDEFINED = "—"
MAX_PLACES = 20
PLAIN_POWERS = range(-6, 18)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
FILTERS = ("fixed", "percent", "integer", "number", "money", "date", "plain")

_FIELD = re.compile(r"\{(\w+)\}")
_FILTER = re.compile(r"(\w+)\s*(?:\((.*)\))?", re.DOTALL)
# Wide enough for any float; halves round away from zero, as in JavaScript's Intl.NumberFormat.
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


class Language:
    """Numbers round half away from zero, from their shortest decimal spelling. None and NaN give a dash."""

    def __init__(self, code: str, catalogue: dict[str, str], untranslated: Sequence[str] = ()) -> None:
        self.code = code
        self.catalogue = catalogue
        self.untranslated = untranslated
        self._dates: dict[datetime.date, str] = {}
        self.tag = self.text("language.tag")
        self.name = self.text("language.name")

    def text(self, key: str, /, **fields: object) -> str:
        """The catalogue's entry for a dotted key, with each given `{field}` filled in."""
        if key not in self.catalogue:
            raise self._lack_of(key)
        entry = self.catalogue[key]
        return _FIELD.sub(lambda field: str(fields.get(field[1], field[0])), entry) if fields else entry

    def _lack_of(self, key: str) -> Exception:
        """A catalogue needs only the entries that its site uses, so a gap is a fault only once it is met."""
        file = f"locales/{self.code}.yaml"
        if key not in self.untranslated:
            hint = suggestion(key, self.catalogue) or f"; add it to {file}"
            return InputError(f"the '{self.code}' catalogue has no '{key}'{hint}")
        part = key.partition(".")[0]
        lacking = ", ".join(other for other in self.untranslated if other.startswith(f"{part}."))
        return FaultError(Fault(file, 0, f"the site needs entries that this catalogue lacks: {lacking}"))

    def section(self, name: str) -> dict[str, str]:
        """Every entry under `name.`, by the rest of its key."""
        prefix = f"{name}."
        gaps = (key for key in self.untranslated if key.startswith(prefix) and key not in self.catalogue)
        if lacking := next(gaps, None):
            raise self._lack_of(lacking)
        return {
            key.removeprefix(prefix): text for key, text in self.catalogue.items() if key.startswith(prefix)
        }

    @cached_property
    def locale(self) -> "Locale":
        from babel import Locale

        return Locale.parse(self.tag, sep="-")

    @cached_property
    def decimal_mark(self) -> str:
        from babel.numbers import get_decimal_symbol

        return get_decimal_symbol(self.locale)

    @cached_property
    def group_mark(self) -> str:
        from babel.numbers import get_group_symbol

        return get_group_symbol(self.locale)

    def fixed(self, number: SupportsFloat | None, places: int = 2) -> str:
        return self._apply(self.locale.decimal_formats[None].pattern, number, places)

    def integer(self, number: SupportsFloat | None) -> str:
        return self.fixed(number, 0)

    def percent(self, share: SupportsFloat | None, places: int = 0) -> str:
        return self._apply(self.locale.percent_formats[None].pattern, share, places)

    def money(self, amount: SupportsFloat | None, currency: str, places: int = 2) -> str:
        from babel.numbers import is_currency

        if not is_currency(currency):
            raise InputError(f"'{currency}' is no currency; give its ISO code, such as BRL or USD")
        return self._apply(self.locale.currency_formats["standard"].pattern, amount, places, currency)

    def number(self, number: SupportsFloat | None, digits: int = 4) -> str:
        """At most `digits` significant digits, but all of the whole part, and no trailing zeros."""
        exact = _decimal(number)
        if exact is None or exact.is_infinite():
            return self.integer(number)
        rounded = _ROUNDING.quantize(exact, Decimal(1).scaleb(min(0, exact.adjusted() + 1 - digits)))
        return self.fixed(number, max(0, -int(rounded.normalize(_ROUNDING).as_tuple().exponent)))

    def general(self, number: SupportsFloat | None, digits: int = 4) -> str:
        """As `number`, but with a power of ten where that would be a long run of zeros."""
        exact = _decimal(number)
        if not exact or exact.is_infinite() or exact.adjusted() in PLAIN_POWERS:
            return self.number(number, digits)
        return self.scientific(exact, digits).replace("×", "\xa0×\xa0")

    def scientific(self, number: SupportsFloat, digits: int = 4) -> str:
        """Of a finite number."""
        rounded = Context(prec=max(1, digits), rounding=ROUND_HALF_UP).plus(_decimal(number) or Decimal(0))
        power = rounded.adjusted()
        return f"{self.number(rounded.scaleb(-power), digits)}×10{str(power).translate(_SUPERSCRIPTS)}"

    def date(self, day: datetime.date) -> str:
        if day not in self._dates:
            from babel.dates import format_date

            self._dates[day] = format_date(day, "long", self.locale)
        return self._dates[day]

    def format(self, value: Value, filter: str = "") -> str:
        """A computed value through a filter as authors write it, such as `percent(1)`."""
        if isinstance(value, Translated):
            value = value.texts[self.code]
        if filter:
            return self._filtered(value, filter.strip())
        if isinstance(value, Day):
            return self.date(value.date)
        if isinstance(value, bool):
            return self.text("values.true" if value else "values.false")
        return value if isinstance(value, str) else self.general(value)

    def _filtered(self, value: bool | float | str | Day | None, filter: str) -> str:
        call = _FILTER.fullmatch(filter)
        if not call:
            raise InputError(f"cannot read the filter '{filter}'; write one such as fixed(2) or percent(1)")
        name = call[1]
        arguments = [part.strip().strip("\"'") for part in call[2].split(",")] if call[2] else []
        if name not in FILTERS:
            hint = suggestion(name, FILTERS) or f"; the filters are {', '.join(FILTERS)}"
            raise InputError(f"unknown filter '{name}'{hint}")
        if isinstance(value, str | bool) or (
            value is not None and isinstance(value, Day) != (name == "date")
        ):
            raise InputError(f"the filter '{name}' needs a {'date' if name == 'date' else 'number'}")
        currency = arguments.pop(0) if name == "money" and arguments else ""
        allowed = 0 if name in ("integer", "date", "plain") else 1
        if len(arguments) > allowed or not all(a in map(str, range(MAX_PLACES + 1)) for a in arguments):
            takes = f"a number of digits from 0 to {MAX_PLACES}" if allowed else "no argument"
            raise InputError(f"the filter '{name}' takes {takes}")
        places = [int(argument) for argument in arguments]
        if isinstance(value, Day):
            return self.date(value.date)
        match name:
            case "fixed":
                return self.fixed(value, *places)
            case "percent":
                return self.percent(value, *places)
            case "money":
                return self.money(value, currency, *places)
            case "number":
                return self.general(value, *places)
            case "plain":
                return self.number(value, 17).replace(self.group_mark, "")
        return self.integer(value)

    def _apply(
        self, pattern: str, number: SupportsFloat | None, places: int, currency: str | None = None
    ) -> str:
        from babel.numbers import parse_pattern

        exact = _decimal(number)
        if exact is None:
            return UNDEFINED
        if exact.is_infinite():
            return "∞" if exact > 0 else "−∞"
        form = parse_pattern(pattern)
        form.frac_prec = (places, places)
        with localcontext(_ROUNDING):
            # Adding zero drops the sign of a small negative number that rounds to nothing.
            rounded = exact.quantize(Decimal(1).scaleb(-places - form.scale)) + 0
            text: str = form.apply(rounded, self.locale, currency=currency, currency_digits=False)
        return text.replace("-", "−")


def _decimal(number: SupportsFloat | None) -> Decimal | None:
    if number is None or math.isnan(number):
        return None
    return Decimal(number) if isinstance(number, int) else Decimal(repr(float(number)))
