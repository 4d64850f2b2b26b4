"""The explorer's counts within each group.

All groups share one list of cuts. Were one to have a cut of its own, taking it from the total would show the
others there too.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from sitegen.thresholds.array_checks import Booleans
from sitegen.thresholds.cases import Measure
from sitegen.thresholds.explorer_cuts import Cutting
from sitegen.thresholds.groups import by_group
from sitegen.thresholds.privacy import are_private, private_steps, stand_apart, steps_of, watched
from sitegen.thresholds.scores import Split

MAX_CUTS = 101  # so that a hundred groups do not make the data a hundred times as large
POOL, MISSING = "(others)", "(missing)"
SERIES: tuple[Measure, ...] = ("cases", "squares", "amounts")  # the payload's further ones


def grouped(models: Sequence[Cutting], min_rows: int) -> tuple[dict[str, str], list[dict[str, Any]]]:
    """Each group's key, with the catalogue's word if it needs one; and each model's counts by group."""
    splits = [cast(Mapping[str, Split], each.model.splits) for each in models]
    if not all(isinstance(rows, Split) and rows.groups for own in splits for rows in own.values()):
        return {}, []
    first, (*_, reported) = models[0], splits[0].values()
    names = [group.name for group in by_group(reported, 0) if group.name is not None]
    tables = [
        {name: _Table(rows, model.cuts, names) for name, rows in own.items()}
        for model, own in zip(models, splits, strict=True)
    ]
    policy: Sequence[float | None] = first.review or (first.threshold,)
    sides = [step for step, cut in enumerate(first.cuts) if not step or cut in policy]
    cases = [np.add.reduceat(table.watched, sides, axis=1) for table in tables[0].values()]
    members = _members(np.hstack(cases).reshape(len(names) + 1, -1), names, min_rows)
    if len(members) < 2:
        return {}, []
    counts: list[dict[str, Any]] = []
    for model, own in zip(models, tables, strict=True):
        allowed = np.ones(len(model.cuts), bool)
        for other, settled in zip(models, counts, strict=False):
            cuts = [other.cuts[step] for step in settled["steps"]]
            for (name, table), groups in product(own.items(), members.values()):
                among, rival = np.flatnonzero(np.isin(table.groups, groups)), other.model.sweeps[name].cases
                allowed &= stand_apart(table.rows, model.cuts, rival, cuts, min_rows, among)
        counts.append(_counts(model, own, members, allowed, min_rows))
    return {key: {POOL: "others", MISSING: "missing"}.get(key, "") for key in members}, counts


def _members(cases: NDArray[Any], names: list[str], min_rows: int) -> dict[str, list[int]]:
    """A group in which the decision sets apart only a few rows joins the pool, and so do the smallest others
    until the pool can be shown."""
    own = [index for index in range(len(names)) if are_private(cases[index], min_rows)]
    while own and not are_private(np.delete(cases, own, axis=0).sum(axis=0), min_rows):
        own.remove(min(own, key=lambda index: cases[index].sum()))
    pooled = [index for index in range(len(cases)) if index not in own]
    members = {names[index] or MISSING: [index] for index in own}
    return members | ({POOL: pooled} if cases[pooled].any() else {})


class _Table:
    """Totals by group and step. The last group holds the rows of all that are not named."""

    def __init__(self, rows: Split, cuts: list[float], names: list[str]) -> None:
        self.rows = rows
        places = {name: index for index, name in enumerate(names)}
        self.groups = np.array([places.get(name, len(names)) for name in rows.groups.names])[
            rows.groups.codes
        ]
        cells = (self.groups * len(cuts) + steps_of(rows, cuts)) * 2 + rows.labels

        def totals(measure: Measure) -> NDArray[Any]:
            return rows.sums(measure, cells, (len(names) + 1, len(cuts), 2))

        self.weights = totals("weights")
        self.further = {measure: totals(measure) for measure in SERIES if rows.has(measure)}
        self.watched = self.further.get("cases", self.weights) @ watched(rows)

    def series(self, groups: list[int] | slice, steps: list[int]) -> dict[str, Any]:
        def bands(totals: NDArray[Any]) -> dict[str, list[float]]:
            negatives, positives = np.add.reduceat(totals[groups].sum(axis=0), steps).T
            return listed_bands(positives, negatives)

        return bands(self.weights) | {name: bands(totals) for name, totals in self.further.items()}


def _counts(
    model: Cutting, tables: dict[str, _Table], members: dict[str, list[int]], allowed: Booleans, min_rows: int
) -> dict[str, Any]:
    parts = product(tables.values(), members.values())
    flagged = np.hstack([table.watched[groups].sum(axis=0) for table, groups in parts])[::-1].cumsum(0)[::-1]
    steps = private_steps(model.cuts, flagged, allowed, model.preferred, min_rows, MAX_CUTS)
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
