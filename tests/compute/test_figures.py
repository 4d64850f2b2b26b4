import io
import itertools
import re
import textwrap
from xml.etree.ElementTree import fromstring

import html5lib
import numpy as np
import pytest
from PIL import Image

from sitegen.model import FIGURE_ID_PREFIX
from sites import Site, article

IMPORTS = "import numpy as np, datetime; from matplotlib import dates, ticker"
DAYS = "[datetime.date(2025, 12, 1) + datetime.timedelta(days) for days in (0, 100)]"

# What is drawn, and labels that must be there in English and in Portuguese.
TICKS = {
    "linear": ("ax.set_xticks([-0.5, 0, 0.24])", ["−0.50", "0.00", "0.24"], ["−0,50", "0,00", "0,24"]),
    "thousands": ("ax.set_ylim(0, 6000)", ["6,000"], ["6.000"]),
    "years": ("ax.set_xlim(2000, 2020)", ["2000", "2020"], ["2000", "2020"]),
    "offset": ("ax.set_ylim(1e6, 1e6 + 1)", ["1,000,000.2"], ["1.000.000,2"]),
    "tiny": ("ax.set_yticks([0, 2.5e-9]); ax.set_ylim(0, 3e-9)", ["2.5×10−9"], ["2,5×10−9"]),
    "log": ("ax.set(yscale='log', ylim=(0.001, 1000))", ["0.001", "1,000"], ["0,001", "1.000"]),
    "log-minor": ("ax.set(yscale='log', ylim=(0.2, 0.7))", ["0.3"], ["0,3"]),
    "log-wide": ("ax.set(yscale='log', ylim=(1e-8, 1))", ["10−8"], ["10−8"]),
    "logit": ("ax.set(yscale='logit', ylim=(0.001, 0.999))", ["0.99"], ["0,99"]),
    "percent": (
        "ax.yaxis.set_major_formatter(ticker.PercentFormatter(1)); ax.set_yticks([0.125])",
        ["12.5%"],
        ["12,5%"],
    ),
    "format": (
        "ax.yaxis.set_major_formatter('R$ {x:,.1f}'); ax.set_yticks([1234.5])",
        ["R$ 1,234.5"],
        ["R$ 1.234,5"],
    ),
    "format-with-text": (
        "ax.yaxis.set_major_formatter('R$ {x:.0f},00'); ax.set_yticks([5])",
        ["R$ 5,00"],
        ["R$ 5,00"],
    ),
    "old-format": (
        "ax.yaxis.set_major_formatter(ticker.FormatStrFormatter('v1.0: %.1f%%')); ax.set_yticks([5])",
        ["v1.0: 5.0%"],
        ["v1.0: 5,0%"],
    ),
    "units": (
        "ax.yaxis.set_major_formatter(ticker.EngFormatter('p.p.')); ax.set_yticks([1500])",
        ["1.5 kp.p."],
        ["1,5 kp.p."],
    ),
    "categories": ("ax.bar(['3.9', '3.10'], 1)", ["3.9", "3.10"], ["3.9", "3.10"]),
    "label": ("ax.set_title('torch >= 2.4')", ["torch >= 2.4"], ["torch >= 2.4"]),
    "secondary": ("ax.secondary_xaxis('top', (np.negative, np.negative))", ["−0.04"], ["−0,04"]),
    "bar": ("ax.figure.colorbar(ax.imshow([[0, 2.5]]))", ["1.5"], ["1,5"]),
    "twin": ("ax.twinx().set_yticks([0.33])", ["0.33"], ["0,33"]),
    "inset": ("ax.inset_axes([0.5, 0.5, 0.4, 0.4]).set_yticks([0.33])", ["0.33"], ["0,33"]),
    "dates": (
        f"ax.set_xlim({DAYS}); ax.xaxis.set_major_locator(dates.MonthLocator())",
        ["Feb", "2026"],
        ["fev.", "2026"],
    ),
    "months": (
        f"ax.set_xlim({DAYS}); ax.xaxis.set_major_formatter(dates.DateFormatter('%B'))",
        ["February"],
        ["fevereiro"],
    ),
    "own": ("ax.set_xticks([0, 1], ['v1.5', t(en='yes', pt='sim')])", ["v1.5", "yes"], ["v1.5", "sim"]),
}
WORDS = ["R$ 10 e R$ 20", "(R$) e (R$)", "from $5 to $6", "<script>&amp;</svg>", "url(#sitegen) 0.12345"]
LONG = "taxa de verdadeiros positivos entre os clientes sinalizados"
# Each must be legible in every theme.
SCENES = {
    "lines": "for n in range(9): ax.plot([0, 1], [n, n], label=f'line {n}')\nax.set_xlim(0, 2); ax.legend()",
    "areas": "ax.stackplot([0, 1], [[1, 1]] * 8, labels=list('abcdefgh')); ax.set_xlim(0, 2); ax.legend()",
    "named": "for n, colour in enumerate(['navy', 'yellow', 'k', 'red', '0.6']):\n"
    "    ax.text(n / 6, 0.5, colour, color=colour, fontsize=5)",
    "painted": "ax.bar_label(ax.bar(range(5), 50, color=['navy', 'gold', 'C0', 'lightblue', 'k']), "
    "label_type='center')",
    "viridis": "ax.imshow([range(6)], cmap='viridis')\nfor n in range(6): ax.text(n, 0, 'x', ha='center')",
    "gray": "ax.pcolormesh([range(6)], cmap='gray')\n"
    "for n in range(6): ax.text(n + 0.4, 0.5, 'x', color='w')",
    "long": f"ax.plot([0, 1e6], [0, 1]); ax.set(title={LONG!r}, xlabel={LONG!r}, ylabel={LONG!r})",
    "names": "ax.bar(['verdadeiro positivo', 'falso positivo', 'inadimplente', 'adimplente', 'outros'], 1)",
    "legend": "for n in range(3): ax.plot([n, 1], label=f'regressão logística {n}')\n"
    "ax.legend(ncols=3, loc='lower center', bbox_to_anchor=(0.5, 1))",
}
OTHERS = {
    "words": "\n".join(f"ax.text(0, {n / 9}, {words!r})" for n, words in enumerate(WORDS))
    + "\nax.set(title='a\\x01b', xlabel=r'$\\tau$ em R$')",
    "parts": "ax.plot([0, 1], 'o-'); ax.bar(0, 1, hatch='//'); "
    "ax.scatter([0, 1], [1, 0], c=[0, 1]); ax.imshow([[0, 1]])",
    "crowd": "x = np.random.default_rng(0).random(200_000); "
    "ax.scatter(x, x[::-1]); ax.plot(np.sort(x), np.sort(x))",
    "steps": "ax.plot([0, 0, 0.5, 1, 1], [0, 1, 1, 1, 0.25], color='C3'); ax.set_axis_off()",
}


def figure(drawing, name="f", options=""):
    body = drawing.replace("\n", "\n    ")
    return f"@article.figure({name!r}{options})\ndef plot(ax, t):\n    {body}\n"


def labels(svg):
    return ["".join(text.itertext()) for text in fromstring(svg).iter("text")]


@pytest.fixture(scope="module")
def results(compute_each):
    bodies = {
        "ticks": "".join(
            figure(f"ax.plot([], []); {drawing}", name) for name, (drawing, _, _) in TICKS.items()
        ),
        "others": "".join(figure(drawing, name) for name, drawing in OTHERS.items()),
        "alt": figure(
            "ax[1].plot([0, 1])", options=", alt={'en': 'A line', 'pt': 'Uma reta'}, size=(12, 9), columns=2"
        ),
        "pyplot": "import matplotlib.pyplot as plt\n"
        + figure("plt.plot([0, 1]); plt.xlabel('here'); plt.show()"),
        "plain": figure("ax.plot([0, 1])") + "article.value('pyplot', 'matplotlib.pyplot' in sys.modules)",
        "raises": figure("ax.plot([0, 1], [0])"),
        "formula": figure("ax.plot([0]); ax.set_title(r'$\\nonsense$')"),
        "empty": figure("pass"),
        "size": figure("ax.plot([0])", options=", size=(640, 480)"),
        "untranslated": figure("ax.plot([0], label=t(en='only'))"),
    }
    return compute_each(bodies, IMPORTS, {"content/untranslated/index.pt.md": ""})


@pytest.mark.parametrize("name", TICKS)
@pytest.mark.slow
def test_ticks_are_in_the_pages_language(results, name):
    assert not results["ticks"].faults
    for code, expected in zip(("en", "pt"), TICKS[name][1:], strict=True):
        assert set(expected) <= set(labels(results["ticks"].figures[name][code].svg))


@pytest.mark.parametrize(
    ("name", "line", "message"),
    [
        ("raises", 5, "same first dimension"),
        ("formula", 3, "nonsense"),
        ("empty", 3, "this figure is empty"),
        ("size", 3, "inches"),
        ("untranslated", 5, "none for 'pt'"),
    ],
)
def test_a_faulty_figure_names_the_authors_line(results, name, line, message):
    (fault,) = results[name].faults
    assert (fault.line, message in fault.message) == (line, True)


def test_each_number_stands_at_its_mark(results):
    svg = fromstring(results["plain"].figures["f"]["en"].svg)
    marks = {(float(mark.get("x")), float(mark.get("y"))) for mark in svg.iter("use")}
    left, bottom = min(x for x, _ in marks), max(y for _, y in marks)
    numbers = sorted(
        (float(text.text), float(text.get("x")), float(text.get("y"))) for text in svg.iter("text")
    )
    assert len(marks) == len(numbers) == 12
    assert [x for _, x, y in numbers if y > bottom + 8] == sorted(x for x, y in marks if y == bottom)
    heights = sorted((y for x, y in marks if x == left), reverse=True)
    assert [y for _, x, y in numbers if x < left] == pytest.approx(heights, abs=5)


def test_text_stays_text(results):
    shown = labels(results["others"].figures["words"]["pt"].svg)
    assert {*WORDS, "ab", "τ\xa0em\xa0R$"} <= set(shown)


def test_alternatives_and_size(results):
    figures = results["alt"].figures["f"]
    assert (figures["en"].alt, figures["pt"].alt) == ("A line", "Uma reta")
    assert fromstring(figures["en"].svg).get("viewBox") == "0 0 360 270"


def test_pyplot_is_not_needed_but_works(results):
    assert results["plain"].values == {"pyplot": False}
    assert "here" in labels(results["pyplot"].figures["f"]["pt"].svg)


def test_the_svg_can_stand_in_a_page(results):
    svg = results["others"].figures["parts"]["en"].svg
    html5lib.HTMLParser(strict=True).parse(f"<!doctype html><title>x</title><p>{svg}</p>")
    ids = re.findall(r' id="([^"]*)"', svg)
    assert len(ids) == len(set(ids)) > 2
    assert all(each.startswith(FIGURE_ID_PREFIX) for each in ids)
    assert set(re.findall(r'(?:href="|url\()#([^")]*)', svg)) == set(ids)
    assert not re.search(r"<style|<metadata|<!--|xmlns|xlink|DejaVu|matplotlib", svg)


def test_shortened_outlines_keep_their_shape(results, open_page):
    page = open_page()
    page.set_content(results["others"].figures["steps"]["en"].svg)
    box, length = page.eval_on_selector(
        "svg path",
        "path => [{width: path.getBBox().width, height: path.getBBox().height}, path.getTotalLength()]",
    )
    assert box["width"] > 300
    assert length == pytest.approx(box["width"] + 1.75 * box["height"], abs=0.2)


def test_a_figure_does_not_grow_with_its_points(results):
    assert len(results["others"].figures["crowd"]["en"].svg) < 100_000


def test_a_figure_is_the_same_alone_and_elsewhere(results, site):
    site.write("content/a/matplotlibrc", "lines.linewidth: 9")
    site.script(figure(OTHERS["parts"], "parts"), imports=IMPORTS)
    assert site.run().figures["parts"] == results["others"].figures["parts"]


def luminance(pixels):
    share = pixels / 255
    return np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4) @ [
        0.2126,
        0.7152,
        0.0722,
    ]


MEASURE = """svg => {
    const frame = svg.getBoundingClientRect();
    const paint = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
    const rgb = colour => {
        paint.fillStyle = colour;
        paint.fillRect(0, 0, 1, 1);
        return [...paint.getImageData(0, 0, 1, 1).data].slice(0, 3);
    };
    const texts = [...svg.querySelectorAll("text")].map(text => {
        const box = text.getBoundingClientRect(), style = getComputedStyle(text);
        return {
            words: text.textContent, rgb: rgb(style.fill),
            level: !text.getAttribute("transform")?.includes("rotate"),
            size: parseFloat(style.fontSize) * frame.width / svg.viewBox.baseVal.width,
            box: [box.left - frame.left, box.top - frame.top, box.right - frame.left, box.bottom - frame.top],
        };
    });
    svg.querySelectorAll("text").forEach(text => text.remove());
    return texts;
}"""


@pytest.fixture(scope="module")
def gallery(tmp_path_factory, host):
    script = "".join(figure(drawing, name, ", alt='A scene'") for name, drawing in SCENES.items())
    names = [*SCENES, "lines"]
    files = {
        "content/a/compute.py": f"def compute(article):\n{textwrap.indent(script, '    ')}",
        "content/a/index.pt.md": article("\n\n".join(f"![Cena](compute:{name})" for name in names)),
    }
    site = Site.create(tmp_path_factory.mktemp("gallery"), files)
    site.build()
    return host(site.out, "/notas/") + "pt/a/"


@pytest.mark.parametrize(("scheme", "media"), [("light", "screen"), ("dark", "screen"), ("dark", "print")])
def test_figures_are_legible_on_a_phone_in_every_theme(gallery, open_page, scheme, media):
    page = open_page(gallery, viewport={"width": 360, "height": 800}, color_scheme=scheme)
    page.emulate_media(media=media)
    page.evaluate("document.fonts.ready")
    ids = page.eval_on_selector_all("[id]", "all => all.map(each => each.id)")
    assert len(ids) == len(set(ids))
    plots = page.locator("svg.plot").all()
    assert len(plots) == len(SCENES) + 1
    for plot in plots:
        texts = plot.evaluate(MEASURE)
        behind = luminance(np.asarray(Image.open(io.BytesIO(plot.screenshot())).convert("RGB")))
        for text in texts:
            left, top, right, bottom = text["box"]
            assert text["size"] >= 9, text
            assert min(left, top, behind.shape[1] - right, behind.shape[0] - bottom) > -3, text
            ground = behind[int((top + bottom) / 2), int((left + right) / 2)]
            darker, lighter = sorted([ground, luminance(np.array(text["rgb"]))])
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, text
        for one, other in itertools.combinations((text for text in texts if text["level"]), 2):
            overlap = np.minimum(one["box"][2:], other["box"][2:]) - np.maximum(
                one["box"][:2], other["box"][:2]
            )
            assert overlap[0] <= 0 or overlap[1] < 4, (one, other)


def test_lines_differ_in_more_than_colour_and_follow_the_theme(gallery, open_page):
    looks = {}
    for scheme in ("light", "dark"):
        lines = open_page(gallery, color_scheme=scheme).locator("svg.plot").first.locator("path[clip-path]")
        looks[scheme] = lines.evaluate_all(
            "all => all.map(getComputedStyle).map(style => [style.stroke, style.strokeDasharray])"
        )
    assert len({dashes for _, dashes in looks["light"]}) == 6
    assert len({colour for look in looks.values() for colour, _ in look}) == 18


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_eight_stacked_areas_can_be_told_apart(gallery, open_page, scheme):
    plot = open_page(gallery, color_scheme=scheme).locator("svg.plot").nth(1)
    pixels = np.asarray(Image.open(io.BytesIO(plot.screenshot())).convert("RGB"))
    colours, counts = np.unique(pixels[:, pixels.shape[1] // 3], axis=0, return_counts=True)
    bands = colours[counts > 15].astype(int)
    assert len(bands) == 8 + 1  # and the paper
    assert min(np.abs(one - other).sum() for one, other in itertools.combinations(bands, 2)) > 40
