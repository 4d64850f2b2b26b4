"""From the costs of the two errors to a threshold on probabilities, and back."""

import math
from fractions import Fraction

from sitegen.thresholds.decision_words import ScoreError


def bayes_threshold(cost_fp: float, cost_fn: float) -> float:
    """c_FP / (c_FP + c_FN): the cheapest threshold when scores are calibrated."""
    return float(break_even(cost_fp, cost_fn))


def break_even(cost_fp: float, cost_fn: float) -> Fraction:
    """The Bayes threshold, exactly, with each cost taken as the decimal that was typed."""
    if not all(0 <= cost < math.inf for cost in (cost_fp, cost_fn)):
        raise ScoreError("bad_costs", cost_fp=float(cost_fp), cost_fn=float(cost_fn))
    if not (cost_fp or cost_fn):
        raise ScoreError("no_costs")
    false_alarm, miss = (Fraction(repr(float(cost))) for cost in (cost_fp, cost_fn))
    return false_alarm / (false_alarm + miss)


def implied_cost_ratio(threshold: float) -> float | None:
    """c_FN / c_FP = (1 − t) / t: the false alarms that one miss is worth. None unless 0 < t <= 1."""
    ratio = (1 - float(threshold)) / float(threshold) if 0 < threshold <= 1 else math.inf
    return ratio if ratio < math.inf else None
