"""One page through parse, resolve and render: the unit of work that is cached and spread over cores."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from msgspec import Struct

from sitegen.diagnostics import Fault, FaultError, InputError
from sitegen.disk.files import fingerprint, hashed_name
from sitegen.i18n.language import Language
from sitegen.load.front_matter import read_body
from sitegen.model import BuiltPage, Document, FrontMatter, Page, Results, Settings, Source
from sitegen.pipeline.cache import Blobs
from sitegen.pipeline.parallel import parallel_map
from sitegen.resolve.resolver import Resolver

if TYPE_CHECKING:
    from sitegen.markdown import Bibliography, Parser
    from sitegen.render.views import Renderer

WORDS_PER_MINUTE = 220
SECONDS_TO_COMPILE = 0.1


class Header(Struct, frozen=True):
    """A page's front matter, typeset."""

    source: Source
    front: FrontMatter
    page: Page
    fingerprint: str  # of `page`: what the pages that mention this one depend on
    notes: list[Document]  # what the title and the description use


class Placed(Struct, frozen=True):
    """A page among its neighbours."""

    header: Header
    previous: Header | None
    next: Header | None


@dataclass
class PageMaker:
    """All that making a page needs. Parser and templates are imported only if some page is stale."""

    root: Path
    settings: Settings
    languages: list[Language]
    bibliography: "Bibliography"
    results: dict[str, Results]
    template_files: dict[str, str]
    compiled_templates: dict[str, bytes]
    assets: dict[str, str]
    image: str
    blobs: Blobs
    with_marks: bool
    articles: dict[str, dict[str, Page]] = field(default_factory=dict)

    def __getstate__(self) -> dict[str, Any]:
        """A spawned process makes parsers and templates of its own."""
        return {name: value for name, value in vars(self).items() if name not in ("parsers", "renderer")}

    @cached_property
    def parsers(self) -> "dict[str, Parser]":
        from sitegen.markdown import Parser

        highlights: dict[tuple[str, str], str] = {}
        return {
            language.code: Parser(language, self.settings.macros, self.bibliography, highlights)
            for language in self.languages
        }

    @cached_property
    def renderer(self) -> "Renderer":
        from sitegen.render.templates import Templates
        from sitegen.render.views import Renderer

        templates = Templates(self.template_files, self.root, self.compiled_templates)
        return Renderer(templates, self.settings, self.languages, self.assets)

    def warm_up(self) -> None:
        """What a first page needs, on two cores: one compiles the templates while this one imports."""

        def load() -> None:
            _ = self.parsers, self.renderer
            for language in self.languages:
                language.date(datetime.date.min)

        (compiled,) = parallel_map(PageMaker._compile_templates, [self], SECONDS_TO_COMPILE, meanwhile=load)
        self.compiled_templates.update(compiled)

    def _compile_templates(self) -> dict[str, bytes]:
        self.renderer.templates.compile_all()
        return self.compiled_templates

    def header(self, job: tuple[Source, FrontMatter]) -> Header:
        source, front = job
        parser, results = self.parsers[source.language], self.results.get(source.slug) or Results()
        title, in_title = parser.inline(front.title, front.macros, results, marks=self.with_marks)
        description, in_description = parser.inline(
            front.description, front.macros, results, marks=self.with_marks
        )
        page = Page(
            slug=source.slug,
            language=source.language,
            source=source.path,
            path=f"{source.language}/{quote(source.slug)}/",
            title=title,
            description=description,
            date=front.date,
            updated=front.updated,
            authors=front.authors or self.settings.authors,
            tags=front.tags,
            order=front.order,
            draft=front.draft,
        )
        return Header(source, front, page, fingerprint(page), [in_title, in_description])

    def page(self, placed: Placed) -> BuiltPage:
        header = placed.header
        source, front, page = header.source, header.front, header.page
        host = _PageHost(self, header)
        parser, results = self.parsers[source.language], self.results.get(source.slug) or Results()
        output = f"{source.language}/{source.slug}/index.html"
        document, faults, minutes = Document(), list(parser.faults), 1
        try:
            document = parser.document(
                read_body(source, front), front.macros, results, host, marks=self.with_marks
            )
            document.has_math |= any(note.has_math for note in header.notes)
            minutes = max(1, round(document.words / WORDS_PER_MINUTE))
            html = self.renderer.page(
                "article.html",
                page.language,
                page.path,
                page=page,
                document=document,
                minutes=minutes,
                translations=self.articles[page.slug],
                previous=placed.previous and placed.previous.page,
                next=placed.next and placed.next.page,
                widgets=list(host.widgets),
                image=host.social_image(faults),
            )
            host.files[output] = self.blobs.write(html)
        except FaultError as error:
            faults += error.faults
        parts = [*header.notes, document]
        return BuiltPage(
            source=source,
            output=output,
            files=host.files,
            minutes=minutes,
            anchors=document.anchors,
            links=host.links,
            used=[name for part in parts for name in part.used],
            marks=[mark for part in parts for mark in part.marks],
            faults=[*front.faults, *faults, *(fault for part in parts for fault in part.faults)],
            findings=[finding for part in parts for finding in part.findings],
            articles_read=host.articles_read,
            files_read=host.files_read,
        )


class _PageHost(Resolver):
    """The site as one document sees it."""

    def __init__(self, maker: PageMaker, header: Header) -> None:
        articles: Mapping[str, Mapping[str, Page]] = maker.articles
        super().__init__(maker.root, header.source, articles, maker.blobs)
        self.maker, self.header = maker, header
        self.widgets: dict[str, None] = {}

    def widget(self, name: str, id: str, data: str | None, options: dict[str, str]) -> str:
        data_path = ""
        if data is not None:
            blob = self.blobs.write(data.encode())
            data_path = hashed_name("data.json", blob.digest)
            self.files[data_path] = blob
        html = self.maker.renderer.widget(name, self.header.page, id, data, data_path, options)
        self.widgets[name] = None
        return html

    def social_image(self, faults: list[Fault]) -> str:
        if image := self.header.front.image:
            try:
                return quote(self.picture(image.text, f"content/{self.source.slug}")[0])
            except InputError as error:
                faults.append(Fault(image.path, image.line, str(error)))
        return self.maker.image
