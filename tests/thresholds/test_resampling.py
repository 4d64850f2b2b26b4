import numpy as np
import pytest
from pytest import approx
from scipy.stats import ks_2samp
from sklearn.metrics import confusion_matrix, precision_recall_curve
from sklearn.model_selection import StratifiedKFold

from sitegen.thresholds import (
    Confusion,
    LeastCost,
    MaxF1,
    MinPrecision,
    MinRecall,
    bootstrap,
    cross_validate,
    sweep,
)


def best_f1(labels, scores):
    precision, recall, thresholds = precision_recall_curve(labels, scores)
    f1 = (2 * precision * recall / np.maximum(precision + recall, 1e-300))[:-1].round(12)
    return thresholds[f1 == f1.max()][-1], f1.max()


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


def test_pooled_counts_are_distributed_as_folds_of_scikit_learn(calibrated):
    labels, scores = calibrated(150)
    theirs = []
    for seed in range(40):
        flagged = np.empty(150, dtype=bool)
        for rest, fold in StratifiedKFold(shuffle=True, random_state=seed).split(scores, labels):
            flagged[fold] = scores[fold] >= best_f1(labels[rest], scores[rest])[0]
        theirs.append(confusion_matrix(labels, flagged)[::-1, 1])
    ours = [cross_validate(sweep(labels, scores), MaxF1(), seed=seed).pooled for seed in range(200)]
    assert np.mean([(pooled.tp, pooled.fp) for pooled in ours], axis=0) == approx(
        np.mean(theirs, axis=0), rel=0.05
    )


def test_every_resample_that_counts_meets_its_floor(calibrated):
    done = []
    result = bootstrap(sweep(*calibrated(60)), MinPrecision(0.4), resamples=500, progress=done.append)
    assert result.apparent.precision.min() >= 0.4
    assert len(result.thresholds) + result.unmet == 500 and done[-1] == 1
