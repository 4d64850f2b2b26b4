"""Whether scores can be read as probabilities."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sitegen.diagnostics import InputError
from sitegen.thresholds.intervals import Interval, wilson
from sitegen.thresholds.sweeping import Sweep


@dataclass(frozen=True)
class Bin:
    """The scores with low <= score < high; the last bin also holds 1."""

    low: float
    high: float
    count: int
    positives: int
    mean_score: float | None  # None, like the two below, in an empty bin
    rate: float | None
    interval: Interval | None


def reliability(sweep: Sweep, bins: int = 10, *, equal_counts: bool = False) -> list[Bin]:
    """Bins of equal width, or of about equal counts; tied scores are never parted, so these may be fewer."""
    _require_probabilities(sweep)
    if bins < 1:
        raise InputError(f"bins must be at least 1, not {bins}")
    edges = np.arange(bins) / bins
    if equal_counts:
        starts = np.unique(np.searchsorted(sweep.rows - sweep.flagged, np.arange(bins) * sweep.rows / bins))
        edges = np.append(0.0, sweep.thresholds[starts[starts < len(sweep)][1:]])
    above = sweep.at_each(np.append(edges, np.inf))
    bounds = sweep.index(above.thresholds)
    found = []
    for i, (low, high) in enumerate(pairwise([*edges.tolist(), 1.0])):
        count, positives = above[i].flagged - above[i + 1].flagged, above[i].tp - above[i + 1].tp
        if not count:
            found.append(Bin(low, high, 0, 0, None, None, None))
            continue
        run = slice(bounds[i], bounds[i + 1])
        rows = -np.diff(sweep.tp[run] + sweep.fp[run], append=above[i + 1].flagged)
        mean = float(np.sum(sweep.thresholds[run] * rows)) / count
        found.append(Bin(low, high, count, positives, mean, positives / count, wilson(positives, count)))
    return found


def ece(sweep: Sweep, bins: int = 10, *, equal_counts: bool = False) -> float:
    """Expected calibration error: the gap between mean score and observed rate, averaged over the rows."""
    return calibration_error(reliability(sweep, bins, equal_counts=equal_counts))


def calibration_error(bins: list[Bin]) -> float:
    gaps = (abs(b.positives - b.count * (b.mean_score or 0)) for b in bins)
    return math.fsum(gaps) / sum(b.count for b in bins)


def brier(sweep: Sweep) -> float:
    """The mean squared gap between score and outcome."""
    _require_probabilities(sweep)
    total = 0.0
    for run, positives, negatives in sweep.blocks():
        scores = sweep.thresholds[run].astype(np.float64)
        total += float(np.sum(positives * (1 - scores) ** 2 + negatives * scores**2))
    return total / int(sweep.rows)


def log_loss(sweep: Sweep) -> float:
    """In nats. Scores are kept one machine epsilon away from 0 and 1, so that it stays finite."""
    _require_probabilities(sweep)
    margin = float(np.finfo(np.float64).eps)
    total = 0.0
    for run, positives, negatives in sweep.blocks():
        scores = sweep.thresholds[run].astype(np.float64).clip(margin, 1 - margin)
        total -= float(np.sum(positives * np.log(scores) + negatives * np.log1p(-scores)))
    return total / int(sweep.rows)


def _require_probabilities(sweep: Sweep) -> None:
    if not sweep.is_probability:
        low, high = sweep.span
        raise InputError(
            f"these scores run from {low:g} to {high:g}, so they are not probabilities; "
            "map them with platt() or isotonic() first"
        )
