"""What one threshold, or one review band, does in each group, and which differences exceed chance."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sitegen.diagnostics import InputError
from sitegen.thresholds.array_checks import Booleans, Integers
from sitegen.thresholds.cases import Measure
from sitegen.thresholds.counts import Confusion, Metric
from sitegen.thresholds.intervals import Interval, Proportion
from sitegen.thresholds.positive_class import fold
from sitegen.thresholds.scores import Split

SMALL_GROUP = 30
MAX_GROUPS = 100
FEWEST_COMPARED = 10  # a pool of fewer cases shows nothing, and a sentence about it would expose them
COMPARED: tuple[Metric, ...] = ("share_flagged", "recall", "precision", "fpr")
FALSE_FINDINGS = 0.05  # the chance of any finding at all, where no group differs

Shares = dict[str, Proportion]


@dataclass(frozen=True)
class Gap:
    """A group's metric less that of all other rows."""

    value: float
    interval: Interval  # 95%, for this gap alone
    exceeds_chance: bool  # allowing for all the gaps that were looked at


@dataclass(frozen=True, eq=False)
class Group:
    name: str | None  # "" for rows with no value, None for the pool of small groups
    values: list[str]
    size: int  # cases, whatever their sampling weights
    counts: Confusion
    seen: Confusion  # as if the reviewed rows were flagged too
    shares: Shares  # the metrics on which groups are compared
    gaps: dict[str, Gap]  # for those that are defined
    _split: Split = field(repr=False)
    _members: Booleans = field(repr=False)  # for each of the split's groups

    @property
    def has_both_classes(self) -> bool:
        return bool(self.counts.positives and self.counts.negatives)

    @property
    def rows(self) -> Split:
        """Made anew each time, so that all groups' rows and sweeps are never held at once."""
        return self._split.part(np.isin(self._split.groups.codes, np.flatnonzero(self._members), kind="sort"))


class _Cells:
    """TP, FP, FN and TN of each of a split's groups, when these rows are flagged."""

    def __init__(self, split: Split, flags: Booleans) -> None:
        cell_of_row = 4 * split.groups.codes.astype(np.intp)
        cell_of_row += 2 * (~flags).view(np.uint8) + ~split.labels

        def sums(measure: Measure) -> Any:
            return split.sums(measure, cell_of_row, (len(split.groups.names), 4))

        self._weights = sums("weights") if split.is_sampled else sums("weights").astype(np.int64)
        self._further = [sums(measure) if split.has(measure) else None for measure in ("amounts", "squares")]
        self.sizes = (sums("cases") if split.is_sampled else self._weights).sum(axis=1)

    def of(self, members: Booleans) -> Confusion:
        tp, fp, fn, tn = self._weights[members].sum(axis=0).tolist()
        further = (None if n is None else Confusion(*n[members].sum(axis=0).tolist()) for n in self._further)
        return Confusion(tp, fp, fn, tn, *further)


def by_group(split: Split, threshold: float, review_from: float | None = None) -> list[Group]:
    """In order of name. Groups of under 30 cases, and any past the 100 largest, are pooled at the end.

    With a review band, recall counts the positives found in review, and the share reviewed is compared in
    place of precision.
    """
    if split.groups is None:
        raise InputError("these rows have no groups; give Split(groups=…) or read_scores(by=…)")
    flags = split.flags(threshold)
    flagged = seen = _Cells(split, flags)
    sources = {str(metric): (flagged, metric) for metric in COMPARED}
    if review_from is not None:
        seen = _Cells(split, split.flags(review_from))
        sources = {
            "share_flagged": (flagged, "share_flagged"),
            "share_reviewed": (_Cells(split, split.flags(review_from) & ~flags), "share_flagged"),
            "recall": (seen, "recall"),
            "fpr": (flagged, "fpr"),
        }

    def shares(inside: Booleans) -> Shares:
        return {name: cells.of(inside).proportion(metric) for name, (cells, metric) in sources.items()}

    names, sizes = split.groups.names, flagged.sizes
    members = _members(names, sizes)
    compared = {name: inside for name, inside in members.items() if sizes[inside].sum() >= FEWEST_COMPARED}
    gaps = _gaps({name: (shares(inside), shares(~inside)) for name, inside in compared.items()})
    return [
        Group(
            name,
            sorted((names[code] for code in np.flatnonzero(inside)), key=_natural),
            int(sizes[inside].sum()),
            flagged.of(inside),
            seen.of(inside),
            shares(inside),
            gaps.get(name, {}),
            split,
            inside,
        )
        for name, inside in members.items()
    ]


def _members(names: list[str], sizes: Integers) -> dict[str | None, Booleans]:
    largest = np.argsort(-sizes, kind="stable")[:MAX_GROUPS]
    own = sorted(largest[sizes[largest] >= SMALL_GROUP].tolist(), key=lambda code: _natural(names[code]))
    codes = np.arange(len(names))
    members: dict[str | None, Booleans] = {names[code]: codes == code for code in own}
    if (pooled := ~np.isin(codes, own) & (sizes > 0)).any():
        members[None] = pooled
    return members


def _natural(name: str) -> list[Any]:
    """So that "9-17" comes before "18-25"."""
    parts = re.split(r"([0-9]{1,18})", fold(name))
    return [not name, *(int(part) if place % 2 else part for place, part in enumerate(parts))]


def _gaps(groups: dict[str | None, tuple[Shares, Shares]]) -> dict[str | None, dict[str, Gap]]:
    """From each group's shares, and those of all other rows."""
    pairs = {(name, key): (own[key], rest[key]) for name, (own, rest) in groups.items() for key in own}
    chances = {key: _p_value(*pair) for key, pair in pairs.items() if all(side.whole for side in pair)}
    # Holm's method. Where each of two groups is the other's rest, every test comes twice.
    sides = list(groups.values())
    repeats = 2 if len(sides) == 2 and sides[0] == sides[1][::-1] else 1
    clear = set()
    for place, key in enumerate(sorted(chances, key=chances.__getitem__)):
        if chances[key] * (len(chances) // repeats - place // repeats) > FALSE_FINDINGS:
            break
        clear.add(key)
    gaps: dict[str | None, dict[str, Gap]] = {name: {} for name in groups}
    for name, metric in chances:
        gaps[name][metric] = Gap(*_difference(*pairs[name, metric]), (name, metric) in clear)
    return gaps


def _difference(first: Proportion, second: Proportion) -> tuple[float, Interval]:
    """With Newcombe's interval, made of the two shares' own."""
    (a, (a_low, a_high)), (b, (b_low, b_high)) = (
        (side.share, side.interval() or (0, 1)) for side in (first, second)
    )
    below, above = math.hypot(a - a_low, b_high - b), math.hypot(a_high - a, b - b_low)
    return a - b, Interval(a - b - below, a - b + above)


def _p_value(first: Proportion, second: Proportion) -> float:
    """The likelihood-ratio test of equal shares, with Yates's correction, which stays safe for few cases."""
    common = (first.part + second.part) / (first.whole + second.whole)
    trials = np.array([side.trials(common) for side in (first, second)])
    successes = trials * [first.share, second.share]
    expected = trials * successes.sum() / trials.sum()
    successes -= np.clip(successes - expected, -0.5, 0.5)
    cells = zip([*successes, *(trials - successes)], [*expected, *(trials - expected)], strict=True)
    deviance = 2 * sum(seen * math.log(seen / due) for seen, due in cells if seen > 0 and due > 0)
    return math.erfc(math.sqrt(max(0, deviance) / 2))
