"""Maps from scores to probabilities. Fit one on validation rows and judge it on others."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from sitegen.thresholds.array_checks import Floats
from sitegen.thresholds.costs import implied_cost_ratio
from sitegen.thresholds.sweeping import Sweep

LOG_ODDS_MARGIN = 1e-12  # keeps the log-odds of 0 and 1 finite
MAX_NEWTON_STEPS = 100
ROUGH_FIT_FROM, BAND = 50_000, 32  # in distinct scores


class Calibrator(ABC):
    @overload
    def __call__(self, scores: float) -> float: ...
    @overload
    def __call__(self, scores: ArrayLike) -> Floats: ...
    def __call__(self, scores: ArrayLike) -> float | Floats:
        """The probability of the positive class at each score."""
        mapped = self._map(np.asarray(scores, dtype=np.float64))
        return mapped if mapped.ndim else float(mapped)

    def cost_ratio(self, threshold: float) -> float | None:
        """The c_FN/c_FP that a threshold on the raw scores implies, once calibrated."""
        return implied_cost_ratio(self(threshold))

    @abstractmethod
    def _map(self, scores: Floats) -> Floats: ...


@dataclass(frozen=True)
class Platt(Calibrator):
    """sigmoid(slope · x + intercept), where x is a probability's log-odds, or any other score itself."""

    slope: float
    intercept: float
    on_log_odds: bool

    def _map(self, scores: Floats) -> Floats:
        return _sigmoid(self.slope * _feature(scores, self.on_log_odds) + self.intercept)


@dataclass(frozen=True, eq=False)
class Isotonic(Calibrator):
    """Straight lines through these points, and level beyond them."""

    scores: Floats
    probabilities: Floats

    def _map(self, scores: Floats) -> Floats:
        return np.asarray(np.interp(scores, self.scores, self.probabilities))


def isotonic(sweep: Sweep) -> Isotonic:
    """Isotonic regression: each edge of the ROC convex hull is one of its level blocks."""
    starts, stops = sweep.hull[:-1], sweep.hull[1:]
    positives, negatives = (-np.diff(flagged[starts], append=0) for flagged in (sweep.tp, sweep.fp))
    ends, first = np.unique(np.column_stack([starts, stops - 1]), return_index=True)
    scores, rates = sweep.thresholds[ends].astype(np.float64), positives / (positives + negatives)
    return Isotonic(scores[:: sweep.direction], rates[first // 2][:: sweep.direction])


def platt(sweep: Sweep) -> Platt:
    """Logistic regression on Platt's softened labels, which keep the fit finite when the classes separate."""
    on_log_odds = sweep.is_probability
    x = _feature(sweep.thresholds.astype(np.float64), on_log_odds)
    centre, scale = float(x[len(x) // 2]), float(x[-1] / 2 - x[0] / 2) or 1.0
    x -= centre
    x /= scale
    # Labels are softened by one case, in a positive's weight, so that the unit of weights does not matter.
    unit = sweep.positives / sweep.unweighted_at([0]).positives
    targets = (sweep.positives + unit) / (sweep.positives + 2 * unit), unit / (sweep.negatives + 2 * unit)
    weights: Floats = np.array([0.0, math.log((sweep.positives + unit) / (sweep.negatives + unit))])
    if len(sweep) > ROUGH_FIT_FROM:
        # Starting from a fit to wide bands, each at its middle, spares most passes over all the scores.
        bands = np.s_[: -BAND // 2 : BAND]
        rough = replace(sweep, thresholds=sweep.thresholds[bands], tp=sweep.tp[bands], fp=sweep.fp[bands])
        weights = _fit(rough, x[BAND // 2 :: BAND], targets, weights)
    weights = _fit(sweep, x, targets, weights)
    slope = float(weights[0]) / scale
    return Platt(slope, float(weights[1]) - slope * centre, on_log_odds)


def _fit(sweep: Sweep, x: Floats, targets: tuple[float, float], weights: Floats) -> Floats:
    loss, step = _newton(sweep, x, targets, weights)
    for _ in range(MAX_NEWTON_STEPS):
        if np.abs(step).max() < 1e-7 * (1 + np.abs(weights).max()):
            return weights + step
        new_loss, new_step = _newton(sweep, x, targets, weights + step)
        if new_loss <= loss * (1 + 1e-12):
            weights, loss, step = weights + step, new_loss, new_step
        else:
            step /= 2
    return weights


def _newton(
    sweep: Sweep, feature: Floats, targets: tuple[float, float], weights: Floats
) -> tuple[float, Floats]:
    """The loss at `weights`, and Newton's step from there."""
    high, low = targets
    loss, gradient, hessian = 0.0, np.zeros(2), np.zeros((2, 2))
    for run, positives, negatives in sweep.blocks():
        x, rows, target = feature[run], positives + negatives, positives * high + negatives * low
        z = weights[0] * x + weights[1]
        softplus = _softplus(z)
        fitted = np.exp(z - softplus)
        expected = rows * fitted
        residual, variance = target - expected, expected * (1 - fitted)
        moment = variance * x
        loss += float(np.sum(rows * softplus - target * z))
        gradient += [np.sum(residual * x), residual.sum()]
        hessian += [[np.sum(moment * x), moment.sum()], [moment.sum(), variance.sum()]]
    return loss, np.linalg.lstsq(hessian, gradient)[0]


def _feature(scores: Floats, on_log_odds: bool) -> Floats:
    if not on_log_odds:
        return scores
    odds = scores.clip(LOG_ODDS_MARGIN, 1 - LOG_ODDS_MARGIN)
    odds /= 1 - odds
    return np.asarray(np.log(odds))


def _softplus(z: Floats) -> Floats:
    return np.asarray(np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z))))


def _sigmoid(z: Floats) -> Floats:
    return np.asarray(np.exp(-_softplus(-z)))
