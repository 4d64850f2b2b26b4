"""The explorer of reports that release 0.1.0 wrote.

Their prose, options and readers' links all speak of a log-odds scale where the threshold is near 0 or 1, so
they keep it. A new report draws a log axis under the scores themselves; see report_explorer.py.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sitegen.thresholds.array_checks import Floats
from sitegen.thresholds.decision import Decision
from sitegen.thresholds.explorer import explorer_payload
from sitegen.thresholds.privacy import MIN_ROWS
from sitegen.thresholds.rulers import even_ruler, is_near_an_end
from sitegen.thresholds.scores import Scores
from sitegen.thresholds.sweeping import Sweep, sweep

DECADES_BEYOND = 4  # scores further out than this from the threshold are drawn together


class DecisionExplorer(NamedTuple):
    payload: dict[str, Any]
    opening: float  # the step that comes closest to flagging what the decision flags
    on_log_odds: bool  # the scale is log10(score / (1 - score)), not the score


def decision_explorer(scores: Scores, decision: Decision, *, min_rows: int = MIN_ROWS) -> DecisionExplorer:
    threshold = decision.short_threshold
    splits = {each.split or "all": each for each in (decision.choosing, decision.reporting)}
    opening = _closest_step(list(splits.values()), threshold)
    on_log_odds = bool(
        decision.calibration
        and is_near_an_end(threshold)
        and decision.reporting.at(opening) != decision.counts
    )
    if on_log_odds:
        limit = DECADES_BEYOND - np.log10(min(threshold, 1 - threshold))
        splits = {name: sweep(scores[name].labels, _log_odds(scores[name].scores, limit)) for name in splits}
        opening = _closest_step(list(splits.values()), float(_log_odds(threshold, limit)))
    titles = {"model": "log10-odds"} if on_log_odds else None
    payload = explorer_payload(splits, titles=titles, min_rows=min_rows, recommended=opening, log_axis=False)
    return DecisionExplorer(payload, opening, on_log_odds)


def _closest_step(splits: list[Sweep], threshold: float) -> float:
    steps, rows = np.array(even_ruler(splits).steps), splits[-1]
    gaps = np.abs(rows.at_each(steps).flagged - rows.at(threshold).flagged)
    return float(steps[np.lexsort((np.abs(steps - threshold), gaps))[0]])


def _log_odds(probabilities: ArrayLike, limit: float) -> Floats:
    values = np.asarray(probabilities, dtype=np.float64)
    with np.errstate(divide="ignore"):
        return np.asarray(np.clip(np.log10(values / (1 - values)), -limit, limit))
