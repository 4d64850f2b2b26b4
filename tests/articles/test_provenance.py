import hashlib
import json

import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.metrics import f1_score, roc_auc_score


@pytest.fixture
def provenance(shared):
    return json.loads((shared / "provenance.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["scores.csv", "seeds.csv"])
def test_the_files_are_those_that_training_wrote(shared, provenance, name):
    content = (shared / name).read_bytes().replace(b"\r\n", b"\n")  # git may check it out with CRLF
    assert hashlib.sha256(content).hexdigest() == provenance["files_sha256"][name]


def test_the_splits_are_stratified_and_add_up(provenance, clients, validation, held_out):
    assert (len(validation), len(held_out)) == (4800, 6000)
    assert clients.id.is_unique
    assert provenance["training_rows"] + len(clients) == provenance["clients"]
    for split in (validation, held_out):
        assert split.default.sum() == round(len(split) * provenance["defaults"] / provenance["clients"])


def test_the_first_seed_is_the_model_that_made_the_scores(shared, provenance, validation):
    seeds = pd.read_csv(shared / "seeds.csv")
    first = seeds.iloc[0]
    assert seeds.seed.nunique() == 20
    assert first.seed == provenance["seed"]
    assert first.f1 == pytest.approx(f1_score(validation.default, validation.xgboost >= first.threshold))
    assert first.roc_auc == pytest.approx(roc_auc_score(validation.default, validation.xgboost))


def test_the_published_counts_are_of_our_test_set_and_agree_with_each_other(shared, held_out):
    published = yaml.safe_load((shared / "published.yaml").read_text(encoding="utf-8"))
    test, cut = published["test"], published["test"]["at_threshold"]
    assert cut["tp"] + cut["fn"] == test["positives"] == held_out.default.sum()
    assert cut["fp"] + cut["tn"] == test["negatives"] == (1 - held_out.default).sum()
    points = pd.DataFrame([*test["points"], {**cut, "threshold": published["threshold"]}])
    assert (np.diff(points.sort_values("threshold")[["tp", "fp"]], axis=0) < 0).all()
