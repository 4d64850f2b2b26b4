import compileall
import functools
import os
import re
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from browsing import PATIENCE_S
from sites import REPOSITORY, Site

expect.set_options(timeout=1000 * PATIENCE_S)


class FileServer(ThreadingHTTPServer):
    request_queue_size = 128  # a browser opens more connections at once than the usual five


def pytest_sessionstart(session):
    # Where Python is told to write no bytecode, each of a thousand commands would compile sitegen again.
    if not hasattr(session.config, "workerinput"):
        compileall.compile_dir(REPOSITORY / "sitegen", quiet=2, rx=re.compile("scaffolds"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if "own_site" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def make_site(tmp_path_factory):
    """make_site({"content/a/index.en.md": "..."}) gives a Site, with a default site.yaml."""
    return lambda files: Site.create(tmp_path_factory.mktemp("site"), files)


@pytest.fixture(scope="session")
def own_site(tmp_path_factory):
    """The folder of this repository's site, built strictly, once for all of pytest-xdist's processes."""
    base = tmp_path_factory.getbasetemp()
    out = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "own-site"
    with FileLock(out.with_suffix(".lock")):
        if not out.exists():
            Site(REPOSITORY).build("--strict", "--out", str(out))
    return out


@pytest.fixture(scope="session")
def host():
    """host(folder, "/notas/") serves a folder as a plain file server would and gives its URL."""
    servers = []

    def start(folder, base="/"):
        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                inside = path.startswith(base)
                return super().translate_path(
                    "/" + path.removeprefix(base) if inside else "/outside-the-base"
                )

            def log_message(self, *arguments):
                pass

        server = FileServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}{base}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser")
        )
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """open_page(url, **context_options) gives a Playwright page; `page.errors` lists its console errors."""
    contexts = []

    def start(url=None, **options):
        contexts.append(browser.new_context(**options))
        contexts[-1].set_default_timeout(1000 * PATIENCE_S)
        page = contexts[-1].new_page()
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        if url:
            page.goto(url)
        return page

    yield start
    for context in contexts:
        context.close()
