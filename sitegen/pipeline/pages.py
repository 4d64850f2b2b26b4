"""One page through markdown, resolve and render: the unit of work that is cached and spread over cores."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import quote

from msgspec import Struct

from sitegen.diagnostics import Fault, FaultError, InputError, suggestion
from sitegen.disk.blobs import Blobs
from sitegen.disk.files import digest_file, hashed_name
from sitegen.disk.photos import with_clean_data_urls, without_notes
from sitegen.disk.textfiles import read_text
from sitegen.load.front_matter import read_body
from sitegen.markdown import Bibliography, load_bibliography
from sitegen.model import (
    BuiltPage,
    CellText,
    Document,
    Notice,
    Page,
    PagePlan,
    ShownCell,
    Target,
    is_for_quarto,
)
from sitegen.pipeline.headers import Header
from sitegen.pipeline.theming import Theme
from sitegen.pipeline.topics import topic_links
from sitegen.resolve.resolver import Resolver

if TYPE_CHECKING:
    from sitegen.pipeline.page_cells import PageCells

WORDS_PER_MINUTE = 220


class Placed(Struct, frozen=True):
    """A page among its neighbours."""

    header: Header
    previous: Header | None
    next: Header | None


class PageMaker(Struct, frozen=True):
    theme: Theme
    articles: Mapping[str, dict[str, Page]]
    blobs: Blobs
    notices: dict[str, list[Notice]]  # by the path of a source

    def pages(self, batch: Sequence[Placed]) -> list[BuiltPage]:
        """A stage at a time, not a page at a time: its code then stays in the processor's cache."""
        hosts = [_PageHost(self, placed) for placed in batch]
        documents = list(map(self._document, hosts))
        images = list(map(_PageHost.social_image, hosts, documents))
        htmls = list(map(self._html, hosts, documents, images))
        return list(map(self._built, hosts, documents, htmls))

    def _document(self, host: "_PageHost") -> Document:
        source, front, typesetting = host.source, host.header.front, self.theme.typesetting
        parser = typesetting.parsers[source.language]
        host.faults += parser.faults
        try:
            document = parser.document(
                read_body(source, front),
                front.macros,
                typesetting.results_of(source),
                host,
                marks=typesetting.with_marks,
                notices=self.notices.get(source.path, ()),
                number_sections=front.number_sections,
                cell_defaults=front.execute,
                bibliography=host.bibliography(),
            )
        except FaultError as error:
            return Document(faults=list(error.faults))
        document.has_math |= any(note.has_math for note in host.header.notes)
        return document

    def _html(self, host: "_PageHost", document: Document, image: str) -> bytes | None:
        placed, page = host.placed, host.header.page
        translations = self.articles[page.slug]
        try:
            html = self.theme.renderer.page(
                "article.html",
                page.language,
                page.path,
                {code: other.path for code, other in translations.items()},
                page=page,
                document=document,
                minutes=_minutes(document),
                translations=translations,
                topics=topic_links(page),
                previous=placed.previous and placed.previous.page,
                next=placed.next and placed.next.page,
                widgets=list(host.widgets),
                needs=list(host.needs),
                toc=host.header.front.toc,
                image=image,
            )
            return with_clean_data_urls("a picture embedded in this page", html)
        except FaultError as error:
            host.faults += error.faults
        except InputError as error:
            host.faults.append(Fault(page.source, 0, str(error)))
        return None

    def _built(self, host: "_PageHost", document: Document, html: bytes | None) -> BuiltPage:
        header, output = host.header, host.header.page.output
        parts = [*header.notes, document]
        checked: list[Document | PagePlan] = [*parts, header.cells or PagePlan()]
        return BuiltPage(
            source=header.source,
            output=output,
            files=host.files if html is None else host.files | {output: self.blobs.write(html)},
            minutes=_minutes(document),
            anchors=document.anchors,
            links=host.links,
            used=[name for part in parts for name in part.used],
            marks=[mark for part in parts for mark in part.marks],
            faults=[
                *header.front.faults,
                *host.faults,
                *(fault for part in checked for fault in part.faults),
            ],
            findings=[
                *header.front.findings,
                *host.unpublished(),
                *(finding for part in checked for finding in part.findings),
            ],
            articles_read=host.articles_read,
            files_read=host.files_read,
            pageless=sorted(host.pageless),
        )


def _minutes(document: Document) -> int:
    return max(1, round(document.words / WORDS_PER_MINUTE))


class _PageHost(Resolver):
    """The site as one document sees it."""

    def __init__(self, maker: PageMaker, placed: Placed) -> None:
        header = placed.header
        super().__init__(maker.theme.root, header.source, header.page.path, maker.articles, maker.blobs)
        self.maker, self.placed, self.header = maker, placed, header
        self.widgets: dict[str, None] = {}
        self.needs: dict[str, None] = {}
        self.faults: list[Fault] = []

    def need(self, name: str) -> None:
        assets = self.maker.theme.assets
        if name not in assets:
            raise InputError(f"there is no file static/{name}{suggestion(name, assets)}")
        self.needs[name] = None

    def attach(self, name: str, data: bytes) -> str:
        blob = self.blobs.write(without_notes(name, data))
        output = hashed_name(name, blob.digest)
        self.files[output] = blob
        return self.top + quote(output)

    @cached_property
    def cells(self) -> "PageCells":
        from sitegen.pipeline.page_cells import PageCells

        results = self.maker.theme.typesetting.results_of(self.source)
        return PageCells(self.source, self.header.cells or PagePlan(), results)

    def cell(self, cell: CellText) -> ShownCell | None:
        # A page has no plan if its front matter could not be read.
        return self.cells.shown(cell) if self.header.front.has_cells else None

    def image(self, src: str) -> Target:
        scheme, _, name = src.partition(":")
        return self.cells.attachment(name, self) if scheme == "attachment" else super().image(src)

    def has_widget(self, name: str) -> bool:
        return f"widgets/{name}.html" in self.maker.theme.renderer.templates.files

    def widget(self, name: str, id: str, data: str | None, options: dict[str, str]) -> str:
        theme = self.maker.theme
        for own in (f"widgets/{name}.css", f"widgets/{name}.js"):
            if own in theme.assets:
                self.need(own)
        data_url = None if data is None else self.attach("data.json", data.encode())
        page = self.header.page
        html = theme.renderer.widget(name, page, id, data, data_url, options, self.need, self.page_url)
        self.widgets[name] = None
        return html

    def social_image(self, document: Document) -> str:
        if image := self.header.front.image:
            try:
                return self.link_preview(image)
            except InputError as error:
                # Quarto and Jupyter publish a post whose preview picture is lost.
                problems = document.findings if is_for_quarto(self.source.path) else document.faults
                problems.append(Fault(image.path, image.line, str(error)))
        if not (card := self.maker.theme.card(self.header.page)):
            return self.maker.theme.image
        blob = self.blobs.write(card)
        self.files[output := hashed_name("preview.png", blob.digest)] = blob
        return output

    def bibliography(self) -> Bibliography:
        """The site's, with the article's own over it."""
        works = self.maker.theme.typesetting.bibliography
        for named in self.header.front.bibliographies:
            if file := self.find(named.text):
                own, own_faults = _bibliography(read_text(file, named.text), named.text)
                self.files_read[file] = digest_file(file)
                works |= own
                self.faults += own_faults
            else:
                self.faults.append(Fault(named.path, named.line, self.lack_of(named.text)))
        return works


# Translations, and often all of a blog's posts, name one file.
_bibliography = lru_cache(maxsize=4)(load_bibliography)
