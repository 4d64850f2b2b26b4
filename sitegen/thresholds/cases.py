"""Labelled rows, with what each one weighs and what an error on it puts at stake."""

import math
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sitegen.diagnostics import InputError
from sitegen.thresholds.array_checks import (
    Booleans,
    Floats,
    Integers,
    as_labels,
    as_quantities,
    as_scores,
    require_counts,
)

WeightKind = Literal["sampling", "frequency"]
WEIGHT_KINDS: tuple[WeightKind, ...] = get_args(WeightKind)
# What can be added up over cases. "squares" are those of sampling weights; an amount is weighted too.
Measure = Literal["cases", "weights", "squares", "amounts", "amount_squares"]
Selection = slice | NDArray[Any]
QUANTITIES = {"weights": "weight", "fp_amounts": "amount", "fn_amounts": "amount"}


@dataclass(frozen=True, eq=False)
class Cases:
    """With sampling weights a row is one case, which stands for others that were not drawn. With frequency
    weights it is that many identical cases. An error costs the rule's cost times the row's amount."""

    labels: Booleans
    scores: Floats
    _: KW_ONLY
    weights: Floats | None = None
    weight_kind: WeightKind = "sampling"
    fp_amounts: Floats | None = None
    fn_amounts: Floats | None = None
    lower_is_positive: bool = False

    def __post_init__(self) -> None:
        if self.weight_kind not in WEIGHT_KINDS:
            raise InputError(f"weight_kind must be 'sampling' or 'frequency', not {self.weight_kind!r}")
        checked = {"scores": as_scores(self.scores), "labels": as_labels(self.labels)}
        for name, role in QUANTITIES.items():
            if (values := getattr(self, name)) is not None:
                checked[name] = as_quantities(values, role)
        for name, column in checked.items():
            self._require_one_each(len(checked["labels"]), len(column), name)
            object.__setattr__(self, name, column)
        if self.weights is not None and not self.is_sampled:
            require_counts(self.weights)

    @staticmethod
    def _require_one_each(labels: int, others: int, name: str) -> None:
        if labels != others:
            raise InputError(f"there are {labels} labels and {others} {name}; give one of each per row")

    @property
    def is_sampled(self) -> bool:
        return self.weights is not None and self.weight_kind == "sampling"

    @property
    def has_amounts(self) -> bool:
        return self.fp_amounts is not None or self.fn_amounts is not None

    @property
    def classes(self) -> list[bool]:
        """Those that have a row of any weight."""
        labels = self.labels if self.weights is None else self.labels[self.weights > 0]
        return [True] * bool(labels.any()) + [False] * (not labels.all())

    def flags(self, threshold: ArrayLike) -> Booleans:
        """Which rows are flagged, at one threshold or at one for each."""
        with np.errstate(over="ignore"):
            cut = np.asarray(threshold).astype(self.scores.dtype, copy=False)
        return self.scores <= cut if self.lower_is_positive else self.scores >= cut

    def stakes(self, cost_fp: float = 1, cost_fn: float = 1, rows: Selection = slice(None)) -> Floats:
        """What getting each case wrong would cost."""
        miss, false_alarm = (
            float(cost) if amounts is None else amounts[rows] if cost == 1 else cost * amounts[rows]
            for cost, amounts in ((cost_fn, self.fn_amounts), (cost_fp, self.fp_amounts))
        )
        return np.where(self.labels[rows], miss, false_alarm)

    def is_present(self, rows: Selection = slice(None)) -> Any:
        """Whether each row has any weight: an array, or True for all."""
        return True if self.weights is None else self.weights[rows] > 0

    def frequencies(self, rows: Selection = slice(None)) -> Any:
        """How many cases each row is: an array, or 1 for all."""
        return 1.0 if self.weights is None or self.is_sampled else self.weights[rows]

    def per_case(self, measure: Measure, rows: Selection = slice(None)) -> Any:
        """An array, or 1 for all."""
        weights: Any = self.weights[rows] if self.weights is not None and self.is_sampled else 1.0
        if measure == "cases":
            return np.sign(weights)
        values = weights * self.stakes(rows=rows) if measure.startswith("amount") else weights
        return values * values if measure.endswith("squares") else values

    def per_row(self, measure: Measure, rows: Selection = slice(None)) -> Any:
        values = self.per_case(measure, rows)
        return values if self.weights is None or self.is_sampled else values * self.weights[rows]

    def sums(
        self, measure: Measure, cells: Integers, shape: tuple[int, ...], rows: Selection = slice(None)
    ) -> NDArray[Any]:
        """A table of the measure, given each of these rows' place among its cells."""
        values = self.per_row(measure, rows)
        return np.bincount(cells, values if np.ndim(values) else None, math.prod(shape)).reshape(shape)

    def has(self, measure: Measure) -> bool:
        """Whether the measure tells anything that the weighted counts do not."""
        return self.has_amounts if measure.startswith("amount") else self.is_sampled
