"""markdown-it's parser states, made cheap to create, with all that a rule may ask of them."""

import re
from functools import cached_property
from itertools import accumulate
from typing import Any, cast

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.tokens import Block, LightToken, Nesting
from sitegen.markdown.markup import escape
from sitegen.markdown.math.delimiters import Scanner
from sitegen.markdown.snippets import Snippet

# A tight list hides the token two after a paragraph's, so two of these follow each paragraph while parsing.
FILLER = Block("filler")


class BlockState(StateBlock):
    tokens: list[Block]  # type: ignore[assignment]

    def __init__(self, page: Context, source: Snippet) -> None:
        super().__init__("", cast(Any, page.engine), page.env, [])
        self.page = page
        self.src, self.first_line = source.text, source.line
        self.closer: tuple[int, re.Pattern[str]] | None = None  # a level, and the line that ends it
        self.has_comments = "<!--" in self.src
        self.next_blank = -1  # where the last search found a blank line
        lines = self.src.split("\n")
        if not lines[-1].strip(" \t"):
            lines.pop()
        end = len(self.src)
        self.lineMax = len(lines)
        self.bMarks = [0, *accumulate([len(line) + 1 for line in lines])]
        self.eMarks = [start - 1 for start in self.bMarks[1:]] + [end]
        self.bMarks[-1] = end
        self.tShift = [len(line) - len(line.lstrip(" \t")) if line < "!" else 0 for line in lines] + [0]
        self.bsCount = [0] * len(self.tShift)
        self.sCount = self.tShift.copy()
        if "\t" in self.src:
            for number, line in enumerate(lines):
                self.sCount[number] = len(line[: self.tShift[number]].expandtabs(4))

    @cached_property
    def scanner(self) -> Scanner:
        return Scanner(self.src)

    def push(self, ttype: str, tag: str, nesting: Nesting) -> Block:
        self.level += nesting
        node = Block(ttype, tag, nesting, self.level - (nesting > 0))
        self.tokens.append(node)
        return node

    def text(self, line: int) -> str:
        """A line without its indent and block markers."""
        return self.src[self.bMarks[line] + self.tShift[line] : self.eMarks[line]]

    def source(self, line: int) -> Snippet:
        return Snippet(self.text(line), self.first_line + line)

    def lines(self, first: int, end: int) -> Snippet:
        return Snippet(self.getLines(first, end, self.blkIndent, False), self.first_line + first)

    def indent(self, line: int) -> int:
        """In columns from the margin of the list item or quote that is being read; below 0 outside it."""
        return self.sCount[line] - self.blkIndent

    def next_filled(self, line: int) -> int:
        return self.skipEmptyLines(line)

    def is_text(self, line: int, end: int) -> bool:
        """Whether a line goes on with the text above it: it is not blank, and starts no block."""
        if line >= end or self.isEmpty(line) or not 0 <= self.indent(line) < 4:
            return False
        parent, self.parentType = self.parentType, "table"  # any list ends it, not only one from 1
        ends = any(rule(self, line, end, True) for rule in self.md.block.ruler.getRules("blockquote"))
        self.parentType = parent
        return not ends

    def add(self, block: Block, source: Snippet) -> None:
        block.source, block.level = source, self.level
        self.tokens.append(block)

    def last_paragraph(self) -> Snippet | None:
        """The block just read, if it is a paragraph."""
        return self.tokens[-3].source if self.tokens and self.tokens[-1] is FILLER else None

    def drop_last_paragraph(self) -> None:
        del self.tokens[-3:]

    def take_blocks(self, start: int) -> list[Block]:
        blocks = [block for block in self.tokens[start:] if block is not FILLER]
        del self.tokens[start:]
        return blocks

    def read_until(self, closer: re.Pattern[str], first: int, end: int) -> tuple[list[Block], bool]:
        """The blocks from `first` to a line that `closer` matches, and whether there is such a line."""
        outer = self.tokens, self.closer, self.tight
        self.level += 1
        self.tokens, self.closer, self.line = [], (self.level, closer), first
        self.md.block.tokenize(self, first, end)
        closed = self.line < end and self.closes(self.line) and self.indent(self.line) >= 0
        self.line += closed
        blocks = self.take_blocks(0)
        self.level -= 1
        self.tokens, self.closer, self.tight = outer
        return blocks, closed

    def read_hanging(self, first: int, end: int, marker: int, indent: int) -> list[Block]:
        """The blocks after `marker` characters of the line `first`, which go on `indent` columns in."""
        line = self.bMarks[first], self.tShift[first], self.sCount[first]
        outer, start = (self.blkIndent, self.lineMax, self.tight), len(self.tokens)
        self.bMarks[first] = self.eMarks[first] - len(self.text(first)[marker:].lstrip(" \t"))
        self.blkIndent += indent
        self.tShift[first], self.sCount[first], self.lineMax = 0, self.blkIndent, end
        self.level += 1
        self.md.block.tokenize(self, first, end)
        self.level -= 1
        self.bMarks[first], self.tShift[first], self.sCount[first] = line
        self.blkIndent, self.lineMax, self.tight = outer
        return self.take_blocks(start)

    def closes(self, line: int) -> bool:
        return bool(
            self.closer and self.closer[0] == self.level and self.closer[1].fullmatch(self.text(line))
        )


class InlineState(StateInline):
    """Here a token is finished HTML, or a LightToken for markdown-it's rules to complete."""

    tokens: list[Any]
    pos = level = linkLevel = 0
    backticksScanned = False
    has_nodes = False
    _html_terminators = None

    def __init__(self, page: Context, source: Snippet, markup: re.Pattern[str]) -> None:
        self.page = page
        self.markup = markup  # finds any character at which a rule may start
        self.source = source
        self.src = source.text
        self.posMax = len(source.text)
        self.md = cast(Any, page.engine)
        self.env = page.env
        self.tokens = []
        self.tokens_meta = []
        self.delimiters = []
        self._prev_delimiters = []
        self.cache = {}

    @cached_property
    def scanner(self) -> Scanner:
        return Scanner(self.src)

    def push(self, ttype: str, tag: str, nesting: Nesting) -> LightToken:
        if nesting > 0:
            self._prev_delimiters.append(self.delimiters)
            self.delimiters = []
            self.tokens_meta.append({"delimiters": self.delimiters})
        elif nesting < 0:
            self.delimiters = self._prev_delimiters.pop()
        node = LightToken(ttype, tag, nesting)
        self.tokens.append(node)
        self.has_nodes = True
        return node

    def push_block(self, html: str, otherwise: str) -> LightToken:
        """HTML that splits its paragraph; `otherwise` is for where nothing can be split, as in a link."""
        node = self.push("block", "", 0)
        node.content = html
        node.markup = otherwise
        return node

    def has_ahead(self, text: str, position: int) -> bool:
        """Spares a run of unclosed delimiters the search for each one's end."""
        return self.html_terminator_last(text) >= position

    def append_pending(self, text: str) -> None:
        self.tokens.append(escape(text))

    def fault(self, offset: int, message: str) -> None:
        self.page.fault(self.source, offset, message)

    def slip(self, offset: int, message: str) -> None:
        self.page.slip(self.source, offset, message)

    def finding(self, message: str) -> None:
        self.page.finding(self.source.line_at(self.pos), message)

    def mark(self, kind: str, key: str, start: int, end: int) -> None:
        if self.page.marks:
            self.page.marks.add(kind, key, self.src[start:end], self.source.line_at(start))
