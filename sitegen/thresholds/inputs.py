"""Checking labels and scores that arrive as lists, arrays or data-frame columns."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sitegen.diagnostics import InputError
from sitegen.thresholds.labels import MISSING, RowError, fold, listed, positive_values

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.int64]
Booleans = NDArray[np.bool_]


def as_labels(labels: ArrayLike, positive: object = None) -> Booleans:
    """True for the positive class. Both classes must be there."""
    values = _column(labels, "labels")
    if positive is None and values.dtype.kind in "biuf":
        ones: Booleans = values if values.dtype.kind == "b" else values == 1
        if 0 < np.count_nonzero(ones) == np.count_nonzero(values) < len(ones):
            return ones
    comparable = values.astype(str) if values.dtype.kind in "OS" else values
    distinct, first, codes = np.unique(comparable, return_index=True, return_inverse=True)
    order = np.argsort(first)
    is_positive = np.empty(len(distinct), dtype=bool)
    is_positive[order] = positive_values({str(distinct[i]): int(first[i]) + 1 for i in order}, positive)
    return is_positive[codes]


def as_scores(scores: ArrayLike) -> Floats:
    """Finite floats. Narrow floats keep their type, so that a float32 0.7 still reaches the threshold 0.7."""
    values = _column(scores, "scores")
    if values.dtype.kind not in "biufOUST":
        raise InputError(f"scores must be real numbers, not {values.dtype}")
    if values.dtype not in (np.float16, np.float32, np.float64):
        try:
            values = values.astype(np.float64)
        except (TypeError, ValueError):
            values = np.array([_number(value, row) for row, value in enumerate(values, 1)])
    if not (finite := np.isfinite(values)).all():
        row = int(finite.argmin())
        raise RowError(row + 1, bad_score(values[row]))
    return values


def bad_score(value: object) -> str:
    if fold(value) in MISSING:
        return "the score is missing; fill it in or remove the row"
    return f"the score {listed([value])} is not a finite number; mend it or remove the row"


def require_share(value: float, name: str, *, one: bool = True) -> None:
    if not (0 < value < 1 or (one and value == 1)):
        top = "at most 1" if one else "below 1"
        raise InputError(f"{name} must be above 0 and {top}, such as 0.8 for 80%, not {value:g}")


def _number(value: Any, row: int) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        raise RowError(row, bad_score(value)) from None


def _column(values: ArrayLike, name: str) -> NDArray[Any]:
    if np.ma.isMaskedArray(values) and (mask := np.ma.getmaskarray(values)).any():
        raise RowError(int(mask.argmax()) + 1, f"one of the {name} is masked; fill it in or remove the row")
    try:
        column = np.asarray(values)
    except ValueError:
        raise InputError(f"{name} must be one column, with one value for each row") from None
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        hint = "; of predict_proba, take [:, 1]" if name == "scores" and column.ndim == 2 else ""
        raise InputError(f"{name} must be one column, not of shape {column.shape}{hint}")
    if not len(column):
        raise InputError(f"there are no {name}")
    return column
