import pytest
from playwright.sync_api import expect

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


def test_a_result_on_the_same_page_keeps_its_figures(notas, open_page):
    page = open_page(notas + "pt/tour/?fig-a.threshold=0.3")
    search(page, "precisao").click()
    expect(page.locator("mark.found")).to_be_visible()
    expect(page).to_have_url(notas + "pt/tour/?fig-a.threshold=0.3")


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
    expect(page.locator("dialog[open] .search-results:not([aria-busy]) mark")).to_have_text("umbrella")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("dialog").get_by_role("link")).to_be_focused()
    # As when results come late.
    earlier = page.get_by_role("dialog").get_by_role("link").element_handle()
    page.get_by_role("searchbox").dispatch_event("input")
    earlier.wait_for_element_state("hidden")
    expect(page.get_by_role("dialog").get_by_role("link")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page).to_have_url(notas + "en/tour/#sec-costs")


@pytest.mark.parametrize(
    "lost", ["pagefind.js*", "pagefind-entry.json*", "fragment/*", "index/*", "*.pf_meta", "wasm.*"]
)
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


@pytest.mark.parametrize(
    ("home", "phrase"), [("pt/", "limiar de Bayes"), ("en/", "implied cost ratio"), ("en/", "good payer")]
)
def test_a_phrase_opens_its_section_marked_and_on_screen(own_site, host, open_page, home, phrase):
    page = open_page(host(own_site) + home, viewport={"width": 360, "height": 640})
    first = search(page, phrase).first
    expect(first).to_contain_text(phrase, ignore_case=True)
    first.click()
    expect(page.locator("mark.found").first).to_be_in_viewport()
    marked = " ".join(" ".join(page.locator("mark.found").all_text_contents()).split())
    assert phrase.lower() in marked.lower()
    assert "found" not in page.url
    assert not page.errors


def test_a_phrase_beats_a_section_with_more_of_its_words(make_site, host, open_page):
    body = (
        "## One\n\nRain, rain, of of of, gauge gauge.\n\n## Two\n\n" + "Snow.\n\n" * 40 + "A gauge *of* rain."
    )
    site = make_site({"content/a/index.en.md": article(body), "content/site.yaml": SEARCHABLE})
    site.build()
    page = open_page(host(site.out) + "en/")
    search(page, "gauge of rain").click()
    expect(page.locator("mark.found")).to_have_text(["gauge", "of", "rain"])
    expect(page.locator("mark.found").last).to_be_in_viewport()
    assert page.url.endswith("/en/a/#two")


def test_a_long_site_is_searched_whole_and_an_edit_gives_the_index_of_a_cold_build(
    make_site, host, open_page
):
    files = {f"content/a{n}/index.en.md": article(f"Rain on day{n}x.") for n in range(320)}
    files |= {"content/a1/index.pt.md": article("Chuva."), "content/site.yaml": SEARCHABLE}
    site = make_site(files)
    site.build()
    before, edit = snapshot(site.out / "pagefind"), {"content/a99/index.en.md": article("Rain and hail.")}
    site.write(*next(iter(edit.items())))
    assert "Indexed 107 pages" in site.build()
    cold = make_site(files | edit)
    cold.build()
    after = snapshot(site.out / "pagefind")
    assert after == snapshot(cold.out / "pagefind")
    assert {name.partition("/")[0] for name in after if after[name] != before.get(name)} == {"2"}
    assert not [name for name in after if name.endswith(("ui.js", ".css", "highlight.js"))]

    top = host(site.out, "/notas/")
    page = open_page(top + "pt/")
    expect(search(page, "chuva")).to_have_count(1)
    page.goto(top + "en/")
    results = search(page, "rain")
    expect(page.get_by_role("status")).to_have_text("320 articles")
    page.get_by_role("searchbox").fill("hail")
    expect(results).to_have_count(1)
    results.click()
    expect(page).to_have_url(top + "en/a99/")


def test_a_language_whose_pages_have_no_words_does_not_stop_the_index(make_site, host, open_page):
    site = make_site({"content/a/index.en.md": article(""), "content/site.yaml": SEARCHABLE})
    site.build()
    site.write("content/a/index.pt.md", article("Chuva."))
    site.build()
    expect(search(open_page(host(site.out) + "pt/"), "chuva")).to_have_count(1)


def test_search_can_be_turned_off(make_site):
    site = make_site({"content/a/index.en.md": article()})
    site.build()
    assert not (site.out / "pagefind").exists()
    assert "site-search" not in site.read("en/a/index.html")
