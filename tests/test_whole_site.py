"""Pages, links, tags and addresses around the articles."""

import io
import posixpath
import re
import shutil
import zlib
from urllib.parse import unquote

import feedparser
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFont

from manual import examples
from sites import REPOSITORY, SETTINGS, Site, article, sitegen, snapshot

BASE = "https://ana.example/notas/"
NAV = "nav: [about, tags, {title: {en: Code, pt: Código}, url: 'https://code.example/'}]\n"
BLOG = {
    "content/site.yaml": SETTINGS + NAV,
    "content/about/index.en.md": article(title="About", front="layout: page\ndate: 2026-01-01\n"),
    "content/about/index.pt.md": article(title="Sobre", front="layout: page\nslug: sobre\n"),
    "content/posts/rain/index.en.md": article(
        "[Us](../../about/)",
        "Rain",
        "tags: [Wet Weather, C#, C++, C, wet-weather]\naliases: [/old/rain.html]\n",
    ),
    "content/posts/rain/index.pt.md": article(
        "[Nós](../../about/index.pt.md)",
        "Chuva",
        "tags: [C, C#, C++, clima úmido]\nslug: chuva-à-noite\naliases: [/old/rain.html, ../chuva]\n",
    ),
    "content/sun/index.qmd": article(
        title="太陽", front="categories: [C]\nimage: https://cdn.example/a.png\n"
    ),
    "content/moon/index.md": article(title="月", front="lang: pt-BR\n"),
}


@pytest.fixture(scope="module")
def blog(tmp_path_factory):
    site = Site.create(tmp_path_factory.mktemp("blog"), BLOG)
    site.build()
    return site


def part(html, start):
    return re.search(rf"<(\w+)[^>]* {start}.*?</\1>", html, re.DOTALL)[0]


def links(site, path, start='id="site-main"'):
    """Where the links of a part of a page lead, from the top of the site."""
    found = re.findall(r'<a [^>]*?href="([^"#]+)', part(site.read(f"{path}index.html"), start))
    return [href if ":" in href else unquote(posixpath.normpath(path + href)) for href in found]


def assert_no_dead_link(files):
    for name, data in files.items():
        if name.endswith(".html") and name != "404.html":
            for href in re.findall(r'(?:href|src)="([^":#]+)"', data.decode()):
                target = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(href)))
                assert target in files or f"{target}/index.html" in files, (name, href)


def test_every_link_leads_somewhere(blog):
    assert_no_dead_link(snapshot(blog.out))


def test_a_standalone_page_is_in_the_header_and_the_sitemap_only(blog):
    assert links(blog, "pt/posts/chuva-à-noite/", 'class="site-links"') == [
        "pt/sobre",
        "pt/tags",
        "https://code.example/",
    ]
    page = blog.read("en/about/index.html")
    assert not any(text in page for text in ("2026", "citation_", "Cite this", 'rel="next"', "min read"))
    assert "en/about" not in links(blog, "en/")
    assert "about" not in blog.read("en/feed.xml") and "about" not in part(
        blog.read("en/sun/index.html"), 'class="neighbours"'
    )
    assert f"{BASE}pt/sobre/" in blog.read("sitemap.xml")


def test_all_follows_a_language_s_own_address(blog):
    address = f"{BASE}pt/posts/chuva-%C3%A0-noite/"
    assert links(blog, "en/posts/rain/", 'class="site-languages"')[1] == "pt/posts/chuva-à-noite"
    assert f'hreflang="pt-BR" href="{address}"' in blog.read("en/posts/rain/index.html")
    assert address in [entry.link for entry in feedparser.parse(blog.read("pt/feed.xml")).entries]
    assert address in blog.read("sitemap.xml")
    assert links(blog, "pt/posts/chuva-à-noite/", 'class="prose"') == ["pt/sobre"]
    assert not (blog.out / "pt/about").exists() and (blog.out / "pt/moon").exists()


def test_each_tag_has_a_page_and_finds_its_counterpart(blog):
    tags = links(blog, "en/posts/rain/", 'class="tags')
    assert tags == ["en/tags/wet-weather", "en/tags/c~23", "en/tags/c++", "en/tags/c"]
    assert links(blog, "en/tags/c/", 'class="entries') == ["en/posts/rain", "en/sun"]
    assert sorted(links(blog, "en/tags/", 'class="topic-list"')) == sorted(tags)
    assert links(blog, "en/tags/wet-weather/", 'class="site-languages"')[1] == "pt/tags/clima-úmido"


@pytest.mark.parametrize(
    "alias, target", [("old/rain.html", "en/posts/rain/"), ("posts/chuva/", "pt/posts/chuva-%C3%A0-noite/")]
)
def test_an_alias_redirects_and_keeps_the_place(blog, browser, alias, target):
    page = browser.new_page()
    page.route("**/*", lambda route: route.fulfill(path=served(blog, route.request.url)))
    page.goto(f"{BASE}{alias}?t=1#sec-a")
    page.wait_for_url(f"{BASE}{target}?t=1#sec-a")
    page.close()


def served(site, url):
    path = unquote(url.removeprefix(BASE).partition("?")[0])
    return site.out / (path + "index.html" * path.endswith("/"))


def preview_of(site, path):
    return re.search('og:image" content="([^"]+)', site.read(f"{path}index.html"))[1].removeprefix(BASE)


def test_a_link_preview_shows_the_title(blog):
    png = (blog.out / preview_of(blog, "pt/posts/chuva-à-noite/")).read_bytes()
    assert len(zlib.decompress(png.partition(b"IDAT")[2][:-16])) == 630 * 151  # which checks its sum
    card = Image.open(io.BytesIO(png))
    assert card.size == (1200, 630)
    ink = card.convert("L").point(lambda grey: 255 * (grey > 128)).crop((0, 0, 1200, 490))
    expected = Image.new("1", ink.size)
    font = ImageFont.truetype(REPOSITORY / "static/fonts/text-bold.woff2", 72)
    ImageDraw.Draw(expected).text((50, 50), "Chuva", 1, font)
    ink, expected = (image.crop(image.getbbox()) for image in (ink, expected.convert("L")))
    wrong = ImageChops.difference(ink, expected.resize(ink.size)).histogram()
    assert sum(wrong[128:]) < 0.3 * ink.histogram()[255]
    assert preview_of(blog, "en/sun/") == "https://cdn.example/a.png"


def test_a_link_preview_has_words_whatever_the_fonts_lack(make_site):
    titles = {"a": "Go", "b": "Go 🚀 ❤️", "c": "Go ∈ A", "d": "月", "e": "日"}
    site = make_site({f"content/{slug}/index.en.md": article(title=title) for slug, title in titles.items()})
    site.build()
    plain, emoji, signs, moon, sun = (preview_of(site, f"en/{slug}/") for slug in titles)
    assert (plain, moon) == (emoji, sun)
    assert len({plain, signs, moon, "social.png"}) == 4


def test_one_default_alias_keeps_every_address_of_a_moved_blog(make_site):
    site = make_site(
        {"content/posts/_metadata.yml": "aliases: [./]\n", "content/posts/a/index.md": article()}
    )
    site.build()
    assert 'href="../../en/posts/a/"' in site.read("posts/a/index.html")


def test_a_site_s_own_preview_stands(make_site):
    site = make_site({"content/a/index.en.md": article(), "static/social.png": "mine"})
    site.build()
    assert preview_of(site, "en/a/") == "social.png"


def test_clashes_and_bad_addresses_are_faults(make_site):
    fronts = {
        "b": ("slug: A", "has the address /en/a/, as does content/a/index.en.md"),
        "c": ("aliases: [/en/a/index.html]", "has the address /en/a/"),
        "d": ("aliases: [/en/]", "as does the site itself"),
        "e": ("aliases: [/sitemap.xml/old]", "has the address /sitemap.xml"),
        "f": ("aliases: [../../up]", "no page can be at"),
        "g": ("aliases: ['https://other.example/a']", "no page can be at"),
        "h": ("slug: a/b", "last part of an address"),
        "i": ("slug: ..", "last part of an address"),
        "tags/j": ("slug: x", "has the address /en/tags/x/"),
    }
    files = {f"content/{slug}/index.en.md": article(front=f"{line}\n") for slug, (line, _) in fronts.items()}
    files["content/a/index.en.md"] = article(front="tags: [x]\n")
    files["static/en/c/index.html"] = ""
    files["content/site.yaml"] = SETTINGS + "nav:\n- abut\n- {title: CV, url: /cv.pdf}\n"
    output = make_site(files | {"content/about/index.en.md": article()}).faults()
    for slug, (_, advice) in fronts.items():
        assert re.search(f"content/{slug}/index.en.md:3: .*{advice}", output), output
    assert "static/en/c/index.html: has the address /en/c/" in output
    assert "site.yaml:6: no published page is 'abut'; did you mean 'about'?" in output
    assert "site.yaml:7: the link '/cv.pdf' leads to no" in output


@pytest.mark.slow
def test_a_long_index_comes_in_pages_and_an_edit_touches_few(make_site):
    def post(n, title="Post"):
        return article(title=f"{title} {n}", front=f"order: {n}\ntags: [all, t{n % 5}]\n")

    site = make_site({f"content/p{n}/index.en.md": post(n) for n in range(95)})
    site.build()
    before = snapshot(site.out)
    assert_no_dead_link(before)
    for path in ("en/", "pt/", "en/tags/all/"):
        seen = []
        while path:
            seen += links(site, path, 'class="entries')
            following = re.search('href="([^"]+)" rel="next"', site.read(f"{path}index.html"))
            path = following and posixpath.normpath(path + following[1]) + "/"
        assert seen == [f"en/p{n}" for n in range(95)]
    assert links(site, "en/", 'class="topics')[0] == "en/tags/all"

    site.write("content/p40/index.en.md", post(40, "Edited"))
    assert "3 made anew" in site.build()
    lists = {name for name, data in snapshot(site.out).items() if data != before.get(name, data)}
    expected = ("p39", "p40", "p41", "page/2", "tags/all/2", "tags/t0")
    assert lists - {"en/feed.xml", ".sitegen"} == {f"en/{n}/index.html" for n in expected} | {
        "pt/page/2/index.html"
    }

    site.write("templates/index.html", "{{ entries | length }}")
    site.build()
    assert site.read("en/index.html") == "95"


def test_the_manual_s_site(make_site):
    blocks = examples("docs/site.md")
    site = make_site({block.file: block.text for block in blocks if block.file})
    (remark,) = [block.text for block in blocks if block.text.startswith("Passed")]
    assert remark in site.build("--strict")
    assert all((site.out / path).exists() for path in ("pt/sobre", "en/tags/weather", "2026/03/rain.html"))


def test_a_new_site_has_a_page_in_its_header(tmp_path):
    assert sitegen("new", "site", tmp_path).returncode == 0
    shutil.rmtree(tmp_path / "content/hello")
    Site(tmp_path).build("--strict")
    assert links(Site(tmp_path), "pt/", 'class="site-links"') == ["pt/sobre"]


def test_links_follow_a_changed_slug(make_site):
    site = make_site({"content/a/index.en.md": article("[B](../b/)"), "content/b/index.en.md": article()})
    site.build()
    site.write("content/b/index.en.md", article(front="slug: bee\nlayout: page\n"))
    site.build()
    assert links(site, "en/a/", 'class="prose"') == ["en/bee"] and not (site.out / "en/b").exists()
