"""Rules that choose a threshold. Among equally good thresholds, the highest wins."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from sitegen.diagnostics import InputError
from sitegen.thresholds.costs import break_even
from sitegen.thresholds.counts import Confusion, Counts
from sitegen.thresholds.inputs import Booleans, Integers, require_share
from sitegen.thresholds.sweeping import Sweep

# Costs become whole weights that add up to this at most, so that totals are exact in 64 bits.
MAX_WEIGHT = 10**10


@dataclass(frozen=True)
class Rule(ABC):
    name: ClassVar[str]

    @abstractmethod
    def merit(self, counts: Counts) -> NDArray[Any]:
        """More is better; a negative merit breaks the rule.

        Ties are exact: a merit is a whole number, or a single division of two, and equal fractions divide
        to the same float.
        """

    def unmet(self, counts: Counts) -> str:
        """Why no threshold will do."""
        return "no threshold meets the rule"

    def best(self, counts: Counts) -> tuple[Integers, Booleans]:
        """Along the last axis: the index of the best threshold, and whether it meets the rule."""
        merit = self.merit(counts)
        index = merit.shape[-1] - 1 - merit[..., ::-1].argmax(axis=-1, keepdims=True)
        return index[..., 0], np.take_along_axis(merit, index, axis=-1)[..., 0] >= 0


@dataclass(frozen=True)
class MaxF1(Rule):
    name = "max_f1"

    def merit(self, counts: Counts) -> NDArray[Any]:
        whole = counts.flagged
        whole += counts.positives
        return counts.tp / whole


@dataclass(frozen=True)
class LeastCost(Rule):
    """The least cost on the rows at hand, calibrated or not. Flagging nothing is among the options."""

    cost_fp: float
    cost_fn: float
    name = "least_cost"

    def __post_init__(self) -> None:
        break_even(self.cost_fp, self.cost_fn)

    def merit(self, counts: Counts) -> NDArray[Any]:
        share = break_even(self.cost_fp, self.cost_fn)
        if 0 < share < 1:
            least = Fraction(1, MAX_WEIGHT)
            share = min(max(share.limit_denominator(MAX_WEIGHT), least), 1 - least)
        return share.numerator * counts.tn + (share.denominator - share.numerator) * counts.tp


@dataclass(frozen=True)
class MinPrecision(Rule):
    """The most recall with precision at or above the floor."""

    floor: float
    name = "min_precision"

    def __post_init__(self) -> None:
        require_share(self.floor, "a precision floor")

    def merit(self, counts: Counts) -> NDArray[Any]:
        return np.where(counts.precision >= self.floor, counts.tp, -1)

    def unmet(self, counts: Counts) -> str:
        most = math.floor(np.nanmax(counts.precision) * 10_000) / 10_000
        return f"no threshold reaches a precision of {self.floor:g}; the most is {most:g}, so lower the floor"


@dataclass(frozen=True)
class MinRecall(Rule):
    """The highest threshold with recall at or above the floor."""

    floor: float
    name = "min_recall"

    def __post_init__(self) -> None:
        require_share(self.floor, "a recall floor")

    def merit(self, counts: Counts) -> NDArray[Any]:
        return np.where(counts.recall >= self.floor, 0, -1)


@dataclass(frozen=True)
class MaxFlagged(Rule):
    """The most recall while flagging at most this share of the rows."""

    cap: float
    name = "max_flagged"

    def __post_init__(self) -> None:
        require_share(self.cap, "a cap on the share flagged")

    def merit(self, counts: Counts) -> NDArray[Any]:
        return np.where(counts.share_flagged <= self.cap, counts.tp - 1, -1)

    def unmet(self, counts: Counts) -> str:
        least = math.ceil(counts.share_flagged[counts.tp > 0].min() * 10_000) / 10_000
        return (
            f"no threshold catches a positive while flagging at most {self.cap:g} of the rows; "
            f"the least is {least:g}, so raise the cap"
        )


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
    options = candidates(sweep, decimals)
    index, met = rule.best(options)
    if not met:
        raise InputError(f"on the {sweep.split} rows, " * bool(sweep.split) + rule.unmet(options))
    return Choice(float(options.thresholds[index]), rule, sweep.split, decimals, options[int(index)])


def candidates(sweep: Sweep, decimals: int | None) -> Counts:
    """The thresholds that a rule can choose, rising."""
    if decimals is not None:
        return sweep.grid(decimals)
    # A score that only negatives have never wins: the next one up catches as much and flags less.
    useful = np.flatnonzero(np.append(sweep.tp[:-1] > sweep.tp[1:], sweep.tp[-1] > 0))
    thresholds = np.append(sweep.thresholds[useful].astype(np.float64), _above(sweep.thresholds[-1]))
    tp, fp = np.append(sweep.tp[useful], 0), np.append(sweep.fp[useful], 0)
    return Counts(thresholds, tp, fp, sweep.positives, sweep.negatives)


def _above(highest: np.floating[Any]) -> float:
    """A round threshold that flags nothing."""
    return max(float(math.floor(highest) + 1), float(np.nextafter(highest, np.inf)))
