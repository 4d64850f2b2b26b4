"""markdown-it's tokens and parser states, made cheap to create."""

from functools import cached_property
from itertools import accumulate
from typing import Any, Literal

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from sitegen.markdown.context import Context, Snippet
from sitegen.markdown.markup import escape
from sitegen.markdown.math.delimiters import Scanner

Nesting = Literal[-1, 0, 1]


class Node(Token):
    """A token that sets only what differs from these defaults. Rules replace `attrs`, never change it."""

    attrs: dict[str, str | int | float] = {}  # noqa: RUF012
    content = markup = info = ""
    hidden = False
    source: Snippet
    blocks: list[Token]

    def __init__(self, type: str, tag: str = "", nesting: Nesting = 0, level: int = 0) -> None:
        self.type = type
        self.tag = tag
        self.nesting = nesting
        self.level = level


class BlockState(StateBlock):
    def __init__(self, page: Context) -> None:
        super().__init__("", page.parser.markdown, page.env, [])
        self.page = page
        self.src = page.text
        self.div_level = -1  # the level at which `:::` closes a div
        self.next_blank = -1  # where the last search found a blank line
        lines = page.lines if page.lines[-1].strip(" \t") else page.lines[:-1]
        end = len(self.src)
        self.lineMax = len(lines)
        self.bMarks = [0, *accumulate([len(line) + 1 for line in lines])]
        self.eMarks = [start - 1 for start in self.bMarks[1:]] + [end]
        self.bMarks[-1] = end
        self.tShift = [len(line) - len(line.lstrip(" \t")) for line in lines] + [0]
        self.bsCount = [0] * len(self.tShift)
        self.sCount = self.tShift.copy()
        if "\t" in self.src:
            for number, line in enumerate(lines):
                self.sCount[number] = len(line[: self.tShift[number]].expandtabs(4))

    @cached_property
    def scanner(self) -> Scanner:
        return Scanner(self.src)

    def push(self, ttype: str, tag: str, nesting: Nesting) -> Node:
        self.level += nesting
        node = Node(ttype, tag, nesting, self.level - (nesting > 0))
        self.tokens.append(node)
        return node

    def text(self, line: int) -> str:
        """A line without its indent and block markers."""
        return self.src[self.bMarks[line] + self.tShift[line] : self.eMarks[line]]

    def source(self, line: int) -> Snippet:
        return Snippet(self.text(line), self.page.passage.line + line)


class InlineState(StateInline):
    """Here a token is finished HTML, or a Node for markdown-it's rules to complete."""

    tokens: list[Any]
    pos = level = linkLevel = 0
    backticksScanned = False
    has_nodes = False
    _html_terminators = None

    def __init__(self, page: Context, source: Snippet) -> None:
        self.page = page
        self.source = source
        self.src = source.text
        self.posMax = len(source.text)
        self.md = page.parser.markdown
        self.env = page.env
        self.tokens = []
        self.tokens_meta = []
        self.delimiters = []
        self._prev_delimiters = []
        self.cache = {}

    @cached_property
    def scanner(self) -> Scanner:
        return Scanner(self.src)

    def push(self, ttype: str, tag: str, nesting: Nesting) -> Node:
        if nesting > 0:
            self._prev_delimiters.append(self.delimiters)
            self.delimiters = []
            self.tokens_meta.append({"delimiters": self.delimiters})
        elif nesting < 0:
            self.delimiters = self._prev_delimiters.pop()
        node = Node(ttype, tag, nesting)
        self.tokens.append(node)
        self.has_nodes = True
        return node

    def push_block(self, html: str, otherwise: str) -> Node:
        """HTML that splits its paragraph; `otherwise` is for where nothing can be split, as in a link."""
        node = self.push("block", "", 0)
        node.content = html
        node.markup = otherwise
        return node

    def append_pending(self, text: str) -> None:
        self.tokens.append(escape(text))

    def fault(self, offset: int, message: str) -> None:
        self.page.fault(self.source, offset, message)

    def mark(self, kind: str, key: str, start: int, end: int) -> None:
        if self.page.marks:
            self.page.marks.add(kind, key, self.src[start:end], self.source.line_at(start))
