"""Our two credit models, and the published experiment that the first replicates."""

from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from sitegen.api import Article, Text
from sitegen.thresholds import (
    Bootstrap,
    Choice,
    Confusion,
    MaxF1,
    Scores,
    bootstrap,
    choose,
    explorer_payload,
    read_scores,
    sweep,
)

DECIMALS = 2  # the published experiment searched a grid of 0.01
RESAMPLES = 200_000  # with a few thousand, the lower end of the best cut's interval depends on the seed
SEARCHED_CUTS = 0.12, 0.45
COST_FP, COST_FN = 200, 800  # a lost margin and a lost balance: an illustration, not data
LOGISTIC = {"en": "logistic", "pt": "logística"}
TITLES: dict[str, Text] = {"xgboost": "XGBoost", "logistic": LOGISTIC}


class Model:
    """One column of scores.csv."""

    def __init__(self, splits: Scores) -> None:
        self.splits = splits
        self.validation = splits["validation"].sweep
        self.test = splits["test"].sweep

    @cached_property
    def best_f1(self) -> Choice:
        return choose(self.validation, MaxF1(), decimals=DECIMALS)

    @cached_property
    def resampled_best_f1(self) -> Bootstrap:
        rows = self.splits["validation"]
        # Merging the scores beyond these cuts saves most of the time, and no resample chooses so far out.
        merged = sweep(rows.labels, np.clip(rows.scores, *SEARCHED_CUTS))
        found = bootstrap(merged, MaxF1(), decimals=DECIMALS, resamples=RESAMPLES)
        if not SEARCHED_CUTS[0] < found.thresholds.min() <= found.thresholds.max() < SEARCHED_CUTS[1]:
            raise ValueError("a resample chose a cut at the edge of SEARCHED_CUTS; widen them")
        return found


class Point(msgspec.Struct):
    threshold: float
    tp: int
    fp: int


class PublishedValidation(msgspec.Struct):
    f1: float
    roc_auc: float


class PublishedTest(msgspec.Struct):
    positives: int
    negatives: int
    roc_auc: float
    average_precision: float
    ece: float
    at_threshold: Confusion
    points: list[Point]


class Published(msgspec.Struct):
    threshold: float
    threshold_interval: tuple[float, float]
    calibrated_cost_ratios: tuple[float, float]
    validation: PublishedValidation
    test: PublishedTest


class Provenance(msgspec.Struct):
    clients: int
    defaults: int
    training_rows: int


class Credit:
    """The files beside this module, each read when an article first needs it."""

    def __init__(self, article: Article) -> None:
        self._article = article

    @cached_property
    def xgboost(self) -> Model:
        return self._model("xgboost")

    @cached_property
    def logistic(self) -> Model:
        return self._model("logistic")

    @cached_property
    def published(self) -> Published:
        return msgspec.yaml.decode(self._file("published.yaml").read_bytes(), type=Published)

    @cached_property
    def provenance(self) -> Provenance:
        return msgspec.json.decode(self._file("provenance.json").read_bytes(), type=Provenance)

    @cached_property
    def seeds(self) -> NDArray[np.void]:
        """For each training seed: its best validation `threshold`, and the `f1` there."""
        return np.genfromtxt(self._file("seeds.csv"), delimiter=",", names=True, encoding="utf-8")

    def explorer(self) -> dict[str, Any]:
        test = self.published.test
        return explorer_payload(
            {"xgboost": self.xgboost.splits, "logistic": self.logistic.splits},
            titles=TITLES,
            published={point.threshold: (point.tp, point.fp) for point in test.points},
            published_totals=(test.positives, test.negatives),
            min_rows=1,  # these clients are public
            band_decimals=DECIMALS,
        )

    def _model(self, column: str) -> Model:
        return Model(read_scores(self._file("scores.csv"), label="default", score=column, split="split"))

    def _file(self, name: str) -> Path:
        return self._article.path(f"../_shared/{name}")
