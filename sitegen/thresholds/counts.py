"""The four counts and what follows from them, at one threshold or at many."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

import numpy as np

from sitegen.diagnostics import InputError
from sitegen.thresholds.inputs import Floats, Integers
from sitegen.thresholds.intervals import Interval, wilson
from sitegen.thresholds.runs import each_run

Metric = Literal["precision", "recall", "fpr", "f1", "accuracy", "share_flagged"]
Count = TypeVar("Count")
Share = TypeVar("Share")


class Metrics(Generic[Count, Share]):
    """Formulas that hold alike for numbers and for arrays of them."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any
    positives: Any
    negatives: Any

    @property
    def rows(self) -> Any:
        return self.positives + self.negatives

    @property
    def prevalence(self) -> Any:
        return self.positives / self.rows

    @property
    def flagged(self) -> Count:
        flagged: Count = self.tp + self.fp
        return flagged

    @property
    def recall(self) -> Share:
        return self._ratio(self.tp, self.positives)

    @property
    def fpr(self) -> Share:
        return self._ratio(self.fp, self.negatives)

    @property
    def share_flagged(self) -> Share:
        return self._ratio(self.flagged, self.rows)

    @property
    def accuracy(self) -> Share:
        return self._ratio(self.tp + self.tn, self.rows)

    @property
    def f1(self) -> Share:
        return self.fbeta(1)

    def fbeta(self, beta: float) -> Share:
        """Recall counts `beta` times as much as precision. It is 0 when nothing is flagged."""
        if not beta > 0:
            raise InputError(f"beta must be above 0, not {beta}")
        return self._ratio((1 + beta**2) * self.tp, self.flagged + beta**2 * self.positives)

    def cost(self, cost_fp: float, cost_fn: float) -> Share:
        """The expected cost per row."""
        return self._ratio(float(cost_fp) * self.fp + float(cost_fn) * self.fn, self.rows)

    def _ratio(self, part: Any, whole: Any) -> Share:
        share: Share = part / whole
        return share


@dataclass(frozen=True)
class Confusion(Metrics[int, float]):
    """The outcome of one threshold. Confusions of different rows add up with `+`."""

    tp: int
    fp: int
    fn: int
    tn: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "positives", self.tp + self.fn)
        object.__setattr__(self, "negatives", self.fp + self.tn)

    def __add__(self, other: "Confusion") -> "Confusion":
        return Confusion(self.tp + other.tp, self.fp + other.fp, self.fn + other.fn, self.tn + other.tn)

    @property
    def precision(self) -> float | None:
        """None when nothing is flagged."""
        return self.tp / self.flagged if self.flagged else None

    def interval(self, metric: Metric, level: float = 0.95) -> Interval | None:
        """The Wilson interval of a metric, at a threshold that was not chosen on these rows."""
        successes, trials = {
            "precision": (self.tp, self.flagged),
            "recall": (self.tp, self.positives),
            "fpr": (self.fp, self.negatives),
            "accuracy": (self.tp + self.tn, self.rows),
            "share_flagged": (self.flagged, self.rows),
            "f1": (self.tp, self.flagged + self.fn),
        }[metric]
        interval = wilson(successes, trials, level)
        if interval and metric == "f1":
            # F1 is no share of rows, but it rises with one: J = TP / (TP + FP + FN), as 2J / (1 + J).
            return Interval(*(2 * end / (1 + end) for end in interval))
        return interval


@dataclass(frozen=True, eq=False)
class Counts(Metrics[Integers, Floats]):
    """The outcomes of many thresholds. Every array lines up with `thresholds`."""

    thresholds: Floats
    tp: Integers
    fp: Integers
    positives: Any  # a number; in a bootstrap, one for each resample
    negatives: Any

    def __len__(self) -> int:
        return len(self.thresholds)

    def __getitem__(self, index: int) -> Confusion:
        tp, fp = int(self.tp[index]), int(self.fp[index])
        positives, negatives = (int(n[index] if np.ndim(n) else n) for n in (self.positives, self.negatives))
        return Confusion(tp, fp, positives - tp, negatives - fp)

    @property
    def fn(self) -> Integers:
        return np.asarray(self.positives - self.tp)

    @property
    def tn(self) -> Integers:
        return np.asarray(self.negatives - self.fp)

    @property
    def precision(self) -> Floats:
        """NaN where nothing is flagged, which a plot leaves as a gap."""
        precision = np.empty(self.tp.shape)

        @np.errstate(invalid="ignore")
        def divide(run: slice) -> None:
            np.divide(self.tp[run], self.tp[run] + self.fp[run], out=precision[run])

        each_run(len(precision), divide)
        return precision

    def _ratio(self, part: Any, whole: Any) -> Floats:
        part, whole = np.broadcast_arrays(part, whole)
        share = np.empty(part.shape)
        each_run(len(share), lambda run: np.divide(part[run], whole[run], out=share[run]))
        return share
