"""Tags: the address of each one's page, and what it lists."""

import re
from collections.abc import Iterable
from functools import cache
from unicodedata import normalize
from urllib.parse import quote

from msgspec import Struct

from sitegen.model import NavLink, Page

MAX_NAME = 60
_SEPARATORS = re.compile(r"[\s/_.,:-]+")
_UNFIT = re.compile(r"[^\w+-]")
_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # no folder on Windows has such a name


class Topic(Struct):
    link: NavLink
    pages: list[Page] = []
    addresses: dict[str, str] = {}  # by language code

    def sort_key(self) -> str:
        """An accented letter stands with its plain one."""
        return normalize("NFD", self.link.title.casefold())


@cache
def topic_link(language: str, tag: str) -> NavLink:
    """Tags that differ only in case or in what parts their words are one. C, C# and C++ are three."""
    words = _SEPARATORS.sub("-", tag.casefold()).strip("-") or "-"
    name = _UNFIT.sub(lambda sign: f"~{ord(sign[0]):x}", words)[:MAX_NAME]
    return NavLink(tag, f"{language}/tags/{quote(name + '-' * bool(_DEVICE.fullmatch(name)), safe='+')}/")


def topic_links(page: Page) -> list[NavLink]:
    links = (topic_link(page.language, tag) for tag in page.tags)
    return list({link.path: link for link in links}.values())


def find_topics(pages: Iterable[Page], articles: dict[str, dict[str, Page]]) -> list[Topic]:
    """Each lists its pages in the order given."""
    topics: dict[str, Topic] = {}
    for page in pages:
        for link in topic_links(page):
            if link.path not in topics:
                topics[link.path] = Topic(link, addresses={page.language: link.path})
            topics[link.path].pages.append(page)
    _pair_languages(list(topics.values()), articles)
    return list(topics.values())


def _pair_languages(topics: list[Topic], articles: dict[str, dict[str, Page]]) -> None:
    """A topic's counterpart has its name, or else lists the same translated articles."""
    by_name: dict[str, list[Topic]] = {}
    for topic in topics:
        by_name.setdefault(topic.link.path.partition("/")[2], []).append(topic)
    groups = [group for group in by_name.values() if len(group) > 1]
    by_articles: dict[frozenset[str], dict[str, list[Topic]]] = {}
    for topic in (group[0] for group in by_name.values() if len(group) == 1):
        if translated := frozenset(page.slug for page in topic.pages if len(articles[page.slug]) > 1):
            by_articles.setdefault(translated, {}).setdefault(topic.pages[0].language, []).append(topic)
    groups += [list(group) for alike in by_articles.values() for group in zip(*alike.values(), strict=False)]
    for group in groups:
        addresses = {code: path for topic in group for code, path in topic.addresses.items()}
        for topic in group:
            topic.addresses = addresses
