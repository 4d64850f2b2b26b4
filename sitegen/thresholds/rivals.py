"""Whether one model is better than another on the same rows."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from sitegen.diagnostics import InputError
from sitegen.thresholds.array_checks import Floats
from sitegen.thresholds.choosing import Objective
from sitegen.thresholds.decision import Decision
from sitegen.thresholds.intervals import Z_95, Estimate, Interval
from sitegen.thresholds.long_arrays import runs
from sitegen.thresholds.money import extra_cost, total, weighted_sum
from sitegen.thresholds.ranking import rank
from sitegen.thresholds.scores import Split

Verdict = Literal["better", "worse", "unclear"]


@dataclass(frozen=True)
class Comparison:
    """Differences are the rival's figure less the current model's."""

    current: str
    rival: str
    auc: Estimate
    objective: Objective
    gap: Estimate  # with each model at its own threshold; a cost is per row. NaN if either is undefined

    @property
    def verdict(self) -> Verdict:
        if not self.gap.is_clear:
            return "unclear"
        return "better" if (self.gap.value > 0) != (self.objective == "cost") else "worse"


def compare(current: Decision, rival: Decision) -> Comparison:
    """Two decisions by one rule on the same rows, which differ in their scores."""
    auc = auc_difference(current.rows, rival.rows)
    if (rule := current.costs or current.rule) != (rival.costs or rival.rule):
        raise InputError("two models are compared under one rule; decide both with the same")
    objective = rule.objective if rule else "f1"
    if costs := current.costs:
        gap = extra_cost(current.rows, costs, rival.policy, current.policy).times(1 / current.reporting.rows)
    else:
        gap = _metric_gap(current, rival, objective)
    choosing = Z_95 * math.hypot(*(_spread_of_choosing(each, objective) for each in (current, rival)))
    below, above = (math.hypot(end - gap.value, choosing) for end in gap.interval)
    gap = Estimate(gap.value, Interval(gap.value - below, gap.value + above))
    return Comparison(current.scores.columns["score"], rival.scores.columns["score"], auc, objective, gap)


def auc_difference(current: Split, rival: Split) -> Estimate:
    """With the interval of DeLong, DeLong and Clarke-Pearson, weighted as the rows are."""
    if not np.array_equal(current.labels, rival.labels):
        raise InputError("two models are compared on the same rows, in the same order")
    rows = current.sweep
    difference = rival.sweep.roc_auc - rows.roc_auc
    gaps = _placements(rival)
    gaps -= _placements(current)
    squares = np.zeros(2)
    for run in runs(len(gaps)):
        each = np.square(gaps[run] - difference) * current.per_row("squares", run)
        squares += np.bincount(current.labels[run], each, 2)
    cases = rows.unweighted_at([0])
    classes = zip(squares, (rows.negatives, rows.positives), (cases.negatives, cases.positives), strict=True)
    # One case of a class says nothing of that class's spread.
    variance = sum(part / weight**2 * n / (n - 1) if n > 1 else 1 for part, weight, n in classes)
    return Estimate.around(difference, Z_95 * math.sqrt(variance))


def _placements(split: Split) -> Floats:
    """For each row, the share of the other class that it is ranked rightly against; a tie counts half."""
    rows = split.sweep
    ranking = rows.ranking or rank(split)[0]
    placements = np.zeros(len(split.labels))
    for is_positive, flagged, whole in ((True, rows.fp, rows.negatives), (False, rows.tp, rows.positives)):
        above = np.append(flagged[1:], 0.0)
        above += flagged
        above /= 2 * whole
        inside = ranking.cases.labels == is_positive
        shares = ranking.for_each_row(above)[inside]
        placements[ranking.order[inside]] = 1 - shares if is_positive else shares
    return placements


def _metric_gap(current: Decision, rival: Decision, objective: Objective) -> Estimate:
    (old, old_influence), (new, influence) = (_metric(each, objective) for each in (current, rival))
    influence -= old_influence
    del old_influence
    return Estimate(
        new - old, Interval(*(new - old + end for end in total(current.rows, influence).interval))
    )


def _metric(decision: Decision, objective: Objective) -> tuple[float, Floats]:
    """Each is a ratio of two sums over the cases. Gives it, and how far each case moves it."""
    rows, flags = decision.rows, decision.rows.flags(decision.threshold)
    above = (flags & rows.labels) * (2.0 if objective == "f1" else 1.0)
    below: NDArray[Any] = rows.labels if objective == "recall" else flags
    if objective == "f1":
        below = np.add(flags, rows.labels, dtype=np.uint8)
    whole = weighted_sum(rows, below) or math.nan
    ratio = weighted_sum(rows, above) / whole
    above -= ratio * below
    above /= whole
    return ratio, above


def _spread_of_choosing(decision: Decision, objective: Objective) -> float:
    """The objective moves with the rows that chose the threshold, most of all at a limit or where a few dear
    errors settle the choice. That alone would make one of two equal models look better."""
    if not decision.bootstrap:
        return 0
    actual, costs = decision.bootstrap.actual, decision.costs
    values = actual.cost(costs.cost_fp, costs.cost_fn) if costs else getattr(actual, objective)
    spread = float(np.std(values)) if len(values) else 0
    # At the end of the rows, resamples can move to one side only, and show about half the spread.
    return 2 * spread if any(bounds.is_open for bounds in decision.quantiles.values()) else spread
