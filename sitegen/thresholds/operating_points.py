"""The operating table: what each step down in the threshold buys."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sitegen.thresholds.array_checks import Floats
from sitegen.thresholds.counts import Confusion
from sitegen.thresholds.sweeping import Sweep


@dataclass(frozen=True)
class OperatingPoint:
    """A gain is ΔTP/ΔFP from the row above (for the first, from flagging nothing); None with no extra FP.

    The step down pays while its gain exceeds c_FP/c_FN, the inverse of the implied cost ratio.
    """

    threshold: float
    counts: Confusion
    gain: float | None
    smoothed_gain: float | None  # along the ROC convex hull, so it never rises down the table


def operating_table(sweep: Sweep, thresholds: ArrayLike) -> list[OperatingPoint]:
    """One row for each distinct threshold, from the one that flags fewest to the one that flags most."""
    counts = sweep.at_each(np.unique(np.asarray(thresholds, dtype=np.float64))[:: -sweep.direction])
    corners = sweep.hull[-2::-1]
    hull_tp, hull_fp = np.append(0, sweep.tp[corners]), np.append(0, sweep.fp[corners])
    # Each row moves to the point of the hull that flags as many.
    smooth_tp, smooth_fp = (np.interp(counts.flagged, hull_tp + hull_fp, side) for side in (hull_tp, hull_fp))
    gains = zip(_gains(counts.tp / 1, counts.fp / 1), _gains(smooth_tp, smooth_fp), strict=True)
    return [OperatingPoint(float(counts.thresholds[i]), counts[i], *pair) for i, pair in enumerate(gains)]


def _gains(tp: Floats, fp: Floats) -> list[float | None]:
    steps = zip(np.diff(tp, prepend=0).tolist(), np.diff(fp, prepend=0).tolist(), strict=True)
    return [gained / extra if extra else None for gained, extra in steps]
