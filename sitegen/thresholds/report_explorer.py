"""The explorer of a report, which opens on the report's own threshold, costs and limits."""

from math import isfinite
from typing import Any

import numpy as np

from sitegen.thresholds.analysis import Analysis
from sitegen.thresholds.decision import Decision
from sitegen.thresholds.explorer import explorer_payload
from sitegen.thresholds.privacy import MIN_ROWS, are_private

LIMIT_FIELDS = {"min_precision": "min-precision", "min_recall": "min-recall", "max_flagged": "max-flagged"}


def band_ends(decision: Decision) -> list[float] | None:
    """Where review starts and where flagging does, if reviewing any case pays."""
    band = decision.review and decision.review.band
    if not band or band.review_from == band.flag_from:
        return None
    return [decision.shortened(cut) if isfinite(cut) else cut for cut in (band.review_from, band.flag_from)]


def shown_threshold(decision: Decision, min_rows: int) -> float:
    """The best single threshold, or the end of the review band that is only a few rows from it."""
    own = decision.short_threshold
    for end in filter(isfinite, band_ends(decision) or ()):
        splits = decision.choosing, decision.reporting
        between = np.array([np.ptp(rows.unweighted_at([own, end]).flagged) for rows in splits])
        if not are_private(between, min_rows):
            return end
    return own


def report_explorer(analysis: Analysis, *, min_rows: int = MIN_ROWS) -> dict[str, Any]:
    decision, models = analysis.decision, analysis.models
    # A lone model keeps the key that links have always named.
    keys = {column: column if len(models) > 1 else "model" for column in models}
    payload = explorer_payload(
        {keys[column]: each.scores for column, each in models.items()},
        min_rows=min_rows,
        recommended={keys[column]: shown_threshold(each, min_rows) for column, each in models.items()},
        review={keys[column]: ends for column, each in models.items() if (ends := band_ends(each))},
    )
    limits = decision.rule.constraints if decision.rule else ()
    opening = {LIMIT_FIELDS[limit.name]: limit.bound for limit in limits}
    if costs := decision.costs:
        opening |= {"cost-fp": costs.cost_fp, "cost-fn": costs.cost_fn}
    return payload | {
        "opening": opening,
        "currency": analysis.options.currency,
        "given": decision.rule is None,
    }
