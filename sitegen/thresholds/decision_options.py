"""One plain description of how to read a score file and what to decide on it."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from sitegen.diagnostics import InputError, suggestion
from sitegen.thresholds.cases import WEIGHT_KINDS
from sitegen.thresholds.choosing import LeastCost, Limit, MaxF1, MaxFlagged, MinPrecision, MinRecall, Rule
from sitegen.thresholds.decision_words import AMBIGUOUS_NUMBER, ScoreError, listed
from sitegen.thresholds.reading.column_roles import NUMERAL, FileOptions, Wanted
from sitegen.thresholds.reviewing import require_review_terms

LIMITS = (MinPrecision, MinRecall, MaxFlagged)
NUMBERS = ("at", "min_precision", "min_recall", "max_flagged", "cost_review", "max_reviewed")
COSTS = ("cost_fp", "cost_fn")
LISTS = ("score", "ignore", "lower_is_positive_in")
SWITCHES = ("max_f1", "lower_is_positive")
MAX_COST = 1e30  # so that no variance overflows
NEEDS = {
    "cost_fp": "cost_fn",
    "cost_fn": "cost_fp",
    "cost_review": "cost_fp",
    "currency": "cost_fp",
    "max_reviewed": "cost_review",
    "weight_kind": "weight",
}

_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d\d0")  # as Brazilians write a sum; a decimal would drop its zero


class Price(NamedTuple):
    """Of an error: this much, times a column if there is one."""

    factor: float
    column: str | None = None


@dataclass(frozen=True, kw_only=True)
class DecisionOptions(FileOptions):
    """The command's options. A number may be given as it would be typed, such as "80%" or "0,24"."""

    at: float | None = None
    max_f1: bool = False
    cost_fp: float | str | None = None  # 5, "balance" or "0.6*balance"
    cost_fn: float | str | None = None
    min_precision: float | None = None
    min_recall: float | None = None
    max_flagged: float | None = None
    cost_review: float | None = None
    max_reviewed: float | None = None
    currency: str | None = None

    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            object.__setattr__(self, each.name, each.default if value is None else _checked(each.name, value))
        given = self.as_data()
        for name, needed in NEEDS.items():
            if name in given and needed not in given:
                key = "both_costs" if name in COSTS else "needs_costs" if needed in COSTS else "needs"
                raise ScoreError(key, option=option_of(name), needed=option_of(needed))
        limits = [limit.name for limit in LIMITS if limit.name in given]
        rules: list[str] = [name for name in ("at", "max_f1") if name in given]
        if "cost_fp" in given:  # these make one rule with their limits; without any, they also price --at
            limits = [*limits, *given.keys() & {"cost_review"}][:1] or ["cost_fp"] * self.max_f1
        if len(rules := rules + limits) > 1:
            raise ScoreError("one_rule", options=", ".join(map(option_of, rules)))
        if strays := [name for name in self.lower_is_positive_in if name not in self.score]:
            raise ScoreError("not_a_model", value=listed(strays))
        if self.predicted and (len(self.score) > 1 or self.lower_is_positive or self.lower_is_positive_in):
            raise ScoreError("predicted_alone")
        if self.cost_review is not None:
            require_review_terms(self.cost_review, self.max_reviewed)
        _ = self.rule, self.costs  # which check their own numbers

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "DecisionOptions":
        values = {str(key).replace("-", "_"): value for key, value in data.items()}
        known = [each.name for each in fields(cls)]
        for name in values:
            if name not in known:
                raise InputError(f"unknown option '{name}'{suggestion(name, known)}")
        return cls(**values)

    def as_data(self) -> dict[str, Any]:
        """Only what differs from the defaults, as plain values."""
        values = {
            each.name: value for each in fields(self) if (value := getattr(self, each.name)) != each.default
        }
        return values | {name: list(values[name]) for name in LISTS if name in values}

    def as_words(self) -> list[str]:
        """As they would be typed after the command."""
        words = []
        for name, value in self.as_data().items():
            if name in SWITCHES:
                words.append(option_of(name if value else "higher_is_positive"))
            else:
                words += [
                    str(word)
                    for each in (value if name in LISTS else [value])
                    for word in (option_of(name), each)
                ]
        return words

    @property
    def prices(self) -> tuple[Price, Price] | None:
        """Of a false alarm and of a miss."""
        if self.cost_fp is None or self.cost_fn is None:
            return None
        return _price(self.cost_fp, "cost_fp"), _price(self.cost_fn, "cost_fn")

    @property
    def limits(self) -> tuple[Limit, ...]:
        return tuple(limit(bound) for limit in LIMITS if (bound := getattr(self, limit.name)) is not None)

    @property
    def costs(self) -> LeastCost | None:
        prices = self.prices
        return LeastCost(prices[0].factor, prices[1].factor, limits=self.limits) if prices else None

    @property
    def rule(self) -> Rule | float:
        return self.at if self.at is not None else self.costs or next(iter(self.limits), MaxF1())

    @property
    def wanted(self) -> Wanted:
        fp_amount, fn_amount = (price.column for price in self.prices or (Price(1), Price(1)))
        shared = {each.name: getattr(self, each.name) for each in fields(FileOptions)}
        return Wanted(fp_amount=fp_amount, fn_amount=fn_amount, is_wary=True, **shared)


def option_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _checked(name: str, value: Any) -> Any:
    if name in NUMBERS:
        return _number(value, name)
    if name in COSTS:
        price = _price(value, name)
        return price.factor if price.column is None else str(value).strip()
    if name in LISTS:
        return tuple(map(str, value if isinstance(value, list | tuple) else [value]))
    text = str(value).upper() if name == "currency" else str(value)
    if name in SWITCHES:
        _require(text.lower() in ("true", "false"), "switch", name, text)
        return text.lower() == "true"
    _require(isinstance(value, str | int | float), "text", name, text)
    _require(name != "weight_kind" or text in WEIGHT_KINDS, "weight_kind", name, text)
    _require(name != "only" or text.find("=") > 0, "only", name, text)
    if name == "currency":
        from babel.numbers import is_currency

        _require(is_currency(text), "currency", name, text)
    return text


def _require(holds: bool, kind: str, name: str, value: object) -> None:
    if not holds:
        raise ScoreError(f"takes.{kind}", option=option_of(name), value=listed([value]))


def _price(value: object, name: str) -> Price:
    if not isinstance(value, str) or NUMERAL.fullmatch(value) or not value.strip():
        return Price(_number(value, name))
    first, times, second = value.partition("*")
    for factor, column in ((first, second), (second, first)):
        if times and NUMERAL.fullmatch(factor) and column.strip():
            return Price(_number(factor, name), column.strip())
    return Price(1.0, value.strip())


def _number(value: object, name: str) -> float:
    """0.24, 0,24 or 24%."""
    plain = str(value).strip().replace("−", "-")
    if AMBIGUOUS_NUMBER.fullmatch(plain) or (name.startswith("cost") and _THOUSANDS.fullmatch(plain)):
        decimal, whole = f"{float(plain.replace(',', '.')):g}", re.sub("[.,]", "", plain)
        raise ScoreError(
            "two_readings", option=option_of(name), value=listed([value]), decimal=decimal, whole=whole
        )
    try:
        number = float(re.sub(r"\s*%$", "e-2", plain.replace(",", ".")))
    except ValueError:
        number = math.nan
    _require(math.isfinite(number), "number", name, value)
    _require(not name.startswith("cost") or number <= MAX_COST, "cost", name, value)
    return number
