"""From a score file and a rule to a decision that can be defended."""

import math
from dataclasses import dataclass
from decimal import ROUND_FLOOR, ROUND_HALF_UP, Context
from functools import cached_property
from typing import Literal

import numpy as np

from sitegen.diagnostics import InputError
from sitegen.thresholds.calibration import Bin, brier, calibration_error, log_loss, reliability
from sitegen.thresholds.calibrators import platt
from sitegen.thresholds.costs import implied_cost_ratio
from sitegen.thresholds.counts import Confusion
from sitegen.thresholds.intervals import Interval
from sitegen.thresholds.labels import listed
from sitegen.thresholds.operating import OperatingPoint, operating_table
from sitegen.thresholds.resampling import Bootstrap, Progress, bootstrap, cross_validate
from sitegen.thresholds.rules import MaxFlagged, MinPrecision, MinRecall, Rule, choose
from sitegen.thresholds.scores import Scores
from sitegen.thresholds.sweeping import Sweep

FOLDS = 5
FEW_ROWS = 30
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


@dataclass(frozen=True, eq=False)
class Decision:
    threshold: float
    rule: Rule | None  # None: the threshold was given
    choosing: Sweep
    reporting: Sweep  # the same as `choosing` unless there are both validation and test rows
    set_aside: dict[str, int]  # the rows of every other split
    bootstrap: Bootstrap | None
    cross_validated: Confusion | None  # only when one set of rows both chose and reports

    @property
    def has_test(self) -> bool:
        return self.reporting is not self.choosing

    @property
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

    @property
    def interval(self) -> Interval | None:
        """Where 95% of the bootstrap's choices fell."""
        return self.bootstrap.interval() if self.bootstrap else None

    @cached_property
    def short_threshold(self) -> float:
        """The threshold in as few digits, from four, as flag the very same rows."""
        sweeps = (self.choosing, self.reporting)
        for digits in range(4, 18 if self.rule else 0):
            for rounding in (ROUND_HALF_UP, ROUND_FLOOR):
                short = float(Context(digits, rounding).create_decimal(repr(self.threshold)))
                if all(rows.at(short) == rows.at(self.threshold) for rows in sweeps):
                    return short
        return self.threshold

    @cached_property
    def calibration(self) -> Calibration | None:
        """None when the scores are not probabilities."""
        rows = self.reporting
        if not (rows.is_probability and self.choosing.is_probability):
            return None
        bins = reliability(rows)
        error = calibration_error(bins)
        spreads = (b.count * b.mean_score * max(0, 1 - b.mean_score) for b in bins if b.mean_score)
        by_chance = sum(math.sqrt(2 / math.pi * variance) for variance in spreads) / rows.rows
        ratio = implied_cost_ratio(self.threshold) if self.counts.flagged else None
        calibrated = None if ratio is None else platt(self.choosing).cost_ratio(self.threshold)
        is_poor = error > max(2 * by_chance, min(rows.prevalence, 1 - rows.prevalence) / 10)
        return Calibration(brier(rows), log_loss(rows), error, bins, ratio, calibrated, is_poor)

    @property
    def cautions(self) -> list[Caution]:
        counts, rows = self.expected, self.reporting
        auc_by_chance = math.sqrt((rows.rows + 1) / (12 * rows.positives * rows.negatives))  # standard error
        classes = (n for split in (self.choosing, rows) for n in (split.positives, split.negatives))
        applies: dict[Caution, bool] = {
            "nothing_flagged": not self.counts.flagged,
            "all_flagged": self.counts.flagged == rows.rows,
            "few_rows": min(*classes, counts.flagged or FEW_ROWS) < FEW_ROWS,
            "rule_missed": _misses(self.rule, counts),
            "not_cross_validated": bool(self.rule and not self.has_test and not self.cross_validated),
            "weak_ranking": rows.roc_auc <= 0.5 + 1.645 * auc_by_chance,
            "hard_predictions": len(rows) == 2 and rows.thresholds.tolist() == [0, 1],
            "perfect_ranking": rows.roc_auc == 1 and rows.rows >= FEW_ROWS,
            "stray_score": any(map(_has_stray_score, (self.choosing, rows))),
        }
        return [caution for caution, holds in applies.items() if holds]

    def alternatives(self) -> list[OperatingPoint]:
        """On the choosing rows: this threshold, among round ones spread over the range of recall."""
        rows = self.choosing
        wanted = np.searchsorted(-rows.tp, -np.array(RECALLS) * rows.positives, side="right") - 1
        rounded = sorted(_round_down(rows, float(exact)) for exact in rows.thresholds[wanted])
        # Of those with as many false alarms, only the lowest is worth a row.
        others = {rows.at(value).fp: value for value in reversed(rounded)}
        own = rows.at(self.threshold)
        kept = [value for value in others.values() if rows.at(value) != own]
        return operating_table(rows, [*kept, self.short_threshold])


def decide(scores: Scores, rule: Rule | float, *, progress: Progress | None = None) -> Decision:
    """Chooses on validation and reports on test; with one set of rows, cross-validates. A number in place of
    a rule is a threshold to report on."""
    used = [name for name in ("validation", "test") if name in scores] or list(scores)
    if len(used) > 1 and "test" not in used:
        raise InputError(
            f"the column {listed([scores.columns['split']])} has the splits {listed(used)}; name them "
            "'validation' and 'test', or use all rows as one with --split \"\" (split=\"\" in Python)"
        )
    choosing, reporting = scores[used[0]].sweep, scores[used[-1]].sweep
    set_aside = {name: len(split.labels) for name, split in scores.items() if name not in used}
    if not isinstance(rule, Rule):
        return Decision(float(rule), None, choosing, reporting, set_aside, None, None)
    threshold = choose(choosing, rule).threshold
    pooled = _pooled(choosing, rule) if choosing is reporting else None
    resampled = bootstrap(choosing, rule, progress=progress)
    return Decision(threshold, rule, choosing, reporting, set_aside, resampled, pooled)


def _pooled(rows: Sweep, rule: Rule) -> Confusion | None:
    try:
        return cross_validate(rows, rule, folds=FOLDS).pooled
    except InputError:  # too few rows, or a fold cannot meet the rule: the cautions say so
        return None


def _has_stray_score(rows: Sweep) -> bool:
    """Whether one value, such as -999 for "no score", is all that lies outside [0, 1]."""
    return len(rows) > FEW_ROWS and sum(not 0 <= score <= 1 for score in rows.thresholds[[0, 1, -2, -1]]) == 1


def _misses(rule: Rule | None, counts: Confusion) -> bool:
    match rule:
        case MinPrecision(floor):
            return (counts.precision or 0) < floor
        case MinRecall(floor):
            return counts.recall < floor
        case MaxFlagged(cap):
            return counts.share_flagged > cap
    return False


def _round_down(rows: Sweep, threshold: float) -> float:
    """In as few digits, from two, as flag at most 5% more rows."""
    lower = (float(Context(digits, ROUND_FLOOR).create_decimal(repr(threshold))) for digits in range(2, 18))
    return next(value for value in lower if rows.at(value).flagged <= 1.05 * rows.at(threshold).flagged)
