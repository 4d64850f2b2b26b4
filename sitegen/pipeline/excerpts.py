"""One article, built without the rest of its site."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from sitegen.load.content import Content, find_slug
from sitegen.load.front_matter import read_front_matter
from sitegen.load.manuscripts import Manuscript, select
from sitegen.model import BuiltPage, Page, Source
from sitegen.pipeline.headers import Header, Typesetting, by_article
from sitegen.pipeline.listings import listings


def one_article(name: str, content: Content) -> Content:
    slug = find_slug(name, {source.slug for source in content.sources})
    sources = [source for source in content.sources if source.slug == slug]
    faults = [fault for fault in content.faults if fault.path.startswith(f"content/{slug}/")]
    return Content(sources, content.scripts, content.records, faults)


def is_draft(found: Iterable[Manuscript], language: str | None) -> bool:
    """A published page is sent as the site has it, with no way to a translation that is still a draft."""
    return all(each.front.draft for each in found if language in (None, each.source.language))


class ArticlesOnDemand(Mapping[str, dict[str, Page]]):
    """Stands in for the site's articles, and reads another only when this one links to it."""

    def __init__(
        self, own: dict[str, dict[str, Page]], sources: list[Source], typesetting: Typesetting
    ) -> None:
        self._read, self._typesetting, self._settings = dict(own), typesetting, typesetting.settings
        self._sources: dict[str, list[Source]] = {}
        for source in sources:
            self._sources.setdefault(source.slug, []).append(source)

    def outputs(self, pages: Sequence[BuiltPage], own: Collection[str]) -> set[str]:
        """Enough of the site's to judge the links of `pages`. Only one written as an address reads it all."""
        linked = {link.output for page in pages for link in page.links}
        known = {*own, *(page.output for each in self.values() for page in each.values())}
        # Which files another article publishes is known only once it is built.
        known |= {output for output in linked if output.startswith("files/")}
        if not linked <= known:
            headers = [header for slug in self._sources for header in self._headers(slug)]
            published = by_article(headers)
            self._read = published | self._read
            lists = listings(self._settings, published, headers, [0] * len(headers))
            known |= {header.page.output for header in headers} | {listing.output for listing in lists}
        return known

    def _headers(self, slug: str) -> list[Header]:
        fronts = ((source, read_front_matter(self._settings, source)) for source in self._sources[slug])
        found = (Manuscript(replace(each, language=front.language), front, "") for each, front in fronts)
        return [self._typesetting.header(each) for each in select(found, self._settings, drafts=False)[0]]

    def __getitem__(self, slug: str) -> dict[str, Page]:
        if slug not in self._read:
            self._read |= by_article(self._headers(slug))
        return self._read[slug]

    def __iter__(self) -> Iterator[str]:
        return iter(self._read)

    def __len__(self) -> int:
        return len(self._read)
