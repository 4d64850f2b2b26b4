"""Statistics for choosing a classifier's threshold. A row is flagged when `score >= threshold`."""

from sitegen.thresholds.analysis import Analysis, analyse
from sitegen.thresholds.calibration import Bin, brier, ece, log_loss, reliability
from sitegen.thresholds.calibrators import Calibrator, Isotonic, Platt, isotonic, platt
from sitegen.thresholds.choosing import (
    Choice,
    LeastCost,
    MaxF1,
    MaxFlagged,
    MinPrecision,
    MinRecall,
    Rule,
    choose,
)
from sitegen.thresholds.costs import bayes_threshold, implied_cost_ratio
from sitegen.thresholds.counts import Confusion, Counts
from sitegen.thresholds.decision import Decision, decide
from sitegen.thresholds.decision_explorer import decision_explorer
from sitegen.thresholds.decision_options import DecisionOptions
from sitegen.thresholds.explorer import explorer_payload
from sitegen.thresholds.groups import Gap, Group, by_group
from sitegen.thresholds.intervals import Estimate, Interval, wilson
from sitegen.thresholds.money import Money, row_costs, row_thresholds, total
from sitegen.thresholds.operating_points import OperatingPoint, operating_table
from sitegen.thresholds.prevalence import Projection, project, shift_odds
from sitegen.thresholds.reading import read_scores
from sitegen.thresholds.report_explorer import report_explorer
from sitegen.thresholds.resampling import Bootstrap, CrossValidation, bootstrap, cross_validate
from sitegen.thresholds.reviewing import BandOutcome, ReviewBand, review_band
from sitegen.thresholds.rivals import Comparison, auc_difference, compare
from sitegen.thresholds.scores import Scores, Split
from sitegen.thresholds.sentences import findings, group_title
from sitegen.thresholds.sweeping import Sweep, sweep

__all__ = [
    "Analysis",
    "BandOutcome",
    "Bin",
    "Bootstrap",
    "Calibrator",
    "Choice",
    "Comparison",
    "Confusion",
    "Counts",
    "CrossValidation",
    "Decision",
    "DecisionOptions",
    "Estimate",
    "Gap",
    "Group",
    "Interval",
    "Isotonic",
    "LeastCost",
    "MaxF1",
    "MaxFlagged",
    "MinPrecision",
    "MinRecall",
    "Money",
    "OperatingPoint",
    "Platt",
    "Projection",
    "ReviewBand",
    "Rule",
    "Scores",
    "Split",
    "Sweep",
    "analyse",
    "auc_difference",
    "bayes_threshold",
    "bootstrap",
    "brier",
    "by_group",
    "choose",
    "compare",
    "cross_validate",
    "decide",
    "decision_explorer",
    "ece",
    "explorer_payload",
    "findings",
    "group_title",
    "implied_cost_ratio",
    "isotonic",
    "log_loss",
    "operating_table",
    "platt",
    "project",
    "read_scores",
    "reliability",
    "report_explorer",
    "review_band",
    "row_costs",
    "row_thresholds",
    "shift_odds",
    "sweep",
    "total",
    "wilson",
]
