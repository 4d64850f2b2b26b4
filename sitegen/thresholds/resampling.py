"""How far a choice can be trusted: the bootstrap, and choosing fold by fold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from sitegen.diagnostics import InputError
from sitegen.thresholds.array_checks import Floats, Integers, require_share
from sitegen.thresholds.cases import Measure
from sitegen.thresholds.choosing import ROUNDING, Rule, candidates, choose
from sitegen.thresholds.counts import Confusion, Counts, Metric, Totals
from sitegen.thresholds.intervals import Interval
from sitegen.thresholds.ranking import Ranking
from sitegen.thresholds.sweeping import Sweep

Progress = Callable[[float], None]  # told the share of the work that is done

MAX_CANDIDATES = 5_000
THINNING = 1.04  # finer steps would be lost in the noise of 2,000 resamples
MAX_FOLD_CANDIDATES = 50_000
MAX_SHUFFLED = 50_000_000  # more cases than this, as only frequency weights give, are dealt by binomial draws
FURTHER_MEASURES: tuple[Measure, ...] = ("amounts", "squares")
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
    size = sweep.size if size is None else size
    if resamples < 1 or size < 2:
        raise InputError("a bootstrap needs at least one resample, of at least two rows")
    options = _options(sweep, rule, decimals, MAX_CANDIDATES)
    random = np.random.default_rng(seed)
    cases = _cells(sweep.unweighted_at(options.thresholds)).astype(np.int64)
    spreads = _spreads(options, cases)
    found = []
    done = 0
    for cells in _draws(cases, size, resamples, random):
        measures = {measure: spread.totals(cells, random) for measure, spread in spreads.items()}
        measures.setdefault("weights", cells.astype(options.tp.dtype, copy=False))
        drawn = {measure: _flagged(options.thresholds, totals) for measure, totals in measures.items()}
        with np.errstate(invalid="ignore"):
            index, met = rule.best(counts := _joined(drawn))
        each = np.flatnonzero(met & (counts.positives[:, 0] > 0) & (counts.negatives[:, 0] > 0))
        at = each, index[each]
        outcomes = [[n.tp[at], n.fp[at], n.positives[each, 0], n.negatives[each, 0]] for n in drawn.values()]
        found.append((index[each], outcomes))
        done += len(cells)
        if progress:
            progress(done / resamples)
    indices, batches = zip(*found, strict=True)
    thresholds = options.thresholds[np.concatenate(indices)]
    by_measure = zip(drawn, np.concatenate(batches, axis=-1), strict=True)
    apparent = _joined({measure: Counts(thresholds, *outcome) for measure, outcome in by_measure})
    return Bootstrap(apparent, sweep.at_each(thresholds), resamples - len(thresholds))


def runs_out_of_errors(sweep: Sweep, loose: float, strict: float) -> tuple[bool, bool]:
    """Whether the misses at one threshold, and the false alarms at the other, come to less than one typical
    case of their class. Resamples then cannot choose beyond it, though other rows would."""
    counts = sweep.at_each([loose, strict])
    sums = counts.amounts or counts
    squares = counts.measured("amount_squares") or counts.squares or counts
    return (
        bool(sums.fn[0] * sums.positives < squares.positives * (1 - ROUNDING)),
        bool(sums.fp[1] * sums.negatives < squares.negatives * (1 - ROUNDING)),
    )


@dataclass(frozen=True, eq=False)
class _Spread:
    """The mean and variance of a weight or an amount among the cases of each cell."""

    mean: Floats
    variance: Floats

    def totals(self, cases: Integers, random: np.random.Generator) -> Floats:
        """The sum over this many cases drawn from each cell. Where its cases differ, that is a gamma draw
        with the sum's mean and variance, so that a resample takes no longer for more rows."""
        totals = cases * self.mean
        varied = self.variance > 1e-9 * self.mean**2
        scale = self.variance[varied] / self.mean[varied]
        totals[:, varied] = random.standard_gamma(totals[:, varied] / scale) * scale
        return totals


def _spreads(options: Counts, cases: Integers) -> dict[Measure, _Spread]:
    found: dict[Measure, _Spread] = {}
    pairs: dict[Measure, Measure] = {"weights": "squares", "amounts": "amount_squares"}
    for measure, squared in pairs.items():
        if squares := options.measured(squared):
            sums = (measure == "amounts" and options.amounts) or options
            mean, mean_square = (_cells(each) / cases.clip(min=1) for each in (sums, squares))
            found[measure] = _Spread(mean, np.where((cases > 1) & (mean > 0), mean_square - mean**2, 0))
    return found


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
    """Deals the rows into stratified folds. Their order matters only among equal scores that differ in weight
    or amount."""
    options = _options(sweep, rule, decimals, MAX_FOLD_CANDIDATES)
    thresholds, outcomes = [], []
    for fold, (rest, held_out) in enumerate(each_fold(sweep, options, folds, seed), 1):
        index, met = rule.best(rest)
        if not met:
            raise InputError(f"without fold {fold} of {folds}, no threshold meets the rule")
        thresholds.append(float(options.thresholds[index]))
        outcomes.append(held_out[int(index)])
    return CrossValidation(thresholds, outcomes)


def each_fold(sweep: Sweep, options: Counts, folds: int, seed: int) -> Iterator[tuple[Counts, Counts]]:
    """The counts at these thresholds in the other folds, and in the fold itself."""
    cases = sweep.unweighted_at(options.thresholds)
    if not 2 <= folds <= (fewest := min(cases.positives, cases.negatives)):
        raise InputError(
            f"cannot make {folds} folds: it takes at least 2, each with both classes, "
            f"and the smaller class has {fewest}"
        )
    random = np.random.default_rng(seed)
    dealt: dict[Measure, Totals]  # by fold, class and cell
    if not (sweep.ranking and any(map(sweep.ranking.cases.has, FURTHER_MEASURES))):
        by_class = [list(_deal(cells, folds, random)) for cells in _cells(cases).astype(np.int64)]
        dealt = {"weights": np.stack(by_class, axis=1).astype(options.tp.dtype, copy=False)}
    else:
        dealt = _deal_rows(sweep.ranking, sweep.index(options.thresholds), folds, random)
    for fold in range(folds):
        rest = {measure: np.delete(cells, fold, axis=0).sum(axis=0) for measure, cells in dealt.items()}
        held_out = {measure: cells[fold].copy() for measure, cells in dealt.items()}
        first, second = (
            _joined({measure: _flagged(options.thresholds, cells) for measure, cells in part.items()})
            for part in (rest, held_out)
        )
        yield first, second


def _deal(cases: Integers, folds: int, random: np.random.Generator) -> Iterator[Integers]:
    """Of so many cases of each kind, how many each fold gets."""
    if cases.sum() > MAX_SHUFFLED:
        yield from random.multinomial(cases, [1 / folds] * folds).T
        return
    kind_of_case = np.repeat(np.arange(len(cases), dtype=np.int32), cases)
    random.shuffle(kind_of_case)
    for fold in range(folds):
        yield np.bincount(kind_of_case[fold::folds], minlength=len(cases))


def _deal_rows(
    ranking: Ranking, index: Integers, folds: int, random: np.random.Generator
) -> dict[Measure, Totals]:
    """For rows that differ within a cell."""
    cases, width = ranking.cases, len(index) + 1
    measures: list[Measure] = ["weights", *filter(cases.has, FURTHER_MEASURES)]
    dealt = {measure: np.empty((folds, 2, width)) for measure in measures}
    sizes = np.diff(ranking.places(index), prepend=0, append=len(ranking.order))
    cell_of_row = np.repeat(np.arange(width, dtype=np.int32)[::-1], sizes)
    for side, in_class in enumerate((cases.labels, ~cases.labels)):
        rows = np.flatnonzero(in_class).astype(np.int32)
        frequencies = np.broadcast_to(np.asarray(cases.frequencies(rows), dtype=np.int64), len(rows))
        for fold, held in enumerate(_deal(frequencies, folds, random)):
            inside = np.flatnonzero(held > 0)
            own_rows, times = rows[inside].astype(np.intp), held[inside]
            own_cells = cell_of_row[own_rows]
            for measure in measures:
                values = times * cases.per_case(measure, own_rows)
                dealt[measure][fold, side] = np.bincount(own_cells, values, width)
    return dealt


def _cells(options: Counts) -> Totals:
    """How many positives (row 0) and negatives (row 1) each threshold adds, from the one that flags fewest;
    the last column holds the rest. No rule tells rows of one cell apart, so only their totals are drawn."""
    classes = ((options.tp, options.positives), (options.fp, options.negatives))
    return np.stack([np.diff(flagged[::-1], prepend=0, append=total) for flagged, total in classes])


def _flagged(thresholds: Floats, cells: Totals) -> Counts:
    """The inverse of `_cells`, over any leading axes. It overwrites `cells`."""
    totals = np.cumsum(cells, axis=-1, out=cells)
    tp, fp = totals[..., 0, :], totals[..., 1, :]
    whole = np.s_[..., -1:] if cells.ndim > 2 else -1
    return Counts(thresholds, tp[..., -2::-1], fp[..., -2::-1], tp[whole], fp[whole])


def _joined(measures: dict[Measure, Counts]) -> Counts:
    return replace(measures["weights"], measured=measures.get)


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


def _options(sweep: Sweep, rule: Rule, decimals: int | None, most: int) -> Counts:
    chosen = choose(sweep, rule, decimals=decimals).threshold
    thresholds = candidates(sweep, decimals).thresholds
    return sweep.at_each(thresholds[thinned(len(thresholds), most, np.flatnonzero(thresholds == chosen))])


def thinned(count: int, most: int, chosen: Integers) -> Integers:
    """Which of so many candidates to keep. Past `most`: those next to each choice, then steps of 4% of the
    distance from it."""
    if count <= most:
        return np.arange(count)
    offsets = (THINNING ** np.arange(np.log(count) / np.log(THINNING) + 1)).astype(np.int64)
    return np.unique((chosen[:, None] + np.concatenate([-offsets, [0], offsets])).clip(0, count - 1))
