"""What a reader can do on a page, by mouse, keyboard and touch."""

import pytest
from playwright.sync_api import expect

from browsing import PHONE, settle
from sites import article

IS_DARK = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128"


@pytest.mark.parametrize(
    ("locale", "home"), [("pt-BR", "pt/"), ("pt-PT", "pt/"), ("en-GB", "en/"), ("ja", "en/")]
)
def test_the_root_follows_the_browsers_language(notas, open_page, locale, home):
    page = open_page(locale=locale)
    page.goto(notas, wait_until="commit")
    expect(page).to_have_url(notas + home)


def test_the_site_can_be_read_without_javascript(notas, open_page):
    page = open_page(notas, java_script_enabled=False, **PHONE)
    page.get_by_role("link", name="Português", exact=True).tap()
    page.get_by_role("link", name="com cuidado").tap()
    page.get_by_role("navigation", name="Sumário").get_by_role("link", name="Custos").tap()
    expect(page).to_have_url(notas + "pt/tour/#sec-costs")
    expect(page.get_by_role("button")).to_have_count(0)
    page.get_by_role("link", name="English").tap()
    expect(page).to_have_url(notas + "en/tour/")


def test_links_lead_on_and_back(notas, open_page):
    page = open_page(notas + "pt/tour/")
    expect(page.locator(".byline")).to_contain_text("1 de março de 2026")
    expect(page.locator(".byline")).to_contain_text("1 min de leitura")
    page.get_by_role("link", name="Próximo Vento").click()
    page.get_by_role("link", name="Anterior").click()
    expect(page).to_have_url(notas + "pt/tour/")
    page.get_by_role("link", name="Todos os artigos").click()
    expect(page).to_have_url(notas + "pt/")


@pytest.mark.parametrize(("here", "there"), [("#eq-mean", "#eq-mean"), ("#uma-tabela", "#a-table"), ("", "")])
def test_the_language_switch_keeps_the_article_the_query_and_the_place(notas, open_page, here, there):
    page = open_page(notas + "pt/tour/" + here)
    page.evaluate("history.replaceState(null, '', '?t=0.24' + location.hash)")
    page.get_by_role("link", name="EN, English").press("Enter")
    expect(page).to_have_url(notas + "en/tour/?t=0.24" + there)


def test_the_switch_of_an_untranslated_article_says_so_and_leads_to_the_index(notas, open_page):
    page = open_page(notas + "en/english-only/")
    page.get_by_role("link", name="não foi traduzido").click()
    expect(page).to_have_url(notas + "pt/")


def test_the_404_page_speaks_every_language_at_any_depth(sample, notas, open_page):
    page = open_page()
    page.route("**/gone/", lambda route: route.fulfill(path=sample.out / "404.html"))
    page.goto(notas + "pt/long/gone/")
    expect(page.locator("li[lang=en] h2")).to_have_text("Page not found")
    expect(page.locator("[lang=pt-BR] h2")).to_have_text("Página não encontrada")
    assert not page.errors
    page.get_by_role("link", name="Todos os artigos").click()
    expect(page).to_have_url(notas + "pt/")


@pytest.mark.parametrize("system", ["light", "dark"])
def test_the_theme_follows_the_system_until_toggled_and_then_holds_from_the_first_paint(
    notas, open_page, system
):
    page = open_page(notas + "en/", color_scheme=system)
    toggle = page.get_by_role("button", name="Dark theme")
    assert page.evaluate(IS_DARK) == (system == "dark")
    toggle.click()
    expect(toggle).to_have_attribute("aria-pressed", str(system != "dark").lower())
    # Script files may arrive after the first paint, so the choice must hold without them.
    page.route("**/*.js", lambda route: route.abort())
    page.goto(notas + "pt/tour/")
    assert page.evaluate(IS_DARK) == (system != "dark")


def test_a_choice_of_theme_reaches_other_tabs(notas, open_page):
    page = open_page(notas + "en/")
    other = page.context.new_page()
    other.goto(notas + "pt/")
    other.get_by_role("button", name="Tema escuro").click()
    expect(page.get_by_role("button", name="Dark theme")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate(IS_DARK)


def test_the_toggle_works_with_storage_blocked(notas, open_page):
    page = open_page()
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"
    )
    page.goto(notas + "en/")
    page.get_by_role("button", name="Dark theme").click()
    assert page.evaluate(IS_DARK)
    assert not page.errors


def test_print_is_dark_on_white_and_has_no_controls(notas, open_page):
    page = open_page(notas + "en/tour/")
    page.get_by_role("button", name="Dark theme").click()
    page.emulate_media(media="print")
    assert not page.evaluate(IS_DARK)
    expect(page.get_by_role("button")).to_have_count(0)
    expect(page.get_by_role("navigation", name="Contents")).to_have_count(0)
    assert page.locator(".prose pre").evaluate("block => block.scrollWidth <= block.clientWidth")


@pytest.mark.parametrize("action", ["hover", "focus"])
def test_previews_show_what_a_link_leads_to(notas, open_page, action):
    page = open_page(notas + "en/tour/")
    preview = page.get_by_role("tooltip")
    for link, text in ((".xref", "∑"), (".citation", "Rain Gauges"), (".footnote-ref a", "Drizzle")):
        getattr(page.locator(link).first, action)()
        expect(preview).to_contain_text(text)
        expect(preview).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(preview).to_have_count(0)


def test_figures_and_tables_are_previewed_whole(own_site, host, open_page):
    page = open_page(host(own_site) + "en/threshold-is-a-decision/", **PHONE)
    for link, part in (("Figure 1", "svg"), ("Table 1", "table")):
        page.get_by_role("link", name=link).first.tap()
        expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("tooltip").locator(part)).to_be_visible()
        page.keyboard.press("Escape")


def test_a_preview_stays_under_the_pointer_and_goes_when_it_leaves(notas, open_page):
    page = open_page(notas + "en/tour/")
    page.clock.install()
    page.locator(".citation").hover()
    page.get_by_role("tooltip").hover()
    page.clock.run_for(2000)
    expect(page.get_by_role("tooltip")).to_be_visible()
    page.mouse.move(0, 0)
    expect(page.get_by_role("tooltip")).to_have_count(0)


def test_one_tap_previews_and_the_next_follows(notas, open_page):
    page = open_page(notas + "en/tour/", **PHONE)
    page.locator(".citation").tap()
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    assert page.url == notas + "en/tour/"
    page.locator(".citation").tap()
    expect(page).to_have_url(notas + "en/tour/#ref-gauges")
    expect(page.get_by_role("tooltip")).to_have_count(0)


def test_code_and_the_citation_can_be_copied(notas, open_page):
    page = open_page(notas + "pt/tour/", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_text("Como citar").click()
    page.clock.install(time=0)
    page.clock.pause_at(3600)  # or a button soon goes back to its first word
    for part, start, end in ((".prose", "def mean(", "# 0 if empty"), (".cite", "@misc{tour-pt,\n", ",\n}")):
        page.locator(part).get_by_role("button", name="Copiar").press("Enter")
        expect(page.locator(part).get_by_role("button")).to_have_text("Copiado")
        copied = page.evaluate("navigator.clipboard.readText()")
        assert (copied[: len(start)], copied[-len(end) :]) == (start, end)


def test_without_a_clipboard_the_code_is_selected(notas, open_page):
    page = open_page(notas + "en/tour/")
    page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("String(getSelection())").startswith("def mean(")


def test_the_contents_fold_on_a_phone_and_follow_the_reader_on_a_desk(notas, open_page):
    page = open_page(notas + "en/tour/", **PHONE)
    expect(page.get_by_role("link", name="Costs")).to_be_hidden()
    page.get_by_text("Contents").tap()
    expect(page.get_by_role("link", name="Costs")).to_be_visible()
    page = open_page(notas + "en/tour/", viewport={"width": 1280, "height": 600})
    page.get_by_role("link", name="Costs").click()
    expect(page.get_by_role("link", name="Costs")).to_have_attribute("aria-current", "location")
    expect(page.get_by_role("link", name="Costs")).to_be_in_viewport()


def test_the_first_tab_skips_the_header(notas, open_page):
    page = open_page(notas + "en/tour/")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="All articles")).to_be_focused()


def test_wide_things_scroll_by_themselves_on_a_phone(notas, open_page):
    page = open_page(notas + "en/tour/", **PHONE)
    for selector in ("#eq-wide .equation-body", ".table-scroll", ".prose pre"):
        box = page.locator(selector)
        box.press("ArrowRight")
        page.wait_for_function("box => box.scrollLeft > 0", arg=box.element_handle())
    formula, number = (
        page.locator(f"#eq-wide .equation-{part}").bounding_box() for part in ("body", "number")
    )
    assert formula["x"] + formula["width"] < number["x"] < 360 - number["width"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_long_formula_in_a_sentence_and_a_table_in_html_scroll_too(make_site, host, open_page):
    formula = " + ".join(f"a_{n} x_{n}" for n in range(9))
    table = "<table><tr>" + "<td>Pluviometer</td>" * 9 + "</tr></table>"
    site = make_site({"content/a/index.en.md": article(f"Take ${formula}$ and $y$.\n\n{table}")})
    site.build()
    page = open_page(host(site.out) + "en/a/", viewport=PHONE["viewport"])
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator(".too-wide[tabindex]")).to_have_count(1)
    for box in page.locator(".too-wide, table").all():
        assert box.evaluate("box => { box.scrollLeft = 99; return box.scrollLeft }") == 99
    page.set_viewport_size({"width": 740, "height": 360})
    expect(page.locator(".too-wide[tabindex]")).to_have_count(0)
