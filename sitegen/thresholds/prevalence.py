"""Moving to a population with another base rate, where each class keeps its distribution of scores."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np

from sitegen.diagnostics import InputError
from sitegen.thresholds.array_checks import Floats, require_share
from sitegen.thresholds.counts import Metrics

Share = TypeVar("Share", float, Floats)


@dataclass(frozen=True, eq=False)
class Projection(Metrics[Share, Share], Generic[Share]):
    """Expected counts, in as many rows as were measured. Recall and the false-positive rate are unchanged."""

    tp: Share
    fp: Share
    fn: Share
    tn: Share
    positives: float
    negatives: float
    amounts: "Projection[Share] | None" = field(default=None, repr=False)

    @property
    def precision(self) -> Any:
        """Where nothing is flagged: None for one threshold, NaN among many."""
        if not np.ndim(self.tp) and not self.flagged:
            return None
        with np.errstate(invalid="ignore"):
            return self.tp / self.flagged


def project(counts: Metrics[Any, Share], prevalence: float) -> Projection[Share]:
    """What a confusion matrix, or a whole sweep, becomes at another prevalence."""
    require_share(prevalence, "a prevalence", one=False)
    return _scaled(counts, prevalence / counts.prevalence, (1 - prevalence) / (1 - counts.prevalence))


def _scaled(counts: Metrics[Any, Share], positive: float, negative: float) -> Projection[Share]:
    amounts = None if counts.amounts is None else _scaled(counts.amounts, positive, negative)
    positives, negatives = counts.positives * positive, counts.negatives * negative
    tp, fp = counts.tp * positive, counts.fp * negative
    return Projection(tp, fp, positives - tp, negatives - fp, positives, negatives, amounts)


def shift_odds(probability: Share, old: float, new: float) -> Share:
    """A probability calibrated at the prevalence `old`, corrected for the prevalence `new`.

    To keep the old scores in the new population, cut them at `shift_odds(bayes, old=new, new=old)`.
    """
    require_share(old, "a prevalence", one=False)
    require_share(new, "a prevalence", one=False)
    if not np.all(np.greater_equal(probability, 0) & np.less_equal(probability, 1)):
        raise InputError("only probabilities, from 0 to 1, have odds; map other scores with platt() first")
    weighted = np.multiply(probability, new / old)
    shifted: Share = weighted / (weighted + np.subtract(1, probability) * ((1 - new) / (1 - old)))
    return shifted
