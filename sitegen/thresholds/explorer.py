"""What the threshold explorer needs to know of some scores: counts between cuts, never a row."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeVar, cast

import numpy as np

from sitegen.diagnostics import InputError, suggestion
from sitegen.thresholds.calibration import brier, ece
from sitegen.thresholds.calibrators import isotonic, platt
from sitegen.thresholds.choosing import MaxF1
from sitegen.thresholds.counts import Counts
from sitegen.thresholds.explorer_cuts import Cutting, ExploredModel, Splits, cut_up
from sitegen.thresholds.explorer_groups import SERIES, grouped, listed_bands
from sitegen.thresholds.operating_points import operating_table
from sitegen.thresholds.privacy import MIN_ROWS, banded, bands_of, private_bins
from sitegen.thresholds.resampling import bootstrap
from sitegen.thresholds.scores import Scores, Split
from sitegen.thresholds.sweeping import Sweep

TABLE_ROWS = 11
USAGE = "give explorer_payload the splits by name: what read_scores gives, or {'test': sweep(labels, scores)}"
NO_CUT = "every threshold would part off under {} rows; if they are public, give min_rows=1"

Setting = TypeVar("Setting")


def explorer_payload(
    models: Splits | Mapping[str, Splits],
    *,
    titles: Mapping[str, str | Mapping[str, str]] | None = None,
    min_rows: int = MIN_ROWS,
    cuts: Iterable[float] = (),
    recommended: float | Mapping[str, float] | None = None,
    review: Sequence[float] | Mapping[str, Sequence[float]] | None = None,
    log_axis: bool | None = None,
    published: Mapping[float, tuple[int, int]] | None = None,
    published_totals: tuple[int, int] | None = None,
    published_on: tuple[str, str] | None = None,
    band_decimals: int = 3,
    resamples: int = 2000,
    seed: int = 0,
) -> dict[str, Any]:
    """The data of `::: {.threshold-explorer}`, from one model's splits or from several models' by key.

    No band between two cuts holds from 1 to `min_rows - 1` rows, so `recommended` and `review` may move.
    `published` maps a threshold to (TP, FP), out of `published_totals`: (positives, negatives).
    """
    if not isinstance(models, Mapping) or not models:
        raise InputError(USAGE)
    if not isinstance(min_rows, int) or min_rows < 1:
        raise InputError(f"min_rows must be a whole number from 1, not {min_rows!r}")
    several = all(isinstance(entry, Mapping) for entry in models.values())
    given = cast(Mapping[str, Splits], models if several else {"model": models})
    if not all(isinstance(rows, Split | Sweep) for splits in given.values() for rows in splits.values()):
        raise InputError(USAGE)
    thresholds, bands = (
        _by_model(recommended, "a threshold", given),
        _by_model(review, "a review band", given),
    )
    explored = {key: ExploredModel(each, thresholds.get(key), bands.get(key)) for key, each in given.items()}
    if len({tuple(model.splits) for model in explored.values()}) > 1:
        raise InputError("the models of one explorer need the same splits; give each validation and test")
    if len({rows.lower_is_positive for model in explored.values() for rows in model.splits.values()}) > 1:
        raise InputError("the models of one explorer must agree on lower_is_positive")

    names: Mapping[str, object] = _by_model(titles, "a title", given)
    cuttings = cut_up(explored, min_rows, [*cuts, *(published or ())], log_axis)
    payload = payload_of(cuttings, min_rows, band_decimals=band_decimals, resamples=resamples, seed=seed)
    for key, entry in zip(cuttings, payload["models"], strict=True):
        entry["title"] = names.get(key, entry["title"])
    if published:
        payload["published"] = _published(published, published_totals, published_on, explored)
    if min_rows > 1 and any(each.is_one_band for each in cuttings.values()):
        warnings.warn(NO_CUT.format(min_rows), stacklevel=2)
    return payload


def payload_of(
    cuttings: Mapping[str, Cutting],
    min_rows: int,
    *,
    band_decimals: int = 3,
    resamples: int = 2000,
    seed: int = 0,
) -> dict[str, Any]:
    entries = [
        {"key": str(key), "title": str(key)} | _model(cutting, min_rows > 1, band_decimals, resamples, seed)
        for key, cutting in cuttings.items()
    ]
    groups, counts = grouped(list(cuttings.values()), min_rows)
    for entry, by_group in zip(entries, counts, strict=False):
        entry["groups"] = by_group
    first = next(iter(cuttings.values()))
    return {
        "models": entries,
        "lower": first.model.choosing.lower_is_positive,
        "min_rows": min_rows,
        "groups": groups,
        "amounts": _amounts(first),
        "opening": {},
        "published": None,
    }


def _by_model(
    setting: Setting | Mapping[str, Setting] | None, what: str, models: Mapping[str, object]
) -> Mapping[str, Setting]:
    if not isinstance(setting, Mapping):
        return {} if setting is None else dict.fromkeys(models, setting)
    for key in setting.keys() - models.keys():
        raise InputError(f"there is {what} for '{key}' but no such model{suggestion(key, models)}")
    return setting


def _model(cutting: Cutting, private: bool, band_decimals: int, resamples: int, seed: int) -> dict[str, Any]:
    splits, choosing, ruler, cuts = cutting.model.sweeps, cutting.model.choosing, cutting.ruler, cutting.cuts
    probabilities = all(rows.is_probability for rows in splits.values())
    in_thousandths = probabilities and not ruler.log
    decimals = band_decimals if in_thousandths else None
    band = bootstrap(choosing, MaxF1(), resamples=resamples, seed=seed, decimals=decimals).interval()
    # The hull of the rows themselves has corners, and so levels and gains, between the cuts.
    shown = {name: banded(rows, cuts) if private else rows for name, rows in splits.items()}
    start = cutting.threshold
    if start is None:
        start = 0.5 if in_thousandths and 0.5 in cuts else cuts[int(MaxF1().best(choosing.at_each(cuts))[0])]
    model: dict[str, Any] = {
        "recommended": cutting.threshold if cutting.threshold == cutting.model.recommended else None,
        "cuts": cuts,
        "ruler": {"log": ruler.log, "ticks": ruler.ticks, "places": ruler.places},
        "probabilities": probabilities,
        "start": start,
        "review": cutting.review,
        # On distinct scores the band's ends would be two rows' own scores.
        "band": band and [_nearest(ruler.steps, end) for end in band],
        "splits": {
            name: _bands(rows.at_each(cuts)) | _statistics(rows, shown[name], cutting, probabilities)
            for name, rows in splits.items()
        },
    }
    if probabilities:
        line, stairs = platt(choosing), isotonic(next(iter(shown.values())))
        model["platt"] = [line.slope, line.intercept]
        model["isotonic"] = [_short(stairs.cost_ratio(cut)) for cut in cuts]
    return model


def _bands(counts: Counts) -> dict[str, Any]:
    further = {name: counts.measured(name) for name in SERIES}
    return listed_bands(bands_of(counts.tp), bands_of(counts.fp)) | {
        name: listed_bands(bands_of(other.tp), bands_of(other.fp)) for name, other in further.items() if other
    }


def _statistics(rows: Sweep, shown: Sweep, cutting: Cutting, probabilities: bool) -> dict[str, Any]:
    cuts, ticks = cutting.cuts, cutting.ruler.ticks
    listed = [_nearest(cuts, tick) for tick in ticks[:: -(-len(ticks) // TABLE_ROWS)]]
    return {
        "table": [
            [cuts.index(row.threshold), _short(row.smoothed_gain)] for row in operating_table(shown, listed)
        ],
        "gains": _gains_of_flagging_more(shown, cuts),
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
            for b in (private_bins(rows, cuts, ticks) if probabilities else [])
        ],
    }


def _gains_of_flagging_more(rows: Sweep, cuts: list[float]) -> list[float | None]:
    """At each step, the smoothed ΔTP/ΔFP of the nearest step that flags more rows."""
    gains: list[float | None] = [None]
    for wider, narrower in pairwise(operating_table(rows, cuts)[::-1]):
        gains.append(_short(wider.smoothed_gain) if wider.counts != narrower.counts else gains[-1])
    return gains


def _amounts(cutting: Cutting) -> dict[str, str]:
    """For each error whose rows do not all have the amount 1, the column of amounts if it is known."""
    rows = cutting.model.choosing.at_each(cutting.cuts)
    columns = given.columns if isinstance(given := cutting.model.given, Scores) else {}
    return {
        error: columns.get(f"{error}_amount", "")
        for error in ("fp", "fn")
        if rows.amounts and not np.allclose(getattr(rows.amounts, error), getattr(rows, error))
    }


def _published(
    points: Mapping[float, tuple[int, int]],
    totals: tuple[int, int] | None,
    place: tuple[str, str] | None,
    models: Mapping[str, ExploredModel],
) -> dict[str, Any]:
    if not totals or min(totals) < 1:
        raise InputError("published points need published_totals=(positives, negatives), both above zero")
    first = next(iter(models))
    model, split = place or (first, list(models[first].splits)[-1])
    if model not in models or split not in models[model].splits:
        raise InputError(f"published_on must name a model and one of its splits, not {place}")
    positives, negatives = map(int, totals)
    listed = sorted([float(threshold), int(tp), int(fp)] for threshold, (tp, fp) in points.items())
    for threshold, tp, fp in listed:
        if not (0 <= tp <= positives and 0 <= fp <= negatives):
            raise InputError(
                f"the published point at {threshold:g} has {tp} TP and {fp} FP, "
                f"which {positives} positives and {negatives} negatives cannot give"
            )
    return {
        "model": str(model),
        "split": split,
        "positives": positives,
        "negatives": negatives,
        "points": listed,
    }


def _nearest(among: list[float], number: float) -> float:
    return min(among, key=lambda other: abs(other - number))


def _short(number: float | None) -> float | None:
    """The three significant digits that the page shows."""
    return None if number is None else float(f"{number:.3g}")
