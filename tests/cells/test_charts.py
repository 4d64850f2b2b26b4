"""Plotly and Altair, from a cell, from compute.py and from a notebook's saved outputs."""

import json
import re
import shutil
import subprocess
import sys

import altair as alt
import plotly.graph_objects as go
import pytest

from browsing import settle
from sites import Site, article

SCRIPT = """
import plotly.graph_objects as go

def compute(article):
    @article.figure("bars", alt="Two bars.")
    def bars(ax, t):
        return go.Figure(go.Bar(y=[0.5, 1.5])).update_layout(title=t(en="Bars", pt="Barras"))
"""
CELLS = """
<div style="height: 3000px"></div>

![A caption.](compute:bars){#fig-bars}

```{python}
#| label: fig-lines
#| fig-cap: Lines.
import altair as alt, pandas as pd, plotly.express as px
week = t(en="week", pt="semana")
sales = pd.DataFrame({week: [1, 2, 3], "n": [0.5, 1.5, 1.0]})
px.line(sales, x=week, y="n").show()
```

```{python}
#| label: fig-points
#| fig-cap: Points.
alt.Chart(sales).mark_point().encode(x=week, y="n")
```
"""


def saved_notebook():
    figure = go.Figure(go.Scatter(y=[1, 2]))
    chart = alt.Chart(alt.Data(values=[{"x": 1}])).mark_point().encode(x="x:Q")
    bundles = [
        {
            "text/html": '<script>window.PlotlyConfig = {};</script><script src="https://cdn.example/p.js"></script>'
        },
        {"application/vnd.plotly.v1+json": json.loads(figure.to_json())},
        {"text/html": figure.to_html(include_plotlyjs="cdn", full_html=False)},
        chart._repr_mimebundle_(),
    ]
    outputs = [{"output_type": "display_data", "data": bundle} for bundle in bundles]
    cells = [
        {"cell_type": "markdown", "source": "# Saved"},
        {"cell_type": "code", "source": "", "outputs": outputs},
    ]
    return json.dumps({"nbformat": 4, "cells": cells})


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    page = article(CELLS, front="freeze: true\n")
    files = {"content/a/compute.py": SCRIPT, "content/a/index.en.md": page, "content/a/index.pt.md": page}
    site = Site.create(tmp_path_factory.mktemp("charts"), files | {"content/b/index.ipynb": saved_notebook()})
    site.build()
    return site


def visit(open_page, url):
    page, asked = open_page(), []
    page.route(
        "**/*", lambda route: route.continue_() if "//127.0.0.1:" in route.request.url else route.abort()
    )
    page.on("request", lambda request: asked.append(request.url))
    page.goto(url)
    settle(page)
    return page, asked


def draw_all(page):
    for chart in page.locator(".chart").all():
        chart.scroll_into_view_if_needed()
        chart.locator("svg").first.wait_for()
    page.wait_for_function("!document.querySelector('.chart:not([data-drawn])')")


def test_charts_load_when_seen_from_the_site_alone_and_in_the_pages_language(site, host, open_page):
    top = host(site.out, "/notas/")
    page, asked = visit(open_page, f"{top}pt/a/")
    assert not [url for url in asked if "plotly" in url or "vega" in url]
    draw_all(page)
    assert len([url for url in asked if "plotly" in url]) == 1
    assert all(url.startswith(top) for url in asked) and not page.errors
    for label, words in {"bars": "Barras", "lines": "semana", "points": "semana"}.items():
        text = page.locator(f"#fig-{label}").text_content()
        assert words in text and "1,4" in text
    assert "Figura 3." in text
    # Plotly may drop a single hover, for it throttles them and clears them as it redraws.
    hover = page.wait_for_function(
        """() => {
            const plot = document.querySelector("#fig-bars .js-plotly-plot");
            Plotly.Fx.hover(plot, [{curveNumber: 0, pointNumber: 1}]);
            return document.querySelector("#fig-bars .hovertext")?.textContent;
        }"""
    )
    assert "1,5" in hover.json_value()


def test_a_notebooks_saved_charts_are_drawn_by_our_copy(site, host, open_page):
    top = host(site.out)
    page, asked = visit(open_page, f"{top}en/b/")
    draw_all(page)
    assert page.locator(".chart").count() == 3
    assert all(url.startswith(top) for url in asked) and not page.errors
    assert len(list(site.out.rglob("plotly*.js"))) == 1


def test_the_browsers_menu_prints_charts_that_were_never_seen(site, host, open_page):
    page, _ = visit(open_page, f"{host(site.out)}en/a/")
    page.evaluate(
        """() => addEventListener("afterprint", () => {
            window.printed = document.querySelectorAll(".chart:has(svg text)").length;
        })"""
    )
    page.pdf()
    page.wait_for_function("'printed' in window")
    assert page.evaluate("printed") == 3 and not page.errors


def test_the_print_shortcut_waits_for_charts_that_were_never_seen(site, host, open_page):
    page, _ = visit(open_page, f"{host(site.out)}en/a/")
    page.evaluate(
        "() => { print = () => { window.drawn = document.querySelectorAll('[data-drawn]').length } }"
    )
    page.keyboard.press("Control+p")
    assert page.wait_for_function("window.drawn").json_value() == 3


@pytest.mark.slow
def test_a_charts_files_are_served_by_the_site_or_reported(make_site):
    vega, plotly = "application/vnd.vegalite.v5+json", "application/vnd.plotly.v1+json"
    own_map = {"data": [{"type": "choropleth", "locations": ["a"], "geojson": "shapes.json"}]}
    bundles = [
        {vega: {"data": {"url": "rows.csv"}, "datasets": {"a": [{"url": "https://row.example/"}]}}},
        {plotly: own_map | {"layout": {"geo": {"visible": False}}}},
        {vega: {"layer": [{"data": {"url": "https://data.example/cars.json"}}]}},
        {plotly: {"data": [{"type": "choropleth", "locations": ["BRA"]}]}},
        {plotly: {"data": [{"type": "scattermap"}, {"type": None}, 3], "layout": {"map": None}}},
        {plotly: {"data": [{"type": "heatmap"}]}},
    ]
    cells = [{"cell_type": "markdown", "source": "# Maps"}]
    for bundle in bundles:
        outputs = [{"output_type": "display_data", "data": bundle}]
        cells.append({"cell_type": "code", "source": "#| fig-alt: A chart.", "outputs": outputs})
    files = {"index.ipynb": json.dumps({"nbformat": 4, "cells": cells}), "rows.csv": "x", "shapes.json": "{}"}
    site = make_site({f"content/a/{name}": text for name, text in files.items()})
    assert re.findall(r"cell (\d), .* another host for (.*?);", site.run("build").output) == [
        ("4", "https://data.example/cars.json"),
        ("5", "its map's outlines"),
        ("6", "its map's tiles"),
    ]
    assert sorted(file.name for file in (site.out / "files/a").iterdir()) == ["rows.csv", "shapes.json"]
    assert any(
        '"../../files/a/rows.csv"' in file.read_text("utf-8") for file in site.out.rglob("chart*.json")
    )


def test_a_frozen_post_says_what_to_install(site):
    absent = dict.fromkeys(["plotly", "altair", "vl_convert", "pandas", "IPython"])
    program = f"import sys; sys.modules.update({absent}); from sitegen.cli import main; sys.exit(main())"
    shutil.rmtree(site.root / ".cache")
    run = subprocess.run(
        [sys.executable, "-c", program, "check"], cwd=site.root, capture_output=True, encoding="utf-8"
    )
    assert "run: pip install plotly" in run.stderr and "run: pip install vl-convert-python" in run.stderr
    assert "computing" not in run.stdout + run.stderr
