from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from scipy.stats import ks_2samp
from sklearn.metrics import precision_recall_curve

from sitegen.diagnostics import InputError
from sitegen.thresholds import (
    Confusion,
    LeastCost,
    MaxF1,
    MaxFlagged,
    MinPrecision,
    MinRecall,
    bayes_threshold,
    bootstrap,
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


def best_f1(labels, scores):
    precision, recall, thresholds = precision_recall_curve(labels, scores)
    f1 = (2 * precision * recall / np.maximum(precision + recall, 1e-300))[:-1].round(12)
    return thresholds[f1 == f1.max()][-1], f1.max()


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


@pytest.mark.parametrize("places", [1, 12], ids=["drawn by cell", "drawn by row"])
def test_the_bootstrap_is_distributed_as_a_loop_over_scikit_learn(calibrated, places):
    labels, scores = calibrated(400)
    scores = scores.round(places)
    draws = np.random.default_rng(3).integers(400, size=(600, 400))
    thresholds, f1 = np.array([best_f1(labels[rows], scores[rows]) for rows in draws]).T
    flagged = scores >= thresholds[:, None]
    on_all_rows = 2 * (flagged & labels).sum(axis=1) / (flagged.sum(axis=1) + labels.sum())

    result = bootstrap(sweep(labels, scores), MaxF1())
    assert ks_2samp(result.thresholds, thresholds).pvalue > 0.01
    assert ks_2samp(result.apparent.f1, f1).pvalue > 0.01
    assert result.optimism() == approx(np.mean(f1 - on_all_rows), abs=0.005)
    assert result.interval("f1") == approx(np.quantile(f1, [0.025, 0.975]), abs=0.015)


def test_a_bootstrap_of_many_candidates_matches_the_spread_of_a_quantile(calibrated):
    labels, scores = calibrated(40_000)
    positives = scores[labels]
    reach = 1.96 * np.sqrt(0.8 * 0.2 / len(positives))
    interval = bootstrap(sweep(labels, scores), MinRecall(0.8), resamples=1000).interval()
    assert interval == approx(np.quantile(positives, [0.2 - reach, 0.2 + reach]), abs=0.001)


def test_resampling_depends_on_the_seed_and_not_on_the_order_of_rows(calibrated):
    labels, scores = calibrated(200)
    rows, backwards = sweep(labels, scores), sweep(labels[::-1], scores[::-1])
    for method in (bootstrap, cross_validate):
        first = list(method(rows, MaxF1(), seed=1).thresholds)
        assert first == list(method(backwards, MaxF1(), seed=1).thresholds)
        assert first != list(method(rows, MaxF1(), seed=2).thresholds)


def test_optimism_shrinks_with_size(calibrated):
    rows = sweep(*calibrated(5000))
    small, large = (bootstrap(rows, MaxF1(), size=size, decimals=2).optimism() for size in (100, 3000))
    assert small > 4 * large > 0


def test_resamples_with_one_class_are_counted_apart():
    result = bootstrap(sweep([1, 0], [0.8, 0.2]), MaxF1())
    assert result.unmet == approx(1000, abs=80)
    assert result.thresholds.tolist() == [0.8] * (2000 - result.unmet)


def test_each_fold_is_judged_at_a_threshold_chosen_without_it():
    # Whichever fold holds the weakest positive is judged at the next one up, and misses it.
    result = cross_validate(sweep([1, 1, 1, 0, 0, 0], [0.9, 0.8, 0.7, 0.3, 0.2, 0.1]), MaxF1(), folds=3)
    assert sorted(result.thresholds) == [0.7, 0.7, 0.8]
    assert result.pooled == Confusion(tp=2, fp=0, fn=1, tn=3)


def test_folds_are_stratified_and_cover_every_row_once(calibrated):
    rows = sweep(*calibrated(503))
    result = cross_validate(rows, LeastCost(1, 4), decimals=2)
    assert (result.pooled.positives, result.pooled.negatives) == (rows.positives, rows.negatives)
    assert np.ptp([fold.positives for fold in result.folds]) <= 1
