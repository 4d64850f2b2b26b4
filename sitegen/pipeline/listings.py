"""The order of articles, and the files made from all of them: indexes, feeds and the like."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from msgspec import Struct

from sitegen.model import BuiltPage, Page, Settings
from sitegen.pipeline.headers import Header
from sitegen.pipeline.pages import Placed

FEED_LENGTH = 50
# A feed must have a date, and a build must not depend on the clock.
UNDATED = datetime.date(1970, 1, 1)


class IndexEntry(Struct, frozen=True):
    page: Page
    minutes: int


@dataclass(frozen=True)
class Listing:
    template: str
    language: str
    path: str
    names: dict[str, object]

    @property
    def output(self) -> str:
        return self.path + "index.html" if self.template in ("index.html", "root.html") else self.path


def place(headers: Sequence[Header], languages: list[str]) -> list[Placed]:
    """Previous and next stay in the page's language. The result keeps the order of `headers`."""
    placed = {}
    for code in languages:
        shelf = sorted(
            (h for h in headers if h.page.language == code and not h.page.standalone),
            key=lambda h: _reading_order(h.page),
        )
        for previous, header, following in zip([None, *shelf], shelf, [*shelf[1:], None], strict=False):
            placed[header.source.path] = Placed(header, previous, following)
    return [placed.get(header.source.path) or Placed(header, None, None) for header in headers]


def listings(
    settings: Settings, articles: dict[str, dict[str, Page]], built: Sequence[BuiltPage]
) -> Iterator[Listing]:
    minutes = {page.source.path: page.minutes for page in built}
    first = settings.languages[0]
    for code in settings.languages:
        pages = [
            translations.get(code) or next(iter(translations.values())) for translations in articles.values()
        ]
        pages = [page for page in pages if not page.standalone]
        entries = [IndexEntry(page, minutes[page.source]) for page in sorted(pages, key=_reading_order)]
        yield Listing("index.html", code, f"{code}/", {"entries": entries})
        if settings.base_url:
            own = [entry for entry in entries if entry.page.language == code]
            newest = sorted(own, key=lambda entry: entry.page.date or UNDATED, reverse=True)[:FEED_LENGTH]
            updated = max((e.page.updated or e.page.date or UNDATED for e in newest), default=UNDATED)
            yield Listing("feed.xml", code, f"{code}/feed.xml", {"entries": newest, "updated": updated})
    yield Listing("root.html", first, "", {})
    yield Listing("404.html", first, "404.html", {})
    if urlsplit(settings.base_url or "/").path == "/":  # crawlers look only at the top of a domain
        yield Listing("robots.txt", first, "robots.txt", {})
    if settings.base_url:
        yield Listing("sitemap.xml", first, "sitemap.xml", {"articles": list(articles.values())})


def _reading_order(page: Page) -> tuple[bool, int, int, str]:
    """By `order`; then the articles that have none, newest first."""
    return page.order is None, page.order or 0, -(page.date or UNDATED).toordinal(), page.slug
