"""An explorer that opens on a decision, on a scale fine enough to show it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sitegen.thresholds.decision import Decision
from sitegen.thresholds.explorer import MAX_STEPS, Grid, explorer_payload
from sitegen.thresholds.inputs import Floats
from sitegen.thresholds.scores import Scores
from sitegen.thresholds.sweeping import Sweep, sweep

NEAR_AN_END = 0.02  # closer than this to 0 or 1, a step of 0.001 moves the odds by over 5%
DECADES_BEYOND = 4  # scores further out than this from the threshold are drawn together


class DecisionExplorer(NamedTuple):
    payload: dict[str, Any]
    opening: float  # the step that comes closest to flagging what the decision flags
    on_log_odds: bool  # the scale is log10(score / (1 - score)), not the score


def decision_explorer(scores: Scores, decision: Decision) -> DecisionExplorer:
    rows, threshold = decision.reporting, decision.short_threshold
    splits = {each.split or "all": each for each in (decision.choosing, rows)}
    margin = min(threshold, 1 - threshold)
    on_log_odds = bool(
        decision.calibration
        and 0 < margin < NEAR_AN_END
        and rows.at(_closest_step(Grid(0, 1, 3, MAX_STEPS), rows, threshold)) != decision.counts
    )
    if on_log_odds:
        limit = DECADES_BEYOND - np.log10(margin)
        splits = {name: sweep(scores[name].labels, _log_odds(scores[name].scores, limit)) for name in splits}
        rows, threshold = splits[rows.split or "all"], float(_log_odds(threshold, limit))
    payload = explorer_payload(splits, titles={"model": "log10-odds"} if on_log_odds else None)
    opening = _closest_step(Grid(**payload["models"][0]["grid"]), rows, threshold)
    return DecisionExplorer(payload, opening, on_log_odds)


def _closest_step(grid: Grid, rows: Sweep, threshold: float) -> float:
    steps = grid.thresholds
    gaps = np.abs(rows.at_each(steps).flagged - rows.at(threshold).flagged)
    return float(steps[np.lexsort((np.abs(steps - threshold), gaps))[0]])


def _log_odds(probabilities: ArrayLike, limit: float) -> Floats:
    values = np.asarray(probabilities, dtype=np.float64)
    with np.errstate(divide="ignore"):
        return np.asarray(np.clip(np.log10(values / (1 - values)), -limit, limit))
