"""The order of articles, and the files made from all of them: indexes, tag pages, feeds and the like."""

import datetime
from collections.abc import Collection, Iterator, Sequence
from urllib.parse import quote, urlsplit

from msgspec import Struct

from sitegen.check.clashes import Claim
from sitegen.diagnostics import Fault, FaultError
from sitegen.disk.blobs import Blobs
from sitegen.model import Blob, NavLink, Page, Passage, Settings, output_of
from sitegen.pipeline.headers import Header
from sitegen.pipeline.pages import Placed
from sitegen.pipeline.theming import Theme
from sitegen.pipeline.topics import Topic, find_topics

FEED_LENGTH = 50
LIST_LENGTH = 30
NEAR_PAGES = 1
TOPICS_ON_HOME = 12
# A feed must have a date, and a build must not depend on the clock.
UNDATED = datetime.date(1970, 1, 1)


class IndexEntry(Struct, frozen=True):
    page: Page
    minutes: int
    key: str  # changes with the two


class Pager(Struct, frozen=True):
    number: int
    before: int  # how many entries the earlier pages have
    previous: str | None
    next: str | None
    links: list[NavLink]  # to the first, the last and the near ones; one with no path stands for a gap


class Listing(Struct, frozen=True):
    template: str
    language: str
    path: str
    addresses: dict[str, str] = {}  # its path in each language that has it
    names: dict[str, object] = {}
    basis: object = None  # changes with `names`, and is quicker to hash
    alias: Passage | None = None  # where an author asks for it

    @property
    def output(self) -> str:
        return output_of(self.path)


class BuiltListing(Struct, frozen=True):
    files: dict[str, Blob] = {}  # by output path
    faults: list[Fault] = []


def build_listing(theme: Theme, blobs: Blobs, listing: Listing) -> BuiltListing:
    names = {"image": theme.image, **listing.names}
    try:
        html = theme.renderer.page(
            listing.template, listing.language, listing.path, listing.addresses, **names
        )
    except FaultError as error:
        return BuiltListing(faults=list(error.faults))
    return BuiltListing({listing.output: blobs.write(html)})


def place(headers: Sequence[Header], languages: list[str]) -> list[Placed]:
    """Previous and next stay in the page's language. The result keeps the order of `headers`."""
    placed = {}
    for code in languages:
        shelf = [h for h in headers if h.page.language == code and not h.page.standalone]
        shelf.sort(key=lambda header: _reading_order(header.page))
        for previous, header, following in zip([None, *shelf], shelf, [*shelf[1:], None], strict=False):
            placed[header.source.path] = Placed(header, previous, following)
    return [placed.get(header.source.path) or Placed(header, None, None) for header in headers]


def listings(
    settings: Settings,
    articles: dict[str, dict[str, Page]],
    headers: Sequence[Header],
    minutes: Sequence[int],
) -> Iterator[Listing]:
    codes, first = settings.languages, settings.languages[0]
    entries = {
        header.page.source: IndexEntry(header.page, reading, f"{header.fingerprint}{reading}")
        for header, reading in zip(headers, minutes, strict=True)
    }
    shelves = {code: _shelf(code, articles) for code in codes}
    topics = find_topics(
        (page for code in codes for page in shelves[code] if page.language == code), articles
    )
    homes = {code: f"{code}/" for code in codes}
    # An author's own page at this address stands.
    tag_lists = {code: f"{code}/tags/" for code in codes if topics}
    free = set(tag_lists.values()).difference(header.page.path for header in headers)
    for code in codes:
        shelf = [entries[page.source] for page in shelves[code]]
        own_topics = [topic for topic in topics if topic.pages[0].language == code]
        yield from _index(code, shelf, own_topics, {other: len(shelves[other]) for other in codes})
        for topic in own_topics:
            yield from _topic_pages(code, topic, [entries[page.source] for page in topic.pages])
        if tag_lists.get(code) in free:
            counts = [(topic.link, len(topic.pages)) for topic in sorted(own_topics, key=Topic.sort_key)]
            yield Listing("tags.html", code, tag_lists[code], tag_lists, {"topics": counts}, counts)
        if settings.base_url:
            yield _feed(code, [entry for entry in shelf if entry.page.language == code])
    yield from _redirects(headers)
    yield Listing("root.html", first, "", homes)
    yield Listing("404.html", first, "404.html")
    if urlsplit(settings.base_url or "/").path == "/":  # crawlers look only at the top of a domain
        yield Listing("robots.txt", first, "robots.txt")
    if settings.base_url:
        tag_pages = [topic.link.path for topic in topics]
        dated = [(h.page.path, h.page.updated or h.page.date) for h in headers]
        names: dict[str, object] = {"articles": list(articles.values()), "tag_pages": tag_pages}
        yield Listing("sitemap.xml", first, "sitemap.xml", {}, names, (dated, tag_pages))


def claims(
    headers: Sequence[Header], listings: Sequence[Listing], static: Collection[str]
) -> Iterator[Claim]:
    """A file of static/ may stand in for what every site has, such as robots.txt, but for nothing else."""
    for listing in listings:
        if not listing.alias and (listing.template == "list.html" or listing.output not in static):
            yield Claim(listing.output)
    for header in headers:
        yield Claim(
            header.page.output, header.source.path, header.front.slug.line if header.front.slug else 0
        )
    yield from (Claim(each.output, each.alias.path, each.alias.line) for each in listings if each.alias)


def _redirects(headers: Sequence[Header]) -> Iterator[Listing]:
    """An alias that translations share leads to the first of them."""
    seen = set()
    for header in headers:
        page = header.page
        for alias in header.front.aliases:
            if (page.slug, alias.text) not in seen:
                seen.add((page.slug, alias.text))
                path = quote(alias.text)
                yield Listing("redirect.html", page.language, path, {}, {"page": page}, page, alias)


def _shelf(code: str, articles: dict[str, dict[str, Page]]) -> list[Page]:
    """An untranslated article comes in another language."""
    pages = (
        translations.get(code) or next(iter(translations.values())) for translations in articles.values()
    )
    return sorted((page for page in pages if not page.standalone), key=_reading_order)


def _index(
    code: str, shelf: list[IndexEntry], topics: list[Topic], lengths: dict[str, int]
) -> Iterator[Listing]:
    for pager, part in _parts(shelf, f"{code}/", "page/"):
        addresses = {
            other: _part_path(f"{other}/", "page/", pager.number)
            for other, length in lengths.items()
            if pager.number == 1 or length > (pager.number - 1) * LIST_LENGTH
        }
        if pager.number > 1:
            yield _list(code, addresses, None, pager, part)
            continue
        # A short index is quicker to read through than to choose from.
        common = sorted(topics if pager.next else [], key=lambda topic: -len(topic.pages))[:TOPICS_ON_HOME]
        links = [topic.link for topic in common]
        names = {"entries": shelf, "shown": part, "pager": pager, "topics": links}
        yield Listing("index.html", code, f"{code}/", addresses, names, ([e.key for e in shelf], links))


def _topic_pages(code: str, topic: Topic, entries: list[IndexEntry]) -> Iterator[Listing]:
    for pager, part in _parts(entries, topic.link.path, ""):
        addresses = (
            topic.addresses if pager.number == 1 else {code: _part_path(topic.link.path, "", pager.number)}
        )
        yield _list(code, addresses, topic.link.title, pager, part)


def _list(
    code: str, addresses: dict[str, str], tag: str | None, pager: Pager, part: list[IndexEntry]
) -> Listing:
    names: dict[str, object] = {"tag": tag, "pager": pager, "shown": part}
    return Listing("list.html", code, addresses[code], addresses, names, (tag, pager, [e.key for e in part]))


def _parts(entries: list[IndexEntry], path: str, infix: str) -> Iterator[tuple[Pager, list[IndexEntry]]]:
    starts = range(0, len(entries) or 1, LIST_LENGTH)
    paths = {number: _part_path(path, infix, number) for number in range(1, len(starts) + 1)}
    for number, start in enumerate(starts, 1):
        near = sorted(paths.keys() & {1, len(paths), *range(number - NEAR_PAGES, number + NEAR_PAGES + 1)})
        links = []
        for before, other in zip([0, *near], near, strict=False):
            links += [NavLink("…", "")] * (other - before > 1) + [NavLink(str(other), paths[other])]
        pager = Pager(number, start, paths.get(number - 1), paths.get(number + 1), links)
        yield pager, entries[start : start + LIST_LENGTH]


def _part_path(path: str, infix: str, number: int) -> str:
    return path if number == 1 else f"{path}{infix}{number}/"


def _feed(code: str, entries: list[IndexEntry]) -> Listing:
    newest = sorted(entries, key=lambda entry: entry.page.date or UNDATED, reverse=True)[:FEED_LENGTH]
    updated = max((e.page.updated or e.page.date or UNDATED for e in newest), default=UNDATED)
    names = {"entries": newest, "updated": updated}
    return Listing("feed.xml", code, f"{code}/feed.xml", {}, names, [entry.key for entry in newest])


def _reading_order(page: Page) -> tuple[bool, int, int, str]:
    """By `order`; then the articles that have none, newest first."""
    return page.order is None, page.order or 0, -(page.date or UNDATED).toordinal(), page.slug
