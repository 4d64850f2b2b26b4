import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sites import Site, snapshot

HERE = Path(__file__).parent
LINKS = json.loads((HERE / "links.json").read_text(encoding="utf-8"))
SHOWN = {
    "en/costs": ["60.1%", "Elkan (2001)", "Equation"],
    "pt/costs": ["60,1%", "Text under CC BY 4.0"],
    "pt/hello": ["9,01 anos", "saldo</text>"],
    "pt/loans": ["Com o limiar 0,24, a sensibilidade é de 100%"],
    "en/sales": [">1,500</output>"],
    "en/fraud": ["threshold-explorer"],
    "en/my-idea": ["My idea"],
    "en/churn": ["A threshold of 0.194 flags 47.9%", "catches 208 of the positives and misses 48"],
    "pt/rare-events": ["Um limiar de 0,01615 sinaliza 16,2%", "sinaliza 1.560 dos negativos"],
}


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    site = Site(shutil.copytree(HERE / "site", tmp_path_factory.mktemp("released") / "site"))
    site.build()
    return site


@pytest.mark.parametrize("page", SHOWN)
@pytest.mark.slow
def test_its_pages_show_what_they_showed(released, page):
    html = released.read(f"{page}/index.html")
    assert [text for text in SHOWN[page] if text not in html] == []


def test_a_build_changes_none_of_its_sources(released):
    assert snapshot(released.root / "content") == snapshot(HERE / "site" / "content")


@pytest.mark.slow
def test_its_reports_pass_a_strict_build(tmp_path):
    examples = shutil.ignore_patterns("costs", "fraud", "loans", "sales")
    Site(shutil.copytree(HERE / "site", tmp_path / "site", ignore=examples)).build("--strict")


@pytest.mark.slow
def test_a_third_language_that_was_whole_still_builds_and_hears_what_it_lacks(tmp_path):
    others = shutil.ignore_patterns("costs", "loans", "sales", "hello", "my-idea", "rare-events", "*.pt.md")
    site = Site(shutil.copytree(HERE / "site", tmp_path / "site", ignore=others))
    site.write("locales/es.yaml", (HERE / "catalogue.yaml").read_text("utf-8").replace("tag: en", "tag: es"))
    site.write("content/site.yaml", "title: Notas\nlanguages: [en, es]\nbase_url: https://ana.example/\n")
    site.write("content/fraud/index.es.md", (site.root / "content/fraud/index.en.md").read_bytes())
    site.write("content/tagged/index.es.md", "---\ntitle: Hola\ntags: [uno]\n---\nTexto.\n")
    assert "locales/es.yaml lacks these entries, which stay in English: " in site.build()
    assert 'lang="es"' in site.read("es/fraud/index.html")


def test_its_output_folder_takes_a_new_build(make_site):
    listing = "Files that sitegen wrote here. It leaves any others alone.\n"
    listing += ".nojekyll\n404.html\nen/gone/index.html\n"
    old = {
        ".sitegen": listing,
        ".nojekyll": "",
        "404.html": "old",
        "en/gone/index.html": "old",
        "CNAME": "mine",
    }
    site = make_site({f"_site/{name}": text for name, text in old.items()})
    site.build()
    assert "<html" in site.read("404.html") and site.read("CNAME") == "mine"
    assert not (site.out / "en/gone").exists()


@pytest.mark.parametrize("stored", LINKS, ids=lambda stored: stored["link"].partition("&")[0])
def test_a_link_opens_on_the_counts_that_it_showed(stored, released, own_site, host, open_page):
    page = open_page(host(own_site if stored["site"] == "own" else released.out) + stored["link"])
    explorer = page.locator("#fig-explorer .explorer")
    expect(explorer).to_have_attribute("data-status", "ready")
    for cell in ("tp", "fp", "fn", "tn"):
        shown = explorer.locator(f"[data-out={cell}]").first.text_content()
        assert int("".join(filter(str.isdigit, shown))) == stored[cell], cell
    assert page.errors == []
