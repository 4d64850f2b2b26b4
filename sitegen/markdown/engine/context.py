"""What the rules share while one page is parsed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from sitegen.diagnostics import Fault
from sitegen.i18n.language import Language
from sitegen.markdown.citations.works import Bibliography
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.highlighting import Highlighter
from sitegen.markdown.markup import escape, plain_text
from sitegen.markdown.math.tex import Typesetter
from sitegen.markdown.snippets import Snippet
from sitegen.model import Document, Host, Notice, Passage, Results, is_for_quarto

if TYPE_CHECKING:
    from sitegen.markdown.marks import Marks

Memory = TypeVar("Memory")

MAX_FAULTS = 200
MAX_NESTING = 40
# CommonMark replaces NUL in its input, so it can fence the parts that are filled in last.
LATER = "\0"
PARAGRAPH = "<p>%s</p>\n"


class GiveUp(Exception):
    """The rest of the page cannot be read; a fault already says why."""


class Label(NamedTuple):
    kind: str  # its words are the catalogue's reference.<kind>
    number: str  # a section without a number has its title here
    numbered: bool = True


class Converter(Protocol):
    """The engine, as a page sees it."""

    def read_blocks(self, page: "Context", source: Snippet) -> list[Block]: ...

    def inline_html(self, page: "Context", source: Snippet, wrapper: str) -> str: ...

    def blocks_html(self, page: "Context", blocks: Sequence[Block]) -> str: ...


@dataclass
class Context:
    engine: Converter
    language: Language
    typesetter: Typesetter
    highlighter: Highlighter
    bibliography: Bibliography
    passage: Passage
    results: Results
    site: Host | None  # None in a title or a description, which link to nothing
    marks: "Marks | None" = None
    number_sections: bool = True
    notices: Sequence[Notice] = ()
    cell_defaults: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.text = self.passage.text.replace(LATER, "\ufffd")
        self.document = Document()
        self.env: dict[str, Any] = {}  # markdown-it keeps link definitions here
        self.ids: dict[str, int] = {}  # the line of each
        self.labels: dict[str, Label] = {}
        self.depth = 0
        self.asides = 0  # how many lists, quotes, callouts or captions stand round what is being rendered
        self._origins: list[tuple[int, int]] = []  # where each appended text starts in `lines`, and its cause
        self._memories: dict[type, Any] = {}
        self._counts: dict[str, int] = {}
        self._later: list[Callable[[], str] | str] = []

    @property
    def host(self) -> Host:
        assert self.site, "the rules of a title never ask the site"
        return self.site

    @cached_property
    def is_quarto(self) -> bool:
        return is_for_quarto(self.passage.path)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def closed_elements(self) -> set[str]:
        return _closed_elements(self.text)

    def inline(self, source: Snippet) -> str:
        return self.engine.inline_html(self, source, "")

    def paragraph(self, source: Snippet) -> str:
        """The text in <p> elements, with displays and figures between them."""
        return self.engine.inline_html(self, source, PARAGRAPH)

    def blocks(self, blocks: Sequence[Block], *, aside: bool = True) -> str:
        """A heading in an `aside` is no section of the page."""
        self.asides += aside
        html = self.engine.blocks_html(self, blocks)
        self.asides -= aside
        return html

    def appended(self, text: str, line: int) -> Snippet:
        """Text that is not in the file. Whatever is wrong in it is reported at `line`."""
        source = Snippet(text.replace(LATER, "\ufffd"), self.passage.line + len(self.lines))
        self._origins.append((source.line, self.file_line(line)))
        self.lines.extend(source.text.split("\n"))
        self.closed_elements.update(_closed_elements(text))
        return source

    def inserted(self, markdown: str, line: int) -> str:
        """The HTML of Markdown that is not in the file, and so is not compared between translations."""
        marks, self.marks = self.marks, None
        html = self.blocks(self.engine.read_blocks(self, self.appended(markdown, line)), aside=False)
        self.marks = marks
        return html

    def file_line(self, line: int) -> int:
        """Appended text is numbered on from the end of the file."""
        return next((origin for first, origin in reversed(self._origins) if line >= first), line)

    def is_typed(self, line: int) -> bool:
        return self.file_line(line) == line

    def memory(self, kind: type[Memory]) -> Memory:
        """This page's one instance of `kind`, in which a rule keeps what it must remember."""
        if kind not in self._memories:
            self._memories[kind] = kind()
        found: Memory = self._memories[kind]
        return found

    def fault(self, source: Snippet, offset: int, message: str) -> None:
        faults = self.document.faults
        line = self.file_line(typed_on := source.line_at(offset))
        is_typed = self.site and line == typed_on
        column = source.column_at(offset, self.lines[line - self.passage.line]) if is_typed else 0
        faults.append(Fault(self.passage.path, line, message, column))
        if len(faults) >= MAX_FAULTS:
            faults.append(Fault(self.passage.path, line, f"stopped reading after {MAX_FAULTS} faults"))
            raise GiveUp

    def line_fault(self, line: int, message: str) -> None:
        self.fault(Snippet("", line), 0, message)

    def slip(self, source: Snippet, offset: int, message: str) -> None:
        """A fault that Quarto and Jupyter would publish. In their files it is a finding, so that those do."""
        if self.is_quarto and self.count("slip") <= MAX_FAULTS:
            self.finding(source.line_at(offset), message)
        else:
            self.fault(source, offset, message)

    def finding(self, line: int, message: str) -> None:
        self.document.findings.append(Fault(self.passage.path, self.file_line(line), message))

    def descend(self, source: Snippet, offset: int) -> None:
        """Enters a nested construct; the caller lowers `depth` again."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            message = f"nested more than {MAX_NESTING} levels deep; close what was opened before this"
            self.fault(source, offset, message)
            raise GiveUp

    def claim_id(self, name: str, source: Snippet, offset: int) -> None:
        if name in self.ids:
            message = f"the label '{name}' is also on line {self.ids[name]}; rename one of them"
            self.slip(source, offset, message)
        elif name.startswith("site-"):
            self.fault(source, offset, f"labels that start with 'site-' belong to the theme; rename '{name}'")
        self.ids.setdefault(name, self.file_line(source.line_at(offset)))

    def claim_own_id(self, name: str, purpose: str) -> None:
        """For an id that is made once all of the author's are known."""
        if line := self.ids.get(name):
            self.line_fault(line, f"the label '{name}' is needed for {purpose}; rename it")
        self.ids[name] = 0

    def count(self, kind: str) -> int:
        self._counts[kind] = self._counts.get(kind, 0) + 1
        return self._counts[kind]

    def later(self, html: Callable[[], str]) -> str:
        """A placeholder for HTML that depends on the rest of the page."""
        self._later.append(html)
        return f"{LATER}{len(self._later) - 1}{LATER}"

    def resolve(self, html: str) -> str:
        parts = html.split(LATER)
        for place in range(1, len(parts), 2):
            index = int(parts[place])
            part = self._later[index]
            if not isinstance(part, str):
                self._later[index] = "…"  # what a heading that refers to itself finds
                part = self._later[index] = self.resolve(part())
            parts[place] = part
        return "".join(parts)

    def attribute_text(self, html: str) -> str:
        """The words of `html`, ready to stand in an attribute."""
        if LATER in html:
            return self.later(lambda: escape(plain_text(self.resolve(html))))
        return escape(plain_text(html))

    def finish(self) -> Document:
        document = self.document
        document.anchors = list(self.ids)
        document.used = list(dict.fromkeys(document.used))
        document.faults = sorted(set(document.faults), key=lambda fault: (fault.line, fault.column, fault))
        document.findings = sorted(set(document.findings))
        document.marks = self.marks.found if self.marks else []
        if self._origins:
            document.marks = [replace(mark, line=self.file_line(mark.line)) for mark in document.marks]
        return document


def _closed_elements(text: str) -> set[str]:
    return set(re.findall(r"</([\w-]+)", text.lower()))
