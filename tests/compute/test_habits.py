"""Plotting code as it comes from a notebook."""

import re
from xml.etree.ElementTree import fromstring

import pytest

IMPORTS = "import numpy as np, pandas as pd, matplotlib.pyplot as plt"

# Texts that stand together in one panel, and how they must read in Portuguese.
NUMERALS = [
    (["'0.24'", "'-1.5'", "'12.5%'", "'R$ 1,234.50'"], ["0,24", "−1,5", "12,5%", "R$ 1.234,50"]),
    (["'AUC = 0.78'", "'Python 3.11'", "'(0.1, 0.25]'"], ["AUC = 0,78", "Python 3.11", "(0,1; 0,25]"]),
    (["'1,500'", "'611'"], ["1.500", "611"]),
    (["'1.500'", "'611'"], ["1.500", "611"]),
    (["'1.500'", "'0.250'"], ["1,500", "0,250"]),
    (["'1,500'", "'0,250'"], ["1,500", "0,250"]),
    (["t(en='3.11')", "'0.5'"], ["3.11", "0,5"]),
    (["t.language.integer(1500)", "t.language.percent(0.01234, 3)", "'0.5'"], ["1.500", "1,234%", "0,5"]),
]
DRAWINGS = {
    "bars": "ax.bar_label(ax.bar(['a', 'b'], [1.5, 2.25]), fmt='%.3f')",
    "own": "plt.figure(figsize=(10, 8)); plt.plot([0, 1]); plt.title('big', fontsize=20); plt.tight_layout()",
    "row": "for panel in plt.subplots(1, 3, figsize=(12, 4))[1]: "
    "panel.plot([0, 1]); panel.set_title('panel')",
    "months": "pd.Series(range(6), pd.date_range('2026-01-01', periods=6, freq='MS')).plot(ax=ax)",
    "jitter": "ax.plot(np.random.rand(9), rng.random(9), np.random.default_rng().random(9)); "
    "ax.set_axis_off()",
    "twin": "ax.plot([0, 1]); ax.twinx().plot([1, 0])",
    "clear": "ax.plot([0, 1], label='key'); ax.set_xlabel('x'); ax.legend(loc='lower right')",
    "crossed": "ax.plot([0, 1], label='key'); ax.set_xlabel('x'); ax.legend(loc='center')",
    "covered": "ax.imshow([[0, 1]]); ax.errorbar(0, 0, 0.1, label='key'); ax.set_xlabel('x'); ax.legend()",
    "shared": "ax.plot([0, 1], label='key'); ax.set_xlabel('x'); ax.figure.legend()",
    "empty": "ax.figure.clear(); top, _ = ax.figure.subplots(2); top.plot([], [], 'o', clip_on=False); "
    "top.set_xlabel('x')",
    "full": "for panel in plt.subplots(2)[1]: "
    "panel.bar(range(9), 1, label='key'); panel.legend(); panel.annotate('top', (0, 1), va='top')",
    "solid": "p = plt.figure().add_subplot(projection='3d'); p.scatter(0, 0, 0, label='key'); "
    "p.bar3d(0, 0, 0, 1, 1, 1); p.text(0, 0, 0, 'origin'); p.legend()",
    **{
        f"numerals{index}": f"for y, words in enumerate([{', '.join(texts)}]): ax.text(0, y / 9, words)\n"
        "    ax.set_axis_off()"
        for index, (texts, _) in enumerate(NUMERALS)
    },
}


@pytest.fixture(scope="module")
def results(compute_each):
    figures = [
        f"@article.figure({name!r})\ndef plot(ax, t):\n    {body}\n" for name, body in DRAWINGS.items()
    ]
    start = "rng = np.random.default_rng(1)\n"
    two = "@article.figure('f')\ndef plot(ax, t):\n    ax.plot([0]); plt.figure(); plt.plot([0])"
    return compute_each(
        {"even": start + "".join(figures[::2]), "odd": start + "".join(figures[1::2]), "two": two}, IMPORTS
    )


@pytest.fixture(scope="module")
def figures(results):
    assert not results["even"].faults + results["odd"].faults
    return results["even"].figures | results["odd"].figures


def texts(figure):
    return [(text.text, text) for text in fromstring(figure["pt"].svg).iter("text")]


def height_of(figure, words):
    """From the top."""
    return float(dict(texts(figure))[words].get("y"))


@pytest.mark.parametrize("index", range(len(NUMERALS)))
def test_numbers_that_python_spelt_follow_the_page(figures, index):
    assert [words for words, _ in texts(figures[f"numerals{index}"])] == NUMERALS[index][1]


def test_a_bar_tells_how_to_read_its_label(figures):
    assert {"1,500", "2,250"} <= dict(texts(figures["bars"])).keys()


def test_a_figure_of_the_authors_own_is_brought_to_size(figures):
    assert fromstring(figures["own"]["pt"].svg).get("viewBox") == "0 0 360 288"
    assert "font-size:12px" in dict(texts(figures["own"]))["big"].get("style")


def test_a_wide_row_of_panels_is_stacked(figures):
    assert len({text.get("y") for words, text in texts(figures["row"]) if words == "panel"}) == 3


def test_dates_from_pandas_follow_the_page(figures):
    assert "fev." in dict(texts(figures["months"]))


def test_each_language_shows_the_same_random_numbers(figures):
    assert figures["jitter"]["en"] == figures["jitter"]["pt"]


def test_a_twin_takes_another_colour(figures):
    assert re.findall(r"--series-\d", figures["twin"]["en"].svg) == ["--series-0", "--series-1"]


def test_a_legend_moves_only_if_it_hides_data(figures):
    assert 150 < height_of(figures["clear"], "key") < height_of(figures["clear"], "x")
    assert height_of(figures["crossed"], "key") < 50
    for name in ("covered", "shared"):
        assert height_of(figures[name], "key") > height_of(figures[name], "x")


def test_a_panel_grows_to_clear_its_legend(figures):
    assert height_of(figures["full"], "key") < height_of(figures["full"], "top") - 10


def test_a_line_with_no_points_takes_no_room(figures):
    assert height_of(figures["empty"], "x") > 100


def test_three_dimensions_work(figures):
    assert {"key", "origin"} <= dict(texts(figures["solid"])).keys()


def test_two_figures_in_one_function_are_a_fault(results):
    (fault,) = results["two"].faults
    assert (fault.line, "more than one figure" in fault.message) == (3, True)
