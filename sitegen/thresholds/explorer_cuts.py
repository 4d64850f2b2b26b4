"""Which thresholds an explorer offers for each model, and at which of them it shows a decision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from sitegen.diagnostics import InputError
from sitegen.thresholds.choosing import MaxF1
from sitegen.thresholds.privacy import are_private, bands_of, private_steps, stand_apart, watched
from sitegen.thresholds.rulers import Ruler, even_ruler, is_near_an_end, log_ruler
from sitegen.thresholds.scores import Split
from sitegen.thresholds.sweeping import Sweep

Splits = Mapping[str, Split | Sweep]


@dataclass(frozen=True)
class ExploredModel:
    given: Splits
    recommended: float | None
    review: Sequence[float] | None

    @cached_property
    def splits(self) -> Splits:
        """Validation then test; or a lone split, as "all" unless it is one of those."""
        chosen = {name: self.given[name] for name in ("validation", "test") if name in self.given}
        if not chosen and len(self.given) != 1:
            raise InputError(
                f"of the splits {list(self.given)}, name one 'validation' or 'test', or give only one"
            )
        return chosen or {"all": next(iter(self.given.values()))}

    @cached_property
    def sweeps(self) -> dict[str, Sweep]:
        return {name: rows if isinstance(rows, Sweep) else rows.sweep for name, rows in self.splits.items()}

    @property
    def choosing(self) -> Sweep:
        return next(iter(self.sweeps.values()))


@dataclass(frozen=True)
class Cutting:
    model: ExploredModel
    ruler: Ruler
    cuts: list[float]  # from flagging all
    preferred: list[float]  # from the band and the threshold
    threshold: float | None  # the recommended one, or the cut that stands in for it
    review: list[float] | None  # likewise

    @property
    def is_one_band(self) -> bool:
        """Whether every cut flags all the rows or none."""
        counts = [rows.at_each(self.cuts) for rows in self.model.sweeps.values()]
        return not any(((each.flagged > 0) & (each.flagged < each.flagged[0])).any() for each in counts)

    @property
    def marks(self) -> list[float]:
        """The first cut, and those of the decision."""
        return [cut for cut in self.cuts if cut in (self.cuts[0], self.threshold, *(self.review or ()))]


def cut_up(
    models: Mapping[str, ExploredModel],
    min_rows: int,
    wanted: Sequence[float] = (),
    log_axis: bool | None = None,
) -> dict[str, Cutting]:
    """The decisions of all models are settled first. A rival that ranks much alike would otherwise find no
    room among the first model's many cuts, and be shown far from its own threshold."""
    shown: dict[str, list[float]] = {}

    def cut(key: str) -> Cutting:
        others = [(models[other], cuts) for other, cuts in shown.items() if other != key]
        return _cutting(models[key], others, wanted, log_axis, min_rows)

    for key in models if len(models) > 1 else ():
        shown[key] = cut(key).marks
    cuttings = {}
    for key in models:
        cuttings[key] = cut(key)
        shown[key] = cuttings[key].cuts
    return cuttings


def _cutting(
    model: ExploredModel,
    others: Sequence[tuple[ExploredModel, list[float]]],
    wanted: Sequence[float],
    log_axis: bool | None,
    min_rows: int,
) -> Cutting:
    """`others` come with the cuts that they show."""
    sweeps, recommended, review = list(model.sweeps.values()), model.recommended, model.review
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
    for (other, shown), name in product(others, model.sweeps):
        allowed &= stand_apart(model.sweeps[name].cases, every, other.sweeps[name].cases, shown, min_rows)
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
    best = every[int(MaxF1().best(model.choosing.at_each(every))[0])]
    preferred = [*(every[step] for step in settled), every[-1], *wanted]
    preferred += [*([0.5] if probabilities else []), *ruler.ticks, best]
    cuts = [every[step] for step in private_steps(every, flagged, allowed, preferred, min_rows)]
    return Cutting(model, ruler, cuts, preferred, threshold, ends if ends[1:] else None)
