"""What the threshold explorer needs to know of some scores: counts on a grid, never a row."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, cast

import numpy as np

from sitegen.diagnostics import InputError, suggestion
from sitegen.thresholds.calibration import brier, ece, reliability
from sitegen.thresholds.calibrators import isotonic, platt
from sitegen.thresholds.inputs import Floats
from sitegen.thresholds.operating import operating_table
from sitegen.thresholds.resampling import bootstrap
from sitegen.thresholds.rules import MaxF1
from sitegen.thresholds.scores import Split
from sitegen.thresholds.sweeping import Sweep

MAX_STEPS = 1000
TABLE_STEPS = 100  # between two rows of the operating table; a grid is a whole number of these
MAX_PLACES = 15
USAGE = "give explorer_payload the splits by name: what read_scores gives, or {'test': sweep(labels, scores)}"

Splits = Mapping[str, Split | Sweep]


@dataclass(frozen=True)
class Grid:
    """Step `i`, from 0 to `steps`, is the threshold `(first + i * stride) / 10**places`."""

    first: int
    stride: int
    places: int
    steps: int

    @property
    def thresholds(self) -> Floats:
        return (self.first + np.arange(self.steps + 1) * self.stride) / float(10**self.places)


def explorer_payload(
    models: Splits | Mapping[str, Splits],
    *,
    titles: Mapping[str, str | Mapping[str, str]] | None = None,
    published: Mapping[float, tuple[int, int]] | None = None,
    published_totals: tuple[int, int] | None = None,
    band_decimals: int = 3,
    resamples: int = 2000,
    seed: int = 0,
) -> dict[str, Any]:
    """The data of `::: {.threshold-explorer}`, from one model's splits or from several models' by key.

    `published` maps a threshold to (TP, FP), out of `published_totals`: (positives, negatives).
    """
    if not isinstance(models, Mapping) or not models:
        raise InputError(USAGE)
    several = all(isinstance(entry, Mapping) for entry in models.values())
    by_key = cast(Mapping[str, Splits], models if several else {"model": models})
    titles = titles or {}
    for key in titles.keys() - by_key.keys():
        raise InputError(f"there is a title for '{key}' but no such model{suggestion(key, by_key)}")
    sweeps = {key: _sweeps(splits) for key, splits in by_key.items()}
    if len({tuple(splits) for splits in sweeps.values()}) > 1:
        raise InputError("the models of one explorer need the same splits; give each validation and test")
    return {
        "models": [
            {"key": str(key), "title": titles.get(key, str(key))}
            | _model(splits, band_decimals, resamples, seed)
            for key, splits in sweeps.items()
        ],
        "published": _published(published, published_totals) if published else None,
    }


def _sweeps(splits: Splits) -> dict[str, Sweep]:
    """Validation then test; or a lone split, as "all" unless it is one of those."""
    if not all(isinstance(rows, Split | Sweep) for rows in splits.values()):
        raise InputError(USAGE)
    chosen = {name: splits[name] for name in ("validation", "test") if name in splits}
    if len(splits) == 1 and not chosen:
        chosen = {"all": next(iter(splits.values()))}
    if not chosen:
        raise InputError(f"of the splits {list(splits)}, name one 'validation' or 'test', or give only one")
    return {name: rows if isinstance(rows, Sweep) else rows.sweep for name, rows in chosen.items()}


def _model(splits: dict[str, Sweep], band_decimals: int, resamples: int, seed: int) -> dict[str, Any]:
    probabilities = all(rows.is_probability for rows in splits.values())
    grid = Grid(0, 1, 3, MAX_STEPS) if probabilities else _grid_across(list(splits.values()))
    choosing = next(iter(splits.values()))
    decimals = band_decimals if probabilities else None
    band = bootstrap(choosing, MaxF1(), resamples=resamples, seed=seed, decimals=decimals).interval()
    calibrators = {"platt": platt(choosing), "isotonic": isotonic(choosing)} if probabilities else {}
    return {
        "grid": asdict(grid),
        "probabilities": probabilities,
        "best": int(MaxF1().best(choosing.at_each(grid.thresholds))[0]),
        # On distinct scores the band's ends would be two rows' own scores.
        "band": band and [float(grid.thresholds[np.abs(grid.thresholds - end).argmin()]) for end in band],
        "ratios": {
            name: [_short(calibrator.cost_ratio(threshold)) for threshold in grid.thresholds.tolist()]
            for name, calibrator in calibrators.items()
        },
        "splits": {name: _split(rows, grid, probabilities) for name, rows in splits.items()},
    }


def _grid_across(splits: list[Sweep]) -> Grid:
    """The finest grid of round steps that starts at or below every score and ends above them all."""
    low = min(Fraction(float(rows.thresholds[0])) for rows in splits)
    high = max(Fraction(float(rows.thresholds[-1])) for rows in splits)
    finest = (high - low or 1) / Fraction(MAX_STEPS)
    for power in range(-MAX_PLACES, MAX_PLACES):
        for digit in (1, 2, 5):
            row = digit * Fraction(10) ** power * TABLE_STEPS
            first, last = math.floor(low / row), math.floor(high / row) + 1
            stride, steps = digit * 10 ** max(0, power), (last - first) * TABLE_STEPS
            exact = max(-first, last) * TABLE_STEPS * stride < 10**MAX_PLACES
            if row >= finest * TABLE_STEPS and steps <= MAX_STEPS and exact:
                return Grid(first * TABLE_STEPS * stride, stride, max(0, -power), steps)
    raise InputError(f"the explorer takes scores below 1e{MAX_PLACES - 1} in size; rescale these")


def _split(rows: Sweep, grid: Grid, probabilities: bool) -> dict[str, Any]:
    counts = rows.at_each(grid.thresholds)
    table = operating_table(rows, grid.thresholds[::TABLE_STEPS])
    bins = [b for b in reliability(rows) if b.count] if probabilities else []
    return {
        "positives": (-np.diff(counts.tp, append=0)).tolist(),
        "negatives": (-np.diff(counts.fp, append=0)).tolist(),
        "table": [[_short(row.gain), _short(row.smoothed_gain)] for row in table],
        "gains": _gains_below(rows, grid),
        "auc": rows.roc_auc,
        "average_precision": rows.average_precision,
        "brier": brier(rows) if probabilities else None,
        "ece": ece(rows) if probabilities else None,
        "bins": [
            {
                "from": b.low,
                "to": b.high,
                "rows": b.count,
                "score": _short(b.mean_score),
                "rate": b.rate,
                "interval": list(b.interval or ()),
            }
            for b in bins
        ],
    }


def _gains_below(rows: Sweep, grid: Grid) -> list[float | None]:
    """At each step, the smoothed ΔTP/ΔFP of the nearest step down that flags more rows."""
    rising = operating_table(rows, grid.thresholds)[::-1]
    gains: list[float | None] = [None]
    for lower, higher in pairwise(rising):
        gains.append(_short(lower.smoothed_gain) if lower.counts != higher.counts else gains[-1])
    return gains


def _published(points: Mapping[float, tuple[int, int]], totals: tuple[int, int] | None) -> dict[str, Any]:
    if not totals or min(totals) < 1:
        raise InputError("published points need published_totals=(positives, negatives), both above zero")
    positives, negatives = map(int, totals)
    listed = sorted([float(threshold), int(tp), int(fp)] for threshold, (tp, fp) in points.items())
    for threshold, tp, fp in listed:
        if not (0 <= tp <= positives and 0 <= fp <= negatives):
            raise InputError(
                f"the published point at {threshold:g} has {tp} TP and {fp} FP, "
                f"which {positives} positives and {negatives} negatives cannot give"
            )
    return {"positives": positives, "negatives": negatives, "points": listed}


def _short(number: float | None) -> float | None:
    """The three significant digits that the page shows."""
    return None if number is None else float(f"{number:.3g}")
