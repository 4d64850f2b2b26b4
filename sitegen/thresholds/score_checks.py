"""Whether scores look like those of a working model."""

import math

from sitegen.thresholds.choosing import ROUNDING
from sitegen.thresholds.counts import FEW_ROWS
from sitegen.thresholds.sweeping import Sweep

ONE_SIDED_95 = 1.645


def lead_over_chance(rows: Sweep) -> float:
    """How far the AUC lies above 0.5, in standard errors of scores that tell nothing."""
    positives, negatives = rows.positives / rows.typical_weights[0], rows.negatives / rows.typical_weights[1]
    return (rows.roc_auc - 0.5) / math.sqrt((positives + negatives + 1) / (12 * positives * negatives))


def ranks_perfectly(rows: Sweep) -> bool:
    return rows.roc_auc >= 1 - (ROUNDING if rows.ranking else 0) and rows.size >= FEW_ROWS


def has_stray_score(rows: Sweep) -> bool:
    """Whether one value, such as -999 for "no score", is all that lies outside [0, 1]."""
    return len(rows) > FEW_ROWS and sum(not 0 <= score <= 1 for score in rows.thresholds[[0, 1, -2, -1]]) == 1
