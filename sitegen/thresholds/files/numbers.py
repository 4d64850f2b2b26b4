"""Scores written as text, with a decimal point or a decimal comma."""

import polars as pl

from sitegen.thresholds.inputs import Floats, bad_number
from sitegen.thresholds.labels import RowError
from sitegen.thresholds.wording import MAX_LISTED, listed

OTHER_MARK = {".": ",", ",": "."}
SAMPLE = 2_000


def decimal_mark(rows: pl.DataFrame, separator: str) -> str | None:
    """The mark that these rows use; None if they have no use for one."""
    for cells in (_tidy(rows["score"].head(SAMPLE)), None):
        cells = _tidy(rows["score"]) if cells is None else cells
        has = {mark: cells.str.contains(mark, literal=True) for mark in OTHER_MARK}
        sure = {mark: (has[mark] & ~cells.str.contains(_grouped(mark))).sum() for mark in OTHER_MARK}
        if any(sure.values()):
            return max(sure, key=sure.__getitem__)
    # Every mark could part thousands. Only a point outside a `;` file, whose locale writes 1.234,5, is safe.
    doubtful = has[","] | has["."] if separator == ";" else has[","]
    if doubtful.any():
        row = rows.filter(doubtful).row(0, named=True)
        raise RowError(
            row["line"],
            f"the score {listed([row['score']])} could have decimals or thousands; "
            "save the scores with no thousands separator, or with four decimals",
        )
    return "." if has["."].any() else None


def parse_scores(rows: pl.DataFrame, mark: str) -> Floats:
    cells = rows["score"]
    values = cells if cells.dtype.is_float() else _plain(cells, mark)
    if values.null_count() and cells.dtype == pl.String:
        cells = _tidy(cells)
        ungrouped = cells.str.replace_all(OTHER_MARK[mark], "", literal=True)
        cells = ungrouped.zip_with(cells.str.contains(_grouped(OTHER_MARK[mark])).fill_null(False), cells)
        values = _plain(cells.str.replace("%$", "e-2"), mark)
        percent = cells.str.ends_with("%")
        if percent.any() and (bare := ~percent & (values.abs() > 1)).any():
            row = rows.filter(bare).row(0, named=True)
            raise RowError(
                row["line"], f"the score {listed([row['score']])} lacks the '%' of others; use one scale"
            )
    if "number" in rows:
        values = values.fill_null(rows["number"])
    if (bad := ~values.is_finite().fill_null(False)).any():
        row = rows.filter(bad).row(0, named=True)
        text = str(row["score"] or row.get("number") or "")
        if _plain(_tidy(pl.Series([text])), OTHER_MARK[mark]).is_finite().any():
            raise RowError(
                row["line"],
                f"the score {listed([text])} lacks the decimal {mark!r} of the others; use one mark",
            )
        others = [str(line) for line in rows["line"].filter(bad).slice(1, MAX_LISTED + 1)]
        more = ", ".join(others[:MAX_LISTED]) + ", …" * (len(others) > MAX_LISTED)
        raise RowError(
            row["line"], bad_number(text, "score", 0).text("en") + f" (likewise at {more})" * bool(more)
        )
    return values.to_numpy()


def _plain(cells: pl.Series, mark: str) -> pl.Series:
    if mark == ",":
        cells = cells.str.replace(".", "?", literal=True).str.replace(",", ".", literal=True)
    return cells.cast(pl.Float64, strict=False)


def _tidy(cells: pl.Series) -> pl.Series:
    """Without padding, a spreadsheet's mark for text, or spaces between thousands and before `%`."""
    bare = cells.str.strip_chars().str.strip_chars_start("'").str.replace("−", "-", literal=True)
    return bare.str.replace_all(r"\s(\d{3}\b|%)", "$1")


def _grouped(group_mark: str) -> str:
    return rf"^[-+]?[1-9]\d{{0,2}}([{group_mark}]\d{{3}})+([{OTHER_MARK[group_mark]}]\d*)?%?$"
