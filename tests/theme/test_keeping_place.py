"""A reader's place survives the language switch, a followed reference, copying and printing."""

import pytest
from playwright.sync_api import expect

from sites import Site, article

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TABLE = "| a | b |\n|---|---|\n" + "| 1 | 2 |\n" * 12 + ": Rows {#tbl-rows}"


def body(word):
    start = "Take $\\frac{a}{b} < 1$ now.\n\nSee @tbl-rows and [more](https://example.org/), then @eq-far."
    sections = [f"## {word} {'x' * n}\n\n" + f"{word}.\n\n" * 30 for n in range(1, 7)]
    return "\n\n".join([start, *sections, "$$ y = 2 $$ {#eq-far}", TABLE])


@pytest.fixture(scope="module")
def top(tmp_path_factory, host):
    files = {}
    for code, word in (("en", "Rain"), ("pt", "Chuva")):
        files[f"content/a/index.{code}.md"] = article(body(word))
        files[f"content/plain/index.{code}.md"] = article(body(word).replace("x\n", "x {.unnumbered}\n"))
    site = Site.create(tmp_path_factory.mktemp("place"), files)
    site.build()
    return host(site.out, "/notas/")


@pytest.mark.parametrize("start", ["a/", "a/#rain-x", "plain/"])
def test_the_switch_is_within_reach_and_keeps_the_section_being_read(top, open_page, start):
    page = open_page(f"{top}en/{start}", **PHONE)
    page.locator("#rain-xxxx").evaluate("heading => { heading.scrollIntoView(); scrollBy(0, 400) }")
    switch = page.get_by_role("link", name="PT, Português")
    expect(switch).to_be_in_viewport(ratio=1)
    text = page.locator(".prose").bounding_box()
    assert page.locator(".site-languages").bounding_box()["x"] >= text["x"] + text["width"]
    switch.tap()
    expect(page.locator("#chuva-xxxx")).to_be_in_viewport()
    page.wait_for_url("**#chuva-xxxx")


@pytest.mark.parametrize("start", ["", "#rain-xx"])
def test_after_back_the_keyboard_goes_on_from_the_reference(top, open_page, start):
    page = open_page(f"{top}en/a/{start}")
    reference = page.get_by_role("link", name="Table 1").first
    reference.press("Enter")
    expect(page.locator("#tbl-rows")).to_be_in_viewport()
    page.go_back()
    expect(reference).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="more")).to_be_focused()


def test_a_copied_formula_pastes_as_its_tex(top, open_page):
    page = open_page(top + "en/a/", permissions=["clipboard-read"])
    for selector, text in (
        (".prose p", r"Take $\frac{a}{b} < 1$ now."),
        (".prose mfrac", r"$\frac{a}{b} < 1$"),
        ("#eq-far math", "$$y = 2$$"),
    ):
        page.locator(selector).first.evaluate("part => getSelection().selectAllChildren(part)")
        page.keyboard.press("ControlOrMeta+c")
        assert page.evaluate("navigator.clipboard.readText()").strip() == text


def test_a_preview_shows_a_whole_table(top, open_page):
    page = open_page(top + "en/a/", viewport={"width": 1280, "height": 900})
    page.get_by_role("link", name="Table 1").first.hover()
    expect(page.get_by_role("tooltip").locator("tr").last).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("tooltip").locator("figcaption")).to_be_in_viewport(ratio=1)


def test_a_printed_article_carries_its_address(top, open_page):
    page = open_page(top + "pt/a/")
    page.emulate_media(media="print")
    after = page.locator(".article-header").evaluate("header => getComputedStyle(header, '::after').content")
    assert after == '"https://ana.example/notas/pt/a/"'
