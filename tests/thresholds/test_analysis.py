"""From a file and options to the whole analysis, and the files that have two readings."""

import json
import re
import shlex
import subprocess

import numpy as np
import polars as pl
import pytest
from pytest import approx
from sklearn import metrics

from sitegen.diagnostics import FaultError, InputError
from sitegen.thresholds import DecisionOptions, analyse, findings
from sitegen.thresholds.analysis_json import as_data
from sitegen.thresholds.decision_words import language_of
from sitegen.thresholds.printout import as_text
from sites import COMMAND, sitegen

RANDOM = np.random.default_rng(3)
P = RANDOM.beta(0.8, 1.6, 600).round(4)
Y = (RANDOM.random(600) < P).astype(int)
NOISY = (P + RANDOM.normal(0, 0.3, 600)).round(4)
W = np.where(Y, 1, 10)
IDS = np.arange(600)
SAID, SURE = (P >= 0.5).astype(int), np.maximum(P, 1 - P)
AUC = metrics.roc_auc_score(Y, P)
WEIGHTED = {"precision": metrics.precision_score(Y, P >= 0.3, sample_weight=W)}
PLAIN = {"precision": metrics.precision_score(Y, P >= 0.3), "rows": 600}


def stacked(name, rows=slice(None)):
    columns = {name: np.repeat(["a", "b"], 600), "label": np.tile(Y, 2), "score": np.append(P, NOISY)}
    return {name: values[rows] for name, values in columns.items()}


# Each has the columns, the one that the stop names, and what the first command that it prints then gives.
TWO_READINGS = {
    "a weight beside an id": ({"id": IDS, "label": Y, "score": P, "peso": W}, "peso", WEIGHTED),
    "tidymodels' weights": ({"label": Y, "score": P, "case_wts": W}, "case_wts", WEIGHTED),
    "counts": ({"label": Y, "score": P, "n": W}, "n", WEIGHTED | {"cases": W.sum()}),
    "odd names and a weight": ({"mau": Y, "pd": P, "pesoAmostra": W}, "pesoAmostra", WEIGHTED),
    "a flag for training": ({"is_train": IDS < 400, "label": Y, "score": P}, "is_train", {"rows": 200}),
    "a flag for testing": ({"inTest": (IDS < 150) * 1, "label": Y, "score": P}, "inTest", {"rows": 150}),
    "stacked models": (stacked("model", np.r_[:1150]), "model", PLAIN),
    "stacked under any name": (stacked("kind"), "kind", PLAIN),
    "models in turns": (stacked("kind", np.arange(1200).reshape(2, -1).T.ravel()), "kind", PLAIN),
    "repeated ids": ({"client_id": IDS % 200, "label": Y, "score": P}, "client_id", PLAIN),
    "a prediction named Label": ({"Churn": Y, "Label": SAID, "Score": P}, "Churn", PLAIN),
    "and an odd outcome": ({"Bought": Y, "Label": SAID, "Score": P}, "Bought", PLAIN),
    "hard predictions": ({"y_true": Y, "xgb": P, "y_pred": SAID}, "xgb", PLAIN),
    "confidence": ({"label": Y, "pred": SAID, "score": SURE}, "score", PLAIN | {"roc_auc": AUC}),
    "credit points": ({"default": Y, "score": 850 - 500 * P}, "score", {"roc_auc": AUC}),
}


@pytest.fixture
def save(tmp_path):
    def write(columns):
        pl.DataFrame(columns).write_csv(tmp_path / "my scores.csv")
        return tmp_path / "my scores.csv"

    return write


def options_in(command):
    data = {}
    for name, *value in map(shlex.split, command.split(" --")[1:]):
        data[name] = value[0] if value else True
    return DecisionOptions.from_data(data)


@pytest.mark.parametrize("case", TWO_READINGS)
def test_a_second_reading_stops_with_the_command_to_run(save, case):
    columns, named, expected = TWO_READINGS[case]
    file = save(columns)
    with pytest.raises(FaultError) as raised:
        analyse(file, DecisionOptions(at=0.3))
    message, _, command, *_ = str(raised.value).splitlines()
    assert repr(named) in message.partition("the columns are")[0]
    assert command.startswith("  sitegen threshold ") and "my scores.csv" in command
    found = as_data(analyse(file, options_in(command)))
    assert {key: found[key] for key in expected} == approx(expected)


ONE_READING = {
    "ids that tell rows apart": {"loan_id": IDS, "client_id": IDS % 200},
    "ids counted anew in each split": {"id": IDS % 300, "split": np.repeat(["validation", "test"], 300)},
    "one model's name": {"model": ["v7"] * 600},
    "inputs": {"is_mobile": IDS % 2, "class": IDS % 3, "product_id": IDS % 5, "credit_score": 300 + IDS},
    "a prediction": {"prediction": SAID},
}


@pytest.mark.parametrize("case", ONE_READING)
def test_one_reading_needs_no_option_and_names_what_it_left_out(save, case):
    analysis = analyse(save({"label": Y, "score": P, **ONE_READING[case]}), DecisionOptions(at=0.3))
    said = " ".join(findings(analysis)["columns"])
    assert "'label' (outcome), 'score' (score)" in said
    assert re.findall("'(.+?)'", said.partition("left out")[2]) == [
        n for n in ONE_READING[case] if n != "split"
    ]


def test_naming_the_label_and_score_does_not_decline_a_weight(save):
    file = save({"mau": Y, "pd": P, "peso": ["NA", *W[1:].astype(str).tolist()]})
    with pytest.raises(FaultError, match="'peso' parece um peso"):
        analyse(file, DecisionOptions(label="mau", score="pd"), lang="pt")
    assert analyse(file, DecisionOptions(label="mau", score="pd", ignore="peso")).scores.left_out == ("peso",)


def test_points_are_compared_with_probabilities_each_in_its_own_direction(save):
    file, models = save({"label": Y, "Points": 850 - 100 * NOISY, "pd": P}), ["points", "pd"]
    with pytest.raises(FaultError, match="--score pd --lower-is-positive-in points"):
        analyse(file, DecisionOptions(score=models))
    with pytest.raises(FaultError, match="low values of 'pd' go with the negative class"):
        analyse(file, DecisionOptions(score=models, lower_is_positive=True))
    analysis = analyse(file, DecisionOptions(score=models, lower_is_positive_in="points"))
    assert analysis.comparisons[0].auc.value == approx(AUC - metrics.roc_auc_score(Y, NOISY))
    assert "when Points <= " in (text := as_text(analysis, "en")) and "when pd >= " in text
    assert analysis.options.lower_is_positive_in == ("Points",)


BALANCE = RANDOM.lognormal(7, 0.5, 600).round()
LENDER = {"split": np.tile(["validation", "test"], 300), "default": Y, "old": -NOISY, "new": -P, "peso": W}
LENDER |= {"balance": BALANCE, "region": np.repeat(["N", "S", "tiny", None], [300, 240, 20, 40]).tolist()}
EVERYTHING = {"score": ["old", "new"], "weight": "peso", "by": "region", "lower_is_positive": True}
EVERYTHING |= {"cost_fp": 40, "cost_fn": "0,6*balance", "currency": "brl", "max_flagged": "10%"}
EVERYTHING |= {"cost_review": 8, "max_reviewed": 0.2}


def test_all_options_combine(save):
    found = as_data(analyse(save(LENDER), DecisionOptions(**EVERYTHING)))
    test = IDS % 2 == 1
    for name, model in found["models"].items():
        flags = LENDER[name] <= model["threshold"]
        spent = W * np.where(Y, 0.6 * BALANCE * ~flags, 40 * flags)
        assert model["total_cost"] == approx(spent[test].sum())
        assert np.average(flags[~test], weights=W[~test]) <= 0.1
        assert model["groups"]["N"]["total_cost"] == approx(spent[:300][test[:300]].sum())
        flags = LENDER[name] <= model["review"]["low"]
        reviews = (LENDER[name] <= model["review"]["high"]) & ~flags
        spent = W * np.where(reviews, 8, np.where(Y, 0.6 * BALANCE * ~flags, 40 * flags))
        assert model["review"]["total_cost"] == approx(spent[test].sum())
        assert model["groups"]["N"]["review"]["total_cost"] == approx(spent[:300][test[:300]].sum())
        assert 0 < np.average(reviews[~test], weights=W[~test]) <= 0.2
    assert found["threshold"] == found["models"]["old"]["threshold"]
    assert found["groups"]["(other)"]["values"] == ["tiny", ""]
    assert {tuple(entry) for entry in (*found["groups"].values(), *found["models"].values())} == {
        tuple(found),
        (*found, "values", "gaps"),
    }
    (comparison,) = found["comparisons"]
    old, new = (model["review"]["cost"] for model in found["models"].values())
    assert comparison["gap"]["value"] == approx(new - old)


@pytest.mark.parametrize(
    "options",
    [
        EVERYTHING,
        EVERYTHING | {"split": "", "weight_kind": "frequency", "cost_review": 500, "by": "peso"},
        EVERYTHING | {"cost_fp": "balance", "cost_review": 0, "max_reviewed": None, "by": "balance"},
        EVERYTHING | {"min_recall": 0.9, "max_reviewed": None},
        {"score": ["old", "new"], "ignore": "peso", "lower_is_positive": True, "at": -9, "by": "region"},
        {"score": ["new", "old"], "weight": "peso", "lower_is_positive": True, "min_recall": 1},
    ],
)
def test_the_text_is_whole_in_both_languages_and_the_options_can_be_stored(save, options):
    analysis = analyse(save(LENDER), DecisionOptions(**options))
    english, portuguese = (as_text(analysis, lang) for lang in ("en", "pt"))
    assert not re.search(r"\b(nan|inf|None)\b|[∞{}]", english + portuguese)
    assert not re.search(r"\b(the|rows|of|is|with)\b", portuguese)
    assert f"when {options['score'][0]} <= " in english.splitlines()[0]
    json.dumps(as_data(analysis), allow_nan=False)
    assert DecisionOptions.from_data(json.loads(json.dumps(analysis.options.as_data()))) == analysis.options
    assert analysis.options.label == "default"


def test_the_interval_of_the_threshold_is_rounded_outwards_from_the_rows_own_scores(save):
    analysis = analyse(save({"label": Y, "score": P}), DecisionOptions(min_recall=0.8))
    assert analysis.decision.interval == (0.2114, 0.3384)
    assert findings(analysis)["stability"][0].endswith(" 0.21 to 0.34.")


def test_both_languages_have_every_sentence_with_the_same_fields():
    english, portuguese = (
        {
            key: set(re.findall(r"\{\w+\}", text))
            for key, text in language_of(lang).section("decision").items()
        }
        for lang in ("en", "pt")
    )
    assert english == portuguese


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"wieght": "w"}, "did you mean 'weight'"),
        ({"cost-review": 3}, "needs --cost-fp and --cost-fn"),
        ({"min_recall": 0.8, "max_flagged": 0.1}, "give one rule"),
        ({"cost_fp": 1, "cost_fn": 2, "max_f1": True}, "give one rule"),
        ({"cost_fp": 1, "cost_fn": 2, "at": 0.5, "cost_review": 1}, "give one rule"),
        ({"cost_fp": 1, "cost_fn": "-2*due"}, "not negative"),
        ({"cost_fp": 1, "cost_fn": 2, "cost_review": 1, "max_reviewed": 10}, "such as 0.1 for 10%"),
        ({"cost_fp": 1, "cost_fn": 2, "currency": "R$"}, "no currency"),
        ({"weight": "w", "weight_kind": "counts"}, "sampling or frequency"),
        ({"cost_fp": 1, "cost_fn": 1e300}, "past the limit"),
        ({"label": ["a"]}, "one name"),
    ],
)
def test_options_that_do_not_fit_are_refused(data, message):
    with pytest.raises(InputError, match=message):
        DecisionOptions.from_data(data)


@pytest.mark.slow
def test_the_command_that_is_printed_runs_as_it_stands(save):
    file = save({"mau": Y, "pd": P, "peso final": W})
    stop = sitegen("threshold", file.name, "--lang", "pt", "--at", "-1,5", cwd=file.parent)
    assert stop.returncode == 1 and "parece um peso" in stop.stderr
    run = sitegen(*shlex.split(stop.stderr.splitlines()[-2])[1:], cwd=file.parent)
    assert run.stdout.startswith("Limiar -1,5:") and "'peso final' (peso)" in run.stdout


def test_a_dash_reads_standard_input():
    rows = "label,score\n1,0.9\n0,0.2\n"
    run = subprocess.run([*COMMAND, "threshold", "-", "--json"], input=rows, capture_output=True, text=True)
    assert json.loads(run.stdout)["threshold"] == 0.9
