"""Confidence intervals for a share, and for an estimate with a known spread."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

from sitegen.diagnostics import InputError
from sitegen.thresholds.array_checks import require_share

Z_95 = NormalDist().inv_cdf(0.975)


class Interval(NamedTuple):
    low: float
    high: float


def wilson(successes: float, trials: float, level: float = 0.95) -> Interval | None:
    """Wilson's score interval; None when there are no trials."""
    require_share(level, "the confidence level", one=False)
    if not 0 <= successes <= trials:
        raise InputError(f"cannot have {successes} successes in {trials} trials")
    if not trials:
        return None
    z = NormalDist().inv_cdf((1 + level) / 2)
    centre = (successes + z * z / 2) / (trials + z * z)
    reach = z * math.sqrt(successes * ((trials - successes) / trials) + z * z / 4) / (trials + z * z)
    return Interval(centre - reach if successes else 0.0, centre + reach if successes < trials else 1.0)


class Proportion(NamedTuple):
    """part / (part + rest), where each side is a total of weights, and its unit is that of a typical case."""

    part: float
    rest: float
    part_unit: float = 1
    rest_unit: float = 1

    @property
    def whole(self) -> float:
        return self.part + self.rest

    @property
    def share(self) -> float:
        return self.part / self.whole if self.whole else math.nan

    def trials(self, share: float) -> float:
        """How many unweighted cases would measure this share as closely."""
        return self.whole / ((1 - share) * self.part_unit + share * self.rest_unit)

    def interval(self, level: float = 0.95) -> Interval | None:
        """Wilson's for the cases on each side, taken back to weights. Unlike one effective size for both,
        this holds when the classes were sampled at different rates."""
        successes = self.part / self.part_unit
        interval = wilson(successes, successes + self.rest / self.rest_unit, level)
        if not interval or self.part_unit == self.rest_unit:
            return interval
        odds = self.part_unit / self.rest_unit
        return Interval(*(odds * end / (odds * end + (1 - end)) for end in interval))


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: Interval  # 95%

    @classmethod
    def around(cls, value: float, reach: float) -> "Estimate":
        return cls(value, Interval(value - reach, value + reach))

    def times(self, factor: float) -> "Estimate":
        return Estimate(factor * self.value, Interval(*sorted(factor * end for end in self.interval)))

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.interval.low > 0 or self.interval.high < 0
