"""The faults and findings of every step, with those that only the whole site shows."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from sitegen.check.broken_links import broken_links, links_to_drafts
from sitegen.check.clashes import clashes
from sitegen.check.unused import unshown, unused_results
from sitegen.diagnostics import Fault
from sitegen.disk.blobs import Blobs
from sitegen.model import Blob, BuiltPage, Page, Results, is_for_quarto
from sitegen.pipeline.excerpts import ArticlesOnDemand
from sitegen.pipeline.headers import Header
from sitegen.pipeline.listings import BuiltListing, Listing, claims
from sitegen.pipeline.loading import Loaded
from sitegen.pipeline.navigation import broken_header_links
from sitegen.pipeline.theming import Theme


class Made(Struct, frozen=True, dict=True):
    """What the steps returned."""

    loaded: Loaded
    results: dict[str, Results]
    theme: Theme
    headers: list[Header]
    articles: dict[str, dict[str, Page]] | ArticlesOnDemand
    pages: list[BuiltPage]
    listings: list[Listing]
    built_listings: list[BuiltListing]

    @property
    def _built(self) -> list[BuiltListing | BuiltPage]:
        return [*self.built_listings, *self.pages]

    @cached_property
    def files(self) -> dict[str, Blob]:
        return self.theme.files | {
            output: blob for each in self._built for output, blob in each.files.items()
        }

    @cached_property
    def unshown(self) -> dict[str, set[str]]:
        return unshown(self.pages, self.results)

    @cached_property
    def _broken_links(self) -> list[Fault]:
        if isinstance(self.articles, ArticlesOnDemand):
            return list(broken_links(self.pages, self.articles.outputs(self.pages, self.files)))
        return list(broken_links(self.pages, self.files))

    def faults(self, blobs: Blobs) -> Iterator[Fault]:
        yield from (*self.loaded.faults, *self.theme.faults)
        yield from (fault for result in self.results.values() for fault in result.faults)
        yield from (fault for each in self._built for fault in each.faults)
        yield from clashes(claims(self.headers, self.listings, self.theme.files), self.theme.files)
        yield from broken_header_links(self.theme.nav, self.files)
        if not isinstance(self.articles, ArticlesOnDemand):
            yield from self.theme.borrowed_from_drafts(self.articles, blobs)
        yield from (link for link in self._broken_links if not is_for_quarto(link.path))

    def findings(self, with_drafts: bool) -> Iterator[Fault]:
        yield from self.loaded.findings
        yield from (finding for page in self.pages for finding in page.findings)
        yield from (finding for result in self.results.values() for finding in result.findings)
        yield from (link for link in self._broken_links if is_for_quarto(link.path))
        yield from unused_results(self.unshown, self.results)
        if with_drafts:
            yield from links_to_drafts(self.pages, self.articles)
