"""The stage's entry: one page's Markdown to a Document."""

from collections.abc import Sequence
from contextlib import suppress

from sitegen.diagnostics import Fault
from sitegen.i18n.language import Language
from sitegen.markdown.citations.works import Bibliography
from sitegen.markdown.engine.context import Context, GiveUp
from sitegen.markdown.engine.core import Engine
from sitegen.markdown.highlighting import Highlighter
from sitegen.markdown.markup import plain_text
from sitegen.markdown.math.tex import Typesetter
from sitegen.markdown.snippets import Snippet
from sitegen.markdown.syntax import GRAMMAR
from sitegen.model import Document, Host, Macro, Notice, Passage, Results, RichText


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
        self.engine = Engine(GRAMMAR)
        self.highlighter = Highlighter({} if highlights is None else highlights)
        self.faults: list[Fault] = []
        self.typesetter = Typesetter(language).with_macros(macros, self.faults)

    def _context(self, text: Passage, results: Results, host: Host | None, marks: bool) -> Context:
        page = Context(
            self.engine,
            self.language,
            self.typesetter,
            self.highlighter,
            self.bibliography,
            text,
            results,
            host,
        )
        if marks:
            from sitegen.markdown.marks import Marks  # only a check pays for compiling its patterns

            page.marks = Marks(self.language)
        return page

    def document(
        self,
        body: Passage,
        macros: list[Macro],
        results: Results,
        host: Host,
        *,
        marks: bool,
        number_sections: bool = True,
        bibliography: Bibliography | None = None,
        notices: Sequence[Notice] = (),
        cell_defaults: dict[str, str] | None = None,
    ) -> Document:
        """`bibliography` stands in for the site's."""
        page = self._context(body, results, host, marks)
        page.number_sections, page.bibliography = number_sections, bibliography or self.bibliography
        page.notices, page.cell_defaults = notices, cell_defaults or {}
        page.typesetter = self.typesetter.with_macros(macros, page.document.faults)
        with suppress(GiveUp):
            page.document.html = self.engine.page_html(page)
        return page.finish()

    def inline(
        self, text: Passage, macros: list[Macro], results: Results, *, marks: bool
    ) -> tuple[RichText, Document]:
        """A title or a description. Faults in `macros` are left for `document` to report."""
        if not marks and self.engine.is_plain_title(text):
            return RichText(text.text, text.text), Document()
        page = self._context(text, results, None, marks)
        page.typesetter = self.typesetter.with_macros(macros, [])
        html = ""
        with suppress(GiveUp):
            html = page.resolve(page.inline(Snippet(page.text.strip(), text.line))).strip()
        return RichText(html, plain_text(html)), page.finish()
