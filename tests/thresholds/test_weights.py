"""Weights, amounts and direction, through the one sweep and the one set of rules."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.stats import ks_2samp
from sklearn import metrics
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression

from sitegen.diagnostics import InputError
from sitegen.thresholds import (
    LeastCost,
    MaxF1,
    MaxFlagged,
    MinPrecision,
    MinRecall,
    Scores,
    Split,
    bootstrap,
    brier,
    choose,
    cross_validate,
    decide,
    ece,
    isotonic,
    log_loss,
    platt,
    project,
    sweep,
)

RULES = [
    MaxF1(),
    MinRecall(0.8),
    MinPrecision(0.5),
    MaxFlagged(0.4),
    LeastCost(1, 3),
    LeastCost(0.1, 0.7, limits=(MaxFlagged(0.3),)),
    LeastCost(5, 1, limits=(MinRecall(0.6),)),
    LeastCost(1, 9, limits=(MinPrecision(0.5), MinRecall(0.2))),
]


def decided(split, rule):
    return decide(Scores({"all": split}, {"label": "y", "score": "p"}, "1"), rule)


def test_a_weighted_sweep_agrees_with_scikit_learn(weighed):
    for split in weighed:
        rows, given = split.sweep, {"sample_weight": split.weights}
        pair = split.labels, split.scores * rows.direction
        precision, recall, thresholds = metrics.precision_recall_curve(*pair, **given)
        assert np.array_equal(rows.thresholds * rows.direction, thresholds)
        assert (rows.precision, rows.recall) == (approx(precision[:-1]), approx(recall[:-1]))
        assert rows.roc_auc == approx(metrics.roc_auc_score(*pair, **given))
        assert rows.average_precision == approx(metrics.average_precision_score(*pair, **given))
        if rows.is_probability:
            pair = split.labels, rows.chance(split.scores)
            assert brier(rows) == approx(metrics.brier_score_loss(*pair, **given))
            assert log_loss(rows) == approx(metrics.log_loss(*pair, **given))
        kept = slice(None) if split.weights is None else split.weights > 0
        fit = IsotonicRegression(increasing=not split.lower_is_positive)
        fit.fit(split.scores, split.labels, **given)
        assert isotonic(rows)(split.scores[kept]) == approx(fit.predict(split.scores[kept]))


def test_scores_that_differ_only_in_their_last_bits_are_ranked_exactly():
    random = np.random.default_rng(0)
    scores = random.choice([-0.3, 0.0, 0.7], 70_000) * (1 + random.integers(0, 10**6, 70_000) * 2.0**-52)
    labels, weights, amounts = random.random(70_000) < 0.3, random.random(70_000), random.random(70_000)
    rows = sweep(labels, scores, weights=weights, fn_amounts=amounts)
    precision, _, thresholds = metrics.precision_recall_curve(labels, scores, sample_weight=weights)
    assert np.array_equal(rows.thresholds, thresholds)
    np.testing.assert_allclose(rows.precision, precision[:-1])
    cuts = [2, *scores[:5], -1]
    missed = [(weights * amounts)[labels & (scores < cut)].sum() for cut in cuts]
    assert rows.at_each(cuts).total_cost(0, 1) == approx(missed)
    assert rows.total_cost(0, 1)[rows.index(scores[:5])] == approx(missed[1:-1])
    assert rows.unweighted_at(cuts).flagged.tolist() == [(scores >= cut).sum() for cut in cuts]


def by_brute_force(split, rule):
    """The rows that the rule should flag, or None."""
    y, weights = split.labels, np.ones(len(split.labels)) if split.weights is None else split.weights
    fp_amounts, fn_amounts = (1 if each is None else each for each in (split.fp_amounts, split.fn_amounts))
    signed = -split.scores if split.lower_is_positive else split.scores
    options = []
    for cut in [*np.unique(signed[weights > 0]), np.inf]:
        flags = signed >= cut
        tp, flagged, positives = weights @ (flags & y), weights @ flags, weights @ y
        margins = {
            MinRecall: lambda floor: tp - floor * positives,  # noqa: B023
            MinPrecision: lambda floor: tp - floor * flagged,  # noqa: B023
            MaxFlagged: lambda cap: cap * weights.sum() - flagged,  # noqa: B023
        }
        if any(margins[type(limit)](limit.bound) < -1e-9 for limit in rule.constraints):
            continue
        if isinstance(rule, LeastCost):
            errors = rule.cost_fp * fp_amounts * (flags & ~y) + rule.cost_fn * fn_amounts * (~flags & y)
            options.append((round(-weights @ errors, 9), cut))
        elif tp:
            merit = {MaxF1: tp / (flagged + positives), MinRecall: 0}.get(type(rule), tp)
            options.append((round(merit, 9), cut))
    return signed >= max(options)[1] if options else None


@pytest.mark.parametrize("rule", RULES, ids=repr)
def test_every_rule_agrees_with_brute_force(weighed, rule):
    for split in weighed:
        if (expected := by_brute_force(split, rule)) is None:
            with pytest.raises(InputError, match="no threshold"):
                choose(split.sweep, rule)
        else:
            counted = slice(None) if split.weights is None else split.weights > 0
            flags = split.flags(choose(split.sweep, rule).threshold)
            assert np.array_equal(flags[counted], expected[counted])


@pytest.mark.parametrize("rule", [MaxF1(), MinRecall(0.9), RULES[5]], ids=repr)
def test_frequency_weights_give_just_what_the_repeated_rows_give(calibrated, rule):
    labels, scores = calibrated(150)
    times = np.random.default_rng(0).integers(0, 6, 150)
    short = decided(Split(labels, scores, weights=times, weight_kind="frequency"), rule)
    long = decided(Split(labels.repeat(times), scores.repeat(times)), rule)
    for name in ("threshold", "counts", "interval", "cross_validated", "calibration", "cautions"):
        assert getattr(short, name) == getattr(long, name)
    if short.money:
        assert short.money.saving_on_half.interval == approx(long.money.saving_on_half.interval)


def test_billions_of_aggregated_cases_are_not_expanded():
    counts = np.array([9, 1, 5, 5, 1, 9]) * 10**10
    rows = Split([0, 1] * 3, [0.1, 0.1, 0.5, 0.5, 0.9, 0.9], weights=counts, weight_kind="frequency")
    decision = decided(rows, LeastCost(1, 2.345678912))
    assert (decision.threshold, decision.interval, decision.cross_validated.tp) == (0.5, (0.5, 0.5), 14e10)


@pytest.mark.parametrize("rule", [MaxF1(), MinRecall(0.9), RULES[5]], ids=repr)
def test_the_unit_of_sampling_weights_changes_nothing(calibrated, rule):
    labels, scores = calibrated(200)
    weights = np.random.default_rng(0).random(200)
    small, large = (decided(Split(labels, scores, weights=weights * unit), rule) for unit in (2**-9, 2**9))
    assert (small.threshold, small.interval, small.cautions) == (
        large.threshold,
        large.interval,
        large.cautions,
    )
    assert small.expected.interval("f1") == approx(large.expected.interval("f1"))
    assert small.calibration.calibrated_cost_ratio == approx(large.calibration.calibrated_cost_ratio)


@pytest.mark.parametrize("rule", [MaxF1(), MinRecall(0.9), MaxFlagged(0.1), RULES[5], RULES[6]], ids=repr)
def test_low_scores_as_positive_mirror_the_decision(calibrated, rule):
    labels, scores = calibrated(300)
    rows = Split(labels, np.ceil(scores * 1023) / 1024)
    high, low = (
        decided(rows, rule),
        decided(replace(rows, scores=1 - rows.scores, lower_is_positive=True), rule),
    )
    assert (1 - low.threshold, low.counts, low.expected) == (high.threshold, high.counts, high.expected)
    assert (1 - low.interval.high, 1 - low.interval.low) == high.interval
    assert low.reporting.at(low.short_threshold) == low.counts
    assert [b.positives for b in low.calibration.bins[::-1]] == [b.positives for b in high.calibration.bins]
    for name in ("ece", "cost_ratio", "calibrated_cost_ratio"):
        assert getattr(low.calibration, name) == approx(getattr(high.calibration, name))
    flagged = [row.counts.flagged for row in low.alternatives()]
    assert flagged == sorted(set(flagged))
    assert np.array_equal(low.reporting.grid(1).tp, high.reporting.grid(1).tp)


def test_weights_restore_the_calibration_of_a_sample_with_few_negatives(calibrated):
    labels, scores = calibrated(140_000)
    kept = labels | (np.arange(140_000) % 5 == 0)
    labels, scores, weights = labels[kept], scores[kept], np.where(labels, 1, 5)[kept]
    rows = sweep(labels, scores, weights=weights)
    assert ece(rows) == approx(
        np.abs(np.bincount((scores * 10).astype(int), weights * (labels - scores))).sum() / weights.sum()
    )
    assert not decided(Split(labels, scores, weights=weights), 0.3).calibration.is_poor
    assert decided(Split(labels, scores), 0.3).calibration.is_poor
    fit = LogisticRegression(C=1e9).fit(np.log(scores / (1 - scores))[:, None], labels, weights)
    assert (platt(rows).slope, platt(rows).intercept) == approx(
        (fit.coef_[0, 0], fit.intercept_[0]), abs=0.005
    )


def test_amounts_follow_a_change_of_prevalence():
    rows = sweep([1, 1, 0, 0], [0.9, 0.2, 0.6, 0.1], fn_amounts=[10, 30, 0, 0])
    assert project(rows.at(0.5), 0.1).cost(2, 1) == approx(0.1 * 30 / 2 + 0.9 * 2 / 2)


@pytest.mark.parametrize("kind", ["sampling", "frequency"])
def test_resampling_with_weights_and_amounts_is_distributed_as_resampling_rows(calibrated, kind):
    labels, scores = calibrated(300)
    random, rule = np.random.default_rng(5), LeastCost(1, 2, limits=(MaxFlagged(0.5),))
    scores, weights, amounts = scores.round(2), random.integers(1, 6, 300), random.lognormal(0, 0.8, 300)
    rows = sweep(labels, scores, weights=weights, weight_kind=kind, fn_amounts=amounts)
    cases = np.arange(300).repeat(weights if kind == "frequency" else 1)

    def of(drawn):
        own = weights[drawn] if kind == "sampling" else None
        return sweep(labels[drawn], scores[drawn], weights=own, fn_amounts=amounts[drawn])

    choices = [choose(of(random.choice(cases, len(cases))), rule) for _ in range(300)]
    result = bootstrap(rows, rule)
    assert ks_2samp(result.thresholds, [choice.threshold for choice in choices]).pvalue > 0.01
    assert (
        ks_2samp(result.apparent.cost(1, 2), [choice.counts.cost(1, 2) for choice in choices]).pvalue > 0.01
    )

    pooled = cross_validate(rows, rule).pooled
    assert (pooled.rows, pooled.amounts.positives) == approx(
        (weights.sum(), (weights * amounts)[labels].sum())
    )
    fixed = cross_validate(rows, LeastCost(1, 0)).pooled
    assert (fixed.flagged, fixed.total_cost(0, 1)) == approx((0, pooled.amounts.positives))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": [1, -1]}, "row 2: a weight must lie between 0"),
        ({"weights": [1, None]}, "row 2: the weight is missing"),
        ({"weights": [1, 0]}, "only one class"),
        ({"weights": [1e-200, 0]}, "a weight of 0"),
        ({"weights": [1]}, "2 labels and 1 weights"),
        ({"weights": [1, 0.5], "weight_kind": "frequency"}, "row 2: a frequency weight"),
        ({"fn_amounts": [np.inf, 1]}, "row 1: the amount 'inf'"),
    ],
)
def test_bad_weights_and_amounts_are_named(options, message):
    with pytest.raises(InputError, match=message):
        sweep([1, 0], [0.9, 0.1], **options)
