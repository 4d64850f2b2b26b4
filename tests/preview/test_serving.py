import os
import re
import shutil
import socket
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from sites import SETTINGS, article, snapshot

PAGE = "content/a/index.en.md"
LONG = "\n\n".join(f"Paragraph {n}." for n in range(200))


def test_a_save_reloads_in_place_and_a_fault_shows_until_mended(make_site, serve, open_page):
    site = make_site({PAGE: article(LONG)})
    page = open_page(serve(site).url + "en/a/")
    page.evaluate("document.fonts.ready.then(() => scrollTo({top: 2000, behavior: 'instant'}))")

    site.write("content/a/.saving", article(LONG + " Renamed into place."))
    os.replace(site.root / "content/a/.saving", site.root / PAGE)
    expect(page.locator("main")).to_contain_text("Renamed into place.")
    page.wait_for_function("scrollY === 2000")

    site.write(PAGE, "---\ntitle: [")
    expect(page.get_by_role("alert")).to_contain_text(f"{PAGE}:1: ")
    site.write(PAGE, article(LONG, title="[<b>"))
    expect(page.get_by_role("alert")).to_contain_text("2 | title: [<b>")

    site.write(PAGE, article(LONG, title="Mended"))
    expect(page.locator("h1")).to_have_text("Mended")
    expect(page.locator("#sitegen-faults")).to_have_count(0)
    page.wait_for_function("scrollY === 2000")


def test_it_serves_the_site_under_its_base_path_and_nothing_else(make_site, serve):
    site = make_site(
        {PAGE: article(), "content/d/index.en.md": article("Unfinished.", front="draft: true\n")}
    )
    preview = serve(site)
    assert preview.get("/").getheader("Location") == "/notas/"
    assert preview.get("/notas/en/a?t=1").getheader("Location") == "/notas/en/a/?t=1"
    assert "Unfinished." in preview.get("/notas/en/d/").text
    for path in (
        "/en/a/",
        "/notas/../content/site.yaml",
        "/notas/%2e%2e/content/site.yaml",
        "/notas/.cache/",
    ):
        response = preview.get(path)
        assert response.status == 404 and 'href="/notas/pt/"' in response.text
    assert preview.get("/notas/en/d/", Host="elsewhere.example").status == 403
    assert not site.out.exists()
    site.build()
    assert not any(b"Unfinished" in data or b"__sitegen" in data for data in snapshot(site.out).values())


@pytest.mark.slow
def test_it_follows_data_code_and_new_theme_folders_without_looping(make_site, serve, tmp_path):
    data = tmp_path / "outside.txt"
    data.write_text("first")
    script = (
        "import time, helper\n"
        "def compute(article):\n"
        "    open('beside.log', 'w').write(str(time.time()))\n"
        f"    article.value('word', open({str(data)!r}).read() + helper.TAIL)\n"
    )
    site = make_site(
        {PAGE: article("{{ word }}"), "content/a/compute.py": script, "content/a/helper.py": "TAIL = '1'"}
    )
    preview = serve(site)
    assert preview.settles_on("first1")
    preview.save(data, "second")
    assert preview.settles_on("second1")
    preview.save("content/a/helper.py", "TAIL = '2'")
    assert preview.settles_on("second2")
    site.write("templates/article.html", "own theme {{ document.html | safe }}")
    assert preview.shows("own theme")
    site.write("templates/article.html", "edited theme")
    assert preview.shows("edited theme")
    time.sleep(1)
    assert preview.output.count("computing a") == 3
    shutil.rmtree(site.root / ".cache", ignore_errors=True)  # Windows keeps the lock, which is open
    assert "edited theme" in preview.get("/notas/en/a/").text


def test_it_starts_on_broken_settings_and_indexes_search_on_demand(make_site, serve):
    site = make_site({PAGE: article(), "content/site.yaml": "title: ["})
    preview = serve(site)
    assert "content/site.yaml:1: " in preview.get("/").text
    site.write("content/site.yaml", SETTINGS.replace("search: false", "search: true"))
    assert preview.shows("Text.") and "Indexing" not in preview.output
    assert preview.get("/notas/pagefind/pagefind.js").status == 200


def test_a_busy_port_gives_way_to_the_next(make_site, serve):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        preview = serve(make_site({PAGE: article()}), port)
        assert f"Port {port} is busy" in preview.output and urlsplit(preview.url).port > port
        assert preview.shows("Text.")


def test_faults_and_warnings_reach_the_pages_that_they_concern(make_site, serve):
    site = make_site(
        {
            PAGE: article("{{ missing }}"),
            "content/b/index.en.md": article(),
            "content/b/index.pt.md": article(),
            "content/b/index.eng.md": article(),
            "content/c/index.en.md": article(),
            "content/c/compute.py": "import helper",
            "content/helper.py": "1 / 0",
            "content/hello.pt.md": article(),
        }
    )
    preview = serve(site)
    preview.shows("ZeroDivisionError", "en/c/")
    places = [f"{PAGE}:4", "content/b/index.eng.md", "content/helper.py:1", "content/hello.pt.md"]
    shown = {
        path: [p for p in places if f"{p}: " in preview.page(path)]
        for path in ("en/a/", "pt/b/", "en/c/", "en/")
    }
    assert shown == {
        "en/a/": [places[0], places[3]],
        "pt/b/": [places[1], places[3]],
        "en/c/": [places[2], places[3]],
        "en/": [places[3]],
    }


def test_a_link_to_a_draft_is_a_warning_unless_from_a_draft(make_site, serve):
    draft = article("[Back](../d/)", front="draft: true\n")
    preview = serve(make_site({PAGE: article("[Next](../d/)"), "content/d/index.en.md": draft}))
    assert re.search(f"{PAGE}:4: the link .* leads to a draft", preview.page())
    assert "sitegen-faults" not in preview.page("en/d/")


def test_a_fault_stays_dismissed_until_it_changes(make_site, serve, open_page):
    site = make_site({PAGE: article("{{ first }}")})
    page = open_page(serve(site).url + "en/a/")
    page.get_by_role("button", name="Dismiss").click()
    site.write(PAGE, article("{{ first }}\n\nMore."))
    expect(page.locator("main")).to_contain_text("More.")
    expect(page.get_by_role("button", name="1 fault")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()
    site.write(PAGE, article("{{ second }}"))
    expect(page.get_by_role("alert")).to_contain_text("second")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="1 fault").click()
    expect(page.get_by_role("alert")).to_be_visible()
    assert page.errors == []


def test_reloading_outlives_broken_html(make_site, serve, open_page):
    site = make_site({PAGE: article()})
    page = open_page(serve(site).url + "en/a/")
    for number, broken in enumerate(["<!--", "<script>", '<a href="x>']):
        site.write("templates/article.html", f"<p>\n{broken}")
        expect(page.get_by_role("alert")).to_contain_text("templates/article.html:2: ")
        # Put together as it renders, where no check of the template can see it.
        site.write(
            "templates/article.html", f"<!doctype html><p>Take {number}</p>{{{{ '{broken}' | safe }}}}"
        )
        expect(page.locator("body")).to_have_text(f"Take {number}")
    (site.root / "templates/article.html").unlink()
    expect(page.locator("h1")).to_have_text("Title")


@pytest.mark.slow
def test_polling_sees_two_saves_within_a_second(make_site, serve, monkeypatch):
    monkeypatch.setenv("WATCHFILES_FORCE_POLLING", "1")
    site = make_site({PAGE: article()})
    preview = serve(site)
    for number in range(3):
        site.write(PAGE, article(f"Save {number}."))
        os.utime(site.root / PAGE, ns=(10**18 + number * 10**8,) * 2)
        assert preview.shows(f"Save {number}.")


def test_a_drafts_file_is_refused_as_in_a_build(make_site, serve):
    pages = {
        "content/a/index.en.md": article("[x](../b/n.csv)"),
        "content/b/index.en.md": article("[x](n.csv)"),
    }
    site = make_site({**pages, "content/b/n.csv": "1"})
    preview = serve(site)
    site.write("content/b/index.en.md", article("[x](n.csv)", front="draft: true\n"))
    preview.shows("belongs to a draft")
    assert "sitegen-faults" not in preview.page("en/b/")
