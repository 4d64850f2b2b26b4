"""What a report may show of an analysis, with no band of scores so thin that it tells of single rows."""

import datetime
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sitegen.diagnostics import InputError
from sitegen.reports.policies import compared
from sitegen.thresholds import Analysis, Decision, Group, by_group, operating_table
from sitegen.thresholds.calibration import Bin
from sitegen.thresholds.decision import RECALLS, splits_used
from sitegen.thresholds.explorer_cuts import Cutting
from sitegen.thresholds.explorer_groups import MISSING
from sitegen.thresholds.intervals import Estimate
from sitegen.thresholds.operating_points import OperatingPoint
from sitegen.thresholds.privacy import IN_A_SUM, private_bins
from sitegen.thresholds.report_explorer import opened_on, report_cuts
from sitegen.thresholds.scores import Grouping

BINS = 10
POOL = "\0"  # no group of a file has this name


class Origin(NamedTuple):
    name: str
    saved: datetime.date | None  # None for what was piped in

    @classmethod
    def of(cls, file: Path) -> "Origin":
        return cls(file.name, datetime.date.fromtimestamp(file.stat().st_mtime) if file.exists() else None)


@dataclass(frozen=True)
class Evidence:
    analysis: Analysis  # as it is stated; figures come from `shown`
    origin: Origin
    min_rows: int

    @cached_property
    def cuttings(self) -> dict[str, Cutting]:
        scores = self.analysis.scores
        for rows in (scores[name] for name in splits_used(scores)):
            for amounts, members in (rows.fn_amounts, rows.labels), (rows.fp_amounts, ~rows.labels):
                if amounts is not None and IN_A_SUM * members.sum() < self.min_rows:
                    raise InputError(
                        "one class has so few rows that any total would tell their amounts; "
                        "if the rows are public, set min-rows to 1"
                    )
        return report_cuts(self.analysis, self.min_rows)

    @cached_property
    def payload(self) -> dict[str, Any]:
        return opened_on(self.analysis, self.cuttings, self.min_rows)

    @property
    def cuts(self) -> list[float]:
        """Counts at any other threshold could be taken from the explorer's, and leave a few rows."""
        return next(iter(self.cuttings.values())).cuts

    @cached_property
    def shown(self) -> dict[str, Decision]:
        """Each model with its thresholds at its explorer's cuts, which they nearly always are already."""
        return {column: _moved(each, self.cuttings[column]) for column, each in self.analysis.models.items()}

    @property
    def decision(self) -> Decision:
        return next(iter(self.shown.values()))

    @property
    def threshold(self) -> float:
        return self.decision.short_threshold

    @property
    def marks(self) -> list[float]:
        return marks_of(self.decision)

    @property
    def is_moved(self) -> bool:
        return self.marks != marks_of(self.analysis.decision)

    @cached_property
    def policies(self) -> dict[str, Estimate]:
        return compared(self.decision, self.cuts, self.min_rows)

    @cached_property
    def alternatives(self) -> list[OperatingPoint]:
        """On the choosing rows: this threshold, among cuts spread over the range of recall."""
        rows = self.decision.choosing
        counts = rows.at_each(self.cuts)
        steps = {int(np.argmin(abs(counts.recall - recall))) for recall in RECALLS}
        others = {counts[step].flagged: self.cuts[step] for step in sorted(steps) if counts[step].flagged}
        others[rows.at(self.threshold).flagged] = self.threshold
        return operating_table(rows, list(others.values()))

    @cached_property
    def bins(self) -> list[Bin]:
        """Of about equal numbers of positives, which is what sets the width of their intervals."""
        rows = self.decision.reporting
        recalls = rows.at_each(self.cuts).recall
        edges = [self.cuts[int(np.argmin(abs(recalls - step / BINS)))] for step in range(1, BINS)]
        return private_bins(rows, self.cuts, edges)

    @cached_property
    def groups(self) -> list[Group]:
        """Pooled as in the explorer, or one pool could be taken from the other. Empty if no two are left."""
        rows = self.decision.rows
        if not self.payload["groups"]:
            return []
        codes, names = rows.groups
        own = {name for name in names if (name or MISSING) in self.payload["groups"]}
        regrouped = Grouping.merged(codes, [name if name in own else POOL for name in names])
        groups = by_group(
            replace(rows, groups=regrouped), *(self.decision.band_ends or [self.threshold])[::-1]
        )
        pool = [replace(group, name=None) for group in groups if group.name not in own]
        return [group for group in groups if group.name in own] + pool if groups[1:] else []


def marks_of(decision: Decision) -> list[float]:
    """Where a decision cuts, from the cut that acts on most cases."""
    return [cut for cut in decision.band_ends or [decision.short_threshold] if np.isfinite(cut)]


def _moved(decision: Decision, cutting: Cutting) -> Decision:
    ends, cuts, threshold = decision.band_ends, cutting.review, cutting.threshold
    assert threshold is not None
    if ends and cuts:
        pairs = zip(ends, cuts[:: decision.reporting.direction], strict=True)
        cuts = [cut if np.isfinite(end) else end for end, cut in pairs]
    if (threshold, cuts) == (decision.short_threshold, ends):
        return decision
    moved = replace(decision, threshold=threshold, review=None)
    if not (cuts and (review := decision.review)):
        return moved
    return moved.with_band(replace(review.band, review_from=cuts[0], flag_from=cuts[1]), None)
