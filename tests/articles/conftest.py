import re

import html5lib
import pandas as pd
import pytest

from sites import REPOSITORY


class Page:
    """A built article. Its numbers are respelt as 1234.5, so that one expectation serves both languages."""

    def __init__(self, file, code):
        self.code = code
        document = html5lib.parse(file.read_text(encoding="utf-8"), namespaceHTMLElements=False)
        self.main = document.find(".//main")

    def text(self, element):
        group, decimal = {"en": ",.", "pt": ".,"}[self.code]
        text = re.sub(rf"(?<=\d)[{group}](?=\d{{3}})", "", "".join(element.itertext()))
        return " ".join(re.sub(rf"(?<=\d)[{decimal}](?=\d)", ".", text).split())

    def table(self, label):
        rows = self.main.findall(f".//*[@id='{label}']//tbody/tr")
        return [[self.text(cell) for cell in row] for row in rows]

    def says(self, *figures):
        """Whether one paragraph or list item holds all these figures, in this order."""
        for block in [*self.main.iter("p"), *self.main.iter("li")]:
            numbers = iter(re.findall(r"\d+(?:\.\d+)?%?", self.text(block)))
            if all(str(figure) in numbers for figure in figures):
                return True
        return False


@pytest.fixture(scope="session", params=["en", "pt"])
def read(own_site, request):
    """read(slug) gives the built Page, in each language in turn."""
    return lambda slug: Page(own_site / request.param / slug / "index.html", request.param)


@pytest.fixture(scope="session")
def shared():
    return REPOSITORY / "content" / "_shared"


@pytest.fixture(scope="session")
def clients(shared):
    return pd.read_csv(shared / "scores.csv")


@pytest.fixture(scope="session")
def validation(clients):
    return clients[clients.split == "validation"]


@pytest.fixture(scope="session")
def held_out(clients):
    return clients[clients.split == "test"]
