"""Values, claims, tables and data."""

import datetime
import json
import math

import pytest

from sitegen.model import Day, Table, Translated

IMPORTS = "import numpy as np, pandas as pd, polars as pl, datetime, decimal, fractions"

VALUES = {
    "np.int64(7)": 7,
    "np.float32(0.145)": 0.145,
    "np.array(0.5)": 0.5,
    "np.bool_(True)": True,
    "np.nan": None,
    "pd.NA": None,
    "pd.NaT": None,
    "np.ma.masked": None,
    "np.inf": math.inf,
    "decimal.Decimal('0.25')": 0.25,
    "fractions.Fraction(1, 8)": 0.125,
    "np.str_('precisa\\u0303o')": "precisão",
    "datetime.date(2026, 3, 1)": Day(datetime.date(2026, 3, 1)),
    "np.datetime64('2026-03-01T10:00', 'ns')": Day(datetime.date(2026, 3, 1)),
    "pd.Timestamp('2026-03-01')": Day(datetime.date(2026, 3, 1)),
    "{'en': 'cost', 'pt': 'custo', 'es': 'coste'}": Translated({"en": "cost", "pt": "custo"}),
}

MISUSES = {
    "article.claim(np.float64(1) > 2, 'one is more')": "this claim is false: one is more",
    "article.claim('the wrong way round', False)": "starts with True or False",
    "article.claim(np.arange(3) >= 0, 'all')": ".all()",
    "article.value('two words', 1)": "'two words' cannot name a value",
    "article.value('1st', 1)": "cannot name a value",
    "article.value(3, 1)": "cannot name a value",
    "article.data('../up', 1)": "cannot name a data",
    "article.value('twice', 1); article.value('twice', 2)": "already made at content/misuses/compute.py:",
    "article.value('list', [1, 2])": "cannot show a value of type list",
    "article.value('array', np.ones(1))": "cannot show a value of type ndarray",
    "article.value('complex', 1j)": "cannot show a value of type complex",
    "article.value('duration', np.timedelta64(1, 'ns'))": "cannot show a value of type timedelta64",
    "article.value('huge', 10**30)": "too large",
    "article.value('bytes', 'caf\\udce9')": "undecoded bytes",
    "article.value('numbers', {'en': 1})": "one text for each language",
    "article.value('half', {'en': 'only'})": "none for 'pt'",
    "article.data('set', {1, 2})": "JSON cannot hold a value of type set",
    "article.data('keys', {1: 'a', '1': 'b'})": "two keys",
    "loop = []; loop.append(loop); article.data('loop', loop)": "holds itself",
    "article.table('untitled', [[1]])": "give columns=",
    "article.table('ragged', [[1, 2], [3]], columns=['a', 'b'])": "row 2 has 1 cells",
    "article.table('uneven', {'a': [1], 'b': [1, 2]})": "differ in length",
    "article.table('flat', [1, 2], columns=['a'])": "each row must be a list",
    "article.table('few', {'a': [1], 'b': [1]}, formats=['integer'])": "each of 2 columns",
    "article.table('typo', {'a': [1]}, formats=['percnt'])": "did you mean 'percent'",
    "article.table('vast', np.zeros((200_001, 1)), columns=['a'])": "over 200,000 cells",
}

TABLES = """
article.table(
    "rows",
    [[0.24, 1234567, 0.6005, (0.125, 0.5), {"en": "yes <b>", "pt": "sim"}],
     [np.nan, "none", None, (-1, 1), "x"]],
    columns=["τ", {"en": "count", "pt": "contagem"}, "c", "d", "e"],
    formats=[None, "integer", "percent(1)", "fixed(2)", None],
)
columns = {"name": ["a", "b"], "share": [0.5, None]}
article.table("columns", columns)
article.table("dicts", ({"name": name, "share": share} for name, share in zip(*columns.values())))
article.table("pandas", pd.DataFrame(columns))
article.table("indexed", pd.DataFrame(columns).set_index("name"))
article.table("polars", pl.DataFrame(columns))
article.table("tuples", pd.DataFrame(columns).itertuples(index=False))
article.table("series", pd.DataFrame(columns).set_index("name")["share"])
bins = pd.cut([0.1, 0.7], [0, 0.25, 1.5])
article.table("habits", {"year": [2025, 2026], "rate": [0.5, 0.125], "bin": bins})
"""

DATA = """
article.data("payload", {
    "array": np.array([[1.5, np.nan], [np.inf, -np.inf]]),
    "plain": (float("nan"), np.float32("inf"), decimal.Decimal("NaN"), np.uint8(3), np.bool_(False)),
    "masked": np.ma.masked_invalid([1.0, np.nan]),
    "frames": [pd.DataFrame({"x": [1.0, None]}), pl.DataFrame({"x": [1.0, float("nan")]})],
    "series": pd.Series([1, None], dtype="Int64"),
    np.int64(5): datetime.date(2026, 3, 1),
    "text": "NaN é </script>",
})
"""


@pytest.fixture(scope="module")
def results(compute_each):
    bodies = {
        "values": "\n".join(f"article.value('v.{index}', {source})" for index, source in enumerate(VALUES)),
        "misuses": "\n".join([*MISUSES, "article.claim(np.bool_(True), 'fine'); article.value('last', 1)"]),
        "tables": TABLES,
        "data": DATA,
        "english": "article.value('word', {'en': 'only'})",
    }
    return compute_each(
        bodies, IMPORTS, {"content/misuses/index.pt.md": "", "content/english/index.en.md": ""}
    )


@pytest.mark.parametrize(("index", "source"), list(enumerate(VALUES)))
@pytest.mark.slow
def test_values_become_plain(results, index, source):
    value = results["values"].values[f"v.{index}"]
    assert (value, type(value)) == (VALUES[source], type(VALUES[source]))
    assert results["values"].origins[f"value:v.{index}"] == ("content/values/compute.py", index + 3)
    assert not results["values"].faults


@pytest.mark.parametrize(("index", "source"), list(enumerate(MISUSES)))
def test_a_misuse_is_a_fault_at_its_line(results, index, source):
    (fault,) = (fault for fault in results["misuses"].faults if fault.line == index + 3)
    assert fault.path == "content/misuses/compute.py"
    assert MISUSES[source] in fault.message


def test_the_script_goes_on_after_a_misuse(results):
    assert len(results["misuses"].faults) == len(MISUSES)
    assert results["misuses"].values["last"] == 1
    assert not results["misuses"].failed


def test_an_untranslated_article_needs_no_translated_words(results):
    assert not results["english"].faults
    assert results["english"].values["word"].texts["en"] == "only"


def test_a_table_is_written_in_each_language(results):
    numeric = [True, True, True, True, False]
    rest = ["—", "none", "—"]
    assert results["tables"].tables["rows"] == {
        "en": Table(
            ["τ", "count", "c", "d", "e"],
            [["0.24", "1,234,567", "60.1%", "0.13–0.50", "yes <b>"], [*rest, "−1.00 – 1.00", "x"]],
            numeric,
        ),
        "pt": Table(
            ["τ", "contagem", "c", "d", "e"],
            [["0,24", "1.234.567", "60,1%", "0,13–0,50", "sim"], [*rest, "−1,00 – 1,00", "x"]],
            numeric,
        ),
    }


@pytest.mark.parametrize("name", ["columns", "dicts", "pandas", "indexed", "polars", "tuples", "series"])
def test_every_shape_of_table_gives_the_same(results, name):
    expected = Table(["name", "share"], [["a", "0,5"], ["b", "—"]], [False, True])
    assert results["tables"].tables[name]["pt"] == expected


def test_years_decimals_and_bins_need_no_format(results):
    assert results["tables"].tables["habits"]["pt"].rows == [
        ["2025", "0,500", "0,00–0,25"],
        ["2026", "0,125", "0,25–1,50"],
    ]


def test_json_has_null_for_what_is_not_finite(results):
    assert json.loads(results["data"].data["payload"], parse_constant=pytest.fail) == {
        "array": [[1.5, None], [None, None]],
        "plain": [None, None, None, 3, False],
        "masked": [1.0, None],
        "frames": [{"x": [1.0, None]}, {"x": [1.0, None]}],
        "series": [1, None],
        "5": "2026-03-01",
        "text": "NaN é </script>",
    }
