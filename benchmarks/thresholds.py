"""Times sitegen.thresholds beside its peers, after checking that they give the same answers.

Usage: python -m benchmarks.thresholds [sweep] [weighted] [bootstrap] [groups] [command] [decision] [memory]
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import psutil
import rapidstats.metrics
from fairlearn.metrics import MetricFrame, false_positive_rate, selection_rate
from numpy.typing import NDArray
from sklearn.metrics import precision_recall_curve, precision_score, recall_score

from benchmarks.builds import compile_sitegen, watch_memory
from sitegen.thresholds import MaxF1, Split, bootstrap, by_group, sweep
from sitegen.thresholds.groups import COMPARED

Labels = NDArray[np.int64]
Floats = NDArray[np.float64]

RESAMPLES = 2000
THRESHOLD = [sys.executable, "-m", "sitegen", "threshold", "--json"]
PEER_SCRIPT = """
import json, sys
import numpy as np, pandas as pd
from sklearn import metrics
frame = pd.read_csv(sys.argv[1])
y, s = frame["label"].to_numpy(), frame["score"].to_numpy()
tn, fp, fn, tp = metrics.confusion_matrix(y, s >= 0.24).ravel().tolist()
bins = np.minimum((s * 10).astype(int), 9)
print(json.dumps({
    "tp": tp, "fp": fp, "fn": fn, "tn": tn,
    "precision": tp / (tp + fp), "recall": tp / (tp + fn), "f1": 2 * tp / (2 * tp + fp + fn),
    "roc_auc": metrics.roc_auc_score(y, s), "average_precision": metrics.average_precision_score(y, s),
    "brier": metrics.brier_score_loss(y, s), "log_loss": metrics.log_loss(y, s),
    "ece": np.abs(np.bincount(bins, y - s)).sum() / len(y),
}))
"""
DECISION = "--weight weight --by region --score score --score rival --cost-fp 200 --cost-fn 0.6*balance"
# It does less than the command: no interval, bootstrap, cross-validation or test between models or groups.
DECISION_SCRIPT = """
import json, sys
import numpy as np, pandas as pd
from sklearn import metrics
frame = pd.read_csv(sys.argv[1])
y, w = frame["label"], frame["weight"]
stake = w * np.where(y, 0.6 * frame["balance"], 200)

def figures(rows, model, threshold):
    y, s, w = rows["label"], rows[model], rows["weight"]
    tn, fp, fn, tp = metrics.confusion_matrix(y, s >= threshold, sample_weight=w).ravel().tolist()
    auc = metrics.roc_auc_score(y, s, sample_weight=w)
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "roc_auc": auc}

found = {}
for model in ("score", "rival"):
    s = frame[model]
    fpr, tpr, cuts = metrics.roc_curve(y, s, sample_weight=stake)
    cost = fpr * stake[y == 0].sum() + (1 - tpr) * stake[y == 1].sum()
    threshold = cuts[cost.argmin()]
    found[model] = figures(frame, model, threshold) | {
        "threshold": threshold, "total_cost": cost.min(),
        "average_precision": metrics.average_precision_score(y, s, sample_weight=w),
        "brier": metrics.brier_score_loss(y, s, sample_weight=w),
        "log_loss": metrics.log_loss(y, s, sample_weight=w),
        "groups": {name: figures(rows, model, threshold) for name, rows in frame.groupby("region")},
    }
print(json.dumps({"models": found}))
"""
REGIONS = np.array([f"region {number}" for number in range(20)], dtype=object)


def sample(rows: int) -> tuple[Labels, Floats]:
    random = np.random.default_rng(rows)
    scores = random.beta(1.2, 4.2, rows)
    return (random.random(rows) < scores).astype(np.int64), scores


def weights_of(rows: int) -> Floats:
    return np.random.default_rng(1).uniform(0.5, 20, rows).round(3)


def regions_of(rows: int) -> NDArray[np.int64]:
    return np.random.default_rng(2).integers(len(REGIONS), size=rows)


def race(
    title: str, target: float, rounds: int, ours: Callable[[], object], **peers: Callable[[], object]
) -> None:
    """Takes turns, so that a busy moment slows all alike, and keeps each one's best time."""
    times: dict[str, list[float]] = {}
    for _ in range(rounds):
        for name, work in {"sitegen": ours, **peers}.items():
            start = time.perf_counter()
            work()
            times.setdefault(name, []).append(time.perf_counter() - start)
    best = {name: min(taken) for name, taken in times.items()}
    ratio = min(best[name] for name in peers) / best["sitegen"]
    others = ", ".join(f"{name} {best[name]:.3f} s" for name in peers)
    print(f"| {title} | {best['sitegen']:.3f} s | {others} | {ratio:.1f}x | {target:g}x |", flush=True)


def our_curve(labels: Labels, scores: Floats, weights: Floats | None = None) -> tuple[object, object]:
    swept = sweep(labels, scores, weights=weights)
    return swept.precision, swept.recall


def rapidstats_curve(labels: Labels, scores: Floats) -> object:
    return rapidstats.metrics.confusion_matrix_at_thresholds(labels, scores, metrics=["precision", "tpr"])


def time_sweep() -> None:
    labels, scores = sample(10**6)
    inputs = {
        "10^6 rows": (labels, scores),
        "10^6 rows, 3 decimals": (labels, scores.round(3)),
        "10^6 rows, log-odds": (labels, np.log(scores / (1 - scores))),
        "10^7 rows": sample(10**7),
    }
    for title, rows in inputs.items():
        for ours, theirs in zip(our_curve(*rows), precision_recall_curve(*rows), strict=False):
            np.testing.assert_allclose(np.asarray(ours), theirs[:-1])
        race(
            f"sweep, {title}",
            5,
            4 if "10^7" in title else 7,
            partial(our_curve, *rows),
            sklearn=partial(precision_recall_curve, *rows),
            rapidstats=partial(rapidstats_curve, *rows),
        )


def time_weighted_sweep() -> None:
    for power, rounds in ((6, 5), (7, 1)):
        rows, weights = sample(10**power), weights_of(10**power)
        ours = partial(our_curve, *rows, weights)
        peer = partial(precision_recall_curve, *rows, sample_weight=weights)
        for found, expected in zip(ours(), peer(), strict=False):
            np.testing.assert_allclose(np.asarray(found), expected[:-1])
        race(f"weighted sweep, 10^{power} rows", 3, rounds, ours, sklearn=peer)


def time_groups() -> None:
    """MetricFrame is spared its intervals, for which it would do all this again for each resample."""
    (labels, scores), regions = sample(10**6), REGIONS[regions_of(10**6)]
    measures = dict(
        zip(COMPARED, (selection_rate, recall_score, precision_score, false_positive_rate), strict=True)
    )
    results = {}

    def ours() -> None:
        groups = by_group(Split(labels.astype(bool), scores, groups=regions), 0.24)
        results["ours"] = {group.name: [getattr(group.counts, name) for name in COMPARED] for group in groups}
        results["intervals"] = {group.name: list(map(group.counts.interval, COMPARED)) for group in groups}

    def peer() -> None:
        rows = {"y_true": labels, "y_pred": scores >= 0.24, "sensitive_features": regions}
        frame = MetricFrame(metrics=measures, **rows)
        results["peer"] = {name: list(row) for name, row in frame.by_group.iterrows()}

    race("four metrics with intervals, 20 groups, 10^6 rows", 20, 1, ours, fairlearn_without_intervals=peer)
    assert_agrees(results["ours"], results["peer"])


def assert_agrees(found: Any, expected: Any) -> None:
    if not isinstance(expected, dict):
        np.testing.assert_allclose(found, expected)
        return
    for key, value in expected.items():
        assert_agrees(found[key], value)


def time_bootstrap() -> None:
    labels, scores = sample(4800)

    def ours() -> Floats:
        return np.asarray(bootstrap(sweep(labels, scores), MaxF1(), resamples=RESAMPLES).thresholds)

    def loop() -> Floats:
        random = np.random.default_rng(0)
        chosen = []
        for _ in range(RESAMPLES):
            rows = random.integers(len(labels), size=len(labels))
            precision, recall, thresholds = precision_recall_curve(labels[rows], scores[rows])
            chosen.append(thresholds[np.argmax(precision * recall / np.maximum(precision + recall, 1e-12))])
        return np.array(chosen)

    np.testing.assert_allclose(ours().mean(), loop().mean(), atol=0.005)
    race("bootstrap, 2,000 resamples of 4,800 rows", 30, 3, ours, sklearn=loop)


def write_csv(folder: str, rows: int, *, for_a_decision: bool = False) -> str:
    file = Path(folder) / "scores.csv"
    labels, scores = sample(rows)
    table = pl.DataFrame({"label": labels, "score": scores})
    if for_a_decision:
        random = np.random.default_rng(3)
        table = table.with_columns(
            rival=scores ** random.lognormal(0, 0.1, rows),
            weight=weights_of(rows),
            balance=random.lognormal(7, 0.8, rows).round(2),
            region=pl.Series(list(REGIONS)).gather(regions_of(rows)),
        )
    table.write_csv(file)
    return str(file)


def figures(*command: str) -> Any:
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def race_command(title: str, file: str, options: str, script: str, rounds: int) -> None:
    ours = partial(figures, *THRESHOLD, file, *options.split())
    peer = partial(figures, sys.executable, "-c", script, file)
    assert_agrees(ours(), peer())
    race(title, 2, rounds, ours, pandas_sklearn=peer)


def time_command() -> None:
    for rows in (10**4, 10**6):
        with tempfile.TemporaryDirectory() as folder:
            race_command(
                f"`threshold --at`, {rows:,} rows", write_csv(folder, rows), "--at 0.24", PEER_SCRIPT, 3
            )


def time_decision() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = write_csv(folder, 10**6, for_a_decision=True)
        race_command("weights, amounts, groups and two models, 10^6 rows", file, DECISION, DECISION_SCRIPT, 2)


def measure_memory() -> None:
    cases = {
        "`threshold --max-f1`": ("--max-f1", 1000),
        "weights, amounts, groups, two models and a review band": (f"{DECISION} --cost-review 40", 2000),
    }
    for title, (options, target) in cases.items():
        with tempfile.TemporaryDirectory() as folder:
            file = write_csv(folder, 10**7, for_a_decision=DECISION in options)
            start = time.perf_counter()
            process = psutil.Popen(
                [*THRESHOLD, file, *options.split()], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            peak = watch_memory(process, every=0.01)
            if process.returncode:
                sys.exit(f"sitegen threshold {options} failed")
            seconds = time.perf_counter() - start
            print(f"| {title}, 10^7 rows | {seconds:.1f} s | | {peak:,.0f} MB | {target:,} MB |", flush=True)


PARTS = {
    "sweep": time_sweep,
    "weighted": time_weighted_sweep,
    "bootstrap": time_bootstrap,
    "groups": time_groups,
    "command": time_command,
    "decision": time_decision,
    "memory": measure_memory,
}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(__doc__)
    compile_sitegen()
    print("| work | sitegen | peers | result | target |\n| --- | --- | --- | --- | --- |")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
