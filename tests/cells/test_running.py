"""One article with many cells, built once in two languages."""

import re

import pytest

from sites import SETTINGS, Site, article

ENGLISH = """
```{python}
#| label: setup
#| include: false
import logging, numpy, warnings
numpy.random.default_rng()
import pandas as pd
import polars as pl
import matplotlib.pyplot as plt
from IPython.display import Markdown
%matplotlib inline
with open("../../runs.txt", "a") as log:
    log.write("run\\n")
hidden_password = 1234.5
```

First `{python} hidden_password * 2`, in `{python} 2024`, `{python} t(en="so & so", pt="assim")`.

```{python}
hidden_password = 0.1 + 0.2
article.value("share", 0.25)
print(f"{t(en='recall', pt='sensibilidade')}: {t.language.percent(0.615, 1)}")
display("between")
print("<b>last</b>")
6 * 7
```

<details><summary>Under a tag</summary>
```{python}
%%capture
#| echo: false
secret_price = 12.5
```
</details>

It costs $`{python} secret_price` or $`{python} 2 * 7`, so $p = `{python} secret_price`$.

<p>Raw `{python} secret_price`.</p>

Then `{python} hidden_password * 2` and {{ share | percent }}, from {{ origin }}.

```{python}
#| label: fig-sales
#| fig-cap: Sales of {{ share | percent }}.
#| echo: false
secret_frame = pd.DataFrame({"kind": ["week", t(en="week", pt="semana") + "s"], "n": [0.5, 1.5]})
secret_frame.plot.bar(x="kind", xlabel=t(en="period", pt="período"))
```

See @fig-sales, @tbl-long and @fig-pair-2.

```{python}
#| label: tbl-long
#| tbl-cap: A long frame.
prices = [1234.5 + n for n in range(1000)]
pd.DataFrame({t(en="price", pt="preço"): prices, "year": 2020, "tags": [[1, 2]] * 1000})
```

```{python}
#| label: polars
pl.DataFrame({"a": range(30), "b": [None, 0.125] * 15})
```

```{python}
#| label: formats
#| fig-alt: A box.
share = pd.Series([0.12345, 1.5], index=[t(en="low", pt="baixo"), 1850])
for name, setting in [("precision", 2), ("float_format", "{:.3f}".format), ("float_format", "{:.0%}".format)]:
    with pd.option_context(f"display.{name}", setting):
        display(share)
display(pl.DataFrame({t(en="id", pt="código"): [100001], "word": [t(en="one", pt="um")]}))
years = pd.DataFrame({"yes": [2005, None]})
display(years.rename_axis(index="actual", columns="predicted"))
plt.boxplot([1, 2, 3])
```

```{python}
#| label: fig-pair
#| fig-cap: A pair.
#| fig-subcap: [Up, Down]
#| layout-ncol: 2
#| code-fold: true
for slope in (1, -1):
    plt.plot([0, slope])
    plt.show()
```

::: {.callout-note}
- In a list:

  ```{python}
  #| echo: false
  #| error: true
  warnings.warn("mind this")  # secret_comment
  try:
      int("x")  # secret_comment
  except ValueError:
      logging.exception("logged")
  {}["missing"]  # secret_comment
  ```
:::

```{python}
#| warning: false
#| output: asis
warnings.warn("never" + "shown")
print("**Bold** words {{ as typed }}")
```

```{python}
#| output: false
print("un" + "printed")
```

```{python}
#| eval: false
raise SystemExit
```

```{python}
class Rich:
    def _repr_html_(self):
        return f"<mark>{t(en='one', pt='<um>')}</mark>"
display(Rich(), Markdown("*slanted*"))
"qu" + "iet";
```

````markdown
```{python}
raise SystemExit
```
````

<!--
```{python}
raise SystemExit
```
-->
"""
PORTUGUESE = """
```{python}
#| label: setup
```

Primeiro `{python} hidden_password * 2`, em `{python} 2024`, `{python} t(en="so & so", pt="assim")`.

```{python}
hidden_password = 0.1 + 0.2
article.value("share", 0.25)
print(f"{t(en='recall', pt='sensibilidade')}: {t.language.percent(0.615, 1)}")
display("between")
print("<b>last</b>")
6 * 7
```

Depois `{python} hidden_password * 2`.

```{python}
#| label: fig-sales
#| fig-cap: Vendas.
```

```{python}
#| label: tbl-long
#| tbl-cap: Uma tabela longa.
```

```{python}
#| label: formats
#| fig-alt: Uma caixa.
```

```{python}
class Rich:
    def _repr_html_(self):
        return f"<mark>{t(en='one', pt='<um>')}</mark>"
display(Rich(), Markdown("*slanted*"))
"qu" + "iet";
```
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "content/site.yaml": SETTINGS,
        "content/a/compute.py": "def compute(article):\n    article.value('origin', 'the script')\n",
        "content/a/index.en.qmd": article(ENGLISH, front="freeze: true\n"),
        "content/a/index.pt.md": article(PORTUGUESE, front="freeze: true\n"),
    }
    site = Site.create(tmp_path_factory.mktemp("cells"), files)
    site.said = site.build()
    site.en, site.pt = (site.read(f"{code}/a/index.html") for code in ("en", "pt"))
    return site


def printed(page):
    return re.findall(r"<samp>(.*?)</samp>", page, re.DOTALL)


@pytest.mark.slow
def test_outputs_come_in_a_notebooks_order(site):
    assert printed(site.en) == [
        "recall: 61.5%",
        "'between'",
        "&lt;b&gt;last&lt;/b&gt;",
        "42",
        "UserWarning: mind this\nERROR:root:logged\nTraceback (most recent call last):\n"
        "ValueError: invalid literal for int() with base 10: 'x'",
        "KeyError: 'missing'",
    ]
    assert "<strong>Bold</strong> words {{ as typed }}" in site.en
    assert "<mark>one</mark>" in site.en and "<em>slanted</em>" in site.en


def test_an_unseeded_generator_is_pointed_out_to_the_author_alone(site):
    assert "content/a/index.en.qmd:10: give default_rng a seed" in site.said
    assert "default_rng" not in site.en


def test_expressions_have_the_value_of_their_place(site):
    assert "First 2,469, in 2024, so &amp; so." in site.en
    assert "Then 0.6 and 25%, from the script." in site.en
    assert "It costs $12.5 or $14, so " in site.en and "<mn>12.5</mn>" in site.en and "Raw 12.5." in site.en
    assert "Primeiro 2.469, em 2024, assim." in site.pt and "Depois 0,6." in site.pt


def test_each_language_has_its_own_words_and_numbers(site):
    assert printed(site.pt)[0] == "sensibilidade: 61,5%"
    assert "<mark>&lt;um&gt;</mark>" in site.pt
    for words in (">período<", ">semanas<", ">week<", ">preço<", ">1.234,5<", "Figura 1.</span> Vendas."):
        assert words in site.pt
    for words in (">period<", ">weeks<", ">1,234.5<", "Figure 1.</span> Sales of 25%."):
        assert words in site.en
    assert not re.search("[\u206f\U000e0100-\U000e01ef]", site.en + site.pt)


def test_frames_are_shortened_as_in_a_notebook(site):
    pandas, polars, *_ = re.findall(r"<tbody>(.*?)</tbody>", site.en, re.DOTALL)
    assert pandas.count("<tr>") == polars.count("<tr>") == 11
    assert re.findall(r">([^<>\n]+)</td>", pandas)[-4:] == ["999", "2,233.5", "2020", "[1, 2]"]
    assert re.findall(r">([^<>\n]+)</td>", polars)[:4] == ["0", "—", "1", "0.125"]
    assert "1,000 rows × 3 columns" in site.en and "1.000 linhas × 3 colunas" in site.pt


def test_frames_follow_the_authors_display_options(site):
    tables = re.findall(r"<tbody>(.*?)</tbody>", site.pt, re.DOTALL)[1:]
    assert [re.findall(r">([^<>\n]+)</td>", table) for table in tables] == [
        ["baixo", "0,12", "1850", "1,50"],
        ["baixo", "0,123", "1850", "1,500"],
        ["baixo", "12%", "1850", "150%"],
        ["100001", "um"],
        ["0", "2005", "1", "—"],
    ]
    assert ">actual \\ predicted<" in site.pt


def test_subfigures_stand_side_by_side_under_one_number(site):
    assert site.en.count('class="layout"') == 1
    assert "(b)</span> Down" in site.en and "Figure 2.</span> A pair." in site.en
    assert '<details class="cell-fold"><summary>Code</summary>' in site.en


def test_hidden_code_is_in_no_published_or_frozen_file(site):
    files = [file for folder in ("_site", "_freeze") for file in (site.root / folder).rglob("*.*")]
    assert any("_freeze" in file.parts for file in files)
    for file in files:
        assert not re.search(rb"secret_|runs\.txt|unprinted|nevershown", file.read_bytes()), file


def test_the_code_runs_once_and_not_again_for_prose_or_captions(site):
    edited = f"A new first paragraph.\n{ENGLISH}".replace("A long frame", "A frame")
    site.write("content/a/index.en.qmd", article(edited, front="freeze: true\n"))
    site.build()
    assert "Table 1.</span> A frame." in site.read("en/a/index.html")
    assert (site.root / "runs.txt").read_text() == "run\n"
