"""What crawlers, feed readers and reference managers find."""

import json
import subprocess
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import bibtexparser
import feedparser
import pytest
from PIL import Image
from playwright.sync_api import expect

from sites import REPOSITORY, Site, article

BASE = "https://ana.example/notas/"
AWKWARD = """A <b> & "B's" </script> ]]> 5% #1 a_b {c"""


def metas(page, name):
    return [tag.get("content") for tag in page.iter("meta") if name in (tag.get("name"), tag.get("property"))]


def alternates(page):
    return {link.get("hreflang"): link.get("href") for link in page.iterfind(".//link[@hreflang]")}


def linked_data(page):
    return json.loads(page.find(".//script[@type='application/ld+json']").text)


def words(element):
    return "".join(element.itertext())


def bibtex(page):
    library = bibtexparser.parse_string(words(page.find(".//code[@class='language-bibtex']")))
    assert not library.failed_blocks
    (entry,) = library.entries
    return entry


def test_canonical_feed_and_sitemap_give_one_address(sample, tree):
    listed = [
        element.text for element in ElementTree.fromstring(sample.read("sitemap.xml")).iterfind(".//{*}loc")
    ]
    pages = ["", "en/", "pt/", "en/tour/", "pt/tour/", "en/second/", "pt/second/", "en/english-only/"]
    tags = [path for path in listed if "/tags/" in path]
    assert BASE + "pt/tags/chuva/" in tags
    assert sorted(listed) == sorted([BASE + path for path in pages] + tags)
    for path in pages:
        page = tree(sample, path + "index.html")
        assert page.find(".//link[@rel='canonical']").get("href") == BASE + path
        assert metas(page, "og:url") == [linked_data(page)["url"]] == [BASE + path]
    links = [entry.link for entry in feedparser.parse(sample.read("pt/feed.xml")).entries]
    assert links == [BASE + "pt/tour/", BASE + "pt/second/"]


def test_translations_name_each_other(sample, tree):
    tour = {"en": BASE + "en/tour/", "pt-BR": BASE + "pt/tour/", "x-default": BASE + "en/tour/"}
    for path in ("en/tour/", "pt/tour/"):
        assert alternates(tree(sample, path + "index.html")) == tour
    for path in ("", "en/", "pt/"):
        homes = {"en": BASE + "en/", "pt-BR": BASE + "pt/", "x-default": BASE}
        assert alternates(tree(sample, path + "index.html")) == homes


def test_an_untranslated_article_claims_no_translation(sample, tree):
    assert 'hreflang="pt' not in sample.read("en/english-only/index.html")
    entry = tree(sample, "pt/index.html").findall(".//main//li")[2]
    assert entry.find(".//a").attrib == {"href": "../en/english-only/", "lang": "en", "hreflang": "en"}
    assert "Ainda sem tradução" in words(entry)


def test_a_feed_parser_reads_the_feeds(sample, own_site):
    for file in [*sample.out.glob("*/feed.xml"), *own_site.glob("*/feed.xml")]:
        feed = feedparser.parse(file.read_bytes())
        assert (feed.bozo, feed.version) == (False, "atom10")
        assert feed.entries
        assert feed.feed.author
        assert all(entry.id and entry.title and entry.updated_parsed for entry in feed.entries)
    feed = feedparser.parse(sample.read("pt/feed.xml"))
    assert (feed.feed.title, feed.feed.language) == ("Notas de campo", "pt-BR")
    assert feed.entries[0].published_parsed[:3] == (2026, 3, 1)
    assert feed.entries[0].updated_parsed[:3] == (2026, 4, 2)


def test_robots_are_shown_the_sitemap_only_at_the_top_of_a_domain(sample, make_site):
    assert not (sample.out / "robots.txt").exists()
    site, robots = make_site({}), RobotFileParser()
    site.build("--base-url", "https://ana.example/")
    robots.parse(site.read("robots.txt").splitlines())
    assert robots.can_fetch("any", "https://ana.example/en/")
    assert robots.site_maps() == ["https://ana.example/sitemap.xml"]


def test_math_is_typeset_on_the_page_and_plain_in_metadata(sample, tree):
    page = tree(sample, "pt/tour/index.html")
    title = "Escolher τ com cuidado"
    assert page.find("head/title").text == f"{title} · Notas de campo"
    assert metas(page, "og:title") == metas(page, "citation_title") == [title]
    assert feedparser.parse(sample.read("pt/feed.xml")).entries[0].title == title
    assert page.find(".//h1/{*}math") is not None
    assert page.find(".//nav[@class='contents']//{*}math") is not None
    for path in ("pt/index.html", "pt/second/index.html"):
        listing = tree(sample, path)
        assert listing.find(".//main//a/{*}math") is not None
        assert any("/math." in link.get("href") for link in listing.iterfind(".//link[@rel='stylesheet']"))


def test_an_article_describes_itself(sample, tree):
    page = tree(sample, "pt/tour/index.html")
    assert metas(page, "citation_author") == ["Example Observatory", "The field team"]
    assert metas(page, "citation_publication_date") == ["2026/03/01"]
    assert metas(page, "og:locale") == ["pt_BR"]
    assert metas(tree(sample, "en/tour/index.html"), "og:locale") == ["en_US"]
    facts = linked_data(page)
    assert (facts["datePublished"], facts["dateModified"]) == ("2026-03-01", "2026-04-02")
    assert facts["author"][1]["@type"] == "Organization"
    assert (facts["inLanguage"], facts["keywords"]) == ("pt-BR", ["chuva", "medição"])
    (picture,) = metas(page, "og:image")
    with Image.open(sample.out / picture.removeprefix(BASE)) as image:
        assert image.size == (1200, 630)
    entry = bibtex(page)
    assert entry["author"] == "Example Observatory and {The field team}"
    assert (entry["year"], entry["url"]) == ("2026", BASE + "pt/tour/")


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    quoted = json.dumps(AWKWARD)
    markdown = json.dumps(AWKWARD.replace("<", "\\<"))
    front = f"description: {markdown}\nauthors: [{quoted}]\ntags: [{quoted}]\n"
    settings = (
        f"title: {quoted}\ndescription: {quoted}\nbase_url: {BASE}\nlanguages: [en, pt]\nsearch: true\n"
    )
    files = {
        "content/site.yaml": settings,
        "content/ação 1/index.en.md": article("Gauge \\<img src=x> & co.", markdown, front),
        "content/b/index.en.md": article(),
    }
    site = Site.create(tmp_path_factory.mktemp("awkward"), files)
    site.build()
    return site


def test_awkward_text_stays_text_in_pages(awkward, tree):
    page = tree(awkward, "en/ação 1/index.html")
    assert page.find("head/title").text == words(page.find(".//h1")) == AWKWARD
    for name in ("og:title", "og:site_name", "description", "citation_title", "citation_author"):
        assert metas(page, name) == [AWKWARD]
    facts = linked_data(page)
    assert facts["headline"] == facts["author"][0]["name"] == facts["keywords"][0] == AWKWARD
    for file in awkward.out.rglob("*.html"):
        assert tree(awkward, file).find(".//b") is None, file
    assert linked_data(tree(awkward, "index.html"))["name"] == AWKWARD


def test_awkward_text_stays_text_in_feeds_and_bibtex(awkward, tree):
    feed = feedparser.parse(awkward.read("en/feed.xml"))
    (entry,) = (entry for entry in feed.entries if entry.link == BASE + "en/a%C3%A7%C3%A3o%201/")
    assert not feed.bozo
    assert feed.feed.title == entry.title == entry.summary == entry.author == AWKWARD
    cited = bibtex(tree(awkward, "en/ação 1/index.html"))
    assert cited.key.isascii()
    assert " " not in cited.key
    assert r"""A \textless{}b\textgreater{} \& "B's" """ in cited["title"]
    assert cited["title"].endswith(r"5\% \#1 a\_b \textbraceleft{}c}")


def test_awkward_text_stays_text_in_search(awkward, host, open_page):
    page = open_page(host(awkward.out) + "en/")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill("gauge")
    result = page.get_by_role("dialog").get_by_role("link")
    expect(result.locator("strong")).to_have_text(AWKWARD)
    expect(result).to_contain_text("Gauge <img src=x> & co.")
    result.click()
    page.wait_for_url("**/en/a%C3%A7%C3%A3o%201/")
    assert page.locator("h1").inner_text() == AWKWARD
    assert not page.errors


@pytest.mark.node
def test_every_page_is_valid_html(sample, awkward, own_site):
    pages = [file for folder in (sample.out, awkward.out, own_site) for file in folder.rglob("*.html")]
    validator = REPOSITORY / "node_modules/html-validate/bin/html-validate.mjs"
    command = ["node", validator, "--config", REPOSITORY / "tests/theme/html-validate.json", *pages]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
