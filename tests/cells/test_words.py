"""Whatever a cell does to the words of `t`, each page has its own, or the cell has a fault."""

import re

import pytest

from sites import Site, article

pytestmark = pytest.mark.slow

SETUP = """
import json, textwrap, numpy as np, polars as pl
label = t(en="first long month", pt="primeiro mês longo")
joined = f"{label}"
"""
REFUSED_AT_ONCE = [
    "label[2:4]",
    "label[3]",
    "label.split()[1]",
    "label.partition('long')[1]",
    "label.encode('ascii', 'ignore')",
    "[letter for letter in label if letter.isalpha()]",
    "pd.Series([label]).str[:3]",
    "pd.Series([label], dtype='category').str.split().str[1]",
    "pd.DataFrame({label: [1]}).columns.str.title()",
    "pl.Series([label]).str.slice(2, 3)",
]
REFUSED_WHEN_SHOWN = [
    "joined[:5]",
    "joined[-5:]",
    "f'{label:.5}'",
    "label.replace('long', 'short')",
    "textwrap.shorten(label, 12)",
    "print(pl.DataFrame({'a': ['x' * 20 + label]}))",
    "np.array([label], dtype='U4')",
    "pl.DataFrame({'a': [label]}).select(pl.col('a').str.head(3))",
]
TRANSLATED = {
    "t(en='mean {:.1f} of {}', pt='média {:.1f} de {}').format(2, label)": "média 2.0 de primeiro mês longo",
    "t(en='%d days', pt='%d dias') % 3": "3 dias",
    "textwrap.fill(label, 12)": "primeiro\nmês longo",
    "json.loads(json.dumps(label)), json.dumps(label)[1:-1]": "primeiro mês longo primeiro mês longo",
    "pd.Series([label, 'a b']).str.cat(sep=', ')": "primeiro mês longo, a b",
    "pd.Series([label]).str.strip().str.contains('long').sum()": "1",
}
KEPT = """
from IPython.display import HTML, SVG, Markdown
from html import escape
from pathlib import Path
import pandas as pd, plotly.graph_objects as go
here = Path.cwd()
print(pd.Series(["plain"]).str[:3][0], [label], here / "rows.csv", here.parent.parent)
display(pd.DataFrame({label: [1.5]}).style.format(lambda x: t.language.fixed(x, 2)))
display(HTML(f"<b title='{here}'>{(here / 'a.csv').as_uri()}</b>"), Markdown(f"`{here}`"))
display(SVG(f"<svg xmlns='http://www.w3.org/2000/svg'><text>{label} {escape(str(here))}</text></svg>"))
go.Figure(layout_title=t(en="a", pt='o "b"') + f" {here}")
"""


def cell(code):
    return f"```{{python}}\n{code.strip()}\n```\n"


def bilingual(slug, *codes):
    return {f"content/{slug}/index.{code}.md": article("".join(map(cell, codes))) for code in ("en", "pt")}


def test_taking_them_apart_raises_at_once(make_site):
    tries = [f"#| error: true\n{code}" for code in REFUSED_AT_ONCE]
    site = make_site(bilingual("a", SETUP, "import pandas as pd", *tries))
    site.build()
    shown = re.findall(r"<samp>(.*?)</samp>", site.read("pt/a/index.html"))
    assert ["what t(…) gave" in text for text in shown] == [True] * len(REFUSED_AT_ONCE), shown


def test_words_that_were_cut_or_changed_are_a_fault_of_the_cell_that_shows_them(make_site):
    files = {}
    for number, code in enumerate(REFUSED_WHEN_SHOWN):
        files |= bilingual(number, SETUP, code)
    report = make_site(files).faults()
    for number, code in enumerate(REFUSED_WHEN_SHOWN):
        assert re.search(rf"content/{number}/index.en.md:10: .*' was cut or changed after t", report), code


def test_filling_in_wrapping_and_joining_them_is_no_fault(make_site):
    prints = [f"print({code})" for code in TRANSLATED]
    site = make_site(bilingual("a", SETUP, "import pandas as pd", *prints))
    site.build()
    shown = re.findall(r"<samp>(.*?)</samp>", site.read("pt/a/index.html"), re.DOTALL)
    assert shown == list(TRANSLATED.values())
    assert "<samp>first long\nmonth</samp>" in site.read("en/a/index.html")


def test_every_kind_of_output_has_the_pages_words_and_no_path_of_the_author(tmp_path):
    site = Site.create(tmp_path / "ação & site", bilingual("a", SETUP, KEPT))
    site.build()
    page = site.read("pt/a/index.html")
    [svg] = [file for file in site.out.rglob("output*.svg") if file.name in page]
    [chart] = [file for file in site.out.rglob("chart*.json") if file.name in page]
    assert re.search(r"pla \['primeiro mês longo'\] content.a.rows\.csv \.<", page)
    assert re.search(r">primeiro mês longo</th>.*>1,50</td>", page, re.DOTALL)
    assert ">content/a/a.csv</b>" in page
    assert "primeiro mês longo content" in svg.read_text(encoding="utf-8")
    assert r"o \"b\" content" in chart.read_text(encoding="utf-8")
    for file in (site.out / "pt/a/index.html", svg, chart):
        assert tmp_path.name not in file.read_text(encoding="utf-8"), file
