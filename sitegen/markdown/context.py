"""What the rules share while one page is parsed."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from markdown_it.token import Token

from sitegen.diagnostics import Fault
from sitegen.markdown.markup import escape, plain_text
from sitegen.model import Document, Host, Passage, Results

if TYPE_CHECKING:
    from sitegen.markdown.marks import Marks
    from sitegen.markdown.parser import Parser
    from sitegen.markdown.rules.headings import Section

MAX_FAULTS = 200
MAX_NESTING = 40
# Up to this offset, counting line breaks is quicker than an index of them.
NEAR = 2_000
# CommonMark replaces NUL in its input, so it can fence the parts that are filled in last.
LATER = "\0"


class GiveUp(Exception):
    """The rest of the page cannot be read; a fault already says why."""


class Snippet:
    """A run of Markdown without its block markers, which starts on `line`, at `column` or after it."""

    def __init__(self, text: str, line: int, column: int = 0) -> None:
        self.text = text
        self.line = line
        self.column = column

    @cached_property
    def _breaks(self) -> list[int]:
        breaks = [-1]
        while (found := self.text.find("\n", breaks[-1] + 1)) >= 0:
            breaks.append(found)
        return [*breaks, len(self.text)]

    def line_at(self, offset: int) -> int:
        if offset < NEAR:
            return self.line + self.text.count("\n", 0, offset)
        return self.line + bisect_left(self._breaks, min(offset, len(self.text))) - 1

    def column_at(self, offset: int, typed: str) -> int:
        """Where `offset` stands in `typed`, its line in the file; 0 if that cannot be told."""
        row = self.line_at(offset) - self.line
        end = self._breaks[row + 1]
        text = self.text[self._breaks[row] + 1 : end].lstrip()
        start = typed.find(text, 0 if row else self.column)
        return 0 if start < 0 else start + max(0, offset - (end - len(text))) + 1

    def part(self, start: int, end: int) -> "Snippet":
        return Snippet(self.text[start:end], self.line_at(start))


class Label(NamedTuple):
    kind: str  # equation, figure, table or section
    number: str  # a section without a number has its title here
    numbered: bool = True


@dataclass
class EquationGroup:
    number: str
    source: Snippet
    offset: int
    anchor: str = ""


class Note(NamedTuple):
    source: Snippet
    blocks: list[Token]


class BlockRenderer(Protocol):
    def __call__(self, page: "Context", blocks: list[Any], *, nested: bool) -> str: ...


class Context:
    def __init__(
        self, parser: "Parser", passage: Passage, results: Results, host: Host | None, marks: "Marks | None"
    ) -> None:
        self.parser = parser
        self.language = parser.language
        self.typesetter = parser.typesetter
        self.passage = passage
        self.text = passage.text.replace(LATER, "\ufffd")
        self.results = results
        self.site = host  # None in a title or a description, which link to nothing
        self.marks = marks
        self.document = Document()
        self.env: dict[str, Any] = {}  # markdown-it keeps link definitions here
        self.ids: dict[str, int] = {}  # the line of each
        self.labels: dict[str, Label] = {}
        self.fragments: list[tuple[str, Snippet, int]] = []
        self.sections: list[Section] = []
        self.outline: list[list[int]] = []  # the level and count of each open section
        self.notes: dict[str, Note] = {}
        self.note_numbers: dict[str, int] = {}
        self.note_order: list[tuple[str, int]] = []  # each name, and the section that first uses it
        self.cited: dict[str, str] = {}  # key -> the year as shown, which may get a letter
        self.equation_group: EquationGroup | None = None
        self.depth = 0
        self._counts: dict[str, int] = {}
        self._later: list[Callable[[], str] | str] = []

    @property
    def host(self) -> Host:
        assert self.site, "the rules of a title never ask the site"
        return self.site

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def closed_elements(self) -> set[str]:
        return set(re.findall(r"</([\w-]+)", self.text.lower()))

    def inline(self, source: Snippet) -> str:
        return self.parser.markdown.inline.render(self, source)

    def fault(self, source: Snippet, offset: int, message: str) -> None:
        faults = self.document.faults
        line = source.line_at(offset)
        column = source.column_at(offset, self.lines[line - self.passage.line]) if self.site else 0
        faults.append(Fault(self.passage.path, line, message, column))
        if len(faults) >= MAX_FAULTS:
            faults.append(Fault(self.passage.path, line, f"stopped reading after {MAX_FAULTS} faults"))
            raise GiveUp

    def finding(self, line: int, message: str) -> None:
        self.document.findings.append(Fault(self.passage.path, line, message))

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
            self.fault(source, offset, message)
        elif name.startswith("site-"):
            self.fault(source, offset, f"labels that start with 'site-' belong to the theme; rename '{name}'")
        self.ids.setdefault(name, source.line_at(offset))

    def claim_own_id(self, name: str, purpose: str) -> None:
        """For an id that is made once all of the author's are known."""
        if line := self.ids.get(name):
            self.fault(Snippet("", line), 0, f"the label '{name}' is needed for {purpose}; rename it")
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
        document.marks = self.marks.found if self.marks else []
        return document
