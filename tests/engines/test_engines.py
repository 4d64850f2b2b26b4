import io

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver.common.keys import Keys

from sites import REPOSITORY, Site, article

LEAD = "threshold-is-a-decision/"
ARTICLES = sorted(file.parent.name for file in (REPOSITORY / "content").glob("*/index.en.md"))
FITS = "document.documentElement.scrollWidth <= document.documentElement.clientWidth"
# A browser that ignored MathML would set a numerator beside its denominator.
UNSET_MATH = """const top = (part) => part.getBoundingClientRect().top;
return [...document.querySelectorAll("math")].filter((math) => math.getClientRects().length).filter((math) =>
  !math.getBoundingClientRect().height ||
  [...math.querySelectorAll("mfrac")].some(({children: [above, below]}) => top(above) >= top(below))
).map((math) => math.dataset.tex)"""
MATH = r"""## One {#sec-one}

Take $\hat p$, $\hat{\beta}$, $\bar x$, $\tilde y$, $\vec v$, $\dot x$, $\hat A$ and $\widehat{xyz}$,
as in @sec-one.

\begin{align} a &= \hat p + \frac{b}{c} \\ d &= \sqrt{x} \end{align}

$$ \left( \sum_{i=1}^n \hat p_i \right)^2 $$ {#eq-sum}

Take $WIDE$ and $y$, or $\left(WIDE\right)$, or $WIDE$.
""".replace("WIDE", " + ".join(f"a_{n} x_{n}" for n in range(9)))


@pytest.fixture(scope="session")
def top(own_site, watched):
    return watched(own_site)


@pytest.fixture(scope="session")
def sample(tmp_path_factory, watched):
    site = Site.create(tmp_path_factory.mktemp("math"), {"content/a/index.en.md": article(MATH)})
    site.build()
    return watched(site.out)


def box(reader, selector):
    return reader.run(
        "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector
    )


@pytest.mark.parametrize("slug", ARTICLES)
def test_an_article_sets_its_math_and_fits_a_phone_in_both_languages(reader, top, slug):
    path = f"en/{slug}/"
    for _ in ("en", "pt"):
        reader.open(top, path)
        reader.until(FITS)
        assert reader.run(UNSET_MATH) == []
        assert reader.run("return errors") == []
        reader.run("document.querySelector('.equation, figure')?.scrollIntoView({block: 'center'})")
        reader.picture("360")
        path = reader.find(".site-languages [hreflang^=pt]").get_attribute("href").removeprefix(top)


@pytest.mark.parametrize("width", [360, 1280])
def test_the_explorer_answers_keys_and_typing(reader, top, width):
    reader.open(top, f"pt/{LEAD}", width)
    reader.reach(".explorer")
    reader.until("document.querySelector('.explorer[data-status=ready]')")
    opening = reader.text("[data-out=fp]")
    reader.reach(".explorer-slider").send_keys(Keys.ARROW_RIGHT * 5)
    reader.until(f"document.querySelector('[data-out=fp]').textContent !== '{opening}'")
    field = reader.reach("[data-field=threshold][type=text]")
    reader.run("arguments[0].value = ''", field)
    field.send_keys("0,31" + Keys.ENTER)
    reader.until("document.querySelector('[data-out=tp]').textContent === '693'")
    strokes = (
        "[...document.querySelectorAll('.explorer-area path')].map((line) => getComputedStyle(line).stroke)"
    )
    assert len({stroke for stroke in reader.run(f"return {strokes}") if stroke != "none"}) >= 3
    reader.until(FITS)
    reader.picture(f"explorer-{width}")


def test_a_panel_grows_with_its_advice_and_follows_the_threshold(reader, top):
    reader.open(top, f"pt/{LEAD}")
    reader.reach(".explorer")
    reader.until("document.querySelector('.explorer[data-status=ready]')")
    reader.reach("[data-panel=costs] summary").click()
    reader.until("document.querySelector('[data-out=\"costs.total\"]').textContent")
    reader.reach("[data-use=half]").click()
    reader.until("document.querySelector('[data-out=\"costs.current.threshold\"]').textContent === '0,500'")
    reader.reach(".explorer-panel [data-field=cost-fp]").send_keys("x" + Keys.ENTER)
    reader.until("document.querySelector('.explorer-panel [role=alert]').textContent")
    reader.settle()
    reader.picture("panel")
    assert box(reader, ".explorer-panel")["bottom"] == pytest.approx(
        box(reader, "[data-panel=rules]")["top"], abs=1
    )
    assert reader.run("return errors") == []


def test_a_slider_rewrites_its_prose_and_its_formula(reader, top):
    reader.open(top, f"pt/{LEAD}")
    slider = reader.reach("#fig-actions input[type=range]")
    reader.until("!document.querySelector('#fig-actions input[type=range]').disabled")
    opening = reader.text("#fig-actions figcaption math")
    slider.send_keys(Keys.END)
    reader.until(f"document.querySelector('#fig-actions figcaption math').textContent !== '{opening}'")
    assert "costs.alarm=" in reader.until("location.search")
    reader.picture("slider")


def test_a_readers_own_scores_reach_the_explorer(reader, top):
    reader.open(top, "en/your-scores/")
    reader.reach("[data-own=sample]").click()
    reader.until("!document.querySelector('[data-own=explore]').hidden")
    reader.reach("[data-own=explore]").click()
    reader.until("Number(document.querySelector('.explorer[data-status=ready] [data-out=tp]')?.textContent)")
    reader.until(FITS)
    reader.picture("sample")


def test_search_leads_to_the_marked_phrase(reader, top):
    reader.open(top, "pt/")
    reader.find("#site-search-open").click()
    reader.until("document.querySelector('dialog[open]')")
    reader.find("dialog input").send_keys("limiar de Bayes")
    reader.until("document.querySelector('dialog input').value === 'limiar de Bayes'")
    first = reader.until("document.querySelector('.search-results:not([aria-busy]) a')")
    assert "de+bayes" in first.get_attribute("href").lower()
    reader.picture("search")
    first.click()
    found = "document.querySelector('mark.found')?.getBoundingClientRect()"
    reader.until(f"{found}.top > 0 && {found}.bottom < innerHeight")
    reader.picture("found")


def test_a_wide_inline_formula_scrolls_by_itself(reader, sample):
    reader.open(sample, "en/a/")
    reader.until(f"{FITS} && document.querySelectorAll('.too-wide').length")
    assert (
        reader.run(
            "const wide = document.querySelector('.too-wide'); wide.scrollLeft = 50; return wide.scrollLeft"
        )
        > 0
    )
    reader.picture("360")


def test_the_numbers_of_an_align_stand_at_the_margin(reader, sample):
    reader.open(sample, "en/a/", 1280)
    reader.picture("1280")
    assert abs(box(reader, ".row-number .equation-number")["right"] - box(reader, ".prose")["right"]) < 4


def test_a_hat_sits_on_its_letter(reader, sample):
    reader.open(sample, "en/a/")
    at = box(reader, ".prose mover")
    shot = Image.open(io.BytesIO(reader.driver.get_screenshot_as_png())).convert("L")
    shot = shot.crop((at["left"], at["top"] - 2, at["right"], at["bottom"]))
    inked = np.flatnonzero((np.asarray(shot) < 200).any(axis=1))
    assert 1 < np.diff(inked).max() <= 5


def test_references_are_underlined(reader, sample):
    reader.open(sample, "en/a/")
    style = "getComputedStyle(document.querySelector('.xref'))"
    assert reader.run(f"return [{style}.textDecorationLine, {style}.textDecorationStyle]") == [
        "underline",
        "dotted",
    ]
