"""What a policy costs in all, and what it saves on another."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sitegen.diagnostics import InputError
from sitegen.thresholds.array_checks import Booleans, Floats
from sitegen.thresholds.cases import Cases
from sitegen.thresholds.choosing import LeastCost
from sitegen.thresholds.intervals import Z_95, Estimate, Interval
from sitegen.thresholds.long_arrays import runs
from sitegen.thresholds.scores import Split


@dataclass(frozen=True)
class PerRow:
    """Each row at its own Bayes threshold, with no limit."""

    total: float
    saving: Estimate  # on the one threshold
    share_flagged: float


@dataclass(frozen=True)
class Money:
    """Totals over the reported rows, weighted."""

    total: Estimate
    flag_none: float
    flag_all: float
    saving_on_none: Estimate
    at_half: float | None  # None, like the saving, unless the scores are probabilities
    saving_on_half: Estimate | None
    per_row: PerRow | None  # only for calibrated scores, and costs that differ between rows


def row_costs(
    rows: Cases, costs: LeastCost, flags: Booleans, reviewed: Booleans | None = None, cost_review: float = 0
) -> Floats:
    """What each case costs when these rows are flagged, and those are reviewed and so decided rightly."""
    spent = rows.stakes(costs.cost_fp, costs.cost_fn)
    spent *= flags != rows.labels
    if reviewed is not None:
        spent[reviewed] = cost_review
    return spent


def row_thresholds(rows: Cases, costs: LeastCost) -> Floats:
    """Each row's Bayes threshold, in score units. Where a miss costs nothing, it is certainty."""
    alike = np.broadcast_to(1.0, len(rows.labels))
    false_alarm = costs.cost_fp * (alike if rows.fp_amounts is None else rows.fp_amounts)
    miss = costs.cost_fn * (alike if rows.fn_amounts is None else rows.fn_amounts)
    chance: Floats = np.divide(false_alarm, false_alarm + miss, out=np.full(len(miss), 1.0), where=miss > 0)
    return 1 - chance if rows.lower_is_positive else chance


def total(rows: Cases, values: ArrayLike) -> Estimate:
    """The weighted sum of a value for each case, with an interval for its expectation over rows that weigh as
    much. For a paired difference between policies, give the difference of their costs."""
    each = np.asarray(values, dtype=np.float64)
    if each.shape != rows.labels.shape:
        raise InputError(f"there are {len(rows.labels)} rows and {each.size} values; give one for each row")
    summed = weighted_sum(rows, each)
    mean = summed / (len(each) if rows.weights is None else float(rows.weights.sum()))
    second = fourth = 0.0
    for run in runs(len(each)):
        squares = np.square((each[run] - mean) * rows.per_case("weights", run))
        counted = squares * rows.frequencies(run)
        second += float(counted.sum())
        fourth += float(np.sum(counted * squares))
    # Student's t, with few degrees of freedom where few cases make up the variance.
    z, freedom = Z_95, 2 * second**2 / fourth if fourth else math.inf
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    low, high = Estimate.around(summed, t * math.sqrt(second)).interval
    return Estimate(summed, Interval(0.0 if low < 0 and each.min() >= 0 else low, high))


def weighted_sum(rows: Cases, values: NDArray[Any]) -> float:
    return math.fsum(float(np.sum(values[run] * rows.per_row("weights", run))) for run in runs(len(values)))


def account(
    rows: Split, costs: LeastCost, threshold: float, *, probabilities: bool, calibrated: bool
) -> Money:
    spent = row_costs(rows, costs, rows.flags(threshold))
    own = total(rows, spent)

    def saving_on(flags: Booleans) -> tuple[float, Estimate]:
        other = row_costs(rows, costs, flags)
        return weighted_sum(rows, other), total(rows, np.subtract(other, spent, out=other))

    flag_all = weighted_sum(rows, row_costs(rows, costs, np.ones_like(rows.labels)))
    on_none = saving_on(np.zeros_like(rows.labels))
    at_half, saving_on_half = saving_on(rows.flags(0.5)) if probabilities else (None, None)
    per_row = None
    if (
        calibrated
        and _amounts_are_known_beforehand(rows)
        and np.ptp(cuts := row_thresholds(rows, costs)) > 1e-12
    ):
        flags = rows.flags(cuts)
        del cuts
        each = row_costs(rows, costs, flags)
        share = weighted_sum(rows, flags) / rows.sweep.rows
        per_row = PerRow(weighted_sum(rows, each), total(rows, np.subtract(spent, each, out=each)), share)
    return Money(own, on_none[0], flag_all, on_none[1], at_half, saving_on_half, per_row)


def _amounts_are_known_beforehand(rows: Cases) -> bool:
    """A column of actual losses, zero for every negative, would let a row's threshold see its outcome."""
    pairs = ((rows.fn_amounts, ~rows.labels), (rows.fp_amounts, rows.labels))
    return rows.has_amounts and all(
        amounts is None or np.any(amounts, where=other) for amounts, other in pairs
    )
