"""The explorer's counts within each group.

All groups share one list of cuts. Were one to have a cut of its own, taking it from the total would show the
others there too.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sitegen.thresholds.cases import Measure
from sitegen.thresholds.groups import by_group
from sitegen.thresholds.privacy import private_steps, showable
from sitegen.thresholds.scores import Split

MAX_CUTS = 101  # so that a hundred groups do not make the data a hundred times as large
POOL, MISSING = "(others)", "(missing)"
# The name of each further series in the payload, and what it adds up.
SERIES: dict[str, Measure] = {"cases": "cases", "squares": "squares", "amounts": "amounts"}


class CutRows(NamedTuple):
    """One model's rows, with the cuts that it publishes."""

    splits: Mapping[str, Split]
    cuts: list[float]
    always: list[float]
    preferred: list[float]


def grouped(models: Sequence[CutRows], min_rows: int) -> tuple[dict[str, str], list[dict[str, Any]]]:
    """Each group's key, with the catalogue's word if it needs one; and each model's counts by group."""
    reported = list(models[0].splits.values())[-1]
    names = [group.name for group in by_group(reported, 0) if group.name is not None]
    tables = [
        {name: _Table(rows, model.cuts, names) for name, rows in model.splits.items()} for model in models
    ]
    # Where thresholds that are published anyway cut off only a few rows of a group, it joins the pool.
    fixed = np.hstack(
        [
            np.add.reduceat(table.cases, sorted({0, *map(model.cuts.index, model.always)}), axis=1)
            for model, splits in zip(models, tables, strict=True)
            for table in splits.values()
        ]
    )
    own = showable(fixed, range(len(names)), min_rows)
    members = {names[index] or MISSING: [index] for index in own}
    if fixed[pooled := [index for index in range(len(fixed)) if index not in own]].any():
        members[POOL] = pooled
    if len(members) < 2:
        return {}, []
    kinds = {key: {POOL: "others", MISSING: "missing"}.get(key, "") for key in members}
    return kinds, [_counts(*pair, members, min_rows) for pair in zip(models, tables, strict=True)]


class _Table:
    """Totals by group and step. The last group holds the rows of all that are not named."""

    def __init__(self, rows: Split, cuts: list[float], names: list[str]) -> None:
        places = {name: index for index, name in enumerate(names)}
        groups = np.array([places.get(name, len(names)) for name in rows.groups.names])
        sign = -1 if rows.lower_is_positive else 1
        steps = (
            np.searchsorted(sign * np.array(cuts, rows.scores.dtype), sign * rows.scores, side="right") - 1
        )
        cells = (groups[rows.groups.codes] * len(cuts) + steps) * 2 + rows.labels

        def totals(measure: Measure) -> NDArray[Any]:
            values = rows.per_row(measure)
            sums = np.bincount(cells, values if np.ndim(values) else None, (len(names) + 1) * len(cuts) * 2)
            return sums.reshape(-1, len(cuts), 2)

        self.weights = totals("weights")
        self.further = {name: totals(measure) for name, measure in SERIES.items() if rows.has(measure)}
        self.cases = self.further.get("cases", self.weights).sum(axis=2)

    def series(self, groups: list[int] | slice, steps: list[int]) -> dict[str, Any]:
        def bands(totals: NDArray[Any]) -> dict[str, list[float]]:
            negatives, positives = np.add.reduceat(totals[groups].sum(axis=0), steps).T
            return listed_bands(positives, negatives)

        return bands(self.weights) | {name: bands(totals) for name, totals in self.further.items()}


def _counts(
    model: CutRows, tables: dict[str, _Table], members: dict[str, list[int]], min_rows: int
) -> dict[str, Any]:
    cases = np.array(
        [table.cases[groups].sum(axis=0) for table in tables.values() for groups in members.values()]
    )
    flagged = cases.T[::-1].cumsum(axis=0)[::-1]
    steps = private_steps(
        model.cuts, flagged, min_rows, always=model.always, preferred=model.preferred, most=MAX_CUTS
    )
    return {
        "steps": steps,
        "choosing": next(iter(tables.values())).series(slice(None), steps),
        "splits": {
            key: {name: table.series(groups, steps) for name, table in tables.items()}
            for key, groups in members.items()
        },
    }


def listed_bands(positives: NDArray[Any], negatives: NDArray[Any]) -> dict[str, list[float]]:
    """Whole numbers as such, and others without the noise of their last digits."""
    return {
        name: [int(total) if total % 1 == 0 else float(f"{total:.12g}") for total in totals.tolist()]
        for name, totals in {"positives": positives, "negatives": negatives}.items()
    }
