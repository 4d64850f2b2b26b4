"""Which thresholds one model's explorer offers, and at which of them it shows a decision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from sitegen.diagnostics import InputError
from sitegen.thresholds.choosing import MaxF1
from sitegen.thresholds.privacy import are_private, bands_of, private_steps, stand_apart, watched
from sitegen.thresholds.rulers import Ruler, even_ruler, is_near_an_end, log_ruler
from sitegen.thresholds.sweeping import Sweep

Sweeps = Mapping[str, Sweep]  # by split


@dataclass(frozen=True)
class Cutting:
    splits: Sweeps
    ruler: Ruler
    cuts: list[float]  # from flagging all
    preferred: list[float]  # from the threshold and the band
    threshold: float | None  # the recommended one, or the cut that stands in for it
    review: list[float] | None  # likewise

    @property
    def is_one_band(self) -> bool:
        """Whether every cut flags all the rows or none."""
        counts = [rows.at_each(self.cuts) for rows in self.splits.values()]
        return not any(((each.flagged > 0) & (each.flagged < each.flagged[0])).any() for each in counts)

    @property
    def marked(self) -> list[int]:
        """The steps of the first cut, the threshold and the band."""
        marks = self.cuts[0], self.threshold, *(self.review or ())
        return [step for step, cut in enumerate(self.cuts) if cut in marks]


def cut_up(
    splits: Sweeps,
    recommended: float | None,
    review: Sequence[float] | None,
    wanted: Sequence[float],
    earlier: Sequence[tuple[Sweeps, list[float]]],
    log_axis: bool | None,
    min_rows: int,
) -> Cutting:
    """`earlier` are the other models, with the cuts that they show."""
    sweeps = list(splits.values())
    sign, wanted = sweeps[0].direction, [*map(float, wanted)]
    band = sorted(map(float, () if review is None else review))[::sign]
    named = band + ([] if recommended is None else [float(recommended)])
    if np.isnan([*named, *wanted]).any() or (review is not None and len(band) != 2):
        raise InputError("the explorer's thresholds must be numbers, and a review band is two of them")
    named = [cut for cut in named if np.isfinite(cut)]
    probabilities = all(rows.is_probability for rows in sweeps)
    if log_axis and not probabilities:
        raise InputError("a log axis needs scores from 0 to 1")
    if log_axis is None:
        log_axis = probabilities and any(map(is_near_an_end, named))
    ruler = log_ruler(sweeps, named) if log_axis else even_ruler(sweeps)
    wanted = [cut for cut in wanted if ruler.steps[0] <= cut <= ruler.steps[-1]]
    every = sorted({*ruler.steps, *named, *wanted})[::sign]

    counts = [rows.unweighted_at(every) for rows in sweeps]
    flagged = np.hstack(
        [
            np.column_stack([each.fp, each.tp]) @ watched(rows.cases)
            for each, rows in zip(counts, sweeps, strict=True)
        ]
    )
    allowed = np.ones(len(every), bool)
    for (other, shown), name in product(earlier, splits):
        allowed &= stand_apart(splits[name].cases, every, other[name].cases, shown, min_rows)
    cases, settled = np.sum([each.flagged for each in counts], axis=0), [0]

    def can_add(step: int) -> bool:
        bands = bands_of(flagged[sorted([*settled, step])].T)
        return step in settled or bool(allowed[step] and are_private(bands, min_rows).all())

    def settle(cut: float, leaning: int = 0) -> float:
        """Of the cuts that can be shown, the nearest in rows. It flags no more if `leaning` is 1, no fewer
        if it is -1, and otherwise some if this one does."""
        if np.isinf(cut):  # an open end runs to the end of the axis
            return every[-1 if sign * cut > 0 else 0]
        own = cases[every.index(cut)]
        shunned = leaning * (cases - own) > 0 if leaning else (cases == 0) & (own > 0)
        nearest = np.lexsort((abs(np.subtract(every, cut)), abs(cases - own), shunned))
        step = next(filter(can_add, nearest.tolist()))
        settled.append(len(every) - 1 if own and not cases[step] and allowed[-1] else step)
        return every[settled[-1]]

    # A band only widens, which adds reviews and no errors.
    ends = sorted(set(map(settle, band, (-1, 1))))
    threshold = None if recommended is None else settle(float(recommended))
    best = every[int(MaxF1().best(sweeps[0].at_each(every))[0])]
    preferred = [*(every[step] for step in settled[::-1]), every[-1], *wanted]
    preferred += [*([0.5] if probabilities else []), *ruler.ticks, best]
    cuts = [every[step] for step in private_steps(every, flagged, allowed, preferred, min_rows)]
    return Cutting(splits, ruler, cuts, preferred, threshold, ends if ends[1:] else None)
