"""How often each 95% interval holds the truth, over seeded samples from a population that is known whole."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, logit
from scipy.stats import binom, chi2, norm

from sitegen.thresholds import (
    Confusion,
    DecisionOptions,
    LeastCost,
    MaxF1,
    MaxFlagged,
    MinPrecision,
    MinRecall,
    Scores,
    Split,
    analyse,
    auc_difference,
    bootstrap,
    by_group,
    compare,
    decide,
    findings,
    reliability,
    row_costs,
    total,
    wilson,
)
from sitegen.thresholds.counts import METRICS
from sitegen.thresholds.order_statistics import quantile_bounds

COSTS = LeastCost(300, 0.6)
SIZE = 200_000


@pytest.fixture(scope="module")
def population():
    random = np.random.default_rng(0)
    scores = random.beta(0.7, 4, SIZE)
    rival = np.clip(scores + random.normal(0, 0.1, SIZE), 0, 1)
    amounts, groups = random.lognormal(7, 0.7, SIZE), random.choice(5, SIZE, p=[0.5, 0.2, 0.15, 0.1, 0.05])
    return Split(random.random(SIZE) < scores, scores, fn_amounts=amounts, groups=groups), rival


@pytest.fixture(scope="module", params=["simple", "few negatives, unevenly"])
def drawn(request, population):
    """Samples of 800 rows, each as the two models' splits."""
    (whole, rival), random = population, np.random.default_rng(1)
    rates = None
    if request.param != "simple":
        rates = np.where(whole.labels, 6, 1) * random.choice([1, 3], SIZE)
        rates = rates / rates.sum()
    samples = []
    for rows in random.choice(SIZE, (400, 800), p=rates):
        split = Split(
            whole.labels[rows],
            whole.scores[rows],
            fn_amounts=whole.fn_amounts[rows],
            groups=whole.groups._replace(codes=whole.groups.codes[rows]),
            weights=None if rates is None else 1 / rates[rows],
        )
        samples.append((split, replace(split, scores=rival[rows])))
    return samples


def assert_covers(truth, intervals, least=0.92, most=0.99):
    """Over 400 samples, 92% is nearly three standard errors short of 95%."""
    held = np.mean([low <= truth <= high for low, high in intervals])
    assert least <= held <= most


def decided(split, rule, **options):
    return decide(Scores({"test": split}, {"score": "p"}, "1"), rule, **options)


def binormal(random, size, prevalence, apart=1.5):
    """Calibrated scores, from classes whose means lie so many standard deviations apart."""
    labels = random.random(size) < prevalence
    return Split(labels, expit(apart * random.normal(apart * labels) - apart**2 / 2 + logit(prevalence)))


def rates_at(threshold, prevalence):
    """The recall and false-positive rate of such scores."""
    cut = (logit(threshold) - logit(prevalence)) / 1.5 + 0.75
    return norm.sf(cut - 1.5), norm.sf(cut)


def test_metrics_and_calibration(population, drawn):
    whole, counts = population[0].sweep, [split.sweep.at(0.3) for split, _ in drawn]
    for metric in METRICS:
        assert_covers(getattr(whole.at(0.3), metric), (each.interval(metric) for each in counts))
    assert_covers(
        reliability(whole, 4)[1].rate, (reliability(split.sweep, 4)[1].interval for split, _ in drawn)
    )


@pytest.mark.parametrize("false_alarms", [3, 6, 15])
@pytest.mark.parametrize("weights", [[1, 1, 1, 3], [1] * 6 + [10]], ids=["uneven", "a few are heavy"])
def test_a_handful_of_unevenly_weighted_rows_on_one_side(false_alarms, weights):
    random, expected = np.random.default_rng(4), [100, false_alarms, 40, 200]

    def precision_interval():
        cells = [random.choice(weights, rows) for rows in random.poisson(expected)]
        sums, squares = ([float(np.sum(cell**power)) for cell in cells] for power in (1, 2))
        return Confusion(*sums, squares=Confusion(*squares)).interval("precision")

    assert_covers(100 / (100 + false_alarms), [precision_interval() for _ in range(1000)])


def test_a_few_false_alarms_keep_their_own_weight_where_flagged_rows_were_all_drawn():
    counts = Confusion(50, 5, 5 * 100, 200 * 100, squares=Confusion(50, 5, 5 * 100**2, 200 * 100**2))
    assert counts.interval("precision") == pytest.approx(wilson(50, 55), abs=0.01)


@pytest.mark.parametrize("misses", [0, 1, 10])
def test_the_cost_of_a_few_misses_has_the_interval_of_a_poisson_count(misses):
    labels = np.arange(100_000) < 100
    split = Split(labels, 1.0 * (labels & (np.arange(100_000) >= misses)))
    exact = chi2.ppf(0.025, 2 * misses) / 2 if misses else 0, chi2.ppf(0.975, 2 * misses + 2) / 2
    assert decided(split, 0.5, costs=LeastCost(1, 1)).money.total.interval == pytest.approx(exact, abs=0.03)


@pytest.mark.parametrize("amounts", ["none", "skewed", "actual losses"])
def test_money_where_most_files_show_few_of_the_dear_misses(amounts):
    random, (recall, fpr), found = np.random.default_rng(5), rates_at(0.01, 0.1), []
    for _ in range(400):
        split = binormal(random, 500, 0.1)
        skewed = random.lognormal(-0.5, 1, 500) * (split.labels if amounts == "actual losses" else 1)
        split = replace(split, fn_amounts=None if amounts == "none" else skewed)
        found.append(decided(split, 0.01, costs=LeastCost(1, 100)).money)
    truth = 500 * (0.1 * (1 - recall) * 100 + 0.9 * fpr)
    assert_covers(truth, (money.total.interval for money in found), most=0.995)
    assert_covers(500 * 0.1 * 100 - truth, (money.saving_on_none.interval for money in found))


def test_a_loss_is_told_with_its_own_lopsided_interval(tmp_path):
    file = tmp_path / "scores.csv"
    file.write_text("label,score\n" + "1,0.6\n" * 3 + "1,0.9\n" * 40 + "0,0.1\n" * 60, encoding="utf-8")
    analysis = analyse(file, DecisionOptions.from_data({"at": 0.8, "cost_fp": 100, "cost_fn": 1000}))
    low, high = analysis.decision.money.saving_on_half.interval
    assert -3000 - low > 2 * (high + 3000)
    assert f"loses 3,000 ({-high:,.0f} to {-low:,.0f})" in findings(analysis)["money"][2]


def test_rare_scores_that_are_right_only_on_average_are_not_calibrated():
    split = binormal(np.random.default_rng(6), 20_000, 0.01)
    flattened = 0.01 + (split.scores - 0.01) / 10
    assert decided(split, 0.01).is_calibrated
    assert not decided(replace(split, scores=flattened), 0.01).is_calibrated


def test_totals_and_savings(population, drawn):
    def per_case(split, against):
        spent = row_costs(split, COSTS, split.flags(0.25))
        found = total(
            split, spent if against is None else row_costs(split, COSTS, split.flags(against)) - spent
        )
        return np.array([found.value, *found.interval]) / split.sweep.rows

    for against in (None, 0.5, 2):
        assert_covers(
            per_case(population[0], against)[0], (per_case(split, against)[1:] for split, _ in drawn)
        )


@pytest.mark.slow
def test_groups_that_do_not_differ_are_seldom_said_to(drawn):
    found = [by_group(split, 0.25) for split, _ in drawn]
    assert (
        np.mean([any(gap.exceeds_chance for g in groups for gap in g.gaps.values()) for groups in found])
        < 0.08
    )
    for metric in ("recall", "precision"):
        assert_covers(0, (groups[2].gaps[metric].interval for groups in found))


@pytest.mark.slow
def test_differences_between_models(population, drawn):
    whole = population[0], replace(population[0], scores=population[1])
    assert_covers(auc_difference(*whole).value, (auc_difference(*pair).interval for pair in drawn))
    for costs in (None, COSTS):
        truth, *gaps = (
            compare(*(decided(n, 0.25, costs=costs) for n in pair)).gap for pair in (whole, *drawn)
        )
        assert_covers(truth.value, (gap.interval for gap in gaps))


@pytest.mark.slow
@pytest.mark.parametrize("rule", [MaxF1(), MinRecall(0.8), MinRecall(1), LeastCost(1, 100)], ids=repr)
def test_one_of_two_equal_models_is_seldom_called_better(rule):
    random, verdicts = np.random.default_rng(2), []
    for _ in range(100):
        labels = random.random(500) < 0.3
        scores = 1.2 * labels + 0.8 * random.normal(size=500) + 0.6 * random.normal(size=(2, 500))
        verdicts.append(compare(*(decided(Split(labels, (4 * n).round()), rule) for n in scores)).verdict)
    assert verdicts.count("unclear") >= 92


@pytest.mark.parametrize(
    "rule", [MaxF1(), MinRecall(0.8), MinPrecision(0.5), MaxFlagged(0.1), LeastCost(1, 100)], ids=repr
)
def test_a_clearly_better_model_is_called_better(rule):
    random = np.random.default_rng(7)
    labels = random.random(2000) < 0.1
    scores = random.normal([1.5 * labels, 3.5 * labels]).round(1)
    assert compare(*(decided(Split(labels, each), rule) for each in scores)).verdict == "better"


@pytest.mark.slow
def test_a_threshold_among_the_last_positives_and_what_it_does_on_new_rows():
    random = np.random.default_rng(8)
    decisions = [decided(binormal(random, 500, 0.1), LeastCost(1, 100)) for _ in range(150)]
    assert_covers(1 / 101, (each.interval for each in decisions), least=0.9, most=1)
    held = []
    for each in decisions:
        recall, fpr = rates_at(each.threshold, 0.1)
        truths = {"recall": recall, "share_flagged": 0.1 * recall + 0.9 * fpr}
        intervals = map(each.expected_interval, truths)
        held.append([low <= n <= high for n, (low, high) in zip(truths.values(), intervals, strict=True)])
    assert np.mean(held, axis=0).min() >= 0.9


@pytest.mark.slow
def test_a_threshold_chosen_with_weights_and_amounts(drawn):
    truth = 300 / (300 + 0.6 * np.exp(7 + 0.7**2 / 2))
    resampled = (bootstrap(split.sweep, COSTS, resamples=200, decimals=2) for split, _ in drawn)
    assert_covers(round(truth, 2), (each.interval() for each in resampled), most=1)


def test_thresholds_that_are_quantiles(population, drawn):
    whole = population[0]
    truths = {MinRecall(0.9): np.quantile(whole.scores[whole.labels], 0.1)}
    truths[MaxFlagged(0.05)] = np.quantile(whole.scores, 0.95)
    for limit, truth in truths.items():
        assert_covers(truth, (quantile_bounds(split.sweep, limit)[:2] for split, _ in drawn))


def test_a_recall_floor_with_21_positives():
    random, labels = np.random.default_rng(3), np.arange(200) < 21
    splits = [Split(labels, norm.cdf(random.normal(1.5 * labels))) for _ in range(400)]
    truth = norm.cdf(1.5 + norm.ppf(0.05))
    assert_covers(truth, (quantile_bounds(split.sweep, MinRecall(0.95))[:2] for split in splits), most=1)

    highest = np.sort(splits[0].scores[labels])[::-1]
    assert decided(splits[0], MinRecall(0.95)).interval == (0, highest[int(binom.ppf(0.025, 21, 0.95)) - 1])
    assert decided(splits[0], LeastCost(9, 1, limits=(MinRecall(0.95),))).interval.low == 0
