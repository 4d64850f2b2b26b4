import json
import re

import numpy as np
import polars as pl
import pytest
from pytest import approx
from sklearn import metrics

from sites import sitegen

ONLY_PROGRESS = re.compile(r"(\w+: \d+%\n)*")  # which a slow machine shows


@pytest.fixture
def save(tmp_path):
    def write(labels, scores, **columns):
        pl.DataFrame({"label": labels, "score": scores, **columns}).write_csv(tmp_path / "scores.csv")
        return tmp_path / "scores.csv"

    return write


def text(file, *options):
    run = sitegen("threshold", file, *options)
    assert run.returncode == 0 and ONLY_PROGRESS.fullmatch(run.stderr), run.output
    assert not re.search(r"\b(nan|inf|infinity|None)\b|∞|[{}]", run.stdout.replace("none", ""), re.IGNORECASE)
    return run.stdout


def data(file, *options):
    run = sitegen("threshold", file, "--json", *options)
    assert run.returncode == 0 and ONLY_PROGRESS.fullmatch(run.stderr), run.output
    return json.loads(run.stdout, parse_constant=pytest.fail)


@pytest.mark.slow
def test_chooses_on_validation_and_reports_on_test(save, calibrated):
    labels, scores = calibrated(900)
    split = np.repeat(["train", "validation", "test"], 300)
    file = save(labels, scores, split=split)
    found = data(file, "--min-recall", "80%")

    _, recall, thresholds = metrics.precision_recall_curve(labels[300:600], scores[300:600])
    assert found["threshold"] == thresholds[recall[:-1] >= 0.8].max()
    labels, scores = labels[600:], scores[600:]
    flagged = scores >= found["threshold"]
    assert [found[key] for key in ("tn", "fp", "fn", "tp")] == list(
        metrics.confusion_matrix(labels, flagged).flat
    )
    assert found["f1"] == approx(metrics.f1_score(labels, flagged))
    assert found["roc_auc"] == approx(metrics.roc_auc_score(labels, scores))
    assert found["average_precision"] == approx(metrics.average_precision_score(labels, scores))
    assert found["brier"] == approx(metrics.brier_score_loss(labels, scores))
    assert (found["chosen_on"], found["reported_on"], found["cross_validated"]) == (
        "validation",
        "test",
        None,
    )
    assert "Not used: the split 'train' (rows: 300)" in text(file)


@pytest.mark.slow
def test_without_a_split_the_cross_validated_result_stands_beside(save, calibrated):
    file = save(*calibrated(300))
    found = data(file)
    assert found["cross_validated"]["f1"] < found["f1"]
    assert re.search(rf"F1 +{found['cross_validated']['f1']:.4f} .* {found['f1']:.4f}", text(file))


@pytest.mark.parametrize(("language", "shift"), [("en", 0), ("pt", -7), ("pt", 1)])
@pytest.mark.slow
def test_the_printed_threshold_gives_the_printed_counts(save, calibrated, language, shift):
    labels, scores = calibrated(3000)
    file = save(labels, scores / 100 + shift, split=["validation", "test"] * 1500)
    chosen = text(file, "--lang", language, "--max-flagged", "0,2")
    again = text(file, "--lang", language, "--at", chosen.split()[1].rstrip(":"))
    assert chosen[chosen.index("\n\n  test") :] == again[again.index("\n\n  test") :]


def test_a_tie_goes_to_the_highest_threshold(save):
    found = data(save([1, 0, 0, 1], [0.9, 0.7, 0.5, 0.3]))
    assert (found["threshold"], found["cautions"]) == (
        0.9,
        ["few_rows", "not_cross_validated", "weak_ranking"],
    )


@pytest.mark.parametrize("threshold", ["0", "0.9", "1"])
@pytest.mark.slow
def test_undefined_figures_are_dashes_and_nulls(save, threshold):
    file = save([1, 0], [0.4, 0.2])
    found = data(file, "--at", threshold)
    assert (found["precision"], found["recall"]) == ((0.5, 1) if threshold == "0" else (None, 0))
    assert found["cost_ratio"] is None
    assert bool(re.search("precision  +—", text(file, "--at", threshold))) == (threshold != "0")


@pytest.mark.slow
def test_costs_choose_the_cheapest_threshold_even_for_uncalibrated_scores(save, calibrated):
    labels, truth = calibrated(2000)
    file = save(labels, truth**0.25)
    found = data(file, "--cost-fp", "1", "--cost-fn", "3")
    assert (found["bayes_threshold"], found["threshold"] ** 4) == (0.25, approx(0.25, abs=0.06))
    assert found["cost"] == approx((found["fp"] + 3 * found["fn"]) / 2000)
    printed = text(file, "--cost-fp", "1", "--cost-fn", "3")
    assert "poorly calibrated" in printed and "Cross-validated cost per case" in printed
    assert "poorly calibrated" not in text(save(labels, truth), "--at", "0.5")


def test_small_shares_and_thresholds_stay_legible(save):
    file = save(np.arange(2000) < 5, np.linspace(3e-200, 1e-200, 2000))
    printed = text(file, "--at", "2,5e-200")
    assert "Threshold 2.5e-200:" in printed and "prevalence 0.25%" in printed


def test_other_scores_get_ranking_metrics_only(save):
    file = save([0, 1, 0, 1], [300, 850, 620, 600])
    found = data(file, "--at", "600")
    assert (found["roc_auc"], found["brier"], found["ece"], found["cost_ratio"]) == (0.75, None, None, None)
    assert "not probabilities" in text(file)


def test_portuguese_has_its_own_words_and_numbers(save, calibrated):
    printed = text(save(*calibrated(1200)), "--lang", "pt", "--at", "0,24")
    assert "Limiar 0,24" in printed and "1.200 linhas" in printed and "c_FN/c_FP: 3,17" in printed
    assert not re.search(r"\b(the|rows|recall|flagged|to)\b", printed)


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--at 0.3 --max-f1", 2, "give one rule"),
        ("--cost-fp 1", 2, "give both"),
        ("--at 0.1 --at 0.5", 2, "give --at only once"),
        ("--lang pt --min-recall 80", 2, "o piso de sensibilidade"),
        ("--cost-fp 0 --cost-fn 0", 2, "both costs are zero"),
        ("--cost-fp 1 --cost-fn 1,000", 2, "could mean 1 or 1000"),
        ("--cost-fp 300 --cost-fn 2.500", 2, "could mean 2.5 or 2500"),
        ("--at nan", 2, "not a number"),
        ("--min-precision 0.9", 1, "scores.csv: no threshold reaches a precision of 0.9"),
        ("--split region", 1, "has the splits 'north', 'south'"),
        ("--label y", 1, "scores.csv:1: there is no column 'y'"),
    ],
)
@pytest.mark.slow
def test_what_cannot_be_done_is_explained(save, options, status, message):
    run = sitegen("threshold", save([0, 1], [0.9, 0.1], region=["north", "south"]), *options.split())
    assert (run.returncode, run.stdout) == (status, "")
    assert message in run.stderr
