import http.client
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from sites import COMMAND, SETTINGS, article, snapshot

PAGE = "content/a/index.en.md"
LONG = "\n\n".join(f"Paragraph {n}." for n in range(200))
PATIENCE = 30


class Running:
    def __init__(self, site, port):
        self.log = site.root / f"serve-{time.time_ns()}.log"
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [*COMMAND, "serve", "--port", str(port)],
                cwd=site.root,
                stdout=log,
                stderr=log,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def url(self):
        return until(lambda: re.search(r"Serving (\S+)", self.output))[1]

    def get(self, path, **headers):
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def shows(self, text):
        return until(lambda: text in self.get("/notas/en/a/").text)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@pytest.fixture
def serve():
    started = []

    def start(site, port=0):
        started.append(Running(site, port))
        assert started[-1].url.startswith("http://127.0.0.1:")
        return started[-1]

    yield start
    for running in started:
        running.process.send_signal(signal.SIGINT)
        assert running.process.wait(PATIENCE) == 0
        assert "Traceback" not in running.output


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
    assert preview.shows("first1")
    data.write_text("second")
    assert preview.shows("second1")
    site.write("content/a/helper.py", "TAIL = '2'")
    assert preview.shows("second2")
    site.write("templates/article.html", "own theme {{ document.html | safe }}")
    assert preview.shows("own theme")
    site.write("templates/article.html", "edited theme")
    assert preview.shows("edited theme")
    time.sleep(1)
    assert preview.output.count("computing a") == 3
    shutil.rmtree(site.root / ".cache")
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


def test_mending_an_endless_loop_stops_the_run(make_site, serve):
    script = "def compute(article):\n    article.value('v', {})\n"
    site = make_site({PAGE: article("Is {{ v }}."), "content/a/compute.py": script.format(1)})
    preview = serve(site)
    preview.shows("Is 1.")
    site.write("content/a/compute.py", "print('looping', flush=True)\nwhile True: pass")
    until(lambda: "[a] looping" in preview.output)
    site.write("content/a/compute.py", script.format(2))
    preview.shows("Is 2.")
