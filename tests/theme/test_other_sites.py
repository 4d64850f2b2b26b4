"""The theme on sites unlike this repository's, and the examples of its manual."""

import re

import pytest
import yaml
from playwright.sync_api import expect

from manual import examples
from sitegen.i18n.catalogues import load_language
from sites import SETTINGS, article


@pytest.mark.parametrize("scripts", [True, False])
def test_one_language_with_no_address_dates_or_descriptions(make_site, host, open_page, scripts):
    site = make_site(
        {"content/site.yaml": "title: Notas\nlanguages: [pt]\n", "content/a/index.pt.md": article()}
    )
    site.build()
    top = host(site.out, "/any/where/")
    page = open_page(java_script_enabled=scripts)
    page.goto(top, wait_until="commit")
    page.get_by_role("link", name="Title").click()
    expect(page).to_have_url(top + "pt/a/")
    expect(page.get_by_role("navigation", name="Idioma")).to_have_count(0)
    assert not re.search("None|canonical|hreflang|feed.xml|og:image|<time", site.read("pt/a/index.html"))
    assert "Sitemap" not in site.read("robots.txt")
    assert not page.errors


def test_a_third_language_needs_only_a_catalogue(make_site, host, open_page):
    catalogue = {key: f"¡{text}!" for key, text in load_language("en").catalogue.items()}
    catalogue |= {"language.tag": "es", "language.name": "Español"}
    files = {f"content/a/index.{code}.md": article("Lluvia.") for code in ("en", "pt", "es")}
    settings = SETTINGS.replace("pt]", "pt, es]").replace("false", "true")
    site = make_site(
        {
            **files,
            "content/site.yaml": settings,
            "locales/es.yaml": yaml.safe_dump(catalogue, allow_unicode=True),
        }
    )
    site.build()
    top = host(site.out)
    page = open_page(locale="es-MX", viewport={"width": 360, "height": 740})
    page.goto(top, wait_until="commit")
    page.get_by_role("link", name="Title").click()
    page.wait_for_url(top + "es/a/")  # and for its scripts
    page.get_by_role("button", name="¡Search!").click()
    page.get_by_role("searchbox").fill("lluvia")
    expect(page.get_by_role("dialog").get_by_role("link")).to_have_attribute("href", re.compile("/es/a/"))
    expect(page.locator(".site-languages a")).to_have_text(["EN", "PT", "ES"])
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert "¡Page not found!" in site.read("404.html")


def test_a_site_with_no_articles_says_so(make_site, host, open_page):
    site = make_site({"content/site.yaml": SETTINGS.replace("false", "true")})
    site.build()
    page = open_page(host(site.out) + "pt/")
    expect(page.get_by_role("main")).to_contain_text("Nada foi publicado ainda.")
    expect(page.get_by_role("button", name="Buscar")).to_have_count(0)
    assert not page.errors


def test_hundreds_of_articles_and_endless_words_fit_a_phone(make_site, host, open_page):
    word = "Pneumoultramicroscopico" * 4
    files = {f"content/a{n}/index.en.md": article(title=f"Day {n}") for n in range(120)}
    front = f"description: {word}\nauthors: [{word}]\ntags: [{word}]\n"
    files[f"content/{word}/index.en.md"] = article(f"## {word}\n\n`{word}`\n\n## B", word, front)
    site = make_site({**files, "content/site.yaml": SETTINGS.replace("Notes", word)})
    site.build()
    top, page = host(site.out), open_page(viewport={"width": 320, "height": 640})
    for path in (f"en/{word}/", "en/a0/", "en/tags/", f"en/tags/{word[:60].lower()}/", "pt/page/3/", "pt/"):
        assert page.goto(top + path).ok
        page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
    expect(page.get_by_role("listitem")).to_have_count(30)


def test_the_examples_of_the_manual(make_site, host, open_page):
    files = {example.file: example.text for example in examples("docs/theme.md")}
    site = make_site({**files, "content/a/index.en.md": article(), "content/a/index.pt.md": article()})
    site.build()
    page = open_page(host(site.out) + "en/a/")
    expect(page.get_by_role("link", name="Every note")).to_have_css("color", "rgb(160, 40, 70)")
    expect(page.get_by_role("contentinfo")).to_contain_text("Text under CC BY 4.0")
    assert not page.errors
