"""Firefox and WebKit, through Selenium. Set SCREENSHOTS to a folder to keep a picture of each page."""

import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from browsing import PATIENCE_S, SETTLED

os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

QUIET_FIREFOX = {
    "app.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
}
# Neither driver reports a page's errors, so each page is served with a line that collects them.
COLLECTOR = """<script>window.errors = [];
addEventListener("error", (event) => errors.push(event.message ?? event.target.outerHTML), true);
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));</script>"""
# Neither makes a window as narrow as a phone, so a page is opened in a frame.
FRAME = '<!doctype html><body style="margin:0"><iframe style="border:0;height:98vh"></iframe>'


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def start_webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, WebKitService(shutil.which("WebKitWebDriver")))


class Reader:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def open(self, top, path, width=360):
        self.driver.switch_to.default_content()
        self.driver.get(top + "frame.html")
        frame = self.find("iframe")
        self.driver.execute_async_script(
            "const [frame, src, width, done] = arguments;"
            "Object.assign(frame, {width, src, onload: () => done()})",
            frame,
            top + path,
            width,
        )
        self.driver.switch_to.frame(frame)
        self.settle()

    def settle(self):
        self.driver.execute_async_script(f"({SETTLED})().then(arguments[0])")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def reach(self, selector):
        self.settle()
        self.run("arguments[0].scrollIntoView({block: 'center'})", element := self.find(selector))
        self.settle()
        return element

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0]).textContent", selector)

    def until(self, expression):
        # A script fails while one page gives way to the next.
        wait = WebDriverWait(self.driver, PATIENCE_S, 0.05, [WebDriverException])
        return wait.until(lambda _: self.run(f"return {expression}"), expression)

    def picture(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            page = urlsplit(self.run("return location.href")).path.strip("/").replace("/", "-")
            self.driver.save_screenshot(str(Path(folder, f"{self.driver.name}-{page}-{name}.png")))


@pytest.fixture(scope="session", params=[start_firefox, start_webkit], ids=["firefox", "webkit"])
def engine(request):
    with request.param() as driver:
        driver.set_window_size(1400, 950)
        driver.set_script_timeout(PATIENCE_S)
        yield driver


@pytest.fixture
def reader(engine):
    reader = Reader(engine)
    yield reader
    assert reader.run("return window.errors") == []


@pytest.fixture(scope="session")
def watched(tmp_path_factory, host):
    """watched(folder) serves a copy of a built site whose pages collect their errors."""

    def serve(folder):
        copy = shutil.copytree(folder, tmp_path_factory.mktemp("engines") / "site")
        for page in copy.rglob("*.html"):
            page.write_text(page.read_text("utf-8").replace("<head>", "<head>" + COLLECTOR, 1), "utf-8")
        (copy / "frame.html").write_text(FRAME)
        return host(copy)

    return serve
