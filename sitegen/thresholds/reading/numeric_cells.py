"""Numbers written as text, with a decimal point or a decimal comma."""

import numpy as np
import polars as pl

from sitegen.thresholds.array_checks import Floats, as_quantities, bad_number, require_counts
from sitegen.thresholds.decision_words import MAX_LISTED, ScoreError, listed
from sitegen.thresholds.positive_class import class_name
from sitegen.thresholds.reading.column_roles import Wanted
from sitegen.thresholds.reading.raw_table import NUMERIC, kind_of

OTHER_MARK = {".": ",", ",": "."}
SAMPLE = 2_000
# Both classes' probabilities, as Spark and NumPy write them.
VECTOR = r"\[\s*([-+.\deE]+)[,\s]+([-+.\deE]+)\s*\]\s*\}?\s*$"
CURRENCY = r"^(-?)\s*(?:[A-Z]{0,2}\$|[€£¥])\s*|\s*€$"


class NumberColumn:
    """Gathers one role's cells, chunk by chunk."""

    def __init__(self, role: str, wanted: Wanted, separator: str) -> None:
        self.role, self.wanted, self.separator = role, wanted, separator
        self.noun = NUMERIC[kind_of(role)]
        self.mark: str | None = None
        self.blocks: list[Floats] = []

    def add(self, rows: pl.DataFrame, usual_mark: str | None) -> None:
        """`usual_mark` is that of the file's scores, which settles what these cells leave open."""
        cells, stored = rows[self.role], rows.get_column(f"{self.role} number", default=None)
        if stored is not None:
            cells = cells.set(stored.is_not_null(), None)
        if cells.dtype == pl.String:
            if self.noun == "score" and cells.head(1).str.contains(VECTOR).any():
                element = 1 if class_name(self.wanted.positive) == "0" else 2
                cells = cells.str.extract(VECTOR, element).fill_null(cells)
            self.mark = self.mark or self._decimal_mark(cells, rows["line"], usual_mark)
        values = self._parsed(cells, stored, rows["line"])
        if self.noun != "score":
            try:
                values = as_quantities(values, self.noun)
                if self.noun == "weight" and self.wanted.weight_kind == "frequency":
                    require_counts(values)
            except ScoreError as error:
                error.row = error.row and rows["line"][error.row - 1]
                raise
        self.blocks.append(values)

    def whole(self) -> Floats:
        values = np.concatenate(self.blocks)
        self.blocks.clear()
        return values

    def _decimal_mark(self, column: pl.Series, lines: pl.Series, usual: str | None) -> str | None:
        """The mark that these cells use; None if they have no use for one."""
        for sample in (column.head(SAMPLE), column):
            cells = _tidy(sample.filter(sample.str.contains("[.,]")))
            has = {mark: cells.str.contains(mark, literal=True) for mark in OTHER_MARK}
            sure = {mark: (has[mark] & ~cells.str.contains(_grouped(mark))).sum() for mark in OTHER_MARK}
            if any(sure.values()):
                return max(sure, key=sure.__getitem__)
        if cells.is_empty():
            return None
        # Every mark could part thousands. Only a point is safe, and not in a `;` file, which writes 1.234,5,
        # or in money, which seldom has three decimals.
        doubtful = column.str.contains("[.,]" if self.separator == ";" or self.noun == "amount" else ",")
        if doubtful.any() and not usual:
            raise self._error("decimals_or_thousands", column, lines, doubtful)
        return usual or "."

    def _parsed(self, column: pl.Series, stored: pl.Series | None, lines: pl.Series) -> Floats:
        mark = self.mark or "."
        values = column if column.dtype.is_float() else _plain(column, mark)
        if values.null_count() and column.dtype == pl.String:
            cells = _tidy(column)
            ungrouped = cells.str.replace_all(OTHER_MARK[mark], "", literal=True)
            cells = ungrouped.zip_with(cells.str.contains(_grouped(OTHER_MARK[mark])).fill_null(False), cells)
            values = _plain(cells.str.replace("%$", "e-2"), mark)
            percent = cells.str.ends_with("%")
            if percent.any() and (bare := ~percent & (values.abs() > 1)).any():
                raise self._error("lacks_percent", column, lines, bare)
        if stored is not None:
            values = values.fill_null(stored)
        if (bad := ~values.is_finite().fill_null(False)).any():
            text = str(column.filter(bad)[0] or "")
            if _plain(_tidy(pl.Series([text])), OTHER_MARK[mark]).is_finite().any():
                raise self._error("lacks_mark", column, lines, bad)
            first, *others = lines.filter(bad).head(MAX_LISTED + 2)
            problem = bad_number(text, self.noun, first)
            more = ", ".join(map(str, others[:MAX_LISTED])) + ", …" * (len(others) > MAX_LISTED)
            raise ScoreError("likewise", row=first, problem=problem, lines=more) if others else problem
        return values.to_numpy()

    def _error(self, key: str, column: pl.Series, lines: pl.Series, where: pl.Series) -> ScoreError:
        role, value = ScoreError(f"roles.{self.noun}"), listed([column.filter(where)[0]])
        return ScoreError(
            key, row=lines.filter(where)[0], role=role, value=value, mark=repr(self.mark or ".")
        )


def _plain(cells: pl.Series, mark: str) -> pl.Series:
    if mark == ",":
        cells = cells.str.replace(".", "?", literal=True).str.replace(",", ".", literal=True)
    return cells.cast(pl.Float64, strict=False)


def _tidy(cells: pl.Series) -> pl.Series:
    """Without padding, a spreadsheet's mark for text, a currency, or spaces in thousands and before `%`."""
    bare = cells.str.strip_chars().str.strip_chars_start("'").str.replace("−", "-", literal=True)
    return bare.str.replace(CURRENCY, "$1").str.replace_all(r"\s(\d{3}\b|%)", "$1")


def _grouped(group_mark: str) -> str:
    return rf"^[-+]?[1-9]\d{{0,2}}([{group_mark}]\d{{3}})+([{OTHER_MARK[group_mark]}]\d*)?%?$"
