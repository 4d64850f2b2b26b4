"""One exact pass over all distinct scores, with the rule `score >= threshold` or its mirror image."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sitegen.diagnostics import InputError
from sitegen.thresholds.array_checks import Booleans, Floats, Integers, as_labels, require_share
from sitegen.thresholds.cases import Cases, Measure, WeightKind
from sitegen.thresholds.counts import Confusion, Counts, Totals
from sitegen.thresholds.decision_words import ScoreError
from sitegen.thresholds.long_arrays import RUN, each_run, runs, sort_in_place
from sitegen.thresholds.ranking import Ranking, firsts_of, rank

MAX_GRID_STEPS = 1_000_000


@dataclass(frozen=True, eq=False)
class Sweep(Counts):
    """The counts at every distinct score, from the one that flags all rows to the one that flags fewest:
    rising, or falling where low scores are positive."""

    cases: Cases = field(repr=False)  # as they were given
    split: str | None = None
    ranking: Ranking | None = field(default=None, repr=False)  # only where rows have weights or amounts
    choices: dict[Any, Any] = field(default_factory=dict, repr=False, init=False)  # made so far, by `choose`

    def __getitem__(self, index: int) -> Confusion:
        return self.at(self.thresholds[index])

    def at(self, threshold: float) -> Confusion:
        return self.at_each([threshold])[0]

    def at_each(self, thresholds: ArrayLike) -> Counts:
        wanted = np.asarray(thresholds, dtype=np.float64)
        if np.isnan(wanted).any():
            raise InputError("a threshold must be a number, not NaN")
        return self._counts(wanted, self.index(wanted))

    def at_index(self, index: Integers) -> Counts:
        """At these of the distinct scores; `len(self)` stands for a round threshold that flags nothing."""
        last = self.direction * self.thresholds[-1]
        beyond = self.direction * max(float(math.floor(last) + 1), float(np.nextafter(last, np.inf))) + 0.0
        thresholds = self.thresholds[index.clip(max=len(self) - 1)].astype(np.float64)
        thresholds[index == len(self)] = beyond
        return self._counts(thresholds, index)

    def _counts(self, thresholds: Floats, index: Integers) -> Counts:
        reached = index < len(self)
        tp, fp = (counts.take(index, mode="clip") * reached for counts in (self.tp, self.fp))
        measured = partial(_measured, self.ranking, thresholds, index)
        return Counts(thresholds, tp, fp, self.positives, self.negatives, measured=measured)

    def unweighted_at(self, thresholds: ArrayLike) -> Counts:
        """Counts of cases: sampling weights play no part, while frequency weights do."""
        counts = self.at_each(thresholds)
        return counts.measured("cases") or counts

    @cached_property
    def size(self) -> int:
        """The number of cases."""
        return int(self.unweighted_at([0]).rows)

    @cached_property
    def typical_weights(self) -> tuple[float, float]:
        """Of a positive and of a negative case."""
        counts = self.at(0)
        return counts.mean_weight(("positives",)), counts.mean_weight(("negatives",))

    @property
    def lower_is_positive(self) -> bool:
        return self.cases.lower_is_positive

    @property
    def direction(self) -> int:
        """The sign of a step to a threshold that flags fewer."""
        return -1 if self.lower_is_positive else 1

    def chance(self, scores: Any) -> Any:
        """The chance of the positive class that a score in [0, 1] states. It is its own inverse."""
        return 1 - scores if self.lower_is_positive else scores

    def index(self, thresholds: Floats) -> Integers:
        """Where the first score that each threshold flags stands, compared in the scores' own type."""
        with np.errstate(over="ignore"):
            wanted = thresholds.astype(self.thresholds.dtype, copy=False)
        if self.lower_is_positive:
            return len(self) - np.searchsorted(self.thresholds[::-1], wanted, side="right")
        return np.searchsorted(self.thresholds, wanted)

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
        steps = np.arange(math.floor(low * scale), math.ceil(high * scale) + 1) / scale
        return self.at_each(steps[:: self.direction])

    @property
    def is_probability(self) -> bool:
        """Whether every score lies in [0, 1]."""
        return all(0 <= score <= 1 for score in self.thresholds[[0, -1]])

    @property
    def span(self) -> tuple[float, float]:
        """The scale of the scores: 0 to 1 for probabilities, else the lowest to the highest."""
        low, high = sorted(self.thresholds[[0, -1]].tolist())
        return (0.0, 1.0) if self.is_probability else (low, high)

    def blocks(self) -> Iterator[tuple[slice, Totals, Totals]]:
        """Runs of distinct scores: their place, and how many positives and negatives have each."""
        for run in runs(len(self)):
            tp, fp = self.tp[run].copy(), self.fp[run].copy()
            for own, flagged in ((tp, self.tp), (fp, self.fp)):
                following = flagged[run.start + 1 : run.stop + 1]
                own[: len(following)] -= following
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
        pairs = (np.sum(new_fp * (2 * self.tp[run] - new_tp)).item() for run, new_tp, new_fp in self.blocks())
        return min(1.0, float(sum(pairs) / (2 * self.positives * self.negatives)))

    @cached_property
    def average_precision(self) -> float:
        """The mean, over the positives, of the precision at their score."""
        sums = (np.sum(new * self.tp[run] / (self.tp[run] + self.fp[run])) for run, new, _ in self.blocks())
        return math.fsum(sums) / float(self.positives)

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
    labels: ArrayLike,
    scores: ArrayLike,
    *,
    positive: object = None,
    split: str | None = None,
    weights: ArrayLike | None = None,
    weight_kind: WeightKind = "sampling",
    fp_amounts: ArrayLike | None = None,
    fn_amounts: ArrayLike | None = None,
    lower_is_positive: bool = False,
) -> Sweep:
    """Counts the outcome of every threshold. `split` names these rows, for the choices made on them."""
    columns: dict[str, Any] = {"scores": scores, "weights": weights}  # which Cases checks and converts
    columns |= {"fp_amounts": fp_amounts, "fn_amounts": fn_amounts}
    truth = as_labels(labels, positive)
    cases = Cases(truth, **columns, weight_kind=weight_kind, lower_is_positive=lower_is_positive)
    if len(classes := cases.classes) < 2:
        only = "positive" if classes == [True] else "negative" if classes else "weightless"
        raise ScoreError(f"one_class.{only}", split=f"{split} " if split else "")
    ranking = None
    if cases.weights is None and not cases.has_amounts:
        values = cases.scores.astype(np.float64, copy=False)
        ordered, tp, fp = _count(truth, -values if lower_is_positive else values)
    else:
        ranking, ordered = rank(cases)
        tp, fp, *_ = ranking.sums("weights")
    if lower_is_positive:
        # Stored rising, which is how `index` searches them.
        thresholds = (0.0 - ordered[::-1]).astype(cases.scores.dtype, copy=False)[::-1]
    else:
        thresholds = ordered.astype(cases.scores.dtype, copy=False)
    measured = partial(_measured, ranking, thresholds, None)
    totals = tp[0].item(), fp[0].item()
    return Sweep(thresholds, tp, fp, *totals, cases, split, ranking, measured=measured)


def _measured(
    ranking: Ranking | None, thresholds: Floats, index: Integers | None, measure: Measure
) -> Counts | None:
    return (
        Counts(thresholds, *ranking.sums(measure, index)) if ranking and ranking.cases.has(measure) else None
    )


def _count(labels: Booleans, scores: Floats) -> tuple[Floats, Integers, Integers]:
    """The distinct scores, with TP and FP. Rows that all count alike need no ranking, only a sort."""
    keys, below_zero = _sorted_keys(labels, scores)
    tp = np.empty(len(keys), dtype=np.int64)

    def count_within(run: slice) -> int:
        np.cumsum((keys[run] & 1).view(np.int64)[::-1], out=tp[run][::-1])
        keys[run] >>= 1
        return int(tp[run.start])

    within = np.array(each_run(len(keys), count_within))
    later = within.sum() - within.cumsum()
    ordered = keys.view(np.float64)
    ordered[:below_zero] *= -1
    if (firsts := firsts_of(ordered)) is not None:
        tp = tp[firsts] + later[firsts // RUN]
        return ordered[firsts], tp, len(keys) - firsts - tp
    fp = np.empty_like(tp)

    def complete(run: slice) -> None:
        tp[run] += later[run.start // RUN]
        np.subtract(np.arange(len(keys) - run.start, len(keys) - run.stop, -1), tp[run], out=fp[run])

    each_run(len(keys), complete)
    return ordered, tp, fp


def _sorted_keys(labels: Booleans, scores: Floats) -> tuple[NDArray[np.uint64], int]:
    """Each row as the bits of its score's magnitude and then its label, by rising score; and how many are
    negative. Sorting these values is several times faster than an argsort of the scores."""
    keys = np.empty(len(scores), dtype=np.uint64)

    def fill(run: slice) -> int:
        np.left_shift(scores[run].view(np.uint64), 1, out=keys[run])
        keys[run] |= labels[run]
        return int(np.count_nonzero(scores[run] < 0))

    below = np.cumsum([0, *each_run(len(keys), fill)]).tolist()
    if not (below_zero := below[-1]):
        sort_in_place(keys)
        return keys, 0
    # The sign took no part in the key: rows of each sign are sorted apart, the negative ones backwards.
    parted = np.empty_like(keys)
    negatives, others = parted[:below_zero], parted[below_zero:]

    def part(run: slice) -> None:
        low, high = below[run.start // RUN :][:2]
        is_negative = scores[run] < 0
        negatives[low:high] = ~keys[run].compress(is_negative)
        others[run.start - low : run.stop - high] = keys[run].compress(~is_negative)

    each_run(len(keys), part)
    sort_in_place(negatives)
    np.invert(negatives, out=negatives)
    sort_in_place(others)
    return parted, below_zero
