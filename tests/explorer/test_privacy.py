"""No published band holds fewer than ten rows, even once one series is taken from another."""

import json
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sklearn.isotonic import IsotonicRegression

from lending import RARE_THRESHOLD, rare_events
from sitegen.thresholds import DecisionOptions, Split, analyse, explorer_payload, report_explorer, sweep


def drawn(seed, rows, **options):
    random = np.random.default_rng(seed)
    scores = random.beta(1, 3, rows).round(random.integers(2, 6))
    groups = random.choice(["a", "b", "c", "d", ""], rows, p=[0.5, 0.3, 0.1, 0.02, 0.08])
    return Split(random.random(rows) < scores, scores, groups=groups, **options)


def payload(models, **options):
    return json.loads(json.dumps(explorer_payload(models, resamples=5, **options), allow_nan=False))


def cases(split):
    bands = split.get("cases", split)
    return np.add(bands["positives"], bands["negatives"])


def assert_private(bands):
    assert not [rows for rows in bands if rows < 0 or 0 < rows < 10]


@pytest.mark.parametrize("seed", range(8))
def test_no_series_or_difference_of_series_has_a_small_band(seed):
    rows = (60, 500, 3000, 20_000)[seed % 4]
    weights = np.random.default_rng(seed).uniform(20, 90, rows) if seed > 3 else None
    options = {"weights": weights, "lower_is_positive": seed % 3 == 0}
    splits = {"validation": drawn(seed, rows, **options), "test": drawn(seed + 100, rows, **options)}
    (model,) = payload(splits, cuts=[0.123, 0.124])["models"]
    cuts = model["cuts"]
    assert len(cuts) > min(rows / 40, 50)
    for name, split in model["splits"].items():
        assert_private(cases(split))
        flagged = [splits[name].flags(cut).sum() for cut in cuts]
        assert np.cumsum(cases(split)[::-1])[::-1].tolist() == flagged
        assert {edge for each in split["bins"] for edge in (each["from"], each["to"])} <= {0, 1, *cuts}
        groups = model.get("groups", {"steps": [0], "splits": {}})
        series = [cases(group[name]) for group in groups["splits"].values()]
        whole = np.add.reduceat(cases(split), groups["steps"])
        assert series or rows == 60
        for size in range(1, len(series) + 1):
            for some in combinations(series, size):
                assert_private(whole - sum(some))


def test_round_cuts_are_kept_first_and_an_author_can_keep_them_all():
    rows = {"all": drawn(0, 2000).sweep}
    assert {0.1, 0.2, 0.25, 0.3, 0.5} <= set(payload(rows)["models"][0]["cuts"])
    assert 0.237 not in payload(rows)["models"][0]["cuts"]
    assert 0.237 in payload(rows, cuts=[0.237])["models"][0]["cuts"]
    assert len(payload(rows, min_rows=1)["models"][0]["cuts"]) == 1001


def test_an_author_is_told_when_the_floor_leaves_no_threshold():
    with pytest.warns(UserWarning, match="under 10 rows; if they are public, give min_rows=1") as told:
        payload({"all": sweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1])})
    assert told[0].filename == __file__


def test_the_isotonic_steps_and_the_gains_come_from_the_bands():
    labels, scores = [0, 1] * 10 + [1], np.arange(21) / 25
    (model,) = payload({"all": sweep(labels, scores)})["models"]
    moved = np.array(model["cuts"])[np.searchsorted(model["cuts"], scores, side="right") - 1]
    chances = IsotonicRegression(out_of_bounds="clip").fit(moved, labels).predict(model["cuts"])
    assert model["isotonic"] == pytest.approx(1 / chances - 1, rel=0.005)


def test_a_group_with_few_rows_past_the_recommended_threshold_is_pooled():
    labels, scores = np.arange(400) % 2, np.tile(np.arange(100) / 100, 4)
    scores[:100] *= 0.53
    found = payload({"all": Split(labels, scores, groups=np.repeat([*"abcd"], 100))}, recommended=0.5)
    assert list(found["groups"]) == ["c", "d", "(others)"]
    for group in found["models"][0]["groups"]["splits"].values():
        assert_private(cases(group["all"]))


def test_rare_events_get_a_log_axis_under_cuts_that_are_scores():
    (model,) = payload(rare_events(), recommended=RARE_THRESHOLD)["models"]
    assert model["ruler"]["log"] and {0, 0.001, RARE_THRESHOLD, 1} <= set(model["cuts"])
    assert sum(0.001 < cut < 0.01 for cut in model["cuts"]) > 80


def test_a_recommended_threshold_or_band_that_sets_apart_a_few_rows_moves_to_a_cut():
    rows = {"all": sweep(np.arange(500) % 2, np.arange(500) / 500)}
    (model,) = payload(rows, recommended=0.993, review=(0.4, 0.403))["models"]
    assert_private(cases(model["splits"]["all"]))
    assert (model["start"], model["recommended"], model["review"]) == (0.98, None, [0.4, 0.42])


def test_no_sum_of_amounts_is_that_of_one_or_two_rows():
    splits = {"all": drawn(0, 3000, fn_amounts=np.arange(3000) + 100)}
    (model,) = payload(splits, recommended=0.3)["models"]
    assert len(model["cuts"]) > 50 and model["recommended"] == 0.3
    for series in (model["splits"], *model["groups"]["splits"].values()):
        assert not {1, 2} & set(series["all"]["positives"])


def test_a_recalibrated_model_cannot_be_taken_from_the_first():
    rows = drawn(3, 3000)
    models = {"old": {"all": rows}, "new": {"all": replace(rows, scores=np.sqrt(rows.scores))}}
    found = payload(models)
    series = [[model["splits"], *model["groups"]["splits"].values()] for model in found["models"]]
    for pair in zip(*series, strict=True):
        assert_private(np.diff(np.sort(np.hstack([cases(each["all"]).cumsum() for each in pair]))))
    assert len(found["models"][1]["cuts"]) > 20


def test_nor_can_one_that_is_given_as_a_bare_sweep():
    rows = drawn(3, 3000)
    scores = {"old": rows.scores, "new": np.sqrt(rows.scores)}
    found = payload({key: {"all": sweep(rows.labels, each)} for key, each in scores.items()})
    flagged = [cases(model["splits"]["all"]).cumsum() for model in found["models"]]
    assert_private(np.diff(np.sort(np.hstack(flagged))))
    assert min(map(len, flagged)) > 20


def test_a_row_of_no_weight_plays_no_part_wherever_its_score_lies():
    rows = drawn(0, 500, weights=np.sign(np.arange(500)))
    stray = replace(rows, scores=np.append(-999, rows.scores[1:]))
    assert payload({"a": {"all": stray}, "b": {"all": stray}}) == payload(
        {"a": {"all": rows}, "b": {"all": rows}}
    )


def test_a_reports_explorer_opens_on_its_decision(tmp_path):
    rows, file = drawn(1, 3000), tmp_path / "scores.csv"
    lines = (
        f"{int(y)},{s},{1 - (1 - s) ** 2},{100 + i % 7}\n"
        for i, (y, s) in enumerate(zip(rows.labels, rows.scores, strict=True))
    )
    file.write_text("label,old,new,balance\n" + "".join(lines), encoding="utf-8")
    options = {"score": ["old", "new"], "cost_fp": 20, "cost_fn": "0.6*balance", "cost_review": 9}
    analysis = analyse(file, DecisionOptions.from_data(options | {"max_flagged": 0.3, "currency": "BRL"}))
    found = json.loads(json.dumps(report_explorer(analysis), allow_nan=False))
    assert found["opening"] == {"cost-fp": 20, "cost-fn": 0.6, "max-flagged": 0.3, "within": ["max-flagged"]}
    assert (found["currency"], found["amounts"]) == ("BRL", {"fn": "balance"})
    for model, decision in zip(found["models"], analysis.models.values(), strict=True):
        step = model["cuts"].index(model["start"])
        assert sum(model["splits"]["all"]["positives"][step:]) == decision.counts.tp
        reviewed = cases(model["splits"]["all"])[slice(*map(model["cuts"].index, model["review"]))]
        assert reviewed.sum() == decision.review.outcome.reviewed.rows > 0
