"""From blocks of cells to labels, scores and splits."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sitegen.diagnostics import InputError
from sitegen.thresholds.files.numbers import decimal_mark, parse_scores
from sitegen.thresholds.files.table import RawTable, require_few_rows
from sitegen.thresholds.labels import MISSING, RowError, fold, positive_values
from sitegen.thresholds.resampling import Progress
from sitegen.thresholds.scores import ALL_ROWS, Scores, Split, split_name
from sitegen.thresholds.wording import listed

MAX_SPELLINGS = 255


class _Coded:
    """A column of few distinct values, kept as one byte a row."""

    def __init__(self, role: str) -> None:
        self.role = role
        self.first_lines: dict[str, int] = {}
        self.blocks: list[NDArray[np.uint8]] = []

    def add(self, rows: pl.DataFrame) -> None:
        cells = rows[self.role].fill_null("")
        codes = cells.cast(pl.Enum(list(self.first_lines)), strict=False)
        if codes.null_count():
            for first in cells.arg_unique().head(MAX_SPELLINGS + 1):
                self.first_lines.setdefault(cells[first], rows["line"][first])
            if len(self.first_lines) > MAX_SPELLINGS:
                raise InputError(
                    f"the {self.role} column has over {MAX_SPELLINGS} values, "
                    f"such as {listed([*self.first_lines][:3])}; "
                    f"name the right one with --{self.role} COL ({self.role}= in Python)"
                )
            codes = cells.cast(pl.Enum(list(self.first_lines)))
        self.blocks.append(codes.to_physical().to_numpy().astype(np.uint8))


def collect(table: RawTable, positive: object, progress: Progress | None) -> Scores:
    coded = {role: _Coded(role) for role in table.columns if role != "score"}
    score_blocks = []
    mark = None
    count = 0
    for rows, done in table.blocks:
        if rows.is_empty():
            continue
        require_few_rows(count := count + len(rows))
        if "number" in rows:
            rows = rows.with_columns(score=pl.when(pl.col("number").is_null()).then("score"))
        if mark is None and rows["score"].dtype == pl.String:
            mark = decimal_mark(rows, table.separator)
        score_blocks.append(parse_scores(rows, mark or "."))
        for column in coded.values():
            column.add(rows)
        if progress:
            progress(done)
    if not count:
        raise InputError("there are no rows under the header")

    spellings = coded["label"].first_lines
    is_positive = positive_values(spellings, positive)
    labels = np.array(is_positive)[np.concatenate(coded["label"].blocks)]
    whole = Split(labels, np.concatenate(score_blocks))
    score_blocks.clear()
    splits = _parted(whole, coded["split"]) if "split" in coded else {ALL_ROWS: whole}
    return Scores(splits, table.columns, list(spellings)[is_positive.index(True)].strip())


def _parted(whole: Split, column: _Coded) -> dict[str, Split]:
    for value, line in column.first_lines.items():
        if fold(value) in MISSING:
            raise RowError(line, "the split is missing; fill it in or remove the row")
    names = np.array([split_name(value) for value in column.first_lines], dtype=object)
    codes = np.concatenate(column.blocks)
    members = ((name, (names == name)[codes]) for name in dict.fromkeys(names))
    return {name: Split(whole.labels[inside], whole.scores[inside], name) for name, inside in members}
