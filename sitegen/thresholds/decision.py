"""From a score file and a rule to a decision that can be defended."""

from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context
from functools import cached_property
from typing import Literal

import numpy as np

from sitegen.diagnostics import InputError
from sitegen.thresholds.calibration import (
    Bin,
    brier,
    calibration_error,
    is_poorly_calibrated,
    log_loss,
    reliability,
)
from sitegen.thresholds.calibrators import platt
from sitegen.thresholds.choosing import (
    LeastCost,
    Limit,
    MaxFlagged,
    MinPrecision,
    MinRecall,
    Rule,
    choose,
)
from sitegen.thresholds.costs import bayes_threshold, implied_cost_ratio
from sitegen.thresholds.counts import FEW_ROWS, Confusion, Metric
from sitegen.thresholds.decision_words import ScoreError, listed
from sitegen.thresholds.groups import Group, by_group
from sitegen.thresholds.intervals import Estimate, Interval
from sitegen.thresholds.money import Money, Policy, account, extra_cost
from sitegen.thresholds.operating_points import OperatingPoint, operating_table
from sitegen.thresholds.order_statistics import Bounds, quantile_bounds
from sitegen.thresholds.resampling import Bootstrap, Progress, bootstrap, cross_validate, runs_out_of_errors
from sitegen.thresholds.reviewing import BandOutcome, ReviewBand, cross_validate_band, review_band
from sitegen.thresholds.score_checks import ONE_SIDED_95, has_stray_score, lead_over_chance, ranks_perfectly
from sitegen.thresholds.scores import Scores, Split
from sitegen.thresholds.sweeping import Sweep

FOLDS = 5
RECALLS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)

Caution = Literal[
    "nothing_flagged",
    "all_flagged",
    "few_rows",
    "rule_missed",
    "not_cross_validated",
    "weak_ranking",
    "hard_predictions",
    "perfect_ranking",
    "stray_score",
]


@dataclass(frozen=True)
class Calibration:
    brier: float
    log_loss: float
    ece: float
    bins: list[Bin]
    cost_ratio: float | None  # c_FN/c_FP, with the threshold taken at face value
    calibrated_cost_ratio: float | None  # through a Platt map fitted on the choosing rows
    is_poor: bool  # the ECE is over twice what chance gives, and over a tenth of the rarer class's share


@dataclass(frozen=True)
class BandDecision:
    band: ReviewBand
    outcome: BandOutcome  # on the reported rows
    saving: Estimate  # on the one threshold, in all
    cross_validated: BandOutcome | None


@dataclass(frozen=True, eq=False)
class Decision:
    threshold: float  # the best single one, even beside a review band
    rule: Rule | None  # None: the threshold was given
    scores: Scores
    costs: LeastCost | None  # the rule with all its limits, or the prices of a given threshold
    bootstrap: Bootstrap | None = None
    cross_validated: Confusion | None = None  # only when one set of rows both chose and reports
    review: BandDecision | None = None

    @cached_property
    def choosing(self) -> Sweep:
        return self.scores[splits_used(self.scores)[0]].sweep

    @cached_property
    def rows(self) -> Split:
        """The reported ones, which also chose unless there are both validation and test rows."""
        return self.scores[splits_used(self.scores)[-1]]

    @property
    def reporting(self) -> Sweep:
        return self.rows.sweep

    @property
    def set_aside(self) -> dict[str, int]:
        """How many rows every other split has."""
        used = splits_used(self.scores)
        return {name: len(split.labels) for name, split in self.scores.items() if name not in used}

    @property
    def has_test(self) -> bool:
        return self.reporting is not self.choosing

    @cached_property
    def counts(self) -> Confusion:
        return self.reporting.at(self.threshold)

    @property
    def expected(self) -> Confusion:
        """The fairest picture of new rows that the file allows."""
        return self.cross_validated or self.counts

    @property
    def at_half(self) -> Confusion | None:
        """What the customary 0.5 gives on the reported rows, if they are probabilities and it differs."""
        counts = self.reporting.at(0.5)
        return counts if self.calibration and counts != self.counts else None

    @cached_property
    def quantiles(self) -> dict[Limit, Bounds]:
        """For each of the rule's limits that sets a threshold at a quantile."""
        limits = self.rule.constraints if self.rule else ()
        return {n: quantile_bounds(self.choosing, n) for n in limits if isinstance(n, MinRecall | MaxFlagged)}

    @cached_property
    def bounds(self) -> Bounds | None:
        """For the threshold: by order statistics where it is a quantile, else where 95% of the bootstrap's
        choices fell, stretched to where a limit that is a quantile may force it."""
        rows, sign = self.choosing, self.choosing.direction
        if isinstance(self.rule, Limit) and (bounds := self.quantiles.get(self.rule)):
            loose, _, strict = sorted((*bounds[:2], self.threshold), reverse=rows.lower_is_positive)
            return Bounds(loose, strict, bounds.is_open)
        if not (self.bootstrap and (resampled := self.bootstrap.interval())):
            return None
        loose, strict = (sign * end for end in resampled[::sign])
        for limit, bounds in self.quantiles.items():
            if isinstance(limit, MinRecall):
                loose = min(loose, sign * bounds.loose)
            else:
                strict = max(strict, sign * bounds.strict)
        no_miss, no_false_alarm = runs_out_of_errors(rows, sign * loose, sign * strict)
        loosest, strictest = rows.span[::sign]
        return Bounds(
            loosest if no_miss else sign * loose,
            sign * max(strict, sign * strictest) if no_false_alarm else sign * strict,
            no_miss or no_false_alarm or any(bounds.is_open for bounds in self.quantiles.values()),
        )

    @property
    def interval(self) -> Interval | None:
        return self.bounds and Interval(*sorted(self.bounds[:2]))

    def expected_interval(self, metric: Metric) -> Interval | None:
        """For what this threshold does on new rows. The folds each had another threshold, and the rows that
        chose this one flatter it, so with cross-validation it spans both intervals."""
        ends = [end for counts in (self.expected, self.counts) for end in counts.interval(metric) or ()]
        return Interval(min(ends), max(ends)) if ends else None

    @cached_property
    def short_threshold(self) -> float:
        return self.shortened(self.threshold) if self.rule else self.threshold

    def shortened(self, threshold: float) -> float:
        """A threshold in as few digits, from four, as flag the very same rows."""
        for digits in range(4, 18):
            for rounding in (ROUND_HALF_UP, _loosening(self.choosing)):
                short = float(Context(digits, rounding).create_decimal(repr(threshold)))
                both = np.array([short, threshold])
                if not any(np.ptp(rows.index(both)) for rows in (self.choosing, self.reporting)):
                    return short
        return threshold

    @property
    def is_probability(self) -> bool:
        return self.reporting.is_probability and self.choosing.is_probability

    @property
    def bayes_threshold(self) -> float | None:
        """In score units. None unless the scores are probabilities, and errors cost the same on every row."""
        if not (self.costs and self.is_probability) or self.rows.has_amounts:
            return None
        return float(self.reporting.chance(bayes_threshold(self.costs.cost_fp, self.costs.cost_fn)))

    @cached_property
    def calibration(self) -> Calibration | None:
        """None when the scores are not probabilities."""
        if not self.is_probability:
            return None
        rows = self.reporting
        bins = reliability(rows)
        ratio = implied_cost_ratio(rows.chance(self.threshold)) if self.counts.flagged else None
        calibrated = None if ratio is None else platt(self.choosing).cost_ratio(self.threshold)
        fit = brier(rows), log_loss(rows), calibration_error(bins)
        return Calibration(*fit, bins, ratio, calibrated, is_poorly_calibrated(rows, bins))

    @cached_property
    def is_calibrated(self) -> bool:
        """Also in bins of equal counts, since the scores of a rare class all fall in one of equal width."""
        if not self.calibration or self.calibration.is_poor:
            return False
        return not is_poorly_calibrated(self.reporting, reliability(self.reporting, equal_counts=True))

    @cached_property
    def money(self) -> Money | None:
        if not self.costs:
            return None
        return account(
            self.rows,
            self.costs,
            self.threshold,
            probabilities=self.is_probability,
            calibrated=self.is_calibrated,
        )

    @cached_property
    def groups(self) -> list[Group]:
        """On the reported rows, at the one threshold."""
        return by_group(self.rows, self.threshold) if self.rows.groups else []

    @cached_property
    def policy_groups(self) -> list[Group]:
        """Likewise under what is recommended, which is the review band if one pays."""
        return (
            by_group(self.rows, *self.band_ends[::-1]) if self.rows.groups and self.band_ends else self.groups
        )

    @property
    def cautions(self) -> list[Caution]:
        counts, rows = self.expected, self.reporting
        cases = [split.unweighted_at([self.threshold])[0] for split in (self.choosing, rows)]
        classes = (n for split in cases for n in (split.positives, split.negatives))
        flagged = cases[1].flagged if self.rows.is_sampled else counts.flagged
        applies: dict[Caution, bool] = {
            "nothing_flagged": not self.counts.flagged,
            "all_flagged": self.counts.flagged == rows.rows,
            "few_rows": min(*classes, flagged or FEW_ROWS) < FEW_ROWS,
            "rule_missed": self._misses_a_limit,
            "not_cross_validated": bool(self.rule and not self.has_test and not self.cross_validated),
            "weak_ranking": lead_over_chance(rows) <= ONE_SIDED_95,
            "hard_predictions": len(rows) == 2 and sorted(rows.thresholds) == [0, 1],
            "perfect_ranking": ranks_perfectly(rows),
            "stray_score": any(map(has_stray_score, (self.choosing, rows))),
        }
        return [caution for caution, holds in applies.items() if holds]

    @property
    def _misses_a_limit(self) -> bool:
        """On held-out rows."""
        if review := self.review:
            return not review.band.keeps_limits(review.cross_validated or review.outcome)
        if isinstance(self.rule, MinPrecision) and not self.expected.flagged:
            return True
        return bool(self.rule and not all(limit.allows(self.expected) for limit in self.rule.constraints))

    def with_band(self, band: ReviewBand, cross_validated: BandOutcome | None) -> "Decision":
        rows, costs = self.rows, self.costs
        assert costs
        saving = extra_cost(rows, costs, Policy(rows.flags(self.threshold)), band.policy(rows))
        return replace(self, review=BandDecision(band, band.on(rows.sweep, costs), saving, cross_validated))

    @property
    def policy(self) -> Policy:
        """What is recommended for each reported row."""
        if self.review and self.band_ends:
            return self.review.band.policy(self.rows)
        return Policy(self.rows.flags(self.threshold))

    @cached_property
    def band_ends(self) -> list[float] | None:
        """Where review starts and where flagging does, if reviewing any case pays."""
        band = self.review and self.review.band
        if not band or self.choosing.at(band.review_from) == self.choosing.at(band.flag_from):
            return None
        return [
            self.shortened(cut) if np.isfinite(cut) else cut for cut in (band.review_from, band.flag_from)
        ]

    def alternatives(self) -> list[OperatingPoint]:
        """On the choosing rows: this threshold, among round ones spread over the range of recall."""
        rows = self.choosing
        wanted = np.searchsorted(-rows.tp, -np.array(RECALLS) * rows.positives, side="right") - 1
        rounded = sorted(_rounded(rows, float(exact)) for exact in rows.thresholds[wanted])
        # Of those with as many false alarms, only the one that flags most is worth a row.
        others = {rows.at(value).fp: value for value in rounded[:: -rows.direction]}
        own = rows.at(self.threshold)
        kept = [value for value in others.values() if rows.at(value) != own]
        return operating_table(rows, [*kept, self.short_threshold])


def decide(
    scores: Scores,
    rule: Rule | float,
    *,
    costs: LeastCost | None = None,
    cost_review: float | None = None,
    max_reviewed: float | None = None,
    progress: Progress | None = None,
) -> Decision:
    """Chooses on validation and reports on test; with one set of rows, cross-validates. A number in place of
    a rule is a threshold to report on, which `costs` can price."""
    if costs and isinstance(rule, Rule) and costs != rule:
        raise InputError("costs= prices a given threshold; to choose by costs, give them as the rule")
    if (cost_review is not None and not isinstance(rule, LeastCost)) or (
        max_reviewed and cost_review is None
    ):
        raise InputError("a review band needs cost_review, and LeastCost as the rule")
    choosing, *tested = (scores[name].sweep for name in splits_used(scores))
    if not isinstance(rule, Rule):
        return Decision(float(rule), None, scores, costs)
    costs = rule if isinstance(rule, LeastCost) else None
    if costs and cost_review is not None:
        rule = _without_reviews(choosing, costs)
    threshold = choose(choosing, rule).threshold
    pooled = None
    if not tested:
        with suppress(InputError):  # too few rows, or a fold cannot meet the rule: the cautions say so
            pooled = cross_validate(choosing, rule, folds=FOLDS).pooled
    decision = Decision(threshold, rule, scores, costs, bootstrap(choosing, rule, progress=progress), pooled)
    if not costs or cost_review is None:
        return decision
    band, pooled_band = review_band(choosing, costs, cost_review, max_reviewed), None
    if pooled:
        with suppress(InputError):
            pooled_band = cross_validate_band(choosing, costs, band, FOLDS)
    return decision.with_band(band, pooled_band)


def splits_used(scores: Scores) -> list[str]:
    """The first chooses, and the last reports."""
    used = [name for name in ("validation", "test") if name in scores] or list(scores)
    if len(used) > 1 and "test" not in used:
        raise ScoreError("unknown_splits", column=listed([scores.columns["split"]]), splits=listed(used))
    return used


def _without_reviews(rows: Sweep, costs: LeastCost) -> LeastCost:
    """Reviews can reach a recall that no one threshold within the other limits can. That one then goes
    without the floor."""
    try:
        choose(rows, costs)
    except ScoreError:
        return replace(costs, limits=tuple(n for n in costs.limits if not isinstance(n, MinRecall)))
    return costs


def _loosening(rows: Sweep) -> str:
    return ROUND_CEILING if rows.lower_is_positive else ROUND_FLOOR


def _rounded(rows: Sweep, threshold: float) -> float:
    """In as few digits, from two, as flag at most 5% more rows."""
    looser = [
        float(Context(digits, _loosening(rows)).create_decimal(repr(threshold))) for digits in range(2, 18)
    ]
    flagged = rows.at_each(looser).flagged
    return looser[int(np.argmax(flagged <= 1.05 * flagged[-1]))]
