"""The parse stage's entry: one page's Markdown to a Document."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING

from markdown_it import MarkdownIt

from sitegen.diagnostics import Fault
from sitegen.i18n.language import Language
from sitegen.markdown.citations.bibliography import Bibliography
from sitegen.markdown.context import Context, GiveUp, Snippet
from sitegen.markdown.engine.blocks import BlockParser
from sitegen.markdown.engine.html import render_blocks
from sitegen.markdown.engine.inlines import InlineParser
from sitegen.markdown.markup import plain_text
from sitegen.markdown.math.tex import Typesetter
from sitegen.markdown.rules import citations, footnotes, headings, links, subequations
from sitegen.markdown.rules.highlight import Highlighter
from sitegen.model import Document, Host, Macro, Passage, Results, RichText

if TYPE_CHECKING:
    from sitegen.markdown.marks import Marks

_MARKUP = re.compile(r"[$\\`*_\[<>&{~\"\n\0]")
_URL_SAFE = re.compile(r"[\w./:#?=&+,@~-]*", re.ASCII)


class _Markdown(MarkdownIt):
    block: BlockParser
    inline: InlineParser

    def __init__(self) -> None:
        super().__init__("commonmark")
        self.block = BlockParser()
        self.inline = InlineParser()

    def normalizeLink(self, url: str) -> str:
        # Taking a URL apart costs more than all else in a link, and changes nothing in most.
        return url if _URL_SAFE.fullmatch(url) else super().normalizeLink(url)


class Parser:
    """For one language. Bad input gives faults, not exceptions, and no page affects a later one."""

    def __init__(
        self,
        language: Language,
        macros: list[Macro],
        bibliography: Bibliography,
        highlights: dict[tuple[str, str], str] | None = None,
    ) -> None:
        self.language = language
        self.bibliography = bibliography
        self.markdown = _Markdown()
        self.highlighter = Highlighter({} if highlights is None else highlights)
        self.faults: list[Fault] = []
        self.typesetter = Typesetter(language).with_macros(macros, self.faults)

    def _marks(self) -> "Marks":
        from sitegen.markdown.marks import Marks  # only a check pays for compiling its patterns

        return Marks(self.language)

    def document(
        self, body: Passage, macros: list[Macro], results: Results, host: Host, *, marks: bool
    ) -> Document:
        page = Context(self, body, results, host, self._marks() if marks else None)
        page.typesetter = self.typesetter.with_macros(macros, page.document.faults)
        with suppress(GiveUp):
            blocks = self.markdown.block.parse_page(page)
            references_heading = citations.take_heading(page, blocks)
            html = render_blocks(page, blocks)
            subequations.check_closed(page)
            html += footnotes.section(page, render_blocks)
            html += citations.section(page, references_heading)
            headings.name_sections(page)
            page.document.html = page.resolve(html)
            links.check_fragments(page)
        return page.finish()

    def inline(
        self, text: Passage, macros: list[Macro], results: Results, *, marks: bool
    ) -> tuple[RichText, Document]:
        """A title or a description. Faults in `macros` are left for `document` to report."""
        if not marks and not _MARKUP.search(text.text):
            return RichText(text.text, text.text), Document()
        page = Context(self, text, results, None, self._marks() if marks else None)
        page.typesetter = self.typesetter.with_macros(macros, [])
        html = ""
        with suppress(GiveUp):
            html = page.resolve(page.inline(Snippet(page.text.strip(), text.line)))
        return RichText(html, plain_text(html)), page.finish()
