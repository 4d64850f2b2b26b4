"""Front matter, typeset: what every page may know of every other."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import quote

from msgspec import Struct

from sitegen.disk.files import fingerprint
from sitegen.i18n.language import Language
from sitegen.load.manuscripts import Manuscript
from sitegen.model import Document, FrontMatter, Page, PagePlan, Passage, Results, Settings, Source

if TYPE_CHECKING:
    from sitegen.markdown import Bibliography, Parser


class Header(Struct, frozen=True):
    source: Source
    front: FrontMatter
    key: str  # changes with the file and with the article's computed results
    page: Page
    fingerprint: str  # of `page`: what the pages that mention this one depend on
    notes: list[Document]  # what the title, the subtitle and the description use
    cells: PagePlan | None


class Typesetting(Struct, frozen=True, dict=True):
    """All that turning Markdown into HTML needs. The parser is imported only if some page is stale."""

    settings: Settings
    languages: list[Language]
    bibliography: "Bibliography"
    results: dict[str, Results]
    with_marks: bool

    @cached_property
    def key(self) -> str:
        """Changes with all but `results`, which concern one article each."""
        catalogues = [language.catalogue for language in self.languages]
        return fingerprint(self.settings, catalogues, self.bibliography, self.with_marks)

    @cached_property
    def parsers(self) -> "dict[str, Parser]":
        from sitegen.markdown import Parser

        highlights: dict[tuple[str, str], str] = {}
        return {
            language.code: Parser(language, self.settings.macros, self.bibliography, highlights)
            for language in self.languages
        }

    def results_of(self, source: Source) -> Results:
        return self.results.get(source.slug) or Results()

    def header_key(self, manuscript: Manuscript) -> str:
        results = self.results.get(manuscript.source.slug)
        return f"{manuscript.key} {results.digest}" if results else manuscript.key

    def header(self, manuscript: Manuscript) -> Header:
        source, front = manuscript.source, manuscript.front
        parser, results = self.parsers[source.language], self.results_of(source)
        lines = (front.title, front.subtitle or Passage("", source.path, 1), front.description)
        typeset = [parser.inline(line, front.macros, results, marks=self.with_marks) for line in lines]
        title, subtitle, description = (text for text, _ in typeset)
        *folders, last = source.slug.split("/")
        address = "/".join([*folders, front.slug.text if front.slug else last])
        page = Page(
            slug=source.slug,
            language=source.language,
            source=source.path,
            path=f"{source.language}/{quote(address)}/",
            title=title,
            subtitle=subtitle,
            description=description if description.html else subtitle,
            date=front.date,
            updated=front.updated,
            authors=front.authors or self.settings.authors,
            tags=front.tags,
            order=front.order,
            draft=front.draft,
            standalone=front.standalone,
        )
        key = self.header_key(manuscript)
        return Header(
            source, front, key, page, fingerprint(page), [note for _, note in typeset], manuscript.cells
        )


def by_article(headers: Iterable[Header]) -> dict[str, dict[str, Page]]:
    """By slug, then by language code."""
    articles: dict[str, dict[str, Page]] = {}
    for header in headers:
        articles.setdefault(header.page.slug, {})[header.page.language] = header.page
    return articles
