"""One article, built without the rest of its site."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from sitegen.diagnostics import Fault
from sitegen.load.content import Content, find_slug
from sitegen.load.front_matter import read_front_matter
from sitegen.load.manuscripts import Manuscript, select
from sitegen.model import PAGE_NAME, BuiltPage, Page, Settings, Source
from sitegen.pipeline.headers import Typesetting, by_article


class Excerpt(Mapping[str, dict[str, Page]]):
    """Stands in for the site's articles, and reads another only when this one links to it."""

    def __init__(self, name: str, settings: Settings, content: Content) -> None:
        self._sources: dict[str, list[Source]] = {}
        for source in content.sources:
            self._sources.setdefault(source.slug, []).append(source)
        slug = find_slug(name, self._sources)
        own = [fault for fault in content.faults if fault.path.startswith(f"content/{slug}/")]
        self.content = Content(self._sources[slug], content.scripts, content.records, own)
        self.settings = replace(settings, search=False, nav=[])

    def around(self, articles: dict[str, dict[str, Page]], typesetting: Typesetting) -> "Excerpt":
        self._read, self._typesetting = dict(articles), typesetting
        return self

    def __getitem__(self, slug: str) -> dict[str, Page]:
        if slug not in self._read:
            fronts = ((source, read_front_matter(self.settings, source)) for source in self._sources[slug])
            found = (Manuscript(replace(each, language=front.language), front, "") for each, front in fronts)
            published, _ = select(found, self.settings, drafts=False)
            self._read |= by_article(map(self._typesetting.header, published))
        return self._read[slug]

    def __iter__(self) -> Iterator[str]:
        return iter(self._read)

    def __len__(self) -> int:
        return len(self._read)


def links_to_no_article(pages: list[BuiltPage]) -> Iterator[Fault]:
    """A link written as an address could be judged only by reading the whole site."""
    for page in pages:
        for link in page.links:
            if PAGE_NAME.fullmatch(link.output.rpartition("/")[2]):
                yield Fault(page.source.path, link.line, f"the link '{link.written}' leads to no article")
