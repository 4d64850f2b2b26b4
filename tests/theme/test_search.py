import pytest
from playwright.sync_api import expect

from sitegen.publish.search import build_index
from sites import SETTINGS, article, snapshot

SEARCHABLE = SETTINGS.replace("false", "true")


def search(page, query):
    page.locator("#site-search-open").click()
    page.get_by_role("searchbox").fill(query)
    return page.get_by_role("dialog").get_by_role("link")


@pytest.mark.parametrize("mount", ["/notas/", "/some/other place/"])
def test_accents_are_optional_wherever_the_site_is_mounted(sample, host, open_page, mount):
    top = host(sample.out, mount.replace(" ", "%20"))
    page = open_page(top + "pt/second/")
    results = search(page, "precisao")
    expect(results.locator("strong")).to_have_text(["Escolher τ com cuidado"])
    expect(results.locator("mark")).to_have_text("precisão")
    results.click()
    expect(page).to_have_url(top + "pt/tour/")
    assert not page.errors


def test_each_language_finds_its_own_articles_and_no_drafts(notas, open_page):
    page = open_page(notas + "en/")
    expect(search(page, "gauges")).to_have_count(2)
    expect(page.get_by_role("status")).to_have_text("2 articles")
    for absent in ("umbrella garoa", "bounces", "howpublished"):
        page.get_by_role("searchbox").fill("snow")
        expect(page.get_by_role("status")).to_have_text("1 article")
        page.get_by_role("searchbox").fill(absent)
        expect(page.get_by_role("status")).to_contain_text("Nothing found")


def test_words_are_found_by_stem_start_and_title_but_not_by_a_shorter_word(make_site, host, open_page):
    body = "The cut is an installation for rain."
    site = make_site({"content/a/index.en.md": article(body, "Weather"), "content/site.yaml": SEARCHABLE})
    site.build()
    page = open_page(host(site.out) + "en/")
    search(page, "")
    for found, absent in (("cutting", "theory"), ("installa", "analytics"), ("weather", "forest rain")):
        page.get_by_role("searchbox").fill(found)
        expect(page.get_by_role("dialog").get_by_role("link")).to_have_text(f"Weather {body}")
        page.get_by_role("searchbox").fill(absent)
        expect(page.get_by_role("status")).to_contain_text("Nothing found")


def test_excerpts_hold_simple_math_and_no_noise(notas, open_page):
    results = search(open_page(notas + "en/"), "reads")
    expect(results).to_contain_text("With τ=2 and … it reads")
    expect(results).not_to_contain_text("∑")


def test_nothing_of_search_loads_until_it_is_opened(notas, open_page):
    page, asked = open_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(notas + "en/tour/")
    assert not [url for url in asked if "search" in url or "pagefind" in url]
    expect(search(page, "snow")).to_have_count(1)
    assert all(url.startswith(notas) for url in asked)


def test_search_works_by_keyboard_and_leads_to_the_section(notas, open_page):
    page = open_page(notas + "en/")
    page.locator("#site-search-open").press("Enter")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("umbrella")
    page.keyboard.press("Escape")
    expect(page.locator("#site-search-open")).to_be_focused()
    page.keyboard.press("Control+k")
    expect(page.get_by_role("dialog").locator("mark")).to_have_text("umbrella")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("dialog").get_by_role("link")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page).to_have_url(notas + "en/tour/#sec-costs")


@pytest.mark.parametrize("lost", ["pagefind.js*", "pagefind-entry.json*", "fragment/*"])
def test_a_failed_load_is_reported_and_tried_again(notas, open_page, lost):
    page = open_page(notas + "pt/")
    page.context.route(f"**/pagefind/{lost}", lambda route: route.abort())
    results = search(page, "vento gira")
    expect(page.get_by_role("status")).to_contain_text("Não foi possível")
    page.context.unroute_all()
    page.get_by_role("searchbox").fill("gira")
    expect(results).to_have_count(1)


def test_many_results_come_in_batches(make_site, host, open_page):
    files = {f"content/a{n}/index.en.md": article("Rain.", f"Day {n}") for n in range(11)}
    site = make_site({**files, "content/site.yaml": SEARCHABLE})
    site.build()
    page = open_page(host(site.out) + "en/")
    results = search(page, "rain")
    expect(results).to_have_count(8)
    page.get_by_role("button", name="Show more").click()
    expect(results).to_have_count(11)
    expect(results.nth(8)).to_be_focused()
    expect(page.get_by_role("button", name="Show more")).to_be_hidden()


def test_the_index_is_the_same_each_time_and_holds_no_unused_interface(own_site):
    pages = [
        (path, html)
        for path, html in snapshot(own_site).items()
        if path.count("/") == 2 and path.endswith(".html")
    ]
    first = build_index(pages)
    assert first == build_index(reversed(pages)) == build_index(pages)
    assert "pagefind/pagefind.js" in first
    assert not [name for name in first if name.endswith(("ui.js", ".css", "highlight.js"))]


def test_search_can_be_turned_off(make_site):
    site = make_site({"content/a/index.en.md": article()})
    site.build()
    assert not (site.out / "pagefind").exists()
    assert "site-search" not in site.read("en/a/index.html")
