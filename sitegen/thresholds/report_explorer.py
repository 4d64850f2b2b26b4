"""The explorer of a report, which opens on the report's own threshold, costs and limits."""

from math import inf, isfinite
from typing import Any, NamedTuple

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


class ShownCuts(NamedTuple):
    """Those of a decision's thresholds whose counts can be published."""

    threshold: float | None  # the best single one, or the end of the band that stands in for it
    band: list[float] | None  # open at its far end, if too few rows lie on one side of that


def shown_cuts(decision: Decision, min_rows: int) -> ShownCuts:
    own, ends, kept = decision.short_threshold, band_ends(decision), list[float]()
    for cut in [*(ends or ()), own]:
        splits = decision.choosing, decision.reporting
        edges = np.sort([[0, rows.size, *rows.unweighted_at([*kept, cut]).flagged] for rows in splits])
        if are_private(np.diff(edges), min_rows).all():
            kept.append(cut)
        elif not kept:
            return ShownCuts(None, None)
    band = ends and [ends[0], ends[1] if ends[1] in kept else decision.reporting.direction * inf]
    return ShownCuts(min(kept, key=lambda cut: abs(cut - own)), band)


def report_explorer(analysis: Analysis, *, min_rows: int = MIN_ROWS) -> dict[str, Any]:
    decision = analysis.decision
    # An explorer's models share a direction.
    direction = decision.reporting.direction
    models = {
        column: each for column, each in analysis.models.items() if each.reporting.direction == direction
    }
    # A lone model keeps the key that links have always named.
    keys = {column: column if len(models) > 1 else "model" for column in models}
    shown = {keys[column]: shown_cuts(each, min_rows) for column, each in models.items()}
    payload = explorer_payload(
        {keys[column]: each.scores for column, each in models.items()},
        min_rows=min_rows,
        recommended={key: cuts.threshold for key, cuts in shown.items() if cuts.threshold is not None},
        review={key: cuts.band for key, cuts in shown.items() if cuts.band},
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
