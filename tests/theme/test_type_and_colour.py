import itertools

import numpy as np
import pytest
from fontTools.ttLib import TTFont

from browsing import settle
from sites import REPOSITORY, article

# Linear RGB as seen with protanopia, deuteranopia and tritanopia (Machado, Oliveira and Fernandes, 2009).
SIGHTS = np.array(
    [
        np.eye(3),
        [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
        [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
        [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
    ]
)
CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
OKLAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])
JUST_NOTICEABLE = 0.02
SERIES = [f"series-{n}" for n in range(6)]
LINEAR_RGB = """(name) => {
  document.body.style.color = `color(from var(--${name}) srgb-linear r g b)`;
  return getComputedStyle(document.body).color.slice(0, -1).split(" ").slice(1).map(Number);
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_colours_are_legible_as_text_and_distinct_to_colour_blind_readers(notas, open_page, scheme):
    page = open_page(notas + "en/", color_scheme=scheme)
    inks, grounds = ["ink", "muted", "accent", "warning", *SERIES], ["paper", "surface"]
    colours = {name: np.array(page.evaluate(LINEAR_RGB, name)) for name in inks + grounds}
    for pair in itertools.product(inks, grounds):
        darker, lighter = sorted(colours[name] @ [0.2126, 0.7152, 0.0722] + 0.05 for name in pair)
        assert lighter / darker >= 4.5, pair
    for sight, pair in itertools.product(SIGHTS, itertools.combinations(SERIES, 2)):
        one, other = (OKLAB @ np.cbrt(CONES @ np.clip(sight @ colours[name], 0, 1)) for name in pair)
        assert np.linalg.norm(one - other) > 2.5 * JUST_NOTICEABLE, pair


def test_the_mono_font_has_the_advance_and_the_signs_that_figures_count_on():
    font = TTFont(REPOSITORY / "static/fonts/mono.woff2")
    glyphs = font.getBestCmap()
    assert set(map(ord, "τΔ≥−×çãÉ")) <= set(glyphs)
    assert {font["hmtx"][glyph][0] / font["head"].unitsPerEm for glyph in glyphs.values()} == {0.6}


def test_a_line_holds_about_seventy_characters(make_site, host, open_page):
    text = "Most of what falls in a year comes down on a handful of days, and the rest is drizzle. " * 20
    site = make_site({"content/a/index.en.md": article(text)})
    site.build()
    page = open_page(host(site.out) + "en/a/")
    settle(page)
    lines = page.locator(".prose p").evaluate(
        "p => p.offsetHeight / parseFloat(getComputedStyle(p).lineHeight)"
    )
    assert 64 <= len(text) / lines <= 76


def test_math_fonts_load_as_needed_and_delimiters_stretch(make_site, host, open_page):
    tall = r"\frac{\frac{a}{b}}{\frac{c}{d}}"
    inline = r"with $\tau$, $\log x$ and $\arg\max_t \mathrm{a\,b}$"
    bodies = {
        "none": "Text.",
        "math": rf"$$\left\{{ {tall} \right\}} + \sqrt{{{tall}}} + \sum_i \tau_i$$ {inline}",
        "math math-bold": r"$\mathbf{x}$",
        "math math-more": r"$a \ltimes \mathfrak{g}$",
    }
    site = make_site({f"content/{n}/index.en.md": article(body) for n, body in enumerate(bodies.values())})
    site.build()
    top, page = host(site.out), open_page()
    for n, expected in enumerate(bodies):
        page.goto(f"{top}en/{n}/")
        settle(page)
        asked = page.evaluate("performance.getEntriesByType('resource').map((file) => file.name)")
        fonts = sorted(url.split("/")[-1].split(".")[0] for url in asked if "/fonts/math" in url)
        assert (" ".join(fonts) or "none") == expected
    page.goto(f"{top}en/1/")
    settle(page)
    brace, fraction = (page.locator(name).first.bounding_box()["height"] for name in ("mo", "mfrac"))
    assert brace > 0.9 * fraction
