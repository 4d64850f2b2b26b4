"""Rules that choose a threshold. Among equally good thresholds, the one that flags fewest wins."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from sitegen.diagnostics import InputError
from sitegen.thresholds.array_checks import Booleans, Integers, is_share
from sitegen.thresholds.costs import break_even
from sitegen.thresholds.counts import Confusion, Counts
from sitegen.thresholds.decision_words import ScoreError
from sitegen.thresholds.sweeping import Sweep

# Costs become whole weights that add up to this at most, so that totals are exact in 64 bits.
MAX_WEIGHT = 10**10
# Sums of weights or amounts carry rounding, so those this close, in proportion, count as equal.
ROUNDING = 1e-11

Objective = Literal["f1", "cost", "recall", "precision"]


@dataclass(frozen=True)
class Rule(ABC):
    name: ClassVar[str]
    objective: ClassVar[Objective]  # by which two models are compared under this rule

    @abstractmethod
    def merit(self, counts: Counts) -> NDArray[Any]:
        """More is better; a negative merit breaks the rule.

        Ties between counts are exact: a merit is a whole number, or a single division of two, and equal
        fractions divide to the same float.
        """

    @property
    def parameters(self) -> dict[str, float]:
        return {each.name: getattr(self, each.name) for each in fields(self) if not each.kw_only}

    @property
    def constraints(self) -> tuple["Limit", ...]:
        return ()

    def unmet(self, counts: Counts) -> ScoreError:
        """Why no threshold will do."""
        return ScoreError("unmet.limits")

    def best(self, counts: Counts) -> tuple[Integers, Booleans]:
        """Along the last axis: the index of the best threshold, and whether it meets the rule."""
        merit = ranked = self.merit(counts)
        if slack(counts):
            ranked = merit >= merit.max(axis=-1, keepdims=True) * (1 - ROUNDING)
        index = merit.shape[-1] - 1 - ranked[..., ::-1].argmax(axis=-1, keepdims=True)
        return index[..., 0], np.take_along_axis(merit, index, axis=-1)[..., 0] >= 0


def slack(counts: Counts | Confusion) -> float:
    return 0 if np.asarray(counts.tp).dtype.kind == "i" and counts.amounts is None else ROUNDING


@dataclass(frozen=True)
class MaxF1(Rule):
    name = "max_f1"
    objective = "f1"

    def merit(self, counts: Counts) -> NDArray[Any]:
        whole = counts.flagged
        whole += counts.positives
        return counts.tp / whole


@dataclass(frozen=True)
class Limit(Rule):
    """A bound on one metric: a rule in itself, or a constraint on the least cost."""

    def __post_init__(self) -> None:
        if not is_share(self.bound):
            raise ScoreError(f"not_a_share.{self.name}", value=float(self.bound))

    @property
    def bound(self) -> float:
        (bound,) = self.parameters.values()
        return bound

    @property
    def constraints(self) -> tuple["Limit", ...]:
        return (self,)

    @abstractmethod
    def allows(self, counts: Counts | Confusion) -> Any:
        """Whether each threshold keeps within the bound."""

    def merit(self, counts: Counts) -> NDArray[Any]:
        """The most recall within it."""
        return np.where(self.allows(counts) & (counts.tp > 0), counts.tp, -1)


@dataclass(frozen=True)
class MinPrecision(Limit):
    """The most recall with precision at or above the floor."""

    floor: float
    name = "min_precision"
    objective = "recall"

    def allows(self, counts: Counts | Confusion) -> Any:
        """To flag nothing is to flag nothing wrongly."""
        return ~(np.asarray(counts.precision, dtype=float) < self.floor * (1 - slack(counts)))

    def unmet(self, counts: Counts) -> ScoreError:
        most = math.floor(np.nanmax(counts.precision) * 10_000) / 10_000
        return ScoreError("unmet.min_precision", floor=float(self.floor), most=most)


@dataclass(frozen=True)
class MinRecall(Limit):
    """The threshold that flags fewest with recall at or above the floor."""

    floor: float
    name = "min_recall"
    objective = "precision"

    def allows(self, counts: Counts | Confusion) -> Any:
        return counts.recall >= self.floor * (1 - slack(counts))

    def merit(self, counts: Counts) -> NDArray[Any]:
        return np.where(self.allows(counts), 0, -1)


@dataclass(frozen=True)
class MaxFlagged(Limit):
    """The most recall while flagging at most this share of the rows."""

    cap: float
    name = "max_flagged"
    objective = "recall"

    def allows(self, counts: Counts | Confusion) -> Any:
        return counts.share_flagged <= self.cap * (1 + slack(counts))

    def unmet(self, counts: Counts) -> ScoreError:
        least = math.ceil(counts.share_flagged[counts.tp > 0].min() * 10_000) / 10_000
        return ScoreError("unmet.max_flagged", cap=float(self.cap), least=least)


@dataclass(frozen=True, repr=False)
class LeastCost(Rule):
    """The least cost on the rows at hand, calibrated or not, within any limits. Flagging nothing is among the
    options. Where rows have amounts, an error costs this much for each unit of its row's amount."""

    cost_fp: float
    cost_fn: float
    limits: tuple[Limit, ...] = field(default=(), kw_only=True)
    name = "least_cost"
    objective = "cost"

    def __post_init__(self) -> None:
        break_even(self.cost_fp, self.cost_fn)
        object.__setattr__(self, "limits", tuple(self.limits))
        if not all(isinstance(limit, Limit) for limit in self.limits):
            raise InputError("a limit is one of MaxFlagged, MinRecall and MinPrecision")

    def __repr__(self) -> str:
        limits = f", limits={self.limits!r}" if self.limits else ""
        return f"LeastCost(cost_fp={self.cost_fp!r}, cost_fn={self.cost_fn!r}{limits})"

    @property
    def constraints(self) -> tuple[Limit, ...]:
        return self.limits

    def merit(self, counts: Counts) -> NDArray[Any]:
        share = break_even(self.cost_fp, self.cost_fn)
        if 0 < share < 1 and not slack(counts):
            least = Fraction(1, MAX_WEIGHT)
            share = min(max(share.limit_denominator(MAX_WEIGHT), least), 1 - least)
        scale = 1.0 if slack(counts) else share.denominator
        false_alarm, miss = (type(scale)(part * scale) for part in (share, 1 - share))
        right = counts.amounts or counts
        spared: NDArray[Any] = false_alarm * right.tn + miss * right.tp
        for limit in self.limits:
            spared[~limit.allows(counts)] = -1
        return spared


@dataclass(frozen=True)
class Choice:
    threshold: float
    rule: Rule
    split: str | None  # the rows that it was made on
    decimals: int | None  # of the grid; None for distinct scores
    counts: Confusion  # on those same rows, so optimistic


def choose(sweep: Sweep, rule: Rule, *, decimals: int | None = None) -> Choice:
    """The best threshold among the distinct scores, or on the grid k / 10**decimals."""
    if not isinstance(rule, Rule):
        raise InputError(f"{rule!r} is no rule; give one such as MaxF1() or MinRecall(0.8)")
    if (rule, decimals) not in sweep.choices:  # resampling asks again
        sweep.choices[rule, decimals] = _best_threshold(sweep, rule, decimals)
    threshold = sweep.choices[rule, decimals]
    return Choice(threshold, rule, sweep.split, decimals, sweep.at(threshold))


def _best_threshold(sweep: Sweep, rule: Rule, decimals: int | None) -> float:
    options = candidates(sweep, decimals)
    index, met = rule.best(options)
    if not met:
        problem = rule.unmet(options)
        raise ScoreError("on_split", split=sweep.split, problem=problem) if sweep.split else problem
    return float(options.thresholds[index])


def candidates(sweep: Sweep, decimals: int | None) -> Counts:
    """The thresholds that a rule can choose, from the one that flags most."""
    if decimals is not None:
        return sweep.grid(decimals)
    return sweep.at_index(np.flatnonzero(can_win(sweep)))


def can_win(counts: Counts) -> Booleans:
    """For each threshold, and then for flagging nothing. A score that only negatives have never wins: the
    next one catches as much and flags less."""
    return np.append(counts.tp[:-1] > counts.tp[1:], [counts.tp[-1] > 0, True])
