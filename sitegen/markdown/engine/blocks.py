"""The block parser: rules, tried by a line's first character, and paragraphs."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, cast

from markdown_it import rules_block as stock
from markdown_it.parser_block import ParserBlock
from markdown_it.ruler import Ruler

from sitegen.markdown.engine.commonmark import indented_code
from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.grammar import BlockRule, ReadBlock, by_key
from sitegen.markdown.engine.states import FILLER, BlockState
from sitegen.markdown.engine.tokens import Block, paragraph_block
from sitegen.markdown.patterns import regex
from sitegen.markdown.snippets import Snippet

_UNDERLINE = regex(r"(?:=+|-+)[ \t]*")
_BLANK_LINE = regex(r"\n[ \t>]*(?:\n|\Z)")
_WHITESPACE = " \t\n\r\f\v"


class BlockParser(ParserBlock):
    def __init__(self, rules: Sequence[BlockRule]) -> None:
        self.rules = rules
        self._candidates = lru_cache(4_096)(self._starting_with)
        interrupting = [rule for rule in rules if rule.interrupts]
        self.interrupting = by_key((r.triggers, r.read) for r in interrupting if not r.on_second_line)
        self.interrupting_below = by_key((r.triggers, r.read) for r in interrupting if r.on_second_line)
        # markdown-it's containers ask the ruler what ends them.
        self.ruler = Ruler[Any]()
        self.ruler.push("code", stock.code)
        self.ruler.push("hr", stock.hr, {"alt": ["list"]})
        self.ruler.push("interrupts", cast(Any, self._interrupts), {"alt": ["reference", "blockquote"]})

    def _starting_with(self, first: str, second: str) -> list[ReadBlock]:
        """The rules for a block whose first two lines start with these characters."""
        return [r.read for r in self.rules if (second if r.on_second_line else first) in set(r.triggers)]

    def read(self, page: Context, source: Snippet) -> list[Block]:
        state = BlockState(page, source)
        self.tokenize(state, 0, state.lineMax)
        return state.take_blocks(0)

    def tokenize(self, state: BlockState, startLine: int, endLine: int) -> None:  # type: ignore[override]
        src, starts, indents, ends = state.src, state.bMarks, state.tShift, state.eMarks
        state.page.descend(state.source(min(startLine, state.lineMax - 1)), 0)
        line = startLine
        after_blank = False
        while line < endLine:
            state.line = line = state.skipEmptyLines(line)
            if line >= endLine or state.sCount[line] < state.blkIndent:
                break
            first = src[starts[line] + indents[line]]
            if state.sCount[line] - state.blkIndent >= 4:
                indented_code(state, line, endLine)
            elif state.closer and state.closes(line):
                break
            else:
                second = starts[line + 1] + indents[line + 1]
                for rule in self._candidates(first, src[second : second + 1]):
                    if rule(state, line, endLine, False):
                        break
                else:
                    self._paragraph(state, line, endLine)
            state.tight = not after_blank
            line = state.line
            if line <= endLine and starts[line - 1] + indents[line - 1] >= ends[line - 1]:
                after_blank = True
            if line < endLine and starts[line] + indents[line] >= ends[line]:
                after_blank = True
                state.line = line = line + 1
        state.page.depth -= 1

    def _interrupts(self, state: BlockState, line: int, end: int, silent: bool = True) -> bool:
        """Whether a line that is not blank starts a block, and so ends the text before it."""
        rules = self.interrupting.get(state.src[state.bMarks[line] + state.tShift[line]], ())
        return any(rule(state, line, end, True) for rule in rules)

    def _paragraph(self, state: BlockState, first: int, container_end: int) -> None:
        """A paragraph or an underlined heading. No line inside a formula or a comment can end it."""
        src, starts, indents, ends, columns = (
            state.src,
            state.bMarks,
            state.tShift,
            state.eMarks,
            state.sCount,
        )
        parent, state.parentType = state.parentType, "paragraph"
        last, indent = state.lineMax, state.blkIndent
        scanned = starts[first] + indents[first]
        underline = ""
        line = first + 1
        while line < last:
            if (start := starts[line] + indents[line]) >= ends[line]:
                if not state.has_comments or (scanned := _past_formulas(state, scanned, start)) <= start:
                    break
            elif columns[line] >= 0 and columns[line] - indent < 4:
                sign = src[start]
                second = starts[line + 1] + indents[line + 1]
                below = self.interrupting_below.get(src[second : second + 1])
                inside = columns[line] >= indent
                underlines = sign in "=-" and inside and _UNDERLINE.fullmatch(src, start, ends[line])
                if (
                    (underlines and line < container_end)
                    or (sign in self.interrupting and self._interrupts(state, line, last))
                    or (below and any(rule(state, line, last, True) for rule in below))
                ):
                    if inside or columns[line - 1] < indent:
                        scanned = _past_formulas(state, scanned, start)
                    if scanned <= start:
                        underline = sign if underlines else ""
                        break
            line += 1
        state.parentType = parent
        state.line = line + bool(underline)

        if line == first + 1 or not (indent or state.level):
            text = src[starts[first] + indents[first] : ends[line - 1]]
        else:
            text = state.getLines(first, line, indent, False)
        text = text.strip(_WHITESPACE)
        source = Snippet(text, state.first_line + first)
        if underline:
            state.add(Block("heading", "h1" if underline == "=" else "h2"), source)
        else:
            state.tokens += (paragraph_block(source, state.level), FILLER, FILLER)


def _past_formulas(state: BlockState, position: int, line_start: int) -> int:
    """Reads on to `line_start`, and beyond it if a formula or a comment is open there."""
    if position > line_start:
        return position
    if state.next_blank < line_start:
        blank = _BLANK_LINE.search(state.src, line_start - 1)
        state.next_blank = blank.start() if blank else len(state.src)
    limit = min(state.next_blank, state.eMarks[state.lineMax - 1])
    while position < line_start:
        start, position, holds_lines = state.scanner.step(position, line_start, limit)
        if position > line_start and not holds_lines:
            position = start + 1
    return position
