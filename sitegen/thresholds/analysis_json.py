"""An analysis as data for programs: unrounded, with None for whatever is undefined."""

import math
from dataclasses import asdict, is_dataclass, replace
from functools import partial
from typing import Any

from sitegen.thresholds.analysis import Analysis
from sitegen.thresholds.calibration import brier, calibration_error, log_loss, reliability
from sitegen.thresholds.choosing import LeastCost
from sitegen.thresholds.counts import CELLS, METRICS, Confusion
from sitegen.thresholds.decision import Decision
from sitegen.thresholds.groups import Group
from sitegen.thresholds.long_arrays import side_by_side
from sitegen.thresholds.money import account
from sitegen.thresholds.reviewing import BandOutcome, ReviewBand
from sitegen.thresholds.sweeping import Sweep

# A group has these as the whole does. Its other keys are its own, or null.
SHARED = (
    *("threshold", "rule", "columns", "left_out", "positive", "lower_is_positive", "weight_kind", "currency"),
    *(
        "chosen_on",
        "reported_on",
        "set_aside",
        "threshold_interval",
        "bayes_threshold",
        "cost_ratio",
        "cautions",
    ),
)


def as_data(analysis: Analysis) -> Any:
    describe = partial(_model, currency=analysis.options.currency)
    described = side_by_side(describe, list(analysis.models.values()), len(analysis.decision.rows.labels))
    models = dict(zip(analysis.models, described, strict=True))
    top = dict(next(iter(models.values())))
    if analysis.comparisons:
        top["models"] = models
        top["comparisons"] = [asdict(each) | {"verdict": each.verdict} for each in analysis.comparisons]
    return _plain(top)


def _model(decision: Decision, currency: str | None) -> dict[str, Any]:
    rule, rows, costs, scores = decision.rule, decision.reporting, decision.costs, decision.scores
    calibration = asdict(decision.calibration) if decision.calibration else {}
    limits = [{"name": limit.name, **limit.parameters} for limit in costs.limits] if costs else []
    terms = rule or costs
    data: dict[str, Any] = {
        "threshold": decision.threshold,
        "rule": {"name": rule.name if rule else "at", **(terms.parameters if terms else {})},
        "columns": scores.columns,
        "left_out": scores.left_out,
        "positive": scores.positive,
        "lower_is_positive": rows.lower_is_positive,
        "weight_kind": None if decision.rows.weights is None else decision.rows.weight_kind,
        "currency": currency,
        "chosen_on": (decision.choosing.split or "all") if rule else None,
        "reported_on": rows.split or "all",
        "set_aside": decision.set_aside,
        "rows": rows.rows,
        "cases": rows.size,
        **_outcome(decision.counts, costs),
        "validation": _outcome(decision.choosing.at(decision.threshold), costs)
        if decision.has_test
        else None,
        "cross_validated": decision.cross_validated and _outcome(decision.cross_validated, costs),
        "threshold_interval": decision.interval,
        "f1_optimism": decision.bootstrap and decision.bootstrap.optimism(),
        **_ranking(rows),
        "bayes_threshold": decision.bayes_threshold,
        **{
            key: calibration.get(key)
            for key in ("brier", "log_loss", "ece", "cost_ratio", "calibrated_cost_ratio", "bins")
        },
        "cautions": decision.cautions,
        "money": decision.money,
        **dict.fromkeys(["review", "groups", "models", "comparisons"]),
    }
    if decision.cross_validated:
        data["cross_validated"]["intervals"] = {name: decision.expected_interval(name) for name in METRICS}
    if limits:
        data["rule"]["limits"] = limits
    if review := decision.review:
        pooled = review.cross_validated and _band(review.band, review.cross_validated)
        data["review"] = _band(review.band, review.outcome) | {
            "saving": review.saving,
            "cross_validated": pooled,
        }
    if decision.groups:
        blank = dict.fromkeys(data) | {key: data[key] for key in SHARED}
        taken = {group.name for group in decision.groups}
        data["groups"] = {
            _key(group, taken): blank | _group(group, decision) | {"review": _group_band(banded, decision)}
            for group, banded in zip(decision.groups, decision.policy_groups, strict=True)
        }
    return data


def _outcome(counts: Confusion, costs: LeastCost | None) -> dict[str, Any]:
    return {
        **{key: getattr(counts, key) for key in (*CELLS, *METRICS)},
        "cost": costs and counts.cost(costs.cost_fp, costs.cost_fn),
        "total_cost": costs and counts.total_cost(costs.cost_fp, costs.cost_fn),
        "intervals": {metric: counts.interval(metric) for metric in METRICS},
    }


def _ranking(rows: Sweep) -> dict[str, float]:
    return {"roc_auc": rows.roc_auc, "average_precision": rows.average_precision}


def _band(band: ReviewBand, outcome: BandOutcome) -> dict[str, Any]:
    return {
        **{key: getattr(band, key) for key in ("low", "high", "cost_review", "max_reviewed")},
        **{key: getattr(outcome, key)._asdict() for key in ("passed", "reviewed", "flagged")},
        **{key: getattr(outcome, key) for key in ("share_reviewed", "cost", "total_cost")},
    }


def _key(group: Group, taken: set[str | None]) -> str:
    if group.name:
        return group.name
    key = "(other)" if group.name is None else "(blank)"
    while key in taken:
        key = f"({key})"
    return key


def _group(group: Group, decision: Decision) -> dict[str, Any]:
    costs = decision.costs
    data = {"values": group.values, "gaps": group.gaps, "rows": group.counts.rows, "cases": group.size}
    data |= _outcome(group.counts, costs)
    if not group.has_both_classes:
        return data
    split = group.rows
    rows = split.sweep
    data |= _ranking(rows)
    if decision.is_probability:
        bins = reliability(rows)
        data |= {
            "brier": brier(rows),
            "log_loss": log_loss(rows),
            "ece": calibration_error(bins),
            "bins": bins,
        }
    if costs:
        data["money"] = account(
            split, costs, decision.threshold, probabilities=decision.is_probability, calibrated=False
        )
    return data


def _group_band(group: Group, decision: Decision) -> dict[str, Any] | None:
    if not (review := decision.review):
        return None
    outcome = replace(review.outcome, seen=group.seen, outright=group.counts)
    intervals = {metric: share.interval() for metric, share in group.shares.items()}
    return _band(review.band, outcome) | {"intervals": intervals, "gaps": group.gaps}


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return None if math.isnan(value) else value
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return _plain(vars(value)) if is_dataclass(value) else value
