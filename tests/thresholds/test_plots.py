from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.figure import Figure
from pytest import approx
from sklearn import metrics
from sklearn.calibration import calibration_curve

from sitegen.i18n.catalogues import load_language
from sitegen.thresholds import MaxF1, bootstrap, plots, sweep

WORDS = {code: SimpleNamespace(language=load_language(code)) for code in ("en", "pt")}
PLOTS = {
    "metrics": lambda ax, t, rows: plots.metric_curves(ax, t, rows, marks=[0.25]),
    "cost": lambda ax, t, rows: plots.cost_curve(ax, t, rows, 1, 4, marks=[0.25]),
    "scores": lambda ax, t, rows: plots.score_histograms(ax, t, rows, marks=[0.25]),
    "roc": lambda ax, t, rows: plots.roc(ax, t, rows, marks=[0.25]),
    "log roc": lambda ax, t, rows: plots.roc(ax, t, rows, log=True),
    "pr": lambda ax, t, rows: plots.precision_recall(ax, t, rows, marks=[0.25]),
    "reliability": plots.reliability_diagram,
    "bootstrap": lambda ax, t, rows: plots.bootstrap_thresholds(
        ax, t, bootstrap(rows, MaxF1(), resamples=50)
    ),
}


def drawn(plot, *arguments, language="en", **options):
    ax = Figure().subplots()
    plot(ax, WORDS[language], *arguments, **options)
    return ax


def test_metric_and_cost_curves_match_scikit_learn(calibrated):
    labels, scores = calibrated(300)
    rows = sweep(labels, scores)
    lines = {line.get_label(): dict(line.get_xydata()) for line in drawn(PLOTS["metrics"], rows).lines}
    costs = dict(drawn(PLOTS["cost"], rows).lines[0].get_xydata())
    for threshold in (0, 0.25, 0.6):
        flagged = scores >= threshold
        expected = metrics.precision_recall_fscore_support(labels, flagged, average="binary")[:3]
        assert [lines[name][threshold] for name in ("precision", "recall", "F1")] == approx(expected)
        assert costs[threshold] == approx(np.mean((flagged & ~labels) + 4 * (labels & ~flagged)))


def test_long_curves_are_light_and_keep_their_area(calibrated):
    labels, scores = calibrated(100_000)
    areas = {"roc": metrics.roc_auc_score, "pr": metrics.average_precision_score}
    for name, area in areas.items():
        x, y = drawn(PLOTS[name], sweep(labels, scores)).lines[0].get_data()
        assert len(x) < 400
        assert -np.trapezoid(y, x) == approx(area(labels, scores), abs=0.002)


def test_the_reliability_diagram_matches_scikit_learn_and_shows_counts(calibrated):
    labels, scores = calibrated(900)
    ax = drawn(plots.reliability_diagram, sweep(labels, scores))
    rates, means = calibration_curve(labels, scores, n_bins=10)
    assert ax.lines[1].get_xydata() == approx(np.column_stack([means, rates]))
    assert sum(int(text.get_text()) for text in ax.texts) == 900


@pytest.mark.parametrize("rows", [900, 300_000])
def test_the_counts_of_the_bins_stand_clear_of_the_plot_and_of_each_other(calibrated, rows):
    ax = Figure(figsize=(4.5, 3)).subplots()
    plots.reliability_diagram(ax, WORDS["en"], sweep(*calibrated(rows)))
    boxes = [ax.bbox, *(text.get_window_extent() for text in ax.texts)]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_a_minute_threshold_gets_a_short_label(calibrated):
    labels, scores = calibrated(300)
    ax = drawn(plots.metric_curves, sweep(labels, scores * 1e-200), marks=[2.5e-201], language="pt")
    assert [text.get_text() for text in ax.texts] == ["2,5e−201"]


@pytest.mark.parametrize(
    ("power", "mark", "scale"), [(1, 0.3, "linear"), (1, 0.01, "linear"), (9, 0.01, "log")]
)
def test_scores_that_crowd_near_zero_get_a_log_axis_and_none_is_lost(calibrated, power, mark, scale):
    labels, scores = calibrated(2000)
    ax = drawn(plots.score_histograms, sweep(labels, scores**power), marks=[mark])
    assert (ax.get_xscale(), "log scale" in ax.get_xlabel()) == (scale, scale == "log")
    assert [steps.get_data().values.sum() for steps in ax.patches] == approx([1, 1])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", PLOTS)
def test_every_plot_speaks_both_languages_even_of_two_tied_rows(name):
    english, portuguese = (drawn(PLOTS[name], sweep([1, 0], [0.5, 0.5]), language=code) for code in WORDS)
    assert english.get_xlabel() != portuguese.get_xlabel()
    assert not any("." in text.get_text() for text in portuguese.texts)


def test_with_cuts_no_figure_shows_counts_anywhere_else(calibrated):
    rows, cuts = sweep(*calibrated(300)), [0, 0.1, 0.25, 0.3, 0.8]
    for ax in drawn(plots.metric_curves, rows, cuts=cuts), drawn(plots.cost_curve, rows, 1, 4, cuts=cuts):
        assert ax.lines[0].get_xdata().tolist() == cuts
    for steps in drawn(plots.score_histograms, rows, cuts=cuts).patches:
        heights, edges, _ = steps.get_data()
        assert edges.tolist() == [*cuts, 1]
        assert heights @ np.diff(edges) * 25 == approx(1)


def test_low_scores_as_positive_draw_the_mirror_image(calibrated):
    labels, scores = calibrated(300)
    both = sweep(labels, scores), sweep(labels, 1 - scores, lower_is_positive=True)
    high, low = (drawn(plots.score_histograms, rows).patches[1].get_data().values for rows in both)
    assert high == approx(low[::-1])
    high, low = (drawn(plots.roc, rows).lines[0].get_xydata() for rows in both)
    assert high == approx(low)
    assert drawn(plots.reliability_diagram, both[1]).lines[0].get_xydata().tolist() == [[1, 0], [0, 1]]
