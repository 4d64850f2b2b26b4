"""A decision as data for programs, and as text for people."""

import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from decimal import Decimal
from typing import Any, get_args

from sitegen.i18n.language import UNDEFINED, Language
from sitegen.thresholds.costs import bayes_threshold
from sitegen.thresholds.counts import Confusion, Metric
from sitegen.thresholds.decision import FOLDS, Calibration, Decision
from sitegen.thresholds.intervals import Interval
from sitegen.thresholds.rules import LeastCost
from sitegen.thresholds.scores import Scores

WIDTH = 79
CELLS = ("tp", "fp", "fn", "tn")
MAX_PERCENT_PLACES = 6
METRICS: tuple[Metric, ...] = get_args(Metric)
# A comma that could part thousands as well as decimals.
AMBIGUOUS_NUMBER = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def percent_places(share: float | None) -> int:
    """Enough decimals for two digits of a small share, or of what a large one lacks."""
    least = min(share, 1 - share) if share else 0
    return min(max(1, -1 - math.floor(math.log10(least))), MAX_PERCENT_PLACES) if least > 0 else 1


def as_data(decision: Decision, scores: Scores) -> dict[str, Any]:
    """Unrounded, with None for whatever is undefined."""

    def outcome(counts: Confusion) -> dict[str, Any]:
        return {
            **{cell: getattr(counts, cell) for cell in CELLS},
            **{metric: getattr(counts, metric) for metric in METRICS},
            "cost": counts.cost(*costs) if costs else None,
            "intervals": {metric: counts.interval(metric) for metric in METRICS},
        }

    rule, rows, resampled = decision.rule, decision.reporting, decision.bootstrap
    costs = (rule.cost_fp, rule.cost_fn) if isinstance(rule, LeastCost) else None
    calibration = asdict(decision.calibration) if decision.calibration else {}
    return {
        "threshold": decision.threshold,
        "rule": {"name": rule.name, **rule.parameters} if rule else {"name": "at"},
        "columns": scores.columns,
        "positive": scores.positive,
        "chosen_on": (decision.choosing.split or "all") if rule else None,
        "reported_on": rows.split or "all",
        "set_aside": decision.set_aside,
        "rows": rows.rows,
        **outcome(decision.counts),
        "validation": outcome(decision.choosing.at(decision.threshold)) if decision.has_test else None,
        "cross_validated": decision.cross_validated and outcome(decision.cross_validated),
        "threshold_interval": decision.interval,
        "f1_optimism": resampled and resampled.optimism(),
        "roc_auc": rows.roc_auc,
        "average_precision": rows.average_precision,
        "bayes_threshold": bayes_threshold(*costs) if costs and calibration else None,
        **{
            key: calibration.get(key)
            for key in ("brier", "log_loss", "ece", "cost_ratio", "calibrated_cost_ratio", "bins")
        },
        "cautions": decision.cautions,
    }


def as_text(decision: Decision, scores: Scores, language: Language) -> str:
    writer = _Writer(decision, language)
    sections = [
        writer.opening(scores),
        writer.cautions(),
        writer.matrix(),
        writer.metrics(),
        writer.costs(),
        writer.ranking(),
        writer.calibration(decision.calibration),
    ]
    return "\n\n".join(filter(None, ("\n".join(lines) for lines in sections)))


class _Writer:
    def __init__(self, decision: Decision, language: Language) -> None:
        self.decision = decision
        self.language = language

    def word(self, key: str, **fields: object) -> str:
        return self.language.text(f"decision.{key}", **fields)

    def sentence(self, key: str, **fields: object) -> str:
        return textwrap.fill(self.word(key, **fields), WIDTH, break_long_words=False, break_on_hyphens=False)

    def typed(self, number: float) -> str:
        """Every digit, in a form that the command reads back."""
        exact = Decimal(repr(number + 0.0)).normalize()
        text = format(exact, "f" if abs(exact.adjusted()) < 16 else "e").replace(
            ".", self.language.decimal_mark
        )
        return text + "0" * bool(AMBIGUOUS_NUMBER.fullmatch(text))

    def share(self, value: float | None, metric: str = "") -> str:
        if metric == "f1":
            return self.language.fixed(value, 4)
        return self.language.percent(value, percent_places(value))

    def range(self, interval: Interval | None, metric: str = "") -> str:
        if not interval:
            return UNDEFINED
        return self.word(
            "range", low=self.share(interval.low, metric), high=self.share(interval.high, metric)
        )

    def opening(self, scores: Scores) -> Iterator[str]:
        decision, language, rule = self.decision, self.language, self.decision.rule
        yield self.word(
            "threshold", threshold=self.typed(decision.short_threshold), score=scores.columns["score"]
        )
        fields = {name: self.typed(value) for name, value in rule.parameters.items()} if rule else {}
        yield self.sentence(f"rules.{rule.name if rule else 'at'}", **fields)
        yield self.sentence("positive", label=scores.columns["label"], value=scores.positive)
        design = ("chosen" if rule else "given") + ("_with_test" if decision.has_test else "")
        choosing, reporting = (
            language.integer(rows.rows) for rows in (decision.choosing, decision.reporting)
        )
        yield self.sentence(design, choosing=choosing, reporting=reporting)
        for name, rows in decision.set_aside.items():
            yield self.sentence("set_aside", split=name, rows=language.integer(rows))
        if decision.bootstrap and (interval := decision.interval):
            digits = next((n for n in range(3, 17) if f"{interval.low:.{n}g}" != f"{interval.high:.{n}g}"), 3)
            low, high = (language.number(end, digits + 1) for end in interval)
            met = len(decision.bootstrap.thresholds)
            yield self.sentence("bootstrap", low=low, high=high, resamples=language.integer(met))
            if decision.bootstrap.unmet:
                yield self.sentence("unmet", resamples=language.integer(decision.bootstrap.unmet))

    def cautions(self) -> Iterator[str]:
        return (self.sentence(f"cautions.{caution}") for caution in self.decision.cautions)

    def matrix(self) -> Iterator[str]:
        counts = self.decision.counts
        cells = {name: f"{self.word(name)} {self.language.integer(getattr(counts, name))}" for name in CELLS}
        return _table(
            [self.word(key) for key in (self.outcomes()[0][0], "flagged", "not_flagged", "total")],
            [self.word("positives"), cells["tp"], cells["fn"], self.language.integer(counts.positives)],
            [self.word("negatives"), cells["fp"], cells["tn"], self.language.integer(counts.negatives)],
        )

    def outcomes(self) -> list[tuple[str, Confusion]]:
        """The reported counts, then those to set beside them; each with the key of its title."""
        decision = self.decision
        if decision.has_test:
            return [("test", decision.counts), ("validation", decision.choosing.at(decision.threshold))]
        beside = [("cross_validated", decision.cross_validated)] if decision.cross_validated else []
        return [("in_sample" if decision.rule else "rows", decision.counts), *beside]

    def metrics(self) -> Iterator[str]:
        # The interval goes with the figure to trust, which comes first.
        first, *others = self.outcomes()[:: -1 if self.decision.cross_validated else 1]
        yield from _table(
            ["", self.word(first[0]), self.word("interval"), *(self.word(key) for key, _ in others)],
            *(
                [
                    self.word(f"metrics.{metric}"),
                    self.share(getattr(first[1], metric), metric),
                    self.range(first[1].interval(metric), metric),
                    *(self.share(getattr(counts, metric), metric) for _, counts in others),
                ]
                for metric in METRICS
            ),
        )
        if self.decision.cross_validated:
            yield self.sentence("folds", folds=FOLDS)
        if half := self.decision.at_half:
            shares = {metric: self.share(getattr(half, metric), metric) for metric in METRICS}
            yield self.sentence("at_half", **shares)

    def costs(self) -> Iterator[str]:
        decision, number, calibration = self.decision, self.language.number, self.decision.calibration
        if isinstance(rule := decision.rule, LeastCost):
            rows, costs = decision.reporting, (rule.cost_fp, rule.cost_fn)
            yield self.sentence(
                "cross_validated_cost" if decision.cross_validated else "cost",
                cost=number(decision.expected.cost(*costs)),
                none=number(rule.cost_fn * rows.prevalence),
                all=number(rule.cost_fp * (1 - rows.prevalence)),
            )
            if calibration:
                bayes = bayes_threshold(*costs)
                yield self.sentence(
                    "bayes", threshold=number(bayes), cost=number(rows.at(bayes).cost(*costs))
                )
        if calibration and calibration.cost_ratio is not None:
            calibrated = number(calibration.calibrated_cost_ratio, 3)
            yield self.sentence("cost_ratio", ratio=number(calibration.cost_ratio, 3), calibrated=calibrated)

    def ranking(self) -> Iterator[str]:
        rows, fixed = self.decision.reporting, self.language.fixed
        auc, precision = fixed(rows.roc_auc, 4), fixed(rows.average_precision, 4)
        yield self.sentence("ranking", auc=auc, precision=precision, prevalence=self.share(rows.prevalence))

    def calibration(self, found: Calibration | None) -> Iterator[str]:
        if not found:
            yield self.sentence("not_probabilities")
            return
        fixed = self.language.fixed
        yield self.sentence(
            "calibration",
            brier=fixed(found.brier, 4),
            log_loss=fixed(found.log_loss, 4),
            ece=fixed(found.ece, 4),
        )
        if found.is_poor:
            yield self.sentence("poor_calibration")
        yield from _table(
            [self.word(key) for key in ("scores", "count", "mean_score", "rate", "interval")],
            *(
                [
                    self.word("range", low=fixed(b.low, 1), high=fixed(b.high, 1)),
                    self.language.integer(b.count),
                    self.share(b.mean_score),
                    self.share(b.rate),
                    self.range(b.interval),
                ]
                for b in found.bins
                if b.count
            ),
        )


def _table(*rows: Sequence[str]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for title, *cells in rows:
        yield "  ".join(["", title.ljust(first), *map(str.rjust, cells, widths)])
