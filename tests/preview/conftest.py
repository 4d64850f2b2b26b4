import http.client
import re
import subprocess
import sys
import time
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from sites import COMMAND

PATIENCE = 60
ADDED = re.compile(r'<link rel="stylesheet" href="/__sitegen/.*?</template>', re.DOTALL)


class Running:
    def __init__(self, site, port):
        self.site = site
        self.log = site.root / f"serve-{time.time_ns()}.log"
        with self.log.open("wb") as log:
            command = [*COMMAND, "serve", "--port", str(port)]
            self.process = subprocess.Popen(command, cwd=site.root, stdout=log, stderr=log)

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def url(self):
        return self.until(lambda: re.search(r"Serving (\S+)", self.output))[1]

    def get(self, path, **headers):
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def page(self, path="en/a/"):
        return self.get(f"/notas/{path}").text

    def save(self, name, text):
        """In one step. A file written in place may be seen empty first, which is an edit of its own."""
        draft = self.site.root / ".saving"
        draft.write_bytes(text.encode())

        def replaced():
            with suppress(PermissionError):  # Windows, while the preview is reading it
                return draft.replace(self.site.root / name)

        self.until(replaced)

    def shows(self, text, path="en/a/"):
        """The page, once it holds the text."""
        return self.until(lambda: text in (page := self.page(path)) and page)

    def settled(self, path="en/a/"):
        """The page without what the preview adds, or None while it is computing."""
        page = self.page(path)
        return None if "sitegen-computing" in page else ADDED.sub("", page, count=1)

    def settles_on(self, text, path="en/a/"):
        return self.until(lambda: text in (self.settled(path) or ""))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline and self.process.poll() is None, self.output
            time.sleep(0.02)
        return result

    def stop(self):
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0 or sys.platform == "win32"
        assert "Traceback" not in self.output


@pytest.fixture
def serve():
    started = []

    def start(site, port=0):
        started.append(Running(site, port))
        assert started[-1].url.startswith("http://127.0.0.1:")
        return started[-1]

    yield start
    for running in started:
        running.stop()
