"""Checks that run over whole pages: access, width, language, weight and steadiness."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from browsing import settle
from sitegen.i18n.catalogues import load_language
from sites import REPOSITORY

PHONE = {"width": 360, "height": 740}
DESK = {"width": 1280, "height": 800}
LEAD = "threshold-is-a-decision/"
AXE = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 160)}`));
}"""
ALL_WORDS = """() => {
  document.body.append(...[...document.querySelectorAll("template")].map((inert) => inert.content));
  // An author may name an English term, in italics.
  const unread = "script, style, pre, em, .references li, [lang=en]";
  document.querySelectorAll(unread).forEach((part) => part.remove());
  const spoken = /^(aria-(label|valuetext)|title|alt|placeholder|data-(cop.*|busy|none|one|many|failed))$/;
  const words = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) words.push(walker.currentNode.data);
  for (const { attributes } of document.body.querySelectorAll("*"))
    for (const { name, value } of attributes)
      if (spoken.test(name)) words.push(value);
  return words.map((text) => text.trim());
}"""
SHIFT = """() => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
}"""
MATH_FONTS_ARE_IN = """document.body.offsetHeight &&
  ![...document.fonts].some((font) => font.family.includes("Math") && font.status === "loading")"""


def violations(page):
    page.add_script_tag(path=REPOSITORY / "node_modules/axe-core/axe.min.js")
    return page.evaluate(AXE)


def wait_for_widgets(page):
    page.wait_for_load_state()
    expect(page.locator(".explorer:not([data-status=ready]), .explore[aria-busy]")).to_have_count(0)
    settle(page)


def visit(page, url):
    """Loads a page and all that it fetches when read to the end."""
    page.goto(url)
    for widget in page.locator("figure.widget").all():
        widget.scroll_into_view_if_needed()
    wait_for_widgets(page)


@pytest.mark.parametrize(("scheme", "viewport"), [("light", PHONE), ("dark", DESK)])
def test_every_page_is_accessible_fits_the_screen_and_keeps_to_its_host(
    own_site, own_pages, host, open_page, scheme, viewport
):
    top, asked = host(own_site), []
    page = open_page(color_scheme=scheme, viewport=viewport)
    page.on("request", lambda request: asked.append(request.url))
    # The root leaves at once for an index; without that script it is the page of a reader with none.
    staying = (own_site / "index.html").read_text(encoding="utf-8").replace("location.replace", "void")
    page.route(top, lambda route: route.fulfill(body=staying, content_type="text/html"))
    found = {}
    for path in own_pages:
        visit(page, top + path)
        found[path] = violations(page)
        assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"], path
    assert {path: faults for path, faults in found.items() if faults} == {}
    assert not page.errors
    assert [url for url in asked if not url.startswith(top)] == []


@pytest.mark.parametrize(("scheme", "viewport"), [("dark", PHONE), ("light", DESK)])
def test_what_opens_on_a_page_is_accessible_too(notas, open_page, scheme, viewport):
    page = open_page(notas + "pt/tour/", color_scheme=scheme, viewport=viewport)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    assert violations(page) == []
    page.locator(".citation").focus()
    page.get_by_role("tooltip").wait_for()
    assert violations(page) == []
    page.goto(notas + "pt/")
    assert violations(page) == []
    page.get_by_role("button", name="Buscar").click()
    page.get_by_role("searchbox").fill("vento")
    page.locator(".search-results:not([aria-busy]) mark").first.wait_for()
    assert violations(page) == []


def test_no_generated_word_stays_english_on_a_portuguese_page(own_site, own_pages, host, notas, open_page):
    english, portuguese = (load_language(code).catalogue for code in ("en", "pt"))
    only_english = set(english.values()) - set(portuguese.values())
    phrases = [text for text in only_english if re.search(r"[A-Za-z]{3}", re.sub(r"\{\w+\}", "", text))]
    pattern = re.compile("|".join(re.sub(r"\\\{\w+\\\}", ".+", re.escape(text)) for text in phrases))
    top = host(own_site)
    page = open_page(notas + "en/tour/")
    assert {"Copy", "Dark theme", "1 min read"} <= set(
        filter(pattern.fullmatch, page.evaluate(ALL_WORDS.replace("[lang=en]", "q")))
    )
    for url in [
        notas + "pt/",
        notas + "pt/tour/",
        *(top + path for path in own_pages if path.startswith("pt/")),
    ]:
        visit(page, url)
        assert list(filter(pattern.fullmatch, page.evaluate(ALL_WORDS))) == [], url


@pytest.mark.parametrize("code", ["en", "pt"])
def test_the_lead_article_weighs_at_most_165_kb(own_site, host, open_page, code):
    top, asked = host(own_site), {"favicon.svg"}
    page = open_page()
    page.on("request", lambda request: asked.add(request.url.removeprefix(top)))
    visit(page, f"{top}{code}/{LEAD}")
    files = [own_site / (path + "index.html" if path.endswith("/") else path) for path in asked]
    sizes = {file.name: len(gzip.compress(file.read_bytes(), 6)) for file in files}
    assert {".html", ".css", ".js", ".json", ".woff2"} <= {file.suffix for file in files}
    assert sum(sizes.values()) <= 165_000, sizes


@pytest.mark.parametrize("viewport", [PHONE, DESK])
@pytest.mark.parametrize("path", ["pt/", "pt/" + LEAD])
def test_nothing_shifts_when_scripts_and_text_fonts_come_late(own_site, host, open_page, viewport, path):
    page, held = open_page(viewport=viewport), []
    late = re.compile(r"\.js$|/(text|mono)[^/]*\.woff2$")
    page.route(late, lambda route: held.append(route))
    page.goto(host(own_site) + path, wait_until="commit")
    page.wait_for_function("performance.getEntriesByName('first-contentful-paint').length")
    page.wait_for_function("document.readyState !== 'loading'")
    # A slow machine may have painted before the rest of the page, or the math font, was there.
    page.wait_for_function(MATH_FONTS_ARE_IN)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    before = page.evaluate(SHIFT)
    page.unroute(late)
    wait_for_widgets(page)
    assert held
    assert page.evaluate(SHIFT) - before < 0.002
