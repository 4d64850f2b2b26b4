"""Checking labels and scores that arrive as lists, arrays or data-frame columns."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sitegen.diagnostics import InputError
from sitegen.thresholds.decision_words import ScoreError, listed
from sitegen.thresholds.positive_class import MISSING, fold, positive_values

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.int64]
Booleans = NDArray[np.bool_]

MAX_QUANTITY = 1e15  # of a weight, an amount, or the cases in all: floats count exactly up to here
NEGLIGIBLE = 1e-30  # a smaller weight or amount is 0, so that no variance underflows


def as_labels(labels: ArrayLike, positive: object = None) -> Booleans:
    """True for the positive class. Both classes must be there, unless the labels are booleans already."""
    values = as_column(labels, "labels")
    if positive is None and values.dtype.kind == "b":
        return values
    if positive is None and values.dtype.kind in "iuf":
        ones: Booleans = values == 1
        if 0 < np.count_nonzero(ones) == np.count_nonzero(values) < len(ones):
            return ones
    comparable = values.astype(str) if values.dtype.kind in "OS" else values
    distinct, first, codes = np.unique(comparable, return_index=True, return_inverse=True)
    order = np.argsort(first)
    is_positive = np.empty(len(distinct), dtype=bool)
    is_positive[order] = positive_values({str(distinct[i]): int(first[i]) + 1 for i in order}, positive)
    return is_positive[codes]


def as_scores(scores: ArrayLike, role: str = "score") -> Floats:
    """Finite floats. Narrow floats keep their type, so that a float32 0.7 still reaches the threshold 0.7."""
    values = as_column(scores, f"{role}s")
    if values.dtype.kind not in "biufOUST":
        raise InputError(f"{role}s must be real numbers, not {values.dtype}")
    if values.dtype not in (np.float16, np.float32, np.float64):
        try:
            values = values.astype(np.float64)
        except (TypeError, ValueError):
            values = np.array([_number(value, role, row) for row, value in enumerate(values, 1)])
    if not (finite := np.isfinite(values)).all():
        row = int(finite.argmin())
        raise bad_number(values[row], role, row + 1)
    return values


def as_quantities(quantities: ArrayLike, role: str) -> Floats:
    """Weights or amounts."""
    values = as_scores(quantities, role).astype(np.float64, copy=False)
    if (least := values.min()) < 0 or values.max() > MAX_QUANTITY:
        row = int(np.argmax((values < 0) | (values > MAX_QUANTITY)))
        raise ScoreError(f"out_of_range.{role}", row=row + 1, value=float(values[row]))
    if least < NEGLIGIBLE and np.any(values < NEGLIGIBLE, where=values > 0):
        return np.where(values < NEGLIGIBLE, 0, values)
    return values


def require_counts(weights: Floats) -> None:
    if (broken := weights != np.floor(weights)).any():
        row = int(broken.argmax())
        raise ScoreError("not_a_count", row=row + 1, value=float(weights[row]))
    if weights.sum() > MAX_QUANTITY:
        raise ScoreError("too_many_cases")


def bad_number(value: object, role: str, row: int) -> ScoreError:
    kind = "missing" if fold(value) in MISSING else "not_a_number"
    return ScoreError(f"{kind}.{role}", row=row, value=listed([value]))


def is_share(value: float, *, one: bool = True) -> bool:
    return 0 < value < 1 or (one and value == 1)


def require_share(value: float, name: str, *, one: bool = True) -> None:
    if not is_share(value, one=one):
        top = "at most 1" if one else "below 1"
        raise InputError(f"{name} must be above 0 and {top}, such as 0.8 for 80%, not {value:g}")


def _number(value: Any, role: str, row: int) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        raise bad_number(value, role, row) from None


def as_column(values: ArrayLike, name: str) -> NDArray[Any]:
    if np.ma.isMaskedArray(values) and (mask := np.ma.getmaskarray(values)).any():
        raise InputError(
            f"row {mask.argmax() + 1}: one of the {name} is masked; fill it in or remove the row"
        )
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
