"""Rows in order of score, for sweeps whose rows differ in weight or amount."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitegen.thresholds.array_checks import Floats, Integers
from sitegen.thresholds.cases import Cases, Measure
from sitegen.thresholds.long_arrays import RUN, each_run, sort_in_place

MAX_EXACT_CASES = 500_000_000  # more are counted in floats, as products of counts would pass 64 bits


class Ranking:
    """The rows of any weight, from the first to be passed to the last. It keeps no sums but those of whole
    runs, so that a further measure costs no memory and a single threshold little time."""

    def __init__(self, cases: Cases, order: NDArray[np.int32], firsts: Integers | None) -> None:
        self.cases = cases  # in this order, with both kinds of amount in one column
        self.order = order  # where each stood
        self.firsts = firsts  # where each distinct score starts; None if no two are equal
        self._run_totals: dict[Measure, Floats] = {}

    def places(self, index: Integers) -> Integers:
        """Where the distinct scores with these indices start."""
        if self.firsts is None:
            return index
        return np.where(index < len(self.firsts), self.firsts.take(index, mode="clip"), len(self.order))

    def for_each_row(self, values: Floats) -> Floats:
        """One value for each distinct score becomes one for each ranked row."""
        if self.firsts is None:
            return values
        return np.repeat(values, np.diff(self.firsts, append=len(self.order)))

    def sums(self, measure: Measure, index: Integers | None = None) -> tuple[Any, Any, Any, Any]:
        """The measure over the flagged positives and negatives, at the distinct scores with these indices or
        at all of them; then over all positives and all negatives."""
        if index is None or (index[1:] >= index[:-1]).all():
            flagged, totals = self._from(measure, self.firsts if index is None else self.places(index))
        else:
            rising, back = np.unique(index, return_inverse=True)
            flagged, totals = self._from(measure, self.places(rising))
            flagged = flagged[:, back]
        is_whole = measure == "cases" or (measure == "weights" and not self.cases.is_sampled)
        if is_whole and totals.sum() <= MAX_EXACT_CASES:
            flagged, totals = flagged.astype(np.int64), totals.astype(np.int64)
        return flagged[0], flagged[1], totals[0].item(), totals[1].item()

    def _from(self, measure: Measure, starts: Integers | None) -> tuple[NDArray[Any], NDArray[Any]]:
        rows = len(self.order)
        known = self._run_totals.get(measure)
        edges = np.append(np.arange(0, rows, RUN), rows)
        bounds = edges if starts is None else np.searchsorted(starts, edges)
        flagged = np.zeros((2, rows if starts is None else len(starts)))

        def sum_within(run: slice) -> Any:
            number = run.start // RUN
            wanted = slice(bounds[number], bounds[number + 1])
            if known is not None and wanted.start == wanted.stop:
                return known[number]
            values = self.cases.per_row(measure, run)
            by_class = np.empty((2, run.stop - run.start))
            np.multiply(values, self.cases.labels[run], out=by_class[0])
            np.subtract(values, by_class[0], out=by_class[1])
            if starts is None:
                return np.cumsum(by_class[:, ::-1], axis=1, out=flagged[:, run][:, ::-1])[:, -1].copy()
            cuts = np.append(0, starts[wanted] - run.start)
            stretches = np.add.reduceat(by_class, cuts, axis=1)
            stretches[:, :-1] *= cuts[:-1] < cuts[1:]  # reduceat gives an empty stretch its next value
            tails = np.cumsum(stretches[:, ::-1], axis=1)[:, ::-1]
            flagged[:, wanted] = tails[:, 1:]
            return tails[:, 0].copy()

        within = self._run_totals[measure] = np.array(each_run(rows, sum_within))
        from_here = np.cumsum(within[::-1], axis=0)[::-1]
        for number in np.flatnonzero(np.diff(bounds)[:-1]):
            flagged[:, bounds[number] : bounds[number + 1]] += from_here[number + 1, :, None]
        return flagged, from_here[0]


def rank(cases: Cases) -> tuple[Ranking, Floats]:
    """Also gives the distinct scores, rising, and negated if the low ones are positive.

    A key is the leading bits of a score, then the row's number and label. Sorting these is several times
    faster than an argsort; the few scores that differ only in later bits are put right afterwards.
    """
    bits = len(cases.scores).bit_length() + 1
    mask, sign = (1 << bits) - 1, -1.0 if cases.lower_is_positive else 1.0
    keys = np.empty(len(cases.scores), dtype=np.int64)

    def fill(run: slice) -> None:
        leading = (np.multiply(cases.scores[run], sign, dtype=np.float64) + 0.0).view(np.int64)
        leading ^= (leading >> 63) & np.iinfo(np.int64).max  # so that negative scores rise too
        leading &= ~mask
        leading |= np.arange(2 * run.start, 2 * run.stop, 2)
        np.bitwise_or(leading, cases.labels[run], out=keys[run])

    each_run(len(keys), fill)
    if cases.weights is not None and not cases.weights.all():
        keys = keys[cases.weights > 0]
    sort_in_place(keys)
    ordered = np.empty(len(keys))
    each_run(len(keys), lambda run: np.multiply(cases.scores[(keys[run] & mask) >> 1], sign, ordered[run]))

    if len(leads := np.unique(keys[:-1][ordered[:-1] > ordered[1:]] & ~mask)):
        starts, stops = np.searchsorted(keys, leads), np.searchsorted(keys, leads | mask, side="right")
        sizes = stops - starts
        astray = np.arange(sizes.sum()) + np.repeat(stops - sizes.cumsum(), sizes)
        mended = astray[np.argsort(ordered[astray], kind="stable")]
        keys[astray], ordered[astray] = keys[mended], ordered[mended]

    order, labels = np.empty(len(keys), dtype=np.int32), np.empty(len(keys), dtype=bool)
    weights = None if cases.weights is None else keys.view(np.float64)  # in the keys' place, run by run
    stakes = np.empty(len(keys)) if cases.has_amounts else None

    def gather(run: slice) -> None:
        rows = (keys[run] & mask) >> 1
        order[run], labels[run] = rows, keys[run] & 1
        if weights is not None and cases.weights is not None:
            weights[run] = cases.weights[rows]
        if stakes is not None:
            stakes[run] = cases.stakes(rows=rows)

    each_run(len(keys), gather)
    no_scores = np.broadcast_to(0.0, len(keys))  # the order says all that they would
    ranked = Cases(
        labels,
        no_scores,
        weights=weights,
        weight_kind=cases.weight_kind,
        fp_amounts=stakes,
        fn_amounts=stakes,
    )
    firsts = firsts_of(ordered)
    return Ranking(ranked, order, firsts), ordered if firsts is None else ordered[firsts]


def firsts_of(ordered: Floats) -> Integers | None:
    """Where each distinct value starts; None if no two are equal."""
    is_first = np.empty(len(ordered), dtype=bool)
    is_first[0] = True
    each_run(len(ordered) - 1, lambda run: np.not_equal(ordered[1:][run], ordered[run], is_first[1:][run]))
    return None if is_first.all() else np.flatnonzero(is_first)
