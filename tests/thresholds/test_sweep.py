import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from scipy.spatial import ConvexHull
from scipy.stats import binomtest, mannwhitneyu
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

from sitegen.diagnostics import InputError
from sitegen.thresholds import Confusion, operating_table, project, shift_odds, sweep, wilson


def test_curves_and_areas_match_scikit_learn(samples):
    for labels, scores in samples:
        swept = sweep(labels, scores)
        precision, recall, thresholds = metrics.precision_recall_curve(labels, scores)
        assert_array_equal(swept.thresholds, thresholds)
        assert_allclose(swept.pr_curve(), [recall[-2::-1], precision[-2::-1]])
        assert_allclose(swept.roc_curve(), metrics.roc_curve(labels, scores, drop_intermediate=False)[:2])
        assert swept.average_precision == approx(metrics.average_precision_score(labels, scores))
        wins = mannwhitneyu(scores[labels], scores[~labels]).statistic
        assert swept.roc_auc == approx(wins / swept.positives / swept.negatives)
        assert swept.partial_auc(1) == approx(swept.roc_auc)
        for limit in (0.1, 0.5):
            expected = metrics.roc_auc_score(labels, scores, max_fpr=limit)
            assert swept.partial_auc(limit, standardized=True) == approx(expected)


def test_counts_at_any_threshold_match_scikit_learn(samples):
    for labels, scores in samples:
        for threshold in (scores[0], 0.3, 99):
            counts, flagged = sweep(labels, scores).at(threshold), scores >= threshold
            tn, fp, fn, tp = metrics.confusion_matrix(labels, flagged).ravel()
            assert counts == Confusion(tp, fp, fn, tn)
            assert counts.fbeta(2) == approx(metrics.fbeta_score(labels, flagged, beta=2))
            assert counts.share_flagged == approx(flagged.mean())
            assert counts.cost(2, 7) == approx(np.mean(2 * (flagged & ~labels) + 7 * (labels & ~flagged)))


@pytest.mark.parametrize("decimals", [5, 15], ids=["ties", "no ties"])
def test_a_long_input_with_both_signs_matches_scikit_learn(decimals):
    random = np.random.default_rng(1)
    scores = random.normal(1.5, 1, 600_000).round(decimals)
    labels = random.random(len(scores)) < 1 / (1 + np.exp(2 - scores))
    swept = sweep(labels, scores)
    precision, recall, thresholds = metrics.precision_recall_curve(labels, scores)
    assert_array_equal(swept.thresholds, thresholds)
    assert_allclose(swept.precision, precision[:-1])
    assert_allclose(swept.recall, recall[:-1])
    assert swept.average_precision == approx(-np.sum(np.diff(recall) * precision[:-1]), rel=1e-12)
    assert swept.roc_auc == approx(metrics.roc_auc_score(labels, scores), rel=1e-12)


def test_neighbouring_floats_stay_apart_and_zeros_are_one_score():
    swept = sweep([0, 1, 0, 1], [0.3, np.nextafter(0.3, 1), -0.0, 0.0])
    assert swept.flagged.tolist() == [4, 2, 1]


def test_precision_is_undefined_when_nothing_is_flagged():
    counts = sweep([1, 0], [0.4, 0.2]).at(0.9)
    assert (counts.precision, counts.interval("precision"), counts.recall, counts.f1) == (None, None, 0, 0)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_score_is_flagged_at_the_grid_step_with_its_name(dtype):
    scores = np.array([f"{k / 100:.2f}" for k in range(101)], dtype=dtype)
    grid = sweep(np.arange(101) % 2, scores).grid(2)
    assert grid.flagged.tolist() == list(range(101, 0, -1))
    assert grid.thresholds[30] == 0.3


@pytest.mark.parametrize("column", [list, tuple, np.array, pd.Series, pl.Series, pd.DataFrame, pd.array])
@pytest.mark.parametrize("labels", [[1, 0, 1], [True, False, True], ["Sim", "não", "sim"], [1.0, -1.0, 1.0]])
def test_takes_lists_arrays_and_data_frame_columns(column, labels):
    assert sweep(column(labels), column([0.9, 0.5, 0.2])).at(0.5) == Confusion(1, 1, 1, 0)


def test_the_positive_class_can_be_named_and_inputs_are_left_alone():
    labels, scores = np.array([2, 1, 1]), np.array([0.9, -0.5, 0.2])
    assert sweep(labels, scores, positive=2).at(0.5) == Confusion(1, 0, 0, 2)
    assert (labels.tolist(), scores.tolist()) == ([2, 1, 1], [0.9, -0.5, 0.2])


@pytest.mark.parametrize(
    ("labels", "scores", "message"),
    [
        ([1, 1], [0.1, 0.2], "only one class"),
        ([1, 2], [0.1, 0.2], "which is the positive"),
        ([0, 1, 2], [0.1, 0.2, 0.3], "row 3: the label '2' is a third class"),
        ([0, 1, -1], [0.1, 0.2, 0.3], "row 3: the label '-1' is a third class"),
        ([0, None, 1], [0.1, 0.2, 0.3], "row 2: the label is missing"),
        ([0, 1, np.nan], [0.1, 0.2, 0.3], "row 3: the label is missing"),
        (pd.array([0, 1, None], dtype="boolean"), [0.1, 0.2, 0.3], "row 3: the label is missing"),
        ([0, 1], [0.1, None], "row 2: the score is missing"),
        ([0, 1], [np.inf, 0.1], "row 1: the score 'inf'"),
        ([0, 1], [0.1, "high"], "row 2: the score 'high'"),
        ([0, 1], np.ma.array([0.1, 0.2], mask=[0, 1]), "row 2: one of the scores is masked"),
        ([0, 1], [[0.9, 0.1], [0.2, 0.8]], "predict_proba"),
        ([0, 1], [0.1], "2 labels and 1 scores"),
        ([], [], "no labels"),
    ],
)
def test_bad_input_is_named(labels, scores, message):
    with pytest.raises(InputError, match=message):
        sweep(labels, scores)


@pytest.mark.parametrize("level", [0.8, 0.95])
def test_wilson_matches_statsmodels(level):
    for trials in (1, 2, 7, 100, 10**7):
        for successes in {0, 1, trials // 3, trials}:
            expected = proportion_confint(successes, trials, 1 - level, "wilson")
            assert wilson(successes, trials, level) == approx(expected, abs=1e-12)


def test_each_interval_has_its_own_denominator():
    counts = Confusion(tp=9, fp=4, fn=6, tn=31)
    for metric, share in {
        "precision": (9, 13),
        "recall": (9, 15),
        "fpr": (4, 35),
        "accuracy": (40, 50),
    }.items():
        assert counts.interval(metric) == approx(tuple(binomtest(*share).proportion_ci(method="wilson")))


def test_the_f1_interval_covers_the_truth_95_times_in_100():
    truth = Confusion(15, 10, 5, 70)
    draws = np.random.default_rng(0).multinomial(300, [0.15, 0.1, 0.05, 0.7], 4000).tolist()
    intervals = [Confusion(*cells).interval("f1") for cells in draws]
    assert np.mean([low <= truth.f1 <= high for low, high in intervals]) == approx(0.95, abs=0.015)


def test_the_hull_matches_scipy(samples):
    for labels, scores in samples:
        swept = sweep(labels, scores)
        points = np.array([*zip(swept.fp, swept.tp, strict=True), (0, 0), (swept.negatives, -1000)])
        assert swept.hull.tolist() == sorted(ConvexHull(points).vertices)[:-1]


def test_operating_table_by_hand():
    swept = sweep([1, 0, 0, 1, 1, 0], [0.9, 0.8, 0.7, 0.6, 0.5, 0.4])
    rows = operating_table(swept, [0.4, 0.5, 0.7, 0.9])
    assert [row.threshold for row in rows] == [0.9, 0.7, 0.5, 0.4]
    assert [row.gain for row in rows] == [None, 0, None, 0]
    assert [row.smoothed_gain for row in rows] == [None, 1, 1, 0]


def test_smoothed_gains_never_rise(samples):
    for labels, scores in samples:
        rows = operating_table(sweep(labels, scores), scores)
        gains = [np.inf if row.smoothed_gain is None else round(row.smoothed_gain, 9) for row in rows]
        assert gains == sorted(gains, reverse=True)


def test_projection_equals_reweighting_the_rows(calibrated):
    labels, scores = calibrated(400)
    weights = np.where(labels, 0.02 / labels.mean(), 0.98 / (1 - labels.mean()))
    precision, recall, _ = metrics.precision_recall_curve(labels, scores, sample_weight=weights)
    swept = sweep(labels, scores)
    assert_allclose(project(swept, 0.02).precision, precision[:-1])
    assert_allclose(project(swept, 0.02).recall, recall[:-1])
    assert project(swept.at(0.3), 0.02).f1 == approx(
        metrics.f1_score(labels, scores >= 0.3, sample_weight=weights)
    )
    assert project(swept.at(2), 0.02).precision is None


def test_the_odds_correction_gives_the_rate_in_the_new_population():
    # Of the rows with one score, 30 in 100 are positive; then every negative is made three.
    assert shift_odds(0.3, old=0.5, new=0.25) == approx(30 / (30 + 210))
    assert shift_odds(np.array([0.0, 1.0]), 0.5, 0.25).tolist() == [0, 1]
    with pytest.raises(InputError, match="only probabilities"):
        shift_odds(1.5, 0.5, 0.25)
