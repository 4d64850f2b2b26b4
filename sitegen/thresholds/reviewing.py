"""Two thresholds in place of one: pass, review or flag. A review is taken to decide its case rightly."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sitegen.thresholds.array_checks import Floats, Integers, is_share
from sitegen.thresholds.cases import Cases
from sitegen.thresholds.choosing import ROUNDING, LeastCost, MinRecall, can_win
from sitegen.thresholds.counts import Confusion, Counts
from sitegen.thresholds.decision_words import ScoreError
from sitegen.thresholds.money import Policy, row_costs
from sitegen.thresholds.resampling import MAX_FOLD_CANDIDATES, each_fold, thinned
from sitegen.thresholds.sweeping import Sweep

TIED = 1e-13  # costs that differ by less, as a share of all that is at stake, differ by rounding


class Tally(NamedTuple):
    positives: float
    negatives: float

    @property
    def rows(self) -> float:
        return self.positives + self.negatives


@dataclass(frozen=True)
class BandOutcome:
    seen: Confusion  # as if the reviewed rows were flagged too
    outright: Confusion  # as if they were passed
    costs: LeastCost
    cost_review: float

    @property
    def passed(self) -> Tally:
        return Tally(self.seen.fn, self.seen.tn)

    @property
    def reviewed(self) -> Tally:
        return Tally(self.seen.tp - self.outright.tp, self.seen.fp - self.outright.fp)

    @property
    def flagged(self) -> Tally:
        return Tally(self.outright.tp, self.outright.fp)

    @property
    def rows(self) -> float:
        return self.passed.rows + self.reviewed.rows + self.flagged.rows

    @property
    def total_cost(self) -> float:
        errors = self.seen.total_cost(0, self.costs.cost_fn) + self.outright.total_cost(self.costs.cost_fp, 0)
        return errors + self.cost_review * self.reviewed.rows

    @property
    def cost(self) -> float:
        """Per row."""
        return self.total_cost / self.rows

    @property
    def share_reviewed(self) -> float:
        return self.reviewed.rows / self.rows


@dataclass(frozen=True)
class ReviewBand:
    review_from: float  # the rows that this threshold would flag are reviewed,
    flag_from: float  # but for those that this one does; infinite if none is flagged
    lower_is_positive: bool
    cost_review: float
    max_reviewed: float | None

    @property
    def low(self) -> float | None:
        """Rows below it pass. Where low scores are positive, rows up to it are flagged; None if none is."""
        return self._flag_edge if self.lower_is_positive else self.review_from

    @property
    def high(self) -> float | None:
        """Rows from it are flagged; None if none is. Where low scores are positive, rows above it pass."""
        return self.review_from if self.lower_is_positive else self._flag_edge

    @property
    def _flag_edge(self) -> float | None:
        return self.flag_from if math.isfinite(self.flag_from) else None

    def on(self, rows: Sweep, costs: LeastCost) -> BandOutcome:
        return BandOutcome(rows.at(self.review_from), rows.at(self.flag_from), costs, self.cost_review)

    def keeps_limits(self, outcome: BandOutcome) -> bool:
        limits = outcome.costs.limits
        kept = (n.allows(outcome.seen if isinstance(n, MinRecall) else outcome.outright) for n in limits)
        return all(kept) and outcome.share_reviewed <= (self.max_reviewed or 1) * (1 + ROUNDING)

    def policy(self, rows: Cases) -> Policy:
        flags = rows.flags(self.flag_from)
        return Policy(flags, rows.flags(self.review_from) & ~flags, self.cost_review)

    def row_costs(self, rows: Cases, costs: LeastCost) -> Floats:
        return row_costs(rows, costs, *self.policy(rows))


def review_band(
    rows: Sweep, costs: LeastCost, cost_review: float, max_reviewed: float | None = None
) -> ReviewBand:
    """The band of least cost among all pairs of distinct scores, reviewing at most that share of the rows.

    A recall floor in `costs` counts the positives found in review; its other limits bear on the flagged rows.
    Of equally good bands it takes the one that passes most rows, and then the narrowest.
    """
    require_review_terms(cost_review, max_reviewed)
    chosen = rows.at_index(np.array(_cheapest(rows, costs, cost_review, max_reviewed)))
    review_from, flag_from = chosen.thresholds.tolist()
    if not rows.at(flag_from).flagged:  # then no new row is flagged either, whatever its score
        flag_from = rows.direction * math.inf
    return ReviewBand(review_from, flag_from, rows.lower_is_positive, cost_review, max_reviewed)


def require_review_terms(cost_review: float, max_reviewed: float | None) -> None:
    if not 0 <= cost_review < math.inf:
        raise ScoreError("bad_review_cost", value=float(cost_review))
    if max_reviewed is not None and not is_share(max_reviewed):
        raise ScoreError("not_a_share.max_reviewed", value=float(max_reviewed))


def cross_validate_band(rows: Sweep, costs: LeastCost, band: ReviewBand, folds: int) -> BandOutcome:
    """Every row, judged by a band that was chosen on the other folds."""
    index = rows.index(np.array([band.review_from, band.flag_from]))
    options = rows.at_index(thinned(len(rows) + 1, MAX_FOLD_CANDIDATES, index))
    seen, flagged = [], []
    for rest, held_out in each_fold(rows, options, folds, seed=0):
        best = _cheapest(rest, costs, band.cost_review, band.max_reviewed)
        low, high = (min(each, len(options) - 1) for each in best)  # the last option flags nothing too
        seen.append(held_out[low])
        flagged.append(held_out[high])
    return BandOutcome(sum(seen[1:], seen[0]), sum(flagged[1:], flagged[0]), costs, band.cost_review)


def _cheapest(options: Counts, costs: LeastCost, cost_review: float, cap: float | None) -> tuple[int, int]:
    """The cost is a term of the outer threshold plus a term of the inner one, so each outer threshold needs
    only the least inner term within its reach. The index `len(options)` flags nothing."""
    useful = can_win(options)
    barred = np.zeros_like(useful)
    for limit in costs.limits:
        if isinstance(limit, MinRecall):
            useful &= np.append(limit.allows(options), False)
        else:
            barred[:-1] |= ~limit.allows(options)
    starts = np.flatnonzero(useful)

    errors = (
        options.measured("amounts") or options
    )  # not `amounts`, which would keep what is as long as a sweep
    at_stake = (
        costs.cost_fp * errors.negatives + costs.cost_fn * errors.positives + cost_review * options.rows
    )
    outer = float(costs.cost_fn) * (errors.positives - np.append(errors.tp, 0)[starts])
    inner = np.append(errors.fp, 0.0)
    inner *= costs.cost_fp
    inner[barred] = np.inf
    del errors

    rising = np.append(options.flagged, 0.0)
    rising *= -1  # so that it can be searched
    most = (1 if cap is None else cap) * options.rows * (1 + ROUNDING)
    stops = np.searchsorted(rising, rising[starts] + most, side="right")
    rising *= cost_review
    outer -= rising[starts]
    inner += rising
    del rising
    least = _window_minima(inner, starts, stops)
    totals = outer + least
    if np.isinf(totals).all():
        raise costs.unmet(options)
    best = np.flatnonzero(totals <= totals.min() + TIED * at_stake)[-1]
    start = int(starts[best])
    return start, start + int(np.argmax(inner[start : stops[best]] <= least[best] + TIED * at_stake))


def _window_minima(values: Floats, starts: Integers, stops: Integers) -> Floats:
    """The least of each values[start:stop], as that of two stretches whose length is a power of two."""
    powers = np.frexp(stops - starts)[1] - 1
    least = np.empty(len(starts))
    for power in range(powers.max() + 1):
        width, now = 1 << power, np.flatnonzero(powers == power)
        if power:
            values = np.minimum(values[: -width // 2], values[width // 2 :])
        least[now] = np.minimum(values[starts[now]], values[stops[now] - width])
    return least
