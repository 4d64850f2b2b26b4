"""What a policy costs in all, and what it saves on another."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sitegen.diagnostics import InputError
from sitegen.thresholds.array_checks import Booleans, Floats
from sitegen.thresholds.cases import Cases
from sitegen.thresholds.choosing import LeastCost
from sitegen.thresholds.intervals import Z_95, Estimate, Interval
from sitegen.thresholds.long_arrays import runs
from sitegen.thresholds.scores import Split


class Policy(NamedTuple):
    """What is done with each row."""

    flags: Booleans
    reviewed: Booleans | None = None
    cost_review: float = 0

    @property
    def passed(self) -> Booleans:
        return ~(self.flags if self.reviewed is None else self.flags | self.reviewed)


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


def total(rows: Cases, values: ArrayLike, unseen: tuple[float, float] = (0, 0)) -> Estimate:
    """The weighted sum of a value for each case, with an interval for its expectation over rows that weigh as
    much. For a paired difference between policies, give the difference of their costs.

    As in Fay and Feuer's gamma interval, each end allows for one more case: the most extreme on its side,
    or that of `unseen` if it would move the sum further.
    """
    each = np.asarray(values, dtype=np.float64)
    if each.shape != rows.labels.shape:
        raise InputError(f"there are {len(rows.labels)} rows and {each.size} values; give one for each row")
    summed = weighted_sum(rows, each)
    mean = summed / (len(each) if rows.weights is None else float(rows.weights.sum()))
    (least, most), second, third = unseen, 0.0, 0.0
    for run in runs(len(each)):
        weights, times = rows.per_case("weights", run) * rows.is_present(run), rows.frequencies(run)
        terms = each[run] * weights
        least, most = min(least, float(terms.min())), max(most, float(terms.max()))
        terms -= mean * weights
        squares = terms * terms * times
        second += float(squares.sum())
        third += float(np.sum(squares * terms))
    low, high = (
        summed + more + _gamma_quantile(z, second + more**2, third + more**3)
        for z, more in ((-Z_95, least), (Z_95, most))
    )
    return Estimate(summed, Interval(low if least else max(0.0, low), high if most else min(0.0, high)))


def _gamma_quantile(z: float, squares: float, cubes: float) -> float:
    """How far from its mean a sum of terms with these powers lies, by Wilson and Hilferty's cube."""
    if not squares:
        return 0.0
    lean = cubes / squares / math.sqrt(squares) / 3
    step = lean * (z - lean)
    return math.sqrt(squares) * (z - lean) * (1 + step + step * step / 3)


def extra_cost(rows: Split, costs: LeastCost, policy: Policy, over: Policy | None = None) -> Estimate:
    """How much more a policy costs than another, or in all. Its interval allows for a dear error that only
    one of the two can make, even if no row shows one."""
    values = row_costs(rows, costs, *policy)
    if over is None:
        return total(rows, values, (0, _typical_error(rows, costs, policy.passed, policy.flags)))
    values -= row_costs(rows, costs, *over)
    down, up = (
        _typical_error(rows, costs, one.passed & ~other.passed, one.flags & ~other.flags)
        for one, other in ((over, policy), (policy, over))
    )
    return total(rows, values, (-down, up))


def _typical_error(rows: Split, costs: LeastCost, passed: Booleans, flagged: Booleans) -> float:
    """The weighted cost of a miss among these rows or of a false alarm among those, whichever is dearer."""
    (positive, negative), present = rows.sweep.typical_weights, rows.is_present()

    def amount(amounts: Floats | None, among: Booleans) -> float:
        if amounts is None or not among.any():
            return float(among.any())
        # A column of actual losses says nothing where no loss was seen, so all rows stand in.
        return _typical(rows, amounts * among) or _typical(rows, amounts * present)

    return max(
        costs.cost_fn * positive * amount(rows.fn_amounts, passed & present),
        costs.cost_fp * negative * amount(rows.fp_amounts, flagged & present),
    )


def _typical(rows: Cases, amounts: Floats) -> float:
    """Σa² / Σa, which leans to the large amounts as a sum's variance does."""
    counted = amounts * rows.frequencies()
    summed = float(counted.sum())
    return float(np.einsum("i,i", counted, amounts)) / summed if summed else 0


def weighted_sum(rows: Cases, values: NDArray[Any]) -> float:
    return math.fsum(float(np.sum(values[run] * rows.per_row("weights", run))) for run in runs(len(values)))


def account(
    rows: Split, costs: LeastCost, threshold: float, *, probabilities: bool, calibrated: bool
) -> Money:
    own = Policy(rows.flags(threshold))
    beyond = rows.sweep.direction * math.inf
    others = rows.sweep.at_each([-beyond, 0.5, beyond]).total_cost(costs.cost_fp, costs.cost_fn)
    flag_all, at_half, flag_none = others.tolist()
    per_row = None
    if (
        calibrated
        and _amounts_are_known_beforehand(rows)
        and np.ptp(cuts := row_thresholds(rows, costs)) > 1e-12
    ):
        flags = rows.flags(cuts)
        del cuts
        share = weighted_sum(rows, flags) / rows.sweep.rows
        spent = weighted_sum(rows, row_costs(rows, costs, flags))
        per_row = PerRow(spent, extra_cost(rows, costs, own, Policy(flags)), share)
    return Money(
        extra_cost(rows, costs, own),
        flag_none,
        flag_all,
        extra_cost(rows, costs, Policy(np.zeros_like(rows.labels)), own),
        at_half if probabilities else None,
        extra_cost(rows, costs, Policy(rows.flags(0.5)), own) if probabilities else None,
        per_row,
    )


def _amounts_are_known_beforehand(rows: Cases) -> bool:
    """A column of actual losses, zero for every negative, would let a row's threshold see its outcome."""
    pairs = ((rows.fn_amounts, ~rows.labels), (rows.fp_amounts, rows.labels))
    return rows.has_amounts and all(
        amounts is None or np.any(amounts, where=other) for amounts, other in pairs
    )
