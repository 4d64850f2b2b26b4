"""Thresholds at which counts can be published: between any two lie no rows, or too many to tell apart."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitegen.thresholds.array_checks import Booleans, Integers
from sitegen.thresholds.calibration import Bin, reliability
from sitegen.thresholds.cases import Cases, Selection
from sitegen.thresholds.sweeping import Sweep, sweep

MIN_ROWS = 10
IN_A_SUM = 4  # a sum needs a quarter as many rows as a band: three, for a floor of ten


def watched(rows: Cases) -> Integers:
    """The matrix that takes a band's (negatives, positives) to the numbers that must reach the floor.

    One is all its cases. A class whose rows differ in weight or amount is watched too, since their sum would
    tell those of a lone row, or to one of two rows the other's.
    """
    matrix = np.array([[1, 0, 0], [1, 0, 0]])
    weights = rows.weights if rows.is_sampled else None
    for label, amounts in enumerate((rows.fp_amounts, rows.fn_amounts)):
        if any(each is not None and np.ptp(each[rows.labels == label]) for each in (weights, amounts)):
            matrix[label, label + 1] = IN_A_SUM
    return matrix


def are_private(cases: NDArray[Any], min_rows: int) -> Any:
    """Along the last axis: whether every one of some bands' numbers of cases can be published."""
    return ((cases == 0) | (cases >= min_rows)).all(axis=-1)


def steps_of(rows: Cases, cuts: Sequence[float], among: Selection = slice(None)) -> Integers:
    """For each row, the last of the cuts that flags it. They run from flagging all that have any weight."""
    sign = -1 if rows.lower_is_positive else 1
    edges = sign * np.array(cuts, rows.scores.dtype)
    return np.searchsorted(edges[1:], sign * rows.scores[among], side="right")


def stand_apart(
    rows: Cases,
    cuts: Sequence[float],
    rival: Cases,
    rival_cuts: Sequence[float],
    min_rows: int,
    among: Selection = slice(None),
) -> Booleans:
    """Which cuts flag the same rows as each of another model's, or many others. A model that ranks the same
    rows much alike, as a recalibrated one does, could otherwise be taken from it and leave one row."""
    if min_rows <= 1 or not np.array_equal(rows.labels, rival.labels):
        return np.ones(len(cuts), bool)
    shape = len(cuts), len(rival_cuts), 2
    places = steps_of(rows, cuts, among), steps_of(rival, rival_cuts, among), rows.labels[among]
    cells = rows.sums("cases", np.ravel_multi_index(places, shape), shape, among)
    both = np.flip(np.flip(cells, (0, 1)).cumsum(0).cumsum(1), (0, 1))
    only_one = (both[:, :1] + both[:1] - 2 * both) @ watched(rows)
    return np.asarray(are_private(only_one.reshape(len(cuts), -1), min_rows))


def private_steps(
    cuts: Sequence[float],
    flagged: NDArray[Any],
    allowed: Booleans,
    preferred: Iterable[float],
    min_rows: int,
    most: int | None = None,
) -> list[int]:
    """Which of the cuts to keep. They run from flagging all; `flagged[step]` has the watched numbers.

    Preferred cuts are tried first, and then the roundest. Only the preferred may bound a band with no row at
    all, for the edge of such a band tells one row's score.
    """
    if min_rows <= 1 and most is None:
        return list(range(len(cuts)))
    steps = {cut: step for step, cut in enumerate(cuts) if allowed[step]}
    first = [steps[cut] for cut in preferred if cut in steps]
    flagged = np.vstack([flagged, np.zeros_like(flagged[0])])
    kept = [0, len(cuts)]
    for rank, step in enumerate([*first, *sorted(steps.values(), key=lambda step: _roughness(cuts[step]))]):
        place = bisect_left(kept, step)
        if kept[place] == step or len(kept) - 1 == most:
            continue
        bands = flagged[[kept[place - 1], step]] - flagged[[step, kept[place]]]
        if are_private(bands, min_rows).all() and (rank < len(first) or bands.any(axis=1).all()):
            kept.insert(place, step)
    return kept[:-1]


def _roughness(cut: float) -> tuple[int, bool]:
    _, digits, exponent = Decimal(repr(cut)).normalize().as_tuple()
    return -int(exponent), digits[-1] != 5


def bands_of(flagged: NDArray[Any]) -> NDArray[Any]:
    """From what each cut flags, what lies between it and the next."""
    return -np.diff(flagged, append=0)


def banded(rows: Sweep, cuts: Sequence[float]) -> Sweep:
    """The same counts with each score moved to its band's cut, for what must show no finer step."""
    counts = rows.at_each(cuts)
    weights = np.concatenate([bands_of(counts.tp), bands_of(counts.fp)])
    return sweep(
        np.repeat([True, False], len(cuts)),
        np.tile(cuts, 2),
        split=rows.split,
        weights=weights,
        weight_kind="frequency" if weights.dtype.kind == "i" else "sampling",
        lower_is_positive=rows.lower_is_positive,
    )


def private_bins(rows: Sweep, cuts: Sequence[float], edges: Iterable[float] | None = None) -> list[Bin]:
    """Reliability bins that hold rows, on those of the edges, by default the tenths, that are cuts."""
    inner = set(cuts).intersection(np.arange(1, 10) / 10 if edges is None else edges)
    return [each for each in reliability(rows, sorted({0.0, 1.0, *inner})) if each.count]
