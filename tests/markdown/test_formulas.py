import re
from html import unescape
from pathlib import Path

import pytest

FORMULAS = (Path(__file__).parent / "formulas.txt").read_text(encoding="utf-8").splitlines()


def shown(document):
    return re.sub(' data-tex="[^"]*"', "", document.html)


@pytest.mark.parametrize("tex", FORMULAS, ids=range(1, len(FORMULAS) + 1))
def test_formulas_of_statistics_and_machine_learning_convert(parse, tex):
    document = parse(f"$$\n{tex}\n$$")
    assert document.faults == []
    assert document.html.count("<math") == 1
    assert not re.search(r"\\[a-zA-Z]|\?\?", unescape(shown(document)))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            r"\begin{cases*}1 & if $x$\\0 & else\end{cases*}",
            r"\begin{cases}1 &\text{if $x$}\\0 &\text{else}\end{cases}",
        ),
        (r"\begin{multlined}a\\b\end{multlined}", r"\begin{gathered}a\\b\end{gathered}"),
        (r"\mathds{1}", r"\mathbb{1}"),
        (r"\bm{0}", r"\mathbf{0}"),
        (r"\ln{x}", r"\ln x"),
        (r"\Big(-x\Big)", r"\Bigl(-x\Bigr)"),
        (r"\left<x\right>", r"\left\langle x\right\rangle"),
        (r"\mathop{\arg\min}_w", r"\operatorname*{arg\,min}_w"),
        (r"\begin{array}{*{2}{c}@{}}a&b\end{array}", r"\begin{array}{cc}a&b\end{array}"),
        (r"a &= b \\[2pt] &= c \\", r"\begin{aligned}a &= b \\ &= c\end{aligned}"),
    ],
)
def test_two_spellings_give_one_formula(parse, typed, meant):
    assert "<math" in parse(f"$${meant}$$").html
    assert shown(parse(f"$${typed}$$")) == shown(parse(f"$${meant}$$"))


@pytest.mark.parametrize(
    ("tex", "decimals"),
    [
        ("P(X > 0,5)", ["0,5"]),
        ("f(0,05)", ["0,05"]),
        ("(1-0,24)", ["0,24"]),
        ("[1,5; 2,5]", ["1,5", "2,5"]),
        ("N(x; 0,1) + (x-1,2) + x_{1,01}", []),
    ],
)
def test_a_comma_in_brackets_is_decimal_where_no_list_could_be_meant(parse, tex, decimals):
    assert re.findall(r"<mn>(\d+,\d+)</mn>", parse(f"${tex}$", "pt").html) == decimals


@pytest.mark.parametrize("tex", [r"\val{tau}", "0,24", "0{,}24", r"\tau = 0,24"])
def test_a_portuguese_decimal_is_one_number(parse, tex):
    assert "<mn>0,24</mn>" in parse(f"${tex}$", "pt").html


@pytest.mark.parametrize("tex", ["[0,1]", "[0,5)", "N(0,2)", "x_{3,4}", r"\{0,5\}", "i=1,2,3"])
def test_a_typed_list_stays_a_list(parse, tex):
    assert ",</mo>" in parse(f"${tex}$", "pt").html


def test_a_formula_is_read_anew_in_each_language(parse):
    assert ["<mn>2,5</mn>" in parse("$x=2,5$", code).html for code in ("en", "pt", "en")] == [
        False,
        True,
        False,
    ]


def test_punctuation_stays_on_the_line_of_its_formula(parse):
    html = re.sub("<math .*?</math>", "M", parse(r"a ($x$), \(y\). $z$ b").html)
    assert html == '<p>a <span class="unbroken">(M),</span> <span class="unbroken">M.</span> M b</p>\n'


def test_colours_follow_the_theme_and_a_colorbox_is_shaded(parse):
    html = parse(r"$\color{blue} a \color{black} b$ $$\colorbox{yellow!30}{$x^2$}$$").html
    assert "color:color-mix(in oklab,#0000FF 55%,var(--ink))" in html
    assert "color:var(--ink)" in html
    assert re.search(r'class="shaded" style="--shade:#\w+">.*<msup>', html)
    assert html.isascii()


def test_a_cell_spans_columns(parse):
    tex = r"\begin{array}{l|rr} & \multicolumn{2}{c}{\text{Said}} \\ a & b & c \end{array}"
    first, second = re.findall("<mtr>.*?</mtr>", parse(f"$${tex}$$").html)
    assert first.endswith('</mtd><mtd columnspan="2" style=""><mtext>Said</mtext></mtd></mtr>')
    assert (first.count("<mtd"), second.count("<mtd")) == (2, 3)


def test_an_empty_row_is_a_gap_with_no_number(parse):
    html = parse(r"\begin{align} a &= b \\ \\ c &= d \end{align}").html
    assert re.findall(r"\(\d\)", html) == ["(1)", "(2)"]
