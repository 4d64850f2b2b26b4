"""Confidence intervals for a share."""

import math
from statistics import NormalDist
from typing import NamedTuple

from sitegen.diagnostics import InputError
from sitegen.thresholds.inputs import require_share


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
