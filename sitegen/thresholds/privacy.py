"""Thresholds at which counts can be published: between any two lie no rows, or too many to tell apart."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitegen.thresholds.calibration import Bin, reliability
from sitegen.thresholds.sweeping import Sweep, sweep

MIN_ROWS = 10


def are_private(cases: NDArray[Any], min_rows: int) -> Any:
    """Along the last axis: whether every one of some bands' numbers of cases can be published."""
    return ((cases == 0) | (cases >= min_rows)).all(axis=-1)


def showable(cases: NDArray[Any], named: Iterable[int], min_rows: int) -> list[int]:
    """The named groups to show apart, so that neither they nor the pool of the rest has a thin band."""
    own = [index for index in named if are_private(cases[index], min_rows)]
    while not are_private(np.delete(cases, own, axis=0).sum(axis=0), min_rows) and own:
        own.remove(min(own, key=lambda index: cases[index].sum()))
    return own


def private_steps(
    cuts: Sequence[float],
    flagged: NDArray[Any],
    min_rows: int,
    *,
    always: Iterable[float] = (),
    preferred: Iterable[float] = (),
    most: int | None = None,
) -> list[int]:
    """Which of the cuts to keep. They run from flagging all; `flagged[step]` has the cases in each series.

    Preferred cuts are tried first, and then the roundest. Only the preferred may bound a band with no row at
    all, for the edge of such a band tells one row's score.
    """
    if min_rows <= 1 and most is None:
        return list(range(len(cuts)))
    steps = {cut: step for step, cut in enumerate(cuts)}
    first = [steps[cut] for cut in preferred if cut in steps]
    flagged = np.vstack([flagged, np.zeros_like(flagged[0])])
    kept = sorted({0, len(cuts), *(steps[cut] for cut in always)})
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
    """The same rows with each score moved to its band's cut, for figures that must show no finer step."""
    counts = rows.at_each(cuts)
    weights = np.concatenate([bands_of(counts.tp), bands_of(counts.fp)])
    amounts = None
    if (money := counts.amounts) is not None:
        amounts = np.concatenate([bands_of(money.tp), bands_of(money.fp)]) / np.where(weights, weights, 1)
    return sweep(
        np.repeat([True, False], len(cuts)),
        np.tile(cuts, 2),
        split=rows.split,
        weights=weights,
        weight_kind="frequency" if weights.dtype.kind == "i" else "sampling",
        fp_amounts=amounts,
        fn_amounts=amounts,
        lower_is_positive=rows.lower_is_positive,
    )


def private_bins(rows: Sweep, cuts: Sequence[float], edges: Iterable[float] | None = None) -> list[Bin]:
    """Reliability bins that hold rows, on those of the edges, by default the tenths, that are cuts."""
    inner = set(cuts).intersection(np.arange(1, 10) / 10 if edges is None else edges)
    return [each for each in reliability(rows, sorted({0.0, 1.0, *inner})) if each.count]
