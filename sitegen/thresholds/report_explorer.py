"""The explorer of a report, which opens on the report's own threshold, costs and limits."""

from typing import Any

from sitegen.thresholds.analysis import Analysis
from sitegen.thresholds.explorer import explorer_payload
from sitegen.thresholds.privacy import MIN_ROWS

LIMIT_FIELDS = {"min_precision": "min-precision", "min_recall": "min-recall", "max_flagged": "max-flagged"}


def report_explorer(analysis: Analysis, *, min_rows: int = MIN_ROWS) -> dict[str, Any]:
    decision = analysis.decision
    # An explorer's models share a direction.
    direction = decision.reporting.direction
    models = {
        column: each for column, each in analysis.models.items() if each.reporting.direction == direction
    }
    # A lone model keeps the key that links have always named.
    keys = {column: column if len(models) > 1 else "model" for column in models}
    payload = explorer_payload(
        {keys[column]: each.scores for column, each in models.items()},
        min_rows=min_rows,
        recommended={keys[column]: each.short_threshold for column, each in models.items()},
        review={keys[column]: each.band_ends for column, each in models.items() if each.band_ends},
    )
    limits = decision.rule.constraints if decision.rule else ()
    opening: dict[str, Any] = {LIMIT_FIELDS[limit.name]: limit.bound for limit in limits}
    if costs := decision.costs:
        opening |= {"cost-fp": costs.cost_fp, "cost-fn": costs.cost_fn, "within": list(opening)}
    return payload | {
        "opening": opening,
        "currency": analysis.options.currency,
        "given": decision.rule is None,
    }
