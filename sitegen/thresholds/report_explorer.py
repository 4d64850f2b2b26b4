"""The explorer of a report, which opens on the report's own threshold, costs and limits."""

from math import isfinite
from typing import Any

from sitegen.thresholds.analysis import Analysis
from sitegen.thresholds.explorer import explorer_payload
from sitegen.thresholds.privacy import MIN_ROWS

LIMIT_FIELDS = {"min_precision": "min-precision", "min_recall": "min-recall", "max_flagged": "max-flagged"}


def report_explorer(analysis: Analysis, *, min_rows: int = MIN_ROWS) -> dict[str, Any]:
    decision, models = analysis.decision, analysis.models
    # A lone model keeps the key that links have always named.
    keys = {column: column if len(models) > 1 else "model" for column in models}
    payload = explorer_payload(
        {keys[column]: each.scores for column, each in models.items()},
        min_rows=min_rows,
        recommended={keys[column]: each.short_threshold for column, each in models.items()},
        review={
            keys[column]: [
                each.shortened(cut) if isfinite(cut) else cut for cut in (band.review_from, band.flag_from)
            ]
            for column, each in models.items()
            if (band := each.review and each.review.band) and band.review_from != band.flag_from
        },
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
