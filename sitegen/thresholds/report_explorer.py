"""The explorer of a report, which opens on the report's own threshold, costs and limits."""

from typing import Any

from sitegen.thresholds.analysis import Analysis
from sitegen.thresholds.explorer import payload_of
from sitegen.thresholds.explorer_cuts import Cutting, ExploredModel, cut_up
from sitegen.thresholds.privacy import MIN_ROWS

LIMIT_FIELDS = {"min_precision": "min-precision", "min_recall": "min-recall", "max_flagged": "max-flagged"}


def report_explorer(analysis: Analysis, *, min_rows: int = MIN_ROWS) -> dict[str, Any]:
    return opened_on(analysis, report_cuts(analysis, min_rows), min_rows)


def report_cuts(analysis: Analysis, min_rows: int) -> dict[str, Cutting]:
    models = analysis.models.items()
    return cut_up(
        {name: ExploredModel(n.scores, n.short_threshold, n.band_ends) for name, n in models}, min_rows
    )


def opened_on(analysis: Analysis, cuttings: dict[str, Cutting], min_rows: int) -> dict[str, Any]:
    decision = analysis.decision
    # An explorer's models share a direction, and a lone one keeps the key that links have always named.
    alike = {
        name: n for name, n in cuttings.items() if n.model.choosing.direction == decision.choosing.direction
    }
    payload = payload_of(alike if len(alike) > 1 else {"model": next(iter(alike.values()))}, min_rows)
    limits = decision.rule.constraints if decision.rule else ()
    opening: dict[str, Any] = {LIMIT_FIELDS[limit.name]: limit.bound for limit in limits}
    if costs := decision.costs:
        opening |= {"cost-fp": costs.cost_fp, "cost-fn": costs.cost_fn, "within": list(opening)}
    return payload | {
        "opening": opening,
        "currency": analysis.options.currency,
        "given": decision.rule is None,
    }
