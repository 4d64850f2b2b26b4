"""How far a choice can be trusted: the bootstrap, and choosing fold by fold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sitegen.diagnostics import InputError
from sitegen.thresholds.counts import Confusion, Counts, Metric
from sitegen.thresholds.inputs import Floats, Integers, require_share
from sitegen.thresholds.intervals import Interval
from sitegen.thresholds.rules import Rule, candidates, choose
from sitegen.thresholds.sweeping import Sweep

Progress = Callable[[float], None]  # told the share of the work that is done

MAX_CANDIDATES = 5_000
BATCH_CELLS = 65_536
ROWS_PER_CELL = 12  # past this, one binomial draw for each cell beats one draw for each row


@dataclass(frozen=True, eq=False)
class Bootstrap:
    """One entry for each resample in which the rule could be met."""

    apparent: Counts  # each resample's choice, on that resample
    actual: Counts  # the same choice, on the original rows
    unmet: int  # resamples with one class only, or with no threshold that meets the rule

    @property
    def thresholds(self) -> Floats:
        return self.apparent.thresholds

    def interval(
        self, of: Metric | Literal["threshold"] = "threshold", level: float = 0.95
    ) -> Interval | None:
        """The percentile interval; its ends are values that occurred. None if it was never defined."""
        require_share(level, "the confidence level", one=False)
        values = self.thresholds if of == "threshold" else getattr(self.apparent, of)
        if not len(values := values[~np.isnan(values)]):
            return None
        tail = round((1 - level) / 2, 12)
        low, high = np.quantile(values, tail, method="lower"), np.quantile(values, 1 - tail, method="higher")
        return Interval(float(low), float(high))

    def optimism(self, metric: Metric = "f1") -> float | None:
        """By how much, on average, a metric looks higher on the rows that chose the threshold."""
        gaps = getattr(self.apparent, metric) - getattr(self.actual, metric)
        return None if np.isnan(gaps).all() else float(np.nanmean(gaps))


def bootstrap(
    sweep: Sweep,
    rule: Rule,
    *,
    resamples: int = 2000,
    seed: int = 0,
    decimals: int | None = None,
    size: int | None = None,
    progress: Progress | None = None,
) -> Bootstrap:
    """Draws `size` rows (by default as many as there are) with replacement, and chooses again each time."""
    size = sweep.rows if size is None else size
    if resamples < 1 or size < 2:
        raise InputError("a bootstrap needs at least one resample, of at least two rows")
    options = _thinned(candidates(sweep, decimals), choose(sweep, rule, decimals=decimals).threshold)
    found = []
    done = 0
    for cells in _draws(_cells(options), size, resamples, np.random.default_rng(seed)):
        drawn = _counts(options, cells)
        with np.errstate(invalid="ignore"):
            index, met = rule.best(drawn)
        positives, negatives, each = drawn.positives[:, 0], drawn.negatives[:, 0], np.arange(len(cells))
        outcome = np.stack([index, drawn.tp[each, index], drawn.fp[each, index], positives, negatives])
        found.append(outcome[:, met & (positives > 0) & (negatives > 0)])
        done += len(cells)
        if progress:
            progress(done / resamples)
    index, tp, fp, positives, negatives = np.concatenate(found, axis=1)
    actual = _subset(options, index)
    return Bootstrap(Counts(actual.thresholds, tp, fp, positives, negatives), actual, resamples - len(index))


@dataclass(frozen=True)
class CrossValidation:
    thresholds: list[float]  # for each fold, chosen on all the others
    folds: list[Confusion]  # each fold at its threshold

    @property
    def pooled(self) -> Confusion:
        """Every row, judged at a threshold that it had no part in choosing."""
        return sum(self.folds[1:], self.folds[0])


def cross_validate(
    sweep: Sweep, rule: Rule, *, folds: int = 5, seed: int = 0, decimals: int | None = None
) -> CrossValidation:
    """Deals the rows into stratified folds. The order of the rows does not matter."""
    if not 2 <= folds <= (fewest := min(sweep.positives, sweep.negatives)):
        raise InputError(
            f"cannot make {folds} folds: it takes at least 2, each with both classes, "
            f"and the smaller class has {fewest}"
        )
    options = candidates(sweep, decimals)
    cells = _cells(options)
    random = np.random.default_rng(seed)
    cell_of_row = [np.repeat(np.arange(len(of_class), dtype=np.int32), of_class) for of_class in cells]
    for rows in cell_of_row:
        random.shuffle(rows)
    thresholds, outcomes = [], []
    for fold in range(folds):
        held_out = np.stack(
            [np.bincount(rows[fold::folds], minlength=cells.shape[1]) for rows in cell_of_row]
        )
        index, met = rule.best(_counts(options, cells - held_out))
        if not met:
            raise InputError(f"without fold {fold + 1} of {folds}, no threshold meets the rule")
        flagged, passed = (part.sum(axis=1).tolist() for part in np.hsplit(held_out, [len(options) - index]))
        thresholds.append(float(options.thresholds[index]))
        outcomes.append(Confusion(*flagged, *passed))
    return CrossValidation(thresholds, outcomes)


def _cells(options: Counts) -> Integers:
    """How many positives (row 0) and negatives (row 1) each threshold adds, from the highest down; the last
    column holds the rest. No rule can tell rows of one cell apart, so resampling these counts is exact."""
    classes = ((options.tp, options.positives), (options.fp, options.negatives))
    return np.stack([np.diff(flagged[::-1], prepend=0, append=total) for flagged, total in classes])


def _counts(options: Counts, cells: Integers) -> Counts:
    """The inverse of `_cells`, over any leading axes. It overwrites `cells`."""
    totals = np.cumsum(cells, axis=-1, out=cells)
    tp, fp = totals[..., 0, :], totals[..., 1, :]
    return Counts(options.thresholds, tp[..., -2::-1], fp[..., -2::-1], tp[..., -1:], fp[..., -1:])


def _draws(cells: Integers, size: int, resamples: int, random: np.random.Generator) -> Iterator[Integers]:
    rows = int(cells.sum())
    batch = max(1, BATCH_CELLS // cells.size)
    by_row = size < ROWS_PER_CELL * cells.size
    cell_of_row = np.repeat(np.arange(cells.size), cells.ravel()) if by_row else None
    for start in range(0, resamples, batch):
        count = min(batch, resamples - start)
        if cell_of_row is None:
            drawn = random.multinomial(size, cells.ravel() / rows, count)
        else:
            picks = random.integers(rows, size=(count, size))
            drawn = np.stack([np.bincount(cell_of_row[picked], minlength=cells.size) for picked in picks])
        yield drawn.reshape(count, *cells.shape)


def _thinned(options: Counts, chosen: float) -> Counts:
    """Of very many candidates, those next to the choice, then steps of 1% of the distance from it."""
    if len(options) <= MAX_CANDIDATES:
        return options
    offsets = (1.01 ** np.arange(np.log(len(options)) / np.log(1.01) + 1)).astype(np.int64)
    near = np.searchsorted(options.thresholds, chosen) + np.concatenate([-offsets, [0], offsets])
    return _subset(options, np.unique(near.clip(0, len(options) - 1)))


def _subset(counts: Counts, index: Integers) -> Counts:
    return Counts(
        counts.thresholds[index], counts.tp[index], counts.fp[index], counts.positives, counts.negatives
    )
