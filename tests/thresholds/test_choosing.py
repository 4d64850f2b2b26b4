from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from sitegen.diagnostics import InputError
from sitegen.thresholds import (
    Confusion,
    LeastCost,
    MaxF1,
    MaxFlagged,
    MinPrecision,
    MinRecall,
    bayes_threshold,
    choose,
    cross_validate,
    implied_cost_ratio,
    sweep,
)

# Each rule again in exact fractions; None breaks the rule.
MERITS = {
    MaxF1(): lambda tp, fp, fn, tn: Fraction(2 * tp, 2 * tp + fp + fn),
    LeastCost(0.1, 0.3): lambda tp, fp, fn, tn: -fp - 3 * fn,
    LeastCost(1 / 3, 1): lambda tp, fp, fn, tn: -fp - 3 * fn,
    LeastCost(7, 1): lambda tp, fp, fn, tn: -7 * fp - fn,
    LeastCost(0, 1): lambda tp, fp, fn, tn: -fn,
    LeastCost(1e30, 1): lambda tp, fp, fn, tn: -(10**30) * fp - fn,
    MinPrecision(0.6): lambda tp, fp, fn, tn: tp if tp and 5 * tp >= 3 * (tp + fp) else None,
    MinRecall(0.7): lambda tp, fp, fn, tn: 0 if 10 * tp >= 7 * (tp + fn) else None,
    MaxFlagged(0.3): lambda tp, fp, fn, tn: tp if tp and 7 * (tp + fp) <= 3 * (fn + tn) else None,
}


def count(labels, flagged):
    return [
        int(np.sum(cell))
        for cell in (labels & flagged, ~labels & flagged, labels & ~flagged, ~labels & ~flagged)
    ]


@pytest.mark.parametrize("decimals", [None, 1])
@pytest.mark.parametrize("rule", MERITS, ids=repr)
def test_every_rule_matches_an_exhaustive_search_in_fractions(samples, rule, decimals):
    for labels, scores in samples:
        swept = sweep(labels, scores)
        options = swept.grid(decimals).thresholds if decimals else [*scores, np.floor(scores.max()) + 1]
        merits = {t: MERITS[rule](*count(labels, scores >= t)) for t in options}
        if allowed := [(merit, t) for t, merit in merits.items() if merit is not None]:
            choice = choose(swept, rule, decimals=decimals)
            assert choice.threshold == max(allowed)[1]
            assert choice.counts == Confusion(*count(labels, scores >= choice.threshold))
        else:
            with pytest.raises(InputError, match="no threshold"):
                choose(swept, rule, decimals=decimals)


def test_a_tie_goes_to_the_highest_and_the_choice_knows_its_origin():
    choice = choose(sweep([1, 0, 0, 1], [0.9, 0.7, 0.5, 0.3], split="validation"), MaxF1())
    assert (choice.threshold, choice.rule, choice.split) == (0.9, MaxF1(), "validation")


def test_costs_and_thresholds_convert_both_ways():
    assert bayes_threshold(0.1, 0.3) == 0.25
    assert implied_cost_ratio(bayes_threshold(1, 10)) == approx(10)
    assert [implied_cost_ratio(t) for t in (-1, 0, 1, 2)] == [None, None, 0, None]


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda rows: LeastCost(0, 0), "both costs are zero"),
        (lambda rows: LeastCost(-1, 2), "not negative"),
        (lambda rows: choose(rows, "f1"), "'f1' is no rule"),
        (lambda rows: MinRecall(80), "0.8 for 80%"),
        (lambda rows: choose(rows, MinPrecision(0.9)), "the most is 0.5"),
        (lambda rows: choose(rows, MaxFlagged(0.1)), "the least is 0.6667"),
        (lambda rows: choose(rows, MaxF1(), decimals=9), "limit of 1,000,000 steps"),
        (lambda rows: cross_validate(rows, MaxF1()), "smaller class has 1"),
    ],
)
def test_impossible_requests_say_why(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt(sweep([0, 1, 0], [0.9, 0.5, 0.1]))
