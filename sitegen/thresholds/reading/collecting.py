"""From chunks of cells to each model's labels, scores and splits."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sitegen.thresholds.array_checks import Booleans, Floats
from sitegen.thresholds.decision_words import MAX_LISTED, ScoreError, listed
from sitegen.thresholds.positive_class import MISSING, class_name, fold, positive_values
from sitegen.thresholds.reading import doubts
from sitegen.thresholds.reading.column_roles import Wanted, stop_at
from sitegen.thresholds.reading.file_formats import open_table
from sitegen.thresholds.reading.numeric_cells import NumberColumn
from sitegen.thresholds.reading.raw_table import Layout, RawTable, kind_of, require_few_rows
from sitegen.thresholds.reading.unpacking import Part
from sitegen.thresholds.resampling import Progress
from sitegen.thresholds.scores import ALL_ROWS, Grouping, Scores, Split, flagged_split, split_names

MAX_SPELLINGS = {"label": 255, "split": 255, "predicted": 255, "by": 50_000}
PART_LINES = 1 << 40  # in a line that is kept for later, each part before its own counts as this many


class _Coded:
    """A column of few distinct values, kept as one small number a row."""

    def __init__(self, role: str) -> None:
        self.role = role
        self.first_lines: dict[str, int] = {}
        self.blocks: list[NDArray[Any]] = []

    def add(self, rows: pl.DataFrame, lines_before: int) -> None:
        cells, most = rows[self.role].fill_null(""), MAX_SPELLINGS[self.role]
        codes = cells.cast(pl.Enum(list(self.first_lines)), strict=False)
        if codes.null_count():
            new = pl.DataFrame([cells, rows["line"]]).filter(codes.is_null() & cells.is_first_distinct())
            self.first_lines.update((cell, lines_before + line) for cell, line in new.head(most + 1).rows())
            if len(self.first_lines) > most:
                examples = listed([*self.first_lines][:3])
                raise ScoreError("too_many_values", option=self.role, limit=most, values=examples)
            codes = cells.cast(pl.Enum(list(self.first_lines)))
        self.blocks.append(codes.to_physical().to_numpy().astype(np.min_scalar_type(most)))

    def codes(self) -> NDArray[Any]:
        return np.concatenate(self.blocks)


class _Collector:
    def __init__(self, table: RawTable, wanted: Wanted) -> None:
        self.layout, self.wanted = table.layout, wanted
        roles = self.layout.roles
        self.coded = {role: _Coded(role) for role in roles if role in MAX_SPELLINGS}
        self.numbers = {role: NumberColumn(role, wanted, table.separator) for role in self.layout.numeric}
        self.ids: dict[str, list[NDArray[np.uint64]]] = {role: [] for role in roles if kind_of(role) == "id"}
        self.seen: dict[str, dict[str, None]] = {
            role: {} for role in roles if kind_of(role) in ("model", "only")
        }
        self.count = 0

    def add(self, rows: pl.DataFrame, lines_before: int) -> None:
        if self.wanted.only:
            values = self._note(rows, "only")
            kept = [value for value in values if fold(value) == fold(self.wanted.only.partition("=")[2])]
            rows = rows.filter(pl.col("only").fill_null("").is_in(kept))
        if rows.is_empty():
            return
        self.count += len(rows)
        require_few_rows(self.count)
        for numbers in self.numbers.values():
            numbers.add(rows, self.numbers["score"].mark)
        for coded in self.coded.values():
            coded.add(rows, lines_before)
        for role in self.seen.keys() - {"only"}:
            self._note(rows, role)
        for role, hashes in self.ids.items():
            # Each split may number its rows anew, and a blank is no id.
            key = (
                rows[role].fill_null(rows["line"].cast(pl.String)) if rows[role].null_count() else rows[role]
            )
            hashes.append((key.hash() ^ rows["split"].hash(1) if "split" in rows else key.hash()).to_numpy())

    def _note(self, rows: pl.DataFrame, role: str) -> list[str]:
        values = rows[role].fill_null("").unique(maintain_order=True).to_list()
        self.seen[role].update(dict.fromkeys(values[: MAX_LISTED + 1]))
        return values

    def models(self) -> list[Scores]:
        wanted, layout = self.wanted, self.layout
        if not self.count and self.seen.get("only"):
            raise ScoreError("none_kept", only=listed([wanted.only]), values=listed([*self.seen["only"]]))
        if not self.count:
            raise ScoreError("no_rows")
        spellings = self.coded["label"].first_lines
        is_positive = positive_values(spellings, wanted.positive)
        positive = list(spellings)[is_positive.index(True)].strip()
        positive = "1" if fold(positive) == "1" else positive  # NumPy writes 1.000000000000000000e+00
        labels = np.array(is_positive)[self.coded["label"].codes()]
        stop_at(list(self._repeats(labels))[:1], layout.columns, layout.line)

        members = self._members()
        scored = [role for role in self.numbers if kind_of(role) == "score"]
        shared: dict[str, Any] = {
            f"{role}s": column.whole() for role, column in self.numbers.items() if role not in scored
        }
        by = self.coded.get("by")
        splits = _parted(
            Split(
                labels,
                self._scores("score", positive),
                **shared,
                weight_kind=wanted.weight_kind,
                lower_is_positive=bool(wanted.low_is_positive("score")),
                groups=by and Grouping.merged(by.codes(), list(by.first_lines)),
            ),
            members,
        )
        shared.clear()
        used = {role: column for role, column in layout.roles.items() if role in wanted.columns}
        left_out = tuple(each.name for each in layout.columns if each.name and each not in used.values())
        models: list[Scores] = []
        for role in scored:
            if models:
                own, is_low = self._scores(role, positive), bool(wanted.low_is_positive(role))
                splits = {
                    name: replace(rows, scores=own[members.get(name, np.s_[:])], lower_is_positive=is_low)
                    for name, rows in splits.items()
                }
            columns = {name: column.name for name, column in used.items() if name not in scored[1:]}
            models.append(Scores(splits, columns | {"score": used[role].name}, positive, left_out))
        for role, model in zip(scored, models, strict=True) if wanted.is_wary else ():
            found = doubts.score_doubts(model, role, used["label"], layout.others, wanted)
            stop_at(list(found), layout.columns, layout.line)
        return models

    def _repeats(self, labels: Booleans) -> Iterator[ScoreError]:
        roles = self.layout.roles
        for role, values in self.seen.items():
            if role != "only" and len(set(map(fold, values))) > 1:
                yield doubts.stacked_models(roles[role], list(values))
        if self.wanted.is_wary:
            yield from doubts.repeated_labels(self.layout.others, labels)
        yield from doubts.repeated_ids(
            [(roles[role], np.concatenate(self.ids.pop(role))) for role in [*self.ids]]
        )

    def _scores(self, role: str, positive: str) -> Floats:
        scores = self.numbers[role].whole()
        if not (predicted := self.coded.get("predicted")):
            return scores
        classes = set(map(class_name, self.coded["label"].first_lines))
        for value, line in predicted.first_lines.items():
            if class_name(value) not in classes:
                raise ScoreError("unknown_prediction", row=line, value=listed([value]))
        if scores.min() < 0.5 or scores.max() > 1:
            raise ScoreError("no_confidence", name=listed([self.layout.roles[role].name]))
        is_positive = np.array([class_name(value) == class_name(positive) for value in predicted.first_lines])
        # Rounded, since 1 - 0.9 falls short of 0.1.
        return np.where(is_positive[predicted.codes()], scores, (1 - scores).round(15))

    def _members(self) -> dict[str, Booleans]:
        """The rows of each split; nothing if the file has none."""
        if not (column := self.coded.get("split")):
            return {}
        for value, line in column.first_lines.items():
            if fold(value) in MISSING:
                raise ScoreError("missing.split", row=line)
        meanings = flagged_split(self.layout.roles["split"].name)
        names = split_names(meanings.get(class_name(value), value) for value in column.first_lines)
        codes = column.codes()
        return {name: np.array([each == name for each in names])[codes] for name in dict.fromkeys(names)}


def _parted(whole: Split, members: dict[str, Booleans]) -> dict[str, Split]:
    return {name: whole.part(inside, name) for name, inside in members.items()} or {ALL_ROWS: whole}


def collect(parts: list[Part], wanted: Wanted, progress: Progress | None) -> list[Scores]:
    collector = None
    for number, part in enumerate(parts):
        try:
            table = open_table(part.file, wanted)
            collector = collector or _Collector(table, wanted)
            if _names(table.layout) != _names(collector.layout):
                raise ScoreError("other_columns", row=table.layout.line, first=listed([parts[0].name]))
            for rows, done in table.chunks:
                collector.add(rows, number * PART_LINES)
                if progress:
                    progress((number + done) / len(parts))
        except ScoreError as error:
            error.part = part.name
            raise
    assert collector
    try:
        return collector.models()
    except ScoreError as error:
        number, error.row = divmod(error.row, PART_LINES)
        error.part = parts[number].name if error.row else ""
        raise


def _names(layout: Layout) -> dict[str, str]:
    return {role: column.name for role, column in layout.roles.items()}
