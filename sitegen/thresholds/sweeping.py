"""One exact pass over all distinct scores, with the rule `score >= threshold`."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sitegen.diagnostics import InputError
from sitegen.thresholds.counts import Confusion, Counts
from sitegen.thresholds.inputs import Booleans, Floats, Integers, as_labels, as_scores, require_share
from sitegen.thresholds.runs import RUN, TWO_THREAD_ROWS, each_run, in_two_threads, runs

MAX_GRID_STEPS = 1_000_000


@dataclass(frozen=True, eq=False)
class Sweep(Counts):
    """The counts at every distinct score, from the lowest to the highest."""

    split: str | None = None

    def at(self, threshold: float) -> Confusion:
        return self.at_each([threshold])[0]

    def at_each(self, thresholds: ArrayLike) -> Counts:
        wanted = np.asarray(thresholds, dtype=np.float64)
        if np.isnan(wanted).any():
            raise InputError("a threshold must be a number, not NaN")
        index = self.index(wanted)
        reached = index < len(self)
        tp, fp = (counts.take(index, mode="clip") * reached for counts in (self.tp, self.fp))
        return Counts(wanted, tp, fp, self.positives, self.negatives)

    def index(self, thresholds: Floats) -> Integers:
        """Where the lowest score that reaches each threshold stands, compared in the scores' own type."""
        with np.errstate(over="ignore"):
            return np.searchsorted(self.thresholds, thresholds.astype(self.thresholds.dtype, copy=False))

    def grid(self, decimals: int = 2) -> Counts:
        """The counts at k / 10**decimals: from 0 to 1, or across the scores where they lie outside that."""
        if decimals not in range(16):
            raise InputError(f"decimals must be a whole number from 0 to 15, not {decimals}")
        scale = 10**decimals
        low, high = self.span
        if (high - low) * scale > MAX_GRID_STEPS or max(-low, high) * scale > 2**53:
            raise InputError(
                f"a grid of {decimals} decimals from {low:g} to {high:g} is past the limit of "
                f"{MAX_GRID_STEPS:,} steps; use fewer decimals, or the distinct scores"
            )
        return self.at_each(np.arange(math.floor(low * scale), math.ceil(high * scale) + 1) / scale)

    @property
    def is_probability(self) -> bool:
        """Whether every score lies in [0, 1]."""
        return bool(self.thresholds[0] >= 0 and self.thresholds[-1] <= 1)

    @property
    def span(self) -> tuple[float, float]:
        """The scale of the scores: 0 to 1 for probabilities, else the lowest to the highest."""
        return (0.0, 1.0) if self.is_probability else (float(self.thresholds[0]), float(self.thresholds[-1]))

    def blocks(self) -> Iterator[tuple[slice, Integers, Integers]]:
        """Runs of distinct scores: their place, and how many positives and negatives have each."""
        for run in runs(len(self)):
            tp, fp = (-np.diff(n[run.start : run.stop + 1], append=0)[:RUN] for n in (self.tp, self.fp))
            yield run, tp, fp

    def roc_curve(self) -> tuple[Floats, Floats]:
        """False-positive rate and recall, from (0, 0) to (1, 1)."""
        return np.append(0.0, self.fpr[::-1]), np.append(0.0, self.recall[::-1])

    def pr_curve(self) -> tuple[Floats, Floats]:
        """Recall and precision, by rising recall. No point is made up for recall 0."""
        return self.recall[::-1], self.precision[::-1]

    @cached_property
    def roc_auc(self) -> float:
        """The chance that a positive outscores a negative; a tie counts half."""
        twice = sum(
            int(negatives @ (2 * self.tp[run] - positives)) for run, positives, negatives in self.blocks()
        )
        return twice / (2 * int(self.positives) * int(self.negatives))

    @cached_property
    def average_precision(self) -> float:
        """The mean, over the positives, of the precision at their score."""
        sums = (np.sum(new * self.tp[run] / (self.tp[run] + self.fp[run])) for run, new, _ in self.blocks())
        return math.fsum(sums) / int(self.positives)

    def partial_auc(self, max_fpr: float, *, standardized: bool = False) -> float:
        """The ROC area up to `max_fpr`. Standardized (McClish), chance is 0.5 and a perfect ranking 1."""
        require_share(max_fpr, "max_fpr")
        fpr, recall = self.roc_curve()
        stop = int(np.searchsorted(fpr, max_fpr))
        last = np.interp(max_fpr, fpr[stop - 1 : stop + 1], recall[stop - 1 : stop + 1])
        area = float(np.trapezoid(np.append(recall[:stop], last), np.append(fpr[:stop], max_fpr)))
        chance = max_fpr**2 / 2
        return (1 + (area - chance) / (max_fpr - chance)) / 2 if standardized else area

    @cached_property
    def hull(self) -> Integers:
        """The corners of the ROC convex hull, as rising indices; the last, `len(self)`, flags nothing."""
        corners = [0, len(self)]
        pending = [(0, len(self))]
        while pending:
            low, high = pending.pop()
            if high - low < 2:
                continue
            tp, fp = (self.tp[high], self.fp[high]) if high < len(self) else (0, 0)
            height = self.tp[low:high] * (self.fp[low] - fp)
            height -= self.fp[low:high] * (self.tp[low] - tp)
            if peak := int(height.argmax()):  # 0: nothing lies above the chord
                corners.append(low + peak)
                pending += [(low, low + peak), (low + peak, high)]
        return np.sort(corners)


def sweep(
    labels: ArrayLike, scores: ArrayLike, *, positive: object = None, split: str | None = None
) -> Sweep:
    """Counts the outcome of every threshold. `split` names these rows, for the choices made on them."""
    values, truth = as_scores(scores), as_labels(labels, positive)
    if len(truth) != len(values):
        raise InputError(f"there are {len(truth)} labels and {len(values)} scores; give one of each per row")
    keys, below_zero = _sorted_keys(truth, values.astype(np.float64, copy=False))

    tp = _take_labels(keys)
    ordered = keys.view(np.float64)
    ordered[:below_zero] *= -1

    is_first = np.empty(len(keys), dtype=bool)
    is_first[0] = True
    each_run(len(keys) - 1, lambda run: np.not_equal(ordered[1:][run], ordered[run], out=is_first[1:][run]))
    firsts = None if is_first.all() else np.flatnonzero(is_first)
    if firsts is not None:
        ordered, tp = ordered[firsts], tp[firsts]
    fp = np.empty_like(tp) if firsts is None else firsts

    def count_negatives(run: slice) -> None:
        rows_below = np.arange(run.start, run.stop) if firsts is None else firsts[run]
        np.subtract(len(keys) - rows_below, tp[run], out=fp[run])

    each_run(len(fp), count_negatives)
    return Sweep(ordered.astype(values.dtype, copy=False), tp, fp, int(tp[0]), int(fp[0]), split)


def _take_labels(keys: NDArray[np.uint64]) -> Integers:
    """Shifts the labels out of the keys, and gives the number of positives from each row to the end."""
    tp = np.empty(len(keys), dtype=np.int64)

    def count_within(run: slice) -> int:
        np.cumsum((keys[run] & 1).view(np.int64)[::-1], out=tp[run][::-1])
        keys[run] >>= 1
        return int(tp[run.start])

    within = np.array(each_run(len(keys), count_within))
    later = within.sum() - within.cumsum()
    each_run(len(keys), lambda run: np.add(tp[run], later[run.start // RUN], out=tp[run]))
    return tp


def _sorted_keys(labels: Booleans, scores: Floats) -> tuple[NDArray[np.uint64], int]:
    """Each row as the bits of its score's magnitude and then its label, by rising score; and how many are
    negative. Sorting these values is several times faster than an argsort of the scores."""
    keys = np.empty(len(scores), dtype=np.uint64)

    def fill(run: slice) -> int:
        np.bitwise_or(scores[run].view(np.uint64) << 1, labels[run], out=keys[run])
        return int(np.count_nonzero(scores[run] < 0))

    if below_zero := sum(each_run(len(keys), fill)):
        negative = scores < 0
        # The sign took no part in the key: rows of each sign are sorted apart, the negative ones backwards.
        keys = np.concatenate([~keys.compress(negative), keys.compress(~negative)])
        _sort(keys[:below_zero])
        np.invert(keys[:below_zero], out=keys[:below_zero])
    _sort(keys[below_zero:])
    return keys, below_zero


def _sort(keys: NDArray[np.uint64]) -> None:
    if len(keys) < TWO_THREAD_ROWS:
        keys.sort()
        return
    middle = len(keys) // 2
    keys.partition(middle)
    in_two_threads(np.ndarray.sort, [keys[:middle], keys[middle:]])
