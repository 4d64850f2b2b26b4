"""Times sitegen.thresholds beside its peers, after checking that they give the same answers.

Usage: python -m benchmarks.thresholds [sweep] [bootstrap] [command] [memory]
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
import psutil
import rapidstats.metrics
from numpy.typing import NDArray
from sklearn.metrics import precision_recall_curve

from benchmarks.builds import watch_memory
from sitegen.thresholds import MaxF1, bootstrap, sweep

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


def sample(rows: int) -> tuple[Labels, Floats]:
    random = np.random.default_rng(rows)
    scores = random.beta(1.2, 4.2, rows)
    return (random.random(rows) < scores).astype(np.int64), scores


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
    shown = ", ".join(f"{name} {seconds:.3f} s" for name, seconds in best.items())
    print(f"{title}: {shown}; {ratio:.1f}x (target {target:g}x)", flush=True)


def our_curve(labels: Labels, scores: Floats) -> tuple[object, object]:
    swept = sweep(labels, scores)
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
            2 if "10^7" in title else 7,
            partial(our_curve, *rows),
            sklearn=partial(precision_recall_curve, *rows),
            rapidstats=partial(rapidstats_curve, *rows),
        )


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


def write_csv(folder: str, rows: int) -> str:
    file = Path(folder) / "scores.csv"
    pl.DataFrame(dict(zip(("label", "score"), sample(rows), strict=True))).write_csv(file)
    return str(file)


def figures(*command: str) -> dict[str, float]:
    printed: dict[str, float] = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return printed


def time_command() -> None:
    for rows in (10**4, 10**6):
        with tempfile.TemporaryDirectory() as folder:
            file = write_csv(folder, rows)
            ours = partial(figures, *THRESHOLD, file, "--at", "0.24")
            peer = partial(figures, sys.executable, "-c", PEER_SCRIPT, file)
            found, expected = ours(), peer()
            np.testing.assert_allclose([found[key] for key in expected], list(expected.values()))
            race(f"sitegen threshold --at, {rows:,} rows", 2, 3, ours, pandas_sklearn=peer)


def measure_memory() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = write_csv(folder, 10**7)
        for rule in (["--at", "0.24"], ["--max-f1"]):
            start = time.perf_counter()
            process = psutil.Popen(
                [*THRESHOLD, file, *rule], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            peak = watch_memory(process, every=0.002)
            if process.returncode:
                sys.exit(f"sitegen threshold {rule[0]} failed")
            seconds = time.perf_counter() - start
            used = f"{seconds:.1f} s, {peak:.0f} MB"
            print(f"sitegen threshold {rule[0]}, 10^7 rows: {used} (target 1,000 MB)")


PARTS = {"sweep": time_sweep, "bootstrap": time_bootstrap, "command": time_command, "memory": measure_memory}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(__doc__)
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
