"""The four counts and what follows from them, at one threshold or at many."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from sitegen.diagnostics import InputError
from sitegen.thresholds.array_checks import Floats
from sitegen.thresholds.cases import Measure
from sitegen.thresholds.intervals import Interval, Proportion
from sitegen.thresholds.long_arrays import each_run

Metric = Literal["precision", "recall", "fpr", "f1", "accuracy", "share_flagged"]
METRICS: tuple[Metric, ...] = get_args(Metric)
CELLS = ("tp", "fp", "fn", "tn")
FEW_ROWS = 30
Count = TypeVar("Count")
Share = TypeVar("Share")
Totals = NDArray[Any]  # whole numbers, or floats with sampling weights

# The cells that count for each metric, and those that count against it.
# F1 is no share of rows, but it rises with one: J = TP / (TP + FP + FN), as 2J / (1 + J).
SIDES: dict[Metric, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "precision": (("tp",), ("fp",)),
    "recall": (("tp",), ("fn",)),
    "fpr": (("fp",), ("tn",)),
    "accuracy": (("tp", "tn"), ("fp", "fn")),
    "share_flagged": (("tp", "fp"), ("fn", "tn")),
    "f1": (("tp",), ("fp", "fn")),
}
CLASS_OF = {"tp": "positives", "fn": "positives", "fp": "negatives", "tn": "negatives"}
OTHER_CLASS = {"tp": "fp", "fp": "tp", "fn": "tn", "tn": "fn"}


class Metrics(Generic[Count, Share]):
    """Formulas that hold alike for numbers and for arrays of them."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any
    positives: Any
    negatives: Any
    amounts: Any = None  # the same cells, adding up the rows' amounts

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

    def total_cost(self, cost_fp: float, cost_fn: float) -> Share:
        """Each error costs this much, times its row's amount if the rows have amounts."""
        errors = self if self.amounts is None else self.amounts
        total: Share = float(cost_fp) * errors.fp + float(cost_fn) * errors.fn
        return total

    def cost(self, cost_fp: float, cost_fn: float) -> Share:
        """The expected cost per row."""
        return self._ratio(self.total_cost(cost_fp, cost_fn), self.rows)

    def _ratio(self, part: Any, whole: Any) -> Share:
        share: Share = part / whole
        return share


@dataclass(frozen=True)
class Confusion(Metrics[Any, float]):
    """The outcome of one threshold. Confusions of different rows add up with `+`."""

    tp: Any  # whole numbers, or floats with sampling weights
    fp: Any
    fn: Any
    tn: Any
    amounts: "Confusion | None" = field(default=None, repr=False, compare=False)
    squares: "Confusion | None" = field(default=None, repr=False, compare=False)  # of sampling weights

    def __post_init__(self) -> None:
        object.__setattr__(self, "positives", self.tp + self.fn)
        object.__setattr__(self, "negatives", self.fp + self.tn)

    def __add__(self, other: "Confusion") -> "Confusion":
        return Confusion(
            self.tp + other.tp,
            self.fp + other.fp,
            self.fn + other.fn,
            self.tn + other.tn,
            self.amounts and other.amounts and self.amounts + other.amounts,
            self.squares and other.squares and self.squares + other.squares,
        )

    @property
    def precision(self) -> float | None:
        """None when nothing is flagged."""
        return self.tp / self.flagged if self.flagged else None

    def interval(self, metric: Metric, level: float = 0.95) -> Interval | None:
        """The Wilson interval of a metric, at a threshold that was not chosen on these rows."""
        interval = self.proportion(metric).interval(level)
        return (
            Interval(*(2 * end / (1 + end) for end in interval)) if interval and metric == "f1" else interval
        )

    def proportion(self, metric: Metric) -> Proportion:
        sides = SIDES[metric]
        return Proportion(*(self._sum(cells) for cells in sides), *map(self._typical_weight, sides))

    def _sum(self, cells: tuple[str, ...]) -> Any:
        return sum(getattr(self, cell) for cell in cells)

    def mean_weight(self, cells: tuple[str, ...]) -> float:
        """Σw² / Σw, which is 1 without sampling weights; 0 for no rows."""
        squares, weights = (self.squares or self)._sum(cells), self._sum(cells)
        return float(squares / weights) if min(squares, weights) > 0 else 0

    def _typical_weight(self, cells: tuple[str, ...]) -> float:
        """A few rows may well lack the rare heavy ones, so the fewer these cells have, the more they are
        taken to weigh as their classes do."""
        own, usual = self.mean_weight(cells), self._class_weight(cells)
        # Where rows were sampled by their score, the other class shows by how much these are lighter.
        if not self._doubt(alike := tuple(OTHER_CLASS[cell] for cell in cells)):
            usual *= min(1, self.mean_weight(alike) / self._class_weight(alike))
        return own + self._doubt(cells) * max(0, usual - own) or 1

    def _class_weight(self, cells: tuple[str, ...]) -> float:
        return self.mean_weight(tuple(CLASS_OF[cell] for cell in cells)) or self.mean_weight(("rows",))

    def _doubt(self, cells: tuple[str, ...]) -> float:
        weight = self.mean_weight(cells)
        return max(0, 1 - self._sum(cells) / weight / FEW_ROWS) if weight else 1

    def _ratio(self, part: Any, whole: Any) -> float:
        return float(part / whole) if whole else math.nan


def _plain_rows(measure: Measure) -> None:
    """They have no measure but their number."""


@dataclass(frozen=True, eq=False)
class Counts(Metrics[Totals, Floats]):
    """The outcomes of many thresholds. Every array lines up with `thresholds`."""

    thresholds: Floats
    tp: Totals
    fp: Totals
    positives: Any  # a number; in a bootstrap, one for each resample
    negatives: Any
    # Gives the same cells in another measure, or None where the rows have none. Asked only when needed.
    measured: "Callable[[Measure], Counts | None]" = field(default=_plain_rows, repr=False, kw_only=True)

    def __len__(self) -> int:
        return len(self.thresholds)

    def __getitem__(self, index: int) -> Confusion:
        tp, fp, positives, negatives = (
            n[index].item() if np.ndim(n) else np.asarray(n).item()
            for n in (self.tp, self.fp, self.positives, self.negatives)
        )
        amounts, squares = (None if other is None else other[index] for other in (self.amounts, self.squares))
        return Confusion(tp, fp, positives - tp, negatives - fp, amounts, squares)

    @cached_property
    def amounts(self) -> "Counts | None":
        return self.measured("amounts")

    @cached_property
    def squares(self) -> "Counts | None":
        return self.measured("squares")

    @property
    def fn(self) -> Totals:
        return np.asarray(self.positives - self.tp)

    @property
    def tn(self) -> Totals:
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
