"""Train the two credit-default models and write the scores that the articles use.

The split, features and XGBoost settings are those of Igor Millis's published experiment
(github.com/Igor-Millis/credit-default-api). Unlike there, one fit scores both validation and test,
so that a threshold or a calibrator belongs to the model that it is used with.
"""

import argparse
import hashlib
import io
import json
import platform
import urllib.request
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import sklearn
import xgboost
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

UCI_ARCHIVE = "https://archive.ics.uci.edu/static/public/350/default+of+credit+card+clients.zip"
UCI_WORKBOOK = "default of credit card clients.xls"
DATA_CREDIT = "Yeh, I-C. (2009). Default of Credit Card Clients. UCI Machine Learning Repository."
SHARED = Path(__file__).resolve().parent.parent / "content" / "_shared"

SEED = 42
SEEDS = range(SEED, SEED + 20)
GRID = np.arange(1, 100) / 100

LABEL = "default payment next month"
AMOUNTS = ["LIMIT_BAL", "AGE", *(f"{kind}_AMT{month}" for kind in ("BILL", "PAY") for month in range(1, 7))]
CATEGORIES = ["SEX", "EDUCATION", "MARRIAGE"]
DELAYS = [f"PAY_{month}" for month in (0, 2, 3, 4, 5, 6)]
AGE_BANDS = {0: "21-29", 30: "30-39", 40: "40-49", 50: "50+"}  # by the age at which each starts
COLUMNS = ["ID", *AMOUNTS, *CATEGORIES, *DELAYS, LABEL]


def read_workbook(content: bytes) -> pd.DataFrame:
    # UCI's first row holds the codes X1 to Y; the names are in the second.
    return pd.read_excel(io.BytesIO(content), header=1)


def download_clients() -> pd.DataFrame:
    with urllib.request.urlopen(UCI_ARCHIVE, timeout=60) as response:
        return read_workbook(zipfile.ZipFile(io.BytesIO(response.read())).read(UCI_WORKBOOK))


def load_clients(file: Path | None) -> pd.DataFrame:
    source = file or UCI_ARCHIVE
    advice = "give UCI's .xls, or a CSV with its column names, as --data FILE"
    try:
        if file is None:
            clients = download_clients()
        else:
            clients = read_workbook(file.read_bytes()) if file.suffix.lower() == ".xls" else pd.read_csv(file)
    except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise SystemExit(f"{source}: cannot read it ({error}); {advice}") from error
    if missing := [column for column in COLUMNS if column not in clients]:
        raise SystemExit(f"{source}: no column {', '.join(missing)}; {advice}")
    return clients[COLUMNS]


def hold_out(clients: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    kept, held = train_test_split(clients, test_size=0.2, stratify=clients[LABEL], random_state=SEED)
    return kept, held


def boosted_trees(seed: int) -> BaseEstimator:
    return xgboost.XGBClassifier(
        n_estimators=100,
        max_depth=7,
        learning_rate=0.05,
        min_child_weight=5,
        reg_lambda=5,
        subsample=0.8,
        colsample_bytree=0.8,
        random_state=seed,
        n_jobs=1,
    )


def fit(classifier: BaseEstimator, training: pd.DataFrame) -> Pipeline:
    features = ColumnTransformer(
        [
            ("amounts", StandardScaler(), AMOUNTS),
            ("categories", OneHotEncoder(handle_unknown="ignore", sparse_output=False), CATEGORIES),
            ("delays", "passthrough", DELAYS),
        ]
    )
    return make_pipeline(features, classifier).fit(training, training[LABEL])


def score(model: Pipeline, clients: pd.DataFrame) -> NDArray[np.float64]:
    # Widened from XGBoost's float32, so that reading the file back gives exactly these numbers.
    return np.asarray(model.predict_proba(clients)[:, 1], dtype=np.float64)


def balance(clients: pd.DataFrame) -> pd.Series:
    """The latest bill, to the nearest thousand. A client in credit owes nothing."""
    return (clients["BILL_AMT1"].clip(lower=0) + 500) // 1000 * 1000


def age_band(clients: pd.DataFrame) -> pd.Series:
    return pd.cut(clients["AGE"], [*AGE_BANDS, np.inf], right=False, labels=list(AGE_BANDS.values()))


def best_cut(model: Pipeline, validation: pd.DataFrame) -> dict[str, float]:
    """The grid point of highest F1; of several, the highest."""
    labels, scores = validation[LABEL], score(model, validation)
    f1, threshold = max((f1_score(labels, scores >= cut), cut) for cut in GRID)
    return {"threshold": threshold, "f1": f1, "roc_auc": roc_auc_score(labels, scores)}


def as_csv(table: pd.DataFrame) -> bytes:
    return str(table.to_csv(index=False, lineterminator="\n")).encode("utf-8")


def provenance(clients: pd.DataFrame, training: pd.DataFrame, files: dict[str, bytes]) -> dict[str, object]:
    return {
        "data": {"credit": DATA_CREDIT, "doi": "10.24432/C55S3H", "licence": "CC BY 4.0"},
        "clients": len(clients),
        "defaults": int(clients[LABEL].sum()),
        "training_rows": len(training),
        "cells_sha256": hashlib.sha256(as_csv(clients)).hexdigest(),
        "files_sha256": {name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
        "seed": SEED,
        "platform": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "libraries": {library.__name__: library.__version__ for library in (np, pd, sklearn, xgboost)},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, metavar="FILE", help="the UCI table; downloaded when not given")
    parser.add_argument("--out", type=Path, metavar="DIR", default=SHARED, help="default: content/_shared")
    arguments = parser.parse_args()

    clients = load_clients(arguments.data)
    development, test = hold_out(clients)
    training, validation = hold_out(development)

    trees = {seed: fit(boosted_trees(seed), training) for seed in SEEDS}
    logistic = fit(LogisticRegression(class_weight="balanced", max_iter=1000), training)

    held = pd.concat([validation.assign(split="validation"), test.assign(split="test")]).sort_values("ID")
    scores = pd.DataFrame(
        {
            "id": held["ID"],
            "split": held["split"],
            "default": held[LABEL],
            "xgboost": score(trees[SEED], held),
            "logistic": score(logistic, held),
            "balance": balance(held),
            "age": age_band(held),
        }
    )
    seeds = pd.DataFrame([{"seed": seed, **best_cut(model, validation)} for seed, model in trees.items()])

    arguments.out.mkdir(parents=True, exist_ok=True)
    files = {"scores.csv": as_csv(scores), "seeds.csv": as_csv(seeds)}
    for name, content in files.items():
        (arguments.out / name).write_bytes(content)
    record = json.dumps(provenance(clients, training, files), indent=2) + "\n"
    (arguments.out / "provenance.json").write_text(record, encoding="utf-8", newline="\n")
    print(f"Wrote the scores of {len(scores):,} clients to {arguments.out}")


if __name__ == "__main__":
    main()
