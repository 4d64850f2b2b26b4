"""What the built pages say, against scikit-learn and statsmodels on the committed scores."""

import re

import numpy as np
import pytest
from scipy.special import logit
from sklearn import metrics
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from statsmodels.stats.proportion import proportion_confint

from sites import REPOSITORY

GRID = np.arange(1, 100) / 100


def counts(rows, cut, model="xgboost"):
    """TP, FP, FN and TN."""
    tn, fp, fn, tp = metrics.confusion_matrix(rows.default, rows[model] >= cut).ravel().tolist()
    return tp, fp, fn, tn


def at(metric, rows, cut):
    return metric(rows.default, rows.xgboost >= cut)


def on_grid(rows):
    """Precision and recall at each step of the grid."""
    precision, recall, cuts = metrics.precision_recall_curve(rows.default, rows.xgboost)
    index = np.searchsorted(cuts, GRID)
    return precision[index], recall[index]


def best_f1(rows):
    precision, recall = on_grid(rows)
    f1 = 2 * precision * recall / (precision + recall)
    return GRID[f1.argmax()], f1.max()


def ece(labels, scores):
    bins = np.minimum((np.asarray(scores) * 10).astype(int), 9)
    return np.abs(np.bincount(bins, weights=labels - scores)).sum() / len(labels)


def test_the_lead_opens_with_the_counts_at_both_cuts(read, held_out):
    high, low = counts(held_out, 0.5), counts(held_out, 0.24)
    assert read("threshold-is-a-decision").says("0.50", *high[:2], "0.24", *low[:2])


def test_the_lead_sets_our_results_beside_the_published_ones(read, validation, held_out):
    page, labels, scores = read("threshold-is-a-decision"), held_out.default, held_out.xgboost
    ours = [
        metrics.roc_auc_score(labels, scores),
        metrics.average_precision_score(labels, scores),
        ece(labels, scores),
        at(metrics.f1_score, held_out, 0.24),
        at(metrics.recall_score, held_out, 0.24),
        at(metrics.recall_score, held_out, 0.5),
    ]
    assert [row[2] for row in page.table("tbl-test")] == [f"{result:.3f}" for result in ours]
    assert [row[1] for row in page.table("tbl-test")] == [
        "0.777",
        "0.552",
        "0.008",
        "0.540",
        "0.601",
        "0.356",
    ]
    cut, f1 = best_f1(validation)
    published, replicated = page.table("tbl-validation")
    assert published[1:] == ["0.24", "0.22–0.33", "0.541"]
    assert replicated[1::2] == [f"{cut:.2f}", f"{f1:.3f}"]
    assert page.says(f"{f1:.3f}", f"{f1 / 2:.2f}")


def test_the_matrix_and_its_intervals(read, held_out):
    page, (tp, fp, fn, tn) = read("reading-the-confusion-matrix"), counts(held_out, 0.24)
    assert [list(map(int, row[1:3])) for row in page.table("tbl-matrix")[:2]] == [[tp, fn], [fp, tn]]
    ends = [*proportion_confint(90, 100, method="wilson"), *proportion_confint(tp, tp + fn, method="wilson")]
    assert page.says(*(f"{end:.3f}" for end in ends))


def test_the_cost_rule_as_printed_gives_the_results_beside_it(read, held_out):
    page, names = read("reading-the-confusion-matrix"), {}
    source = REPOSITORY / "content" / "reading-the-confusion-matrix" / f"index.{page.code}.md"
    exec(re.search(r"```python\n(.*?)```", source.read_text(encoding="utf-8"), re.DOTALL)[1], names)
    flagged = names["flag"](held_out.xgboost, 1, 10)
    shares = (metric(held_out.default, flagged) for metric in (metrics.recall_score, metrics.precision_score))
    assert page.says("0.09", *(f"{share:.0%}" for share in (*shares, flagged.mean())))


def test_floors_are_chosen_on_validation_and_reported_on_test(read, validation, held_out):
    page, (precision, recall) = read("reading-the-confusion-matrix"), on_grid(validation)
    lowest, highest = GRID[precision >= 0.6].min(), GRID[recall >= 0.8].max()
    assert page.says("60%", f"{lowest:.2f}", f"{at(metrics.recall_score, held_out, lowest):.0%}")
    assert page.says("80%", f"{highest:.2f}", f"{at(metrics.precision_score, held_out, highest):.0%}")


def test_the_operating_table(read, validation):
    rows, above = read("reading-the-confusion-matrix").table("tbl-operating"), (0, 0)
    assert len(rows) == 10
    for cut, tp, fp, gain, *_ in rows:
        here = counts(validation, float(cut))[:2]
        assert (int(tp), int(fp)) == here
        assert gain == f"{(here[0] - above[0]) / (here[1] - above[1]):.2f}"
        above = here


def test_calibrators_are_fitted_on_validation_and_judged_on_test(read, validation, held_out):
    rows, labels = iter(read("calibrating-scores").table("tbl-repairs")), held_out.default
    for model in ("xgboost", "logistic"):
        platt = LogisticRegression(C=np.inf).fit(logit(validation[[model]]), validation.default)
        isotonic = IsotonicRegression(out_of_bounds="clip").fit(validation[model], validation.default)
        raw = held_out[model]
        for scores in (raw, platt.predict_proba(logit(held_out[[model]]))[:, 1], isotonic.predict(raw)):
            brier, log_loss, error, cost = map(float, next(rows)[1:])
            assert brier == pytest.approx(metrics.brier_score_loss(labels, scores), abs=1e-4)
            assert log_loss == pytest.approx(metrics.log_loss(labels, scores), abs=1e-3)
            assert error == pytest.approx(ece(labels, scores), abs=1e-3)
            _, fp, fn, _ = metrics.confusion_matrix(labels, scores >= 0.2).ravel()
            assert cost == pytest.approx((200 * fp + 800 * fn) / len(labels), abs=1)


def test_the_move_to_another_base_rate_matches_reweighted_rows(read, held_out):
    old, new = held_out.default.mean(), 0.05
    weights = np.where(held_out.default, new / old, (1 - new) / (1 - old))
    odds = 0.25 * (old / (1 - old)) / (new / (1 - new))
    moved, costs = odds / (1 + odds), []
    for cut in (moved, 0.2):
        matrix = metrics.confusion_matrix(held_out.default, held_out.xgboost >= cut, sample_weight=weights)
        costs.append(f"{(200 * matrix[0, 1] + 800 * matrix[1, 0]) / len(weights):.0f}")
    assert read("calibrating-scores").says(f"{moved:.2f}", *costs)


def test_precision_follows_prevalence(read, held_out):
    page, labels, scores = read("roc-and-pr-under-imbalance"), held_out.default, held_out.xgboost
    assert page.says("0.9", "5%", "50%", "0.95", "2%", "0.27")
    areas = (
        metrics.average_precision_score(labels, scores, sample_weight=np.where(labels, 1, copies))
        for copies in (1, 10)
    )
    assert page.says(*(f"{area:.3f}" for area in areas))


@pytest.mark.parametrize("max_fpr", [None, 0.05])
def test_the_full_and_partial_areas_of_both_models(read, held_out, max_fpr):
    areas = (
        metrics.roc_auc_score(held_out.default, held_out[model], max_fpr=max_fpr)
        for model in ("xgboost", "logistic")
    )
    assert read("roc-and-pr-under-imbalance").says(*(f"{area:.3f}" for area in areas))


def test_the_honest_result_and_the_peeked_one(read, validation, held_out):
    page, (cut, f1), (peeked_cut, peeked) = (
        read("one-look-at-the-test-set"),
        best_f1(validation),
        best_f1(held_out),
    )
    honest = f"{at(metrics.f1_score, held_out, cut):.3f}"
    assert page.says(f"{cut:.2f}", f"{f1:.3f}", honest, f"{peeked:.3f}", f"{peeked_cut:.2f}")
    tp, fp, fn, tn = counts(held_out, cut)
    assert page.says(tp, fn, fp, tn, honest)


def test_the_optimism_matches_a_simulation_that_draws_rows(read, clients):
    size, optimism, _ = read("one-look-at-the-test-set").table("tbl-optimism")[0]
    labels, flagged = clients.default.to_numpy(), clients.xgboost.to_numpy()[:, None] >= GRID[::-1]

    def f1(rows):
        return 2 * (labels[rows] @ flagged[rows]) / (flagged[rows].sum(axis=0) + labels[rows].sum())

    truth = f1(slice(None))
    samples = np.array([f1(rows) for rows in np.random.default_rng(1).choice(len(labels), (4000, int(size)))])
    gaps = samples.max(axis=1) - truth[samples.argmax(axis=1)]
    assert float(optimism) == pytest.approx(gaps.mean(), abs=0.008)  # about four standard errors


def test_the_lead_slider_opens_on_the_costs_of_its_text(read, held_out):
    (tp, fp, fn, _), (_, usual_fp, usual_fn, _) = counts(held_out, 0.2), counts(held_out, 0.5)
    costs = (
        f"{(200 * alarms + 800 * misses) / 6000:.0f}" for alarms, misses in ((fp, fn), (usual_fp, usual_fn))
    )
    assert read("threshold-is-a-decision").says(200, 800, "0.20", f"{(tp + fp) / 6000:.0%}", *costs)


@pytest.fixture(scope="module")
def resampled_cuts(validation):
    """The best cut of 20,000 resamples, drawn from the counts of each class at each step of the grid."""
    cells = np.bincount(100 * validation.default + (100 * validation.xgboost).astype(int), minlength=200)
    drawn = np.random.default_rng(1).multinomial(cells.sum(), cells / cells.sum(), 20_000)
    fp, tp = drawn.reshape(-1, 2, 100)[:, :, ::-1].cumsum(axis=2).transpose(1, 0, 2)
    return (99 - (2 * tp / (tp + fp + tp[:, -1:])).argmax(axis=1)) / 100


def test_the_bootstrap_interval_only_just_starts_where_it_does(read, resampled_cuts):
    assert np.mean(resampled_cuts < 0.29) == pytest.approx(0.024, abs=0.004)  # about four standard errors
    assert np.mean(resampled_cuts > 0.33) < 0.025 < np.mean(resampled_cuts >= 0.33)
    assert read("threshold-is-a-decision").says(200000, "0.29", "0.33", "2.4%", "0.29", "2.5%")
    assert read("one-look-at-the-test-set").says("95%", "0.29", "0.33")
