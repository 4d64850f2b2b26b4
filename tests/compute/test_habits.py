"""Plotting code as it comes from a notebook."""

import re
from xml.etree.ElementTree import fromstring

import pytest

from sitegen.i18n.catalogues import load_language

IMPORTS = "import numpy as np, pandas as pd, matplotlib.pyplot as plt"

DRAWINGS = {
    "bars": "ax.bar_label(ax.bar(['a', 'b'], [1.5, 2.25]), fmt=t.language.fixed); "
    "ax.text(0, 2, t(en='3.10', pt='3.10'))",
    "own": "plt.figure(figsize=(10, 8)); plt.plot([0, 1]); plt.title('big', fontsize=20); plt.tight_layout()",
    "colour_bar": "plt.imshow([[0, 2.5]]); plt.colorbar(); plt.tight_layout()",
    "returned": "own = plt.Figure(); own.subplots().set_title('mine'); own.axes[0].plot([0]); return own",
    "row": "for panel in plt.subplots(1, 3, figsize=(12, 4))[1]: "
    "panel.plot([0, 1]); panel.set_title('panel')",
    "months": "pd.Series(range(6), pd.date_range('2026-01-01', periods=6, freq='MS')).plot(ax=ax)",
    "jitter": "ax.plot(np.random.rand(9), rng.random(9)); ax.set_axis_off()",
    "by_language": "ax.plot([0, len(t(en='yes', pt='claro'))])",
    "styles": "ax.plot([0, 1]); ax.plot([1, 2], '-'); ax.plot([2, 3], color='0.5'); ax.plot([3, 4]); "
    "ax.plot([0, 1], 'o', lw=0)",
    "clear": "ax.plot([0, 1], label='key'); ax.set_xlabel('x'); ax.legend(loc='lower right')",
    "framed": "ax.plot([0, 1], label='key'); ax.legend(loc='center', frameon=True)",
    "shared": "ax.plot([1, 1], label='key'); ax.set_xlabel('x'); ax.figure.legend(loc='lower center')",
    "beyond": "ax.plot([0, 1], label='key'); ax.figure.legend(loc='upper left', bbox_to_anchor=(1, 1))",
    "limits": "ax.barh([f'a rather long name for row {n}' for n in range(4)], 1); ax.set_ylim(-0.5, 1.5)",
    "empty": "ax.figure.clear(); top, _ = ax.figure.subplots(2); top.plot([], [], 'o', clip_on=False); "
    "top.set_xlabel('x')",
    "solid": "p = plt.figure().add_subplot(projection='3d'); p.scatter(0, 0, 0, label='key'); "
    "p.bar3d(0, 0, 0, 1, 1, 1); p.text(0, 0, 0, 'origin'); p.legend()",
    "spanning": "own = plt.figure(figsize=(6, 6)); grid = own.add_gridspec(6, 6); "
    "own.add_subplot(grid[0]); own.add_subplot(grid[1:, :]).plot([0])",
    "one_tick": "ax.plot([0, 5]); ax.get_yticklabels()[2].set_fontweight('bold')",
    "polar": "plt.figure().add_subplot(projection='polar').plot([0, 3], [0, 1])",
}
# What is drawn, and a part of the finding.
FLAWS = {
    "crossed": ("ax.plot([0, 1], [1, 1], label='key'); ax.legend(loc='center')", "lies over its data"),
    "decimals": ("ax.bar_label(ax.bar('a', 2.25))", "'2.25' keeps its decimal point in 'pt'"),
}
FAULTS = {
    "two": ("ax.plot([0]); plt.figure(); plt.plot([0])", "more than one figure"),
    "helper": ("ax.scatter(range(9), jitter())", "draws other data each time"),
}


def figure(name, drawing):
    return f"@article.figure({name!r})\ndef plot(ax, t):\n    {drawing}\n"


@pytest.fixture(scope="module")
def results(compute_each):
    helper = "\nhidden = np.random.default_rng(1)\ndef jitter(): return hidden.random(9)\n"
    bodies = {
        "drawings": "rng = np.random.default_rng(1)\n" + "".join(map(figure, DRAWINGS, DRAWINGS.values())),
        "flaws": "".join(figure(name, drawing) for name, (drawing, _) in FLAWS.items()),
        "english": figure("decimals", FLAWS["decimals"][0]),
        **{name: figure(name, drawing) for name, (drawing, _) in FAULTS.items()},
    }
    imports = f"{IMPORTS}; from helper_of_tests import jitter"
    files = {f"content/{slug}/index.{code}.md": "" for slug in ("drawings", "flaws") for code in ("en", "pt")}
    files |= {"content/english/index.en.md": "", "content/helper_of_tests.py": f"import numpy as np{helper}"}
    return compute_each(bodies, imports, files)


@pytest.fixture(scope="module")
def figures(results):
    assert (results["drawings"].faults, results["drawings"].findings) == ([], [])
    return results["drawings"].figures | results["flaws"].figures


def texts(figure):
    return [(text.text, text) for text in fromstring(figure["pt"].svg).iter("text")]


def height_of(figure, words):
    """From the top."""
    return float(dict(texts(figure))[words].get("y"))


@pytest.mark.slow
def test_labels_are_as_their_author_wrote_them(figures):
    assert {"1,50", "2,25", "3.10"} <= dict(texts(figures["bars"])).keys()
    assert "2.25" in dict(texts(figures["decimals"]))


def test_a_figure_of_the_authors_own_is_brought_to_size(figures):
    assert fromstring(figures["own"]["pt"].svg).get("viewBox") == "0 0 360 288"
    assert fromstring(figures["spanning"]["pt"].svg).get("viewBox") == "0 0 360 360"
    assert "font-size:12px" in dict(texts(figures["own"]))["big"].get("style")


@pytest.mark.parametrize(
    ("name", "words"),
    [("months", "fev."), ("colour_bar", "1,5"), ("returned", "mine"), ("solid", "origin"), ("polar", "0,4")],
)
def test_other_ways_to_draw_work(figures, name, words):
    assert words in dict(texts(figures[name]))


def test_a_wide_row_of_panels_is_stacked(figures):
    assert len({text.get("y") for words, text in texts(figures["row"]) if words == "panel"}) == 3


def test_a_tick_keeps_a_style_of_its_own(figures):
    assert re.findall(r"font-weight[^>]*>([^<]*)", figures["one_tick"]["en"].svg) == ["1"]


def test_each_language_shows_the_same_random_numbers(figures):
    assert figures["jitter"]["en"] == figures["jitter"]["pt"]


def test_only_a_series_with_no_style_of_its_own_gets_dashes(figures):
    styles = re.findall(r'style="([^"]*stroke-dasharray[^"]*)"', figures["styles"]["en"].svg)
    assert ["--series-2" in style for style in styles] == [True]


def test_a_legend_stays_where_it_was_put(figures):
    assert 150 < height_of(figures["clear"], "key") < height_of(figures["clear"], "x")
    assert 100 < height_of(figures["crossed"], "key") < 130
    assert height_of(figures["shared"], "key") > height_of(figures["shared"], "x") + 10
    beyond = {words: float(text.get("x")) for words, text in texts(figures["beyond"])}
    assert max(beyond.values()) == beyond["key"] < 345


def test_axis_limits_stand(figures):
    assert [words for words, _ in texts(figures["limits"]) if "row" in words] == [
        "name for row 0",
        "name for row 1",
    ]


def test_a_line_with_no_points_takes_no_room(figures):
    assert height_of(figures["empty"], "x") > 100


def test_what_would_mislead_is_a_finding_at_its_figure(results):
    findings = results["flaws"].findings
    assert [finding.line for finding in findings] == [3, 6]
    for finding, (_, message) in zip(findings, FLAWS.values(), strict=True):
        assert message in finding.message
    assert (list(results["english"].figures), results["english"].findings) == (["decimals"], [])


@pytest.mark.parametrize("name", FAULTS)
def test_what_cannot_be_shown_is_a_fault(results, name):
    (fault,) = results[name].faults
    assert (fault.line, FAULTS[name][1] in fault.message) == (3, True)


def test_a_drawn_figure_is_rendered_in_each_language_and_left_as_it_was():
    from matplotlib.figure import Figure

    from sitegen.figures import render, styled

    class Wording:
        def __init__(self, code, week):
            self.language, self.given, self.has_page = load_language(code), set(), True
            self.reword = lambda text: text.replace("WEEK", week)

    with styled():
        drawn = Figure()
        assert render(drawn, [Wording("en", "week")]).svgs == {}
        ax = drawn.subplots()
        ax.bar(["WEEK 1", "WEEK 2"], [0.5, 1], label="by WEEK")
        ax.twinx().yaxis.set_major_formatter(lambda value, _: "WEEKS")
        ax.legend()
        first, again = (render(drawn, [Wording("en", "week"), Wording("pt", "semana")]) for _ in range(2))
    assert first == again
    for code, expected in (("en", "week 2|by week|weeks|0.4"), ("pt", "semana 2|by semana|semanas|0,4")):
        shown = {text.text.lower() for text in fromstring(first.svgs[code]).iter("text")}
        assert set(expected.split("|")) <= shown
