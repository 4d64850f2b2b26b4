"""Intervals for the thresholds that are quantiles. A bootstrap never draws a score beyond those it was given,
so with few rows in the tail its interval is far too short."""

import math
from typing import NamedTuple

import numpy as np

from sitegen.thresholds.choosing import MaxFlagged, MinRecall
from sitegen.thresholds.counts import Metric
from sitegen.thresholds.sweeping import Sweep

TAIL = 0.025
MAX_TRIALS = 10**10


class Bounds(NamedTuple):
    loose: float  # the end that flags more
    strict: float
    is_open: bool  # there are too few rows to bound one end, which is then the end of the scale


def quantile_bounds(rows: Sweep, limit: MinRecall | MaxFlagged) -> Bounds:
    """Between which scores lies the threshold that meets the limit exactly in the population, at least 95% of
    the time. How many rows it flags is binomial, whatever the distribution of scores."""
    metric: Metric = "recall" if isinstance(limit, MinRecall) else "share_flagged"
    shares = getattr(rows, metric)

    def strictest_with(share: float) -> float:
        return float(rows.thresholds[np.count_nonzero(shares >= share * (1 - 1e-12)) - 1])

    effective = rows.at(strictest_with(limit.bound)).proportion(metric).trials(limit.bound)
    trials = min(max(1, round(effective)), MAX_TRIALS)
    fewest, most = _binomial_range(trials, limit.bound)
    loosest, strictest = rows.span[:: rows.direction]
    return Bounds(
        strictest_with((most + 1) / trials) if most < trials else loosest,
        strictest_with(fewest / trials) if fewest else strictest,
        most == trials or not fewest,
    )


def _binomial_range(trials: int, chance: float) -> tuple[int, int]:
    """The 2.5% and 97.5% quantiles."""
    if chance == 1:
        return trials, trials
    mean, reach = trials * chance, 10 + 8 * math.sqrt(trials * chance * (1 - chance))
    counts = np.arange(max(0, int(mean - reach)), min(trials, int(mean + reach)) + 1)
    logs = np.append(0, np.cumsum(np.log((trials - counts[:-1]) / counts[1:] * chance / (1 - chance))))
    cumulative = np.cumsum(np.exp(logs - logs.max()))
    fewest, most = counts[np.searchsorted(cumulative / cumulative[-1], [TAIL, 1 - TAIL])].tolist()
    return fewest, most
