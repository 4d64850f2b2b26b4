"""Whether scores can be read as probabilities."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sitegen.diagnostics import InputError
from sitegen.thresholds.counts import Confusion, Counts
from sitegen.thresholds.intervals import Interval
from sitegen.thresholds.sweeping import Sweep


@dataclass(frozen=True)
class Bin:
    """The scores with low <= score < high, and 1 in the last bin; mirrored where low scores are positive."""

    low: float
    high: float
    count: float  # weighted, like the positives
    positives: float
    mean_score: float | None  # None, like the three below, in an empty bin
    rate: float | None
    interval: Interval | None
    predicted: float | None = None  # the rate that the mean score states
    trials: float = 0  # as many unweighted rows would measure the rate as closely


def reliability(sweep: Sweep, bins: int | Sequence[float] = 10, *, equal_counts: bool = False) -> list[Bin]:
    """Bins of equal width, between given edges from 0 to 1, or of about equal counts; tied scores are never
    parted, so those may be fewer."""
    _require_probabilities(sweep)
    if not isinstance(bins, Sequence) and bins < 1:
        raise InputError(f"bins must be at least 1, not {bins}")
    edges = (np.array(bins) if isinstance(bins, Sequence) else np.arange(bins + 1) / bins)[:: sweep.direction]
    if equal_counts:
        parts = len(edges) - 1
        starts = np.unique(np.searchsorted(sweep.rows - sweep.flagged, np.arange(parts) * sweep.rows / parts))
        edges = np.concatenate([edges[:1], sweep.thresholds[starts[starts < len(sweep)][1:]], edges[-1:]])
    above = sweep.at_each(np.append(edges[:-1], sweep.direction * np.inf))
    bounds = sweep.index(above.thresholds)
    found = []
    for i in range(len(edges) - 1):
        low, high = sorted(edges[i : i + 2].tolist())
        inside = _between(above, i)
        if not (count := inside.flagged):
            found.append(Bin(low, high, 0, 0, None, None, None))
            continue
        run = slice(bounds[i], bounds[i + 1])
        rows = -np.diff(sweep.tp[run] + sweep.fp[run], append=above.tp[i + 1] + above.fp[i + 1])
        mean = float(np.sum(sweep.thresholds[run] * rows)) / count
        rate, predicted = inside.proportion("precision"), sweep.chance(mean)
        observed = rate.part / count, rate.interval()
        found.append(Bin(low, high, count, rate.part, mean, *observed, predicted, rate.trials(predicted)))
    return found[:: sweep.direction]


def _between(counts: Counts, index: int) -> Confusion:
    """As if only the rows between one threshold and the next were flagged."""
    squares = None if counts.squares is None else _between(counts.squares, index)
    tp, fp = ((flagged[index] - flagged[index + 1]).item() for flagged in (counts.tp, counts.fp))
    return Confusion(tp, fp, counts.positives - tp, counts.negatives - fp, squares=squares)


def ece(sweep: Sweep, bins: int = 10, *, equal_counts: bool = False) -> float:
    """Expected calibration error: the gap between mean score and observed rate, averaged over the rows."""
    return calibration_error(reliability(sweep, bins, equal_counts=equal_counts))


def calibration_error(bins: list[Bin]) -> float:
    gaps = (abs(b.positives - b.count * (b.predicted or 0)) for b in bins)
    return math.fsum(gaps) / sum(b.count for b in bins)


def brier(sweep: Sweep) -> float:
    """The mean squared gap between score and outcome."""
    _require_probabilities(sweep)
    total = 0.0
    for run, positives, negatives in sweep.blocks():
        scores = sweep.chance(sweep.thresholds[run].astype(np.float64))
        total += float(np.sum(positives * (1 - scores) ** 2 + negatives * scores**2))
    return total / float(sweep.rows)


def log_loss(sweep: Sweep) -> float:
    """In nats. Scores are kept one machine epsilon away from 0 and 1, so that it stays finite."""
    _require_probabilities(sweep)
    margin = float(np.finfo(np.float64).eps)
    total = 0.0
    for run, positives, negatives in sweep.blocks():
        scores = sweep.chance(sweep.thresholds[run].astype(np.float64)).clip(margin, 1 - margin)
        total -= float(np.sum(positives * np.log(scores) + negatives * np.log1p(-scores)))
    return total / float(sweep.rows)


def is_poorly_calibrated(sweep: Sweep, bins: list[Bin]) -> bool:
    """Whether the ECE is over twice what chance gives, and over a tenth of the rarer class's share."""
    spreads = (b.count * math.sqrt(max(0, p * (1 - p)) / b.trials) for b in bins if (p := b.predicted))
    by_chance = math.sqrt(2 / math.pi) * sum(spreads) / sweep.rows
    return bool(
        calibration_error(bins) > max(2 * by_chance, min(sweep.prevalence, 1 - sweep.prevalence) / 10)
    )


def _require_probabilities(sweep: Sweep) -> None:
    if not sweep.is_probability:
        low, high = sweep.span
        raise InputError(
            f"these scores run from {low:g} to {high:g}, so they are not probabilities; "
            "map them with platt() or isotonic() first"
        )
