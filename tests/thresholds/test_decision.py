from itertools import pairwise

import numpy as np
import pytest
from sklearn.isotonic import IsotonicRegression

from sitegen.thresholds import (
    LeastCost,
    MaxF1,
    MinRecall,
    Scores,
    Split,
    decide,
    operating_table,
    sweep,
)


def scores_of(**splits):
    found = {
        name: Split(np.asarray(labels, dtype=bool), np.asarray(scores, dtype=float), name)
        for name, (labels, scores) in splits.items()
    }
    return Scores(found, {"label": "y", "score": "p", "split": "split"}, "1")


def test_smoothed_gains_are_the_odds_of_an_isotonic_fit(samples):
    for labels, scores in samples:
        fit = IsotonicRegression().fit(scores, labels)
        for row in operating_table(sweep(labels, scores), scores):
            rate = fit.predict([row.threshold])[0]
            assert row.smoothed_gain == (None if rate == 1 else pytest.approx(rate / (1 - rate)))


@pytest.mark.parametrize("rule", [MaxF1(), LeastCost(1, 50), MinRecall(1), 0.5])
def test_the_short_threshold_and_the_alternatives_keep_the_decision(samples, rule):
    for rows in samples[::3]:
        decision = decide(scores_of(all=rows), rule)
        assert np.array_equal(rows[1] >= decision.short_threshold, rows[1] >= decision.threshold)
        table = decision.alternatives()
        assert decision.short_threshold in [row.threshold for row in table]
        assert all(above.counts.flagged < below.counts.flagged for above, below in pairwise(table))


def test_the_test_rows_have_no_say_in_the_choice(calibrated):
    first, second = (
        decide(scores_of(validation=calibrated(500), test=calibrated(500, seed)), MaxF1()) for seed in (1, 2)
    )
    assert (first.threshold, first.interval) == (second.threshold, second.interval)
    assert first.counts != second.counts


def test_each_caution_has_its_cause(calibrated):
    labels, scores = rows = calibrated(1000)
    causes = {
        "": (scores_of(all=rows), MaxF1()),
        "nothing_flagged": (scores_of(all=rows), 1),
        "all_flagged": (scores_of(all=rows), 0),
        "few_rows": (scores_of(validation=calibrated(40), test=rows), MaxF1()),
        "rule_missed": (scores_of(validation=rows, test=(labels, scores * 0.8)), MinRecall(0.8)),
        "weak_ranking": (scores_of(all=(~labels, scores)), 0.3),
        "hard_predictions": (scores_of(all=(labels, scores > 0.3)), 0.5),
        "perfect_ranking": (scores_of(all=(scores > 0.5, scores)), MaxF1()),
        "stray_score": (scores_of(all=(labels, np.where(np.arange(1000) % 50, scores, -999))), 0.3),
    }
    assert [" ".join(decide(*cause).cautions) for cause in causes.values()] == list(causes)
