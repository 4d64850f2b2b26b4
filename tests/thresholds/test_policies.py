"""Money, the review band, groups and rival models, against brute force and independent libraries."""

from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from statsmodels.stats.proportion import confint_proportions_2indep

from sitegen.diagnostics import InputError
from sitegen.thresholds import (
    LeastCost,
    MaxF1,
    MaxFlagged,
    MinPrecision,
    MinRecall,
    Scores,
    Split,
    auc_difference,
    by_group,
    compare,
    decide,
    review_band,
)


def decided(split, rule, **options):
    return decide(Scores({"all": split}, {"label": "y", "score": "p"}, "1"), rule, **options)


def test_totals_and_savings_are_sums_over_the_rows(calibrated):
    labels, scores = calibrated(3000)
    random = np.random.default_rng(1)
    weights, balance = random.uniform(1, 3, 3000), random.lognormal(7, 1, 3000)
    rows = Split(labels, scores, weights=weights, fn_amounts=balance)
    decision = decided(rows, LeastCost(200, 0.6))

    def cost(flags):
        return weights @ np.where(labels, 0.6 * balance * ~flags, 200 * flags)

    money, own = decision.money, cost(scores >= decision.threshold)
    assert (money.total.value, decision.counts.total_cost(200, 0.6)) == approx((own, own))
    assert (money.flag_none, money.flag_all) == approx((cost(scores > 1), cost(scores > -1)))
    assert money.saving_on_none.value == approx(cost(scores > 1) - own)
    assert money.saving_on_half.value == approx(cost(scores >= 0.5) - own)
    assert money.per_row.saving.value == approx(own - cost(scores * 0.6 * balance >= (1 - scores) * 200))
    assert money.per_row.saving.value > 0

    mirrored = decided(replace(rows, scores=1 - scores, lower_is_positive=True), decision.rule)
    assert mirrored.money.per_row.total == approx(money.per_row.total)
    no_use = {
        "uncalibrated": replace(rows, scores=scores**3),
        "amounts that tell the outcome": replace(rows, fn_amounts=balance * labels),
        "one threshold for every row": replace(rows, fp_amounts=balance),
    }
    assert [
        why for why, other in no_use.items() if decided(other, 0.2, costs=decision.rule).money.per_row
    ] == []


def cheapest_band(split, costs, review, cap):
    y, weights = split.labels, np.ones(len(split.labels)) if split.weights is None else split.weights
    fp_amounts, fn_amounts = (1 if each is None else each for each in (split.fp_amounts, split.fn_amounts))
    signed = -split.scores if split.lower_is_positive else split.scores
    bands = []
    for low, high in combinations_with_replacement([*np.unique(signed[weights > 0]), np.inf], 2):
        seen, flags = signed >= low, signed >= high
        reviews = weights @ (seen & ~flags)
        margins = {
            MinRecall: weights @ (seen & y) - 0.7 * weights @ y,
            MinPrecision: weights @ (flags & y) - 0.6 * weights @ flags,
            MaxFlagged: 0.5 * weights.sum() - weights @ flags,
        }
        if min([(cap or 1) * weights.sum() - reviews, *(margins[type(n)] for n in costs.limits)]) > -1e-9:
            errors = costs.cost_fp * fp_amounts * (flags & ~y) + costs.cost_fn * fn_amounts * (~seen & y)
            bands.append((round(weights @ errors + review * reviews, 9), weights @ seen, reviews))
    return min(bands, default=None)


@pytest.mark.parametrize(
    ("review", "cap", "limits"),
    [
        (0.3, None, ()),
        (0.3, 0.25, ()),
        (0, 0.5, ()),
        (9, None, ()),
        (0.6, 0.2, (MinRecall(0.7), MaxFlagged(0.5))),
        (1, None, (MinPrecision(0.6),)),
    ],
)
def test_the_review_band_is_the_cheapest_of_all_pairs(weighed, review, cap, limits):
    costs = LeastCost(2, 3, limits=limits)
    for split in weighed[:-4]:
        if (expected := cheapest_band(split, costs, review, cap)) is None:
            with pytest.raises(InputError, match="limits"):
                review_band(split.sweep, costs, review, cap)
            continue
        band = review_band(split.sweep, costs, review, cap)
        outcome = band.on(split.sweep, costs)
        assert (outcome.total_cost, outcome.rows - outcome.passed.rows, outcome.reviewed.rows) == approx(
            expected
        )
        assert band.keeps_limits(outcome)
        edges = (band.low, band.high)[:: split.sweep.direction]
        assert edges == (band.review_from, band.flag_from if outcome.flagged.rows else None)


def test_a_band_on_calibrated_scores_nears_its_theory_and_is_cross_validated(calibrated):
    decision = decided(Split(*calibrated(60_000)), LeastCost(10, 20), cost_review=3)
    review = decision.review
    assert (review.band.low, review.band.high) == approx((3 / 20, 1 - 3 / 10), abs=0.03)
    assert review.saving.value == approx(decision.money.total.value - review.outcome.total_cost)
    assert review.outcome.cost < review.cross_validated.cost < 1.01 * review.outcome.cost


def test_a_cap_on_reviews_that_fails_on_the_test_rows_is_a_caution(calibrated):
    labels, scores = calibrated(2000)
    for test, cautions in ((scores, []), (np.where(scores < 0.25, 0.35, scores), ["rule_missed"])):
        splits = {"validation": Split(labels, scores, "validation"), "test": Split(labels, test, "test")}
        decision = decide(Scores(splits, {}, "1"), LeastCost(10, 20), cost_review=3, max_reviewed=0.25)
        assert decision.cautions == cautions


def test_reviews_reach_a_recall_that_one_threshold_cannot(calibrated):
    rows, costs = Split(*calibrated(500)), LeastCost(1, 2, limits=(MinRecall(0.9), MaxFlagged(0.1)))
    with pytest.raises(InputError, match="all the limits"):
        decided(rows, costs)
    decision = decided(rows, costs, cost_review=0.5)
    assert decision.review.outcome.passed.positives <= 0.1 * rows.sweep.positives
    assert max(decision.review.outcome.flagged.rows, decision.counts.flagged) <= 50


def test_groups_agree_with_scikit_learn_and_small_ones_are_pooled(calibrated):
    labels, scores = calibrated(700)
    names = np.array(["10-20", "9", " North", "north", None, "a", "b"])
    groups = names.repeat([200, 200, 100, 150, 35, 10, 5])
    weights = np.random.default_rng(0).random(700)
    found = by_group(Split(labels, scores, weights=weights, groups=groups), 0.3)
    assert [(group.name, group.size) for group in found] == [
        ("9", 200),
        ("10-20", 200),
        ("North", 250),
        ("", 35),
        (None, 15),
    ]
    assert found[-1].values == ["a", "b"]
    for group, rows in zip(found, np.s_[200:400, :200, 400:650, 650:685, 685:], strict=True):
        matrix = metrics.confusion_matrix(labels[rows], scores[rows] >= 0.3, sample_weight=weights[rows])
        assert [group.counts.tn, group.counts.fp, group.counts.fn, group.counts.tp] == approx(matrix.ravel())
        assert group.counts.interval("recall") == approx(group.rows.sweep.at(0.3).interval("recall"))


def test_a_gap_has_newcombes_interval_and_a_real_one_is_found(calibrated):
    labels, scores = calibrated(3000)
    groups = np.arange(3000) % 3
    scores = np.where((groups == 0) & labels, scores / 2, scores)
    first, *others = by_group(Split(labels, scores, groups=groups), 0.3)
    own, rest = first.counts, others[0].counts + others[1].counts
    expected = confint_proportions_2indep(own.tp, own.positives, rest.tp, rest.positives, method="newcomb")
    assert first.gaps["recall"].interval == approx(expected)
    assert first.gaps["recall"].exceeds_chance and not first.gaps["fpr"].exceeds_chance


def test_groups_are_compared_under_the_review_band(calibrated):
    labels, scores = calibrated(6000)
    groups, weights = np.arange(6000) % 3, np.random.default_rng(0).uniform(1, 3, 6000)
    groups[(abs(scores - 0.3) < 0.03) & (groups == 1)] = 0
    decision = decided(
        Split(labels, scores, weights=weights, groups=groups), LeastCost(10, 20), cost_review=3
    )
    seen, flags = (scores >= end for end in (decision.review.band.low, decision.review.band.high))
    for code, group in enumerate(decision.policy_groups):
        own = weights * (groups == code)
        assert {name: each.share for name, each in group.shares.items()} == approx(
            {
                "share_flagged": np.average(flags, weights=own),
                "share_reviewed": np.average(seen & ~flags, weights=own),
                "recall": metrics.recall_score(labels, seen, sample_weight=own),
                "fpr": np.average(flags, weights=own * ~labels),
            }
        )
    assert [group.gaps["share_reviewed"].exceeds_chance for group in decision.policy_groups] == [
        True,
        True,
        False,
    ]


def test_no_band_is_recommended_where_neither_flags_nor_reviews_pay():
    decision = decided(Split([1, 0, 1, 0], [0.1, 0.2, 0.3, 0.4]), LeastCost(50, 1), cost_review=9)
    assert (decision.band_ends, decision.counts.flagged) == (None, 0)


def test_a_group_without_positives_has_no_recall():
    rows = Split(np.arange(80) < 10, np.linspace(1, 0, 80), groups=np.arange(80) // 40)
    group = by_group(rows, 0.7)[1]
    assert np.isnan(group.counts.recall) and group.counts.interval("recall") is None
    assert not group.has_both_classes and set(group.gaps) == {"fpr", "share_flagged"}


def test_delongs_interval_is_that_of_the_matrix_of_pairs(calibrated):
    labels, scores = calibrated(200)
    noisy = (scores + np.random.default_rng(1).normal(0, 0.2, 200)).round(1)
    old, new = (np.sign(each[labels][:, None] - each[~labels]) / 2 + 0.5 for each in (noisy, scores))
    gaps = new - old
    reach = 1.959964 * np.sqrt(sum(gaps.mean(axis).var(ddof=1) / gaps.shape[1 - axis] for axis in (0, 1)))
    found = auc_difference(Split(labels, noisy), Split(labels, -scores, lower_is_positive=True))
    assert found.interval == approx((gaps.mean() - reach, gaps.mean() + reach))

    times = np.arange(200) % 4
    short = (Split(labels, each, weights=times, weight_kind="frequency") for each in (noisy, scores))
    long = (Split(labels.repeat(times), each.repeat(times)) for each in (noisy, scores))
    assert auc_difference(*short).interval == approx(auc_difference(*long).interval)


@pytest.mark.parametrize("rule", [MaxF1(), LeastCost(1, 3), MinRecall(0.7), MaxFlagged(0.3)], ids=repr)
def test_the_verdict_follows_the_rules_own_objective(calibrated, rule):
    labels, scores = calibrated(3000)
    noisy = scores + np.random.default_rng(1).normal(0, 0.4, 3000)
    poor, good = (decided(Split(labels, each.round(2)), rule) for each in (noisy, scores))
    pairs = (poor, good), (good, poor), (good, good)
    assert [compare(*pair).verdict for pair in pairs] == ["better", "worse", "unclear"]
    old, new = (
        counts.cost(1, 3) if rule.objective == "cost" else getattr(counts, rule.objective)
        for counts in (poor.counts, good.counts)
    )
    assert compare(poor, good).gap.value == approx(new - old)
