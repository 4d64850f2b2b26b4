"""Statistics for choosing a classifier's threshold. A row is flagged when `score >= threshold`."""

from sitegen.thresholds.calibration import Bin, brier, ece, log_loss, reliability
from sitegen.thresholds.calibrators import Calibrator, Isotonic, Platt, isotonic, platt
from sitegen.thresholds.costs import bayes_threshold, implied_cost_ratio
from sitegen.thresholds.counts import Confusion, Counts
from sitegen.thresholds.decision import Decision, decide
from sitegen.thresholds.decision_explorer import decision_explorer
from sitegen.thresholds.explorer import explorer_payload
from sitegen.thresholds.files import read_scores
from sitegen.thresholds.intervals import Interval, wilson
from sitegen.thresholds.operating import OperatingPoint, operating_table
from sitegen.thresholds.prevalence import Projection, project, shift_odds
from sitegen.thresholds.resampling import Bootstrap, CrossValidation, bootstrap, cross_validate
from sitegen.thresholds.rules import (
    Choice,
    LeastCost,
    MaxF1,
    MaxFlagged,
    MinPrecision,
    MinRecall,
    Rule,
    choose,
)
from sitegen.thresholds.scores import Scores, Split
from sitegen.thresholds.sweeping import Sweep, sweep

__all__ = [
    "Bin",
    "Bootstrap",
    "Calibrator",
    "Choice",
    "Confusion",
    "Counts",
    "CrossValidation",
    "Decision",
    "Interval",
    "Isotonic",
    "LeastCost",
    "MaxF1",
    "MaxFlagged",
    "MinPrecision",
    "MinRecall",
    "OperatingPoint",
    "Platt",
    "Projection",
    "Rule",
    "Scores",
    "Split",
    "Sweep",
    "bayes_threshold",
    "bootstrap",
    "brier",
    "choose",
    "cross_validate",
    "decide",
    "decision_explorer",
    "ece",
    "explorer_payload",
    "implied_cost_ratio",
    "isotonic",
    "log_loss",
    "operating_table",
    "platt",
    "project",
    "read_scores",
    "reliability",
    "shift_odds",
    "sweep",
    "wilson",
]
