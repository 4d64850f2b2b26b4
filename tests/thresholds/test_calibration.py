import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from pytest import approx
from scipy.special import expit, logit
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.isotonic import IsotonicRegression

from sitegen.diagnostics import InputError
from sitegen.thresholds import brier, ece, isotonic, log_loss, platt, reliability, sweep, wilson


def test_losses_match_scikit_learn(samples, calibrated):
    probabilities = [(labels, scores) for labels, scores in samples if 0 <= min(scores) <= max(scores) <= 1]
    for labels, scores in [*probabilities, calibrated(70_000)]:
        assert brier(sweep(labels, scores)) == approx(metrics.brier_score_loss(labels, scores))
        assert log_loss(sweep(labels, scores)) == approx(metrics.log_loss(labels, scores))


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
def test_bins_match_scikit_learn(calibrated, strategy):
    labels, scores = calibrated(1000)
    rates, means = calibration_curve(labels, scores, n_bins=10, strategy=strategy)
    rows, equal_counts = sweep(labels, scores), strategy == "quantile"
    bins = [b for b in reliability(rows, equal_counts=equal_counts) if b.count]
    assert_allclose([(b.rate, b.mean_score) for b in bins], np.column_stack([rates, means]))
    expected = np.average(np.abs(rates - means), weights=[b.count for b in bins])
    assert ece(rows, equal_counts=equal_counts) == approx(expected)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_score_on_an_edge_falls_in_the_bin_above_and_one_in_the_last(dtype):
    bins = reliability(sweep([0, 0, 1, 1, 0], np.array([0, 0.3, 0.7, 1, 1], dtype=dtype)))
    assert [b.count for b in bins] == [1, 0, 0, 1, 0, 0, 0, 1, 0, 2]
    assert (bins[3].low, bins[9].high, bins[9].interval) == (0.3, 1, wilson(1, 2))
    assert (bins[1].mean_score, bins[1].rate, bins[1].interval) == (None, None, None)


@pytest.mark.parametrize("reading", [brier, log_loss, ece, reliability])
def test_scores_outside_the_unit_interval_have_no_probability_readings(reading):
    with pytest.raises(InputError, match="not probabilities"):
        reading(sweep([0, 1], [0.2, 1.5]))


def test_isotonic_matches_scikit_learn(samples):
    for labels, scores in samples:
        points = np.append(scores, np.linspace(-1, 2, 31))
        expected = IsotonicRegression(out_of_bounds="clip").fit(scores, labels).predict(points)
        assert_allclose(isotonic(sweep(labels, scores))(points), expected, atol=1e-12)


@pytest.mark.filterwarnings("ignore::statsmodels.tools.sm_exceptions.PerfectSeparationWarning")
@pytest.mark.filterwarnings("ignore:divide by zero")
def test_platt_matches_statsmodels(samples):
    for labels, scores in samples:
        rows = sweep(labels, scores)
        x = logit(scores.clip(1e-12, 1 - 1e-12)) if rows.is_probability else scores
        soft = np.where(labels, (rows.positives + 1) / (rows.positives + 2), 1 / (rows.negatives + 2))
        fit = sm.GLM(soft, np.column_stack([x, np.ones_like(x)]), sm.families.Binomial()).fit()
        assert_allclose(platt(rows)(scores), fit.fittedvalues, atol=1e-6)


def test_a_calibrator_recovers_the_true_cost_ratio(calibrated):
    labels, truth = calibrated(70_000)
    for distort in (lambda p: expit(2 * logit(p) + 1), lambda p: 600 + 50 * logit(p)):
        rows = sweep(labels, distort(truth))
        assert platt(rows).cost_ratio(distort(0.2)) == approx(4, rel=0.03)
        assert isotonic(rows).cost_ratio(distort(0.2)) == approx(4, rel=0.15)
