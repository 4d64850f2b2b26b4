"""What a report may show of an analysis, with no band of scores so thin that it tells of single rows."""

import datetime
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sitegen.thresholds import Analysis, Decision, Group, by_group, operating_table
from sitegen.thresholds.calibration import Bin
from sitegen.thresholds.counts import Metric
from sitegen.thresholds.decision import RECALLS
from sitegen.thresholds.operating_points import OperatingPoint
from sitegen.thresholds.privacy import private_bins, showable
from sitegen.thresholds.report_explorer import ShownCuts, band_ends, report_explorer, shown_cuts
from sitegen.thresholds.scores import Grouping

METRICS: tuple[Metric, ...] = ("share_flagged", "recall", "precision", "fpr")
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
    analysis: Analysis
    origin: Origin
    min_rows: int

    @property
    def decision(self) -> Decision:
        return self.analysis.decision

    @cached_property
    def payload(self) -> dict[str, Any]:
        return report_explorer(self.analysis, min_rows=self.min_rows)

    @property
    def cuts(self) -> list[float]:
        """Counts at any other threshold could be taken from the explorer's, and leave a few rows."""
        cuts: list[float] = self.payload["models"][0]["cuts"]
        return cuts

    @cached_property
    def shown(self) -> ShownCuts:
        return shown_cuts(self.decision, self.min_rows)

    @property
    def threshold(self) -> float | None:
        """Where counts are shown; None if the decision sets apart too few rows for any to be."""
        return self.shown.threshold

    @cached_property
    def band(self) -> list[float] | None:
        return band_ends(self.decision)

    @property
    def hides_flagged(self) -> bool:
        """Whether the band's reviewed and flagged rows can be shown only together."""
        return self.shown.band != self.band

    @property
    def marks(self) -> list[float]:
        """Where the decision cuts, from the cut that acts on most cases."""
        return [cut for cut in self.band or [self.decision.short_threshold] if np.isfinite(cut)]

    @cached_property
    def alternatives(self) -> list[OperatingPoint]:
        """On the choosing rows: this threshold, among cuts spread over the range of recall."""
        rows, own = self.decision.choosing, self.threshold
        counts = rows.at_each(self.cuts)
        steps = {int(np.argmin(abs(counts.recall - recall))) for recall in RECALLS}
        others = {counts[step].flagged: self.cuts[step] for step in sorted(steps) if counts[step].flagged}
        if own is not None:
            others[rows.at(own).flagged] = own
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
        """One in which the threshold sets apart only a few rows joins the pool. Empty if no two are left."""
        rows = self.decision.rows
        if not rows.groups or self.threshold is None:
            return []
        codes, names = rows.groups
        sides = 2 * codes.astype(np.intp) + rows.flags(self.threshold)
        counted = None if rows.is_sampled else rows.weights
        cases = np.bincount(sides, counted, 2 * len(names)).reshape(-1, 2)
        large = [names.index(group.name) for group in self.decision.groups if group.name is not None]
        own = {names[index] for index in showable(cases, large, self.min_rows)}
        regrouped = Grouping.merged(codes, [name if name in own else POOL for name in names])
        groups = by_group(replace(rows, groups=regrouped), self.threshold)
        pool = [replace(group, name=None) for group in groups if group.name not in own]
        return [group for group in groups if group.name in own] + pool if groups[1:] else []


def policy_cost(decision: Decision) -> float:
    """The total of what is recommended, reviews included."""
    assert decision.money
    return decision.review.outcome.total_cost if decision.review else decision.money.total.value
