"""The block parser: markdown-it's rules, tried by a line's first character, and paragraphs."""

import re
from collections.abc import Callable
from typing import Any, cast

from markdown_it import rules_block as stock
from markdown_it.parser_block import ParserBlock
from markdown_it.ruler import Ruler
from markdown_it.token import Token

from sitegen.markdown.context import Context, Snippet
from sitegen.markdown.engine.states import BlockState, Node
from sitegen.markdown.rules import divs, footnotes, tables

Rule = Callable[[BlockState, int, int, bool], bool]

_INTERRUPTING: dict[str, tuple[Rule, ...]] = {
    "#": (stock.heading,),
    ">": (stock.blockquote,),
    "<": (stock.html_block,),
    ":": (divs.div,),
    "[": (footnotes.definition,),
    "_": (stock.hr,),
    **dict.fromkeys("`~", (stock.fence,)),
    **dict.fromkeys("*-", (stock.hr, stock.list_block)),
    **dict.fromkeys("+0123456789", (stock.list_block,)),
}
_STARTING = _INTERRUPTING | {"[": (footnotes.definition, stock.reference)}
_UNDERLINE = re.compile(r"(?:=+|-+)[ \t]*")
_FALSE_HEADING = re.compile("#{1,6}(?=\u00a0)")
_GRID_TABLE = re.compile(r"(?:\+[-=:]{3,}+)++\+[ \t]*\n\|")
_BLANK_LINE = re.compile(r"\n[ \t>]*(?:\n|\Z)")
_WHITESPACE = " \t\n\r\f\v"


class BlockParser(ParserBlock):
    def __init__(self) -> None:
        # markdown-it's containers ask the ruler what ends them.
        self.ruler = Ruler[Any]()
        self.ruler.push("code", stock.code)
        self.ruler.push("hr", stock.hr, {"alt": ["list"]})
        self.ruler.push("interrupts", cast(Any, interrupts), {"alt": ["reference", "blockquote"]})

    def parse_page(self, page: Context) -> list[Token]:
        state = BlockState(page)
        self.tokenize(state, 0, state.lineMax)
        return state.tokens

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
                stock.code(state, line, endLine, False)
            elif first == ":" and divs.closes(state, line):
                break
            elif first == "#" or not tables.table(state, line, endLine, False):
                for rule in _STARTING.get(first, ()):
                    if rule(state, line, endLine, False):
                        break
                else:
                    _paragraph(state, line, endLine)
            state.tight = not after_blank
            line = state.line
            if line <= endLine and starts[line - 1] + indents[line - 1] >= ends[line - 1]:
                after_blank = True
            if line < endLine and starts[line] + indents[line] >= ends[line]:
                after_blank = True
                state.line = line = line + 1
        state.page.depth -= 1


def interrupts(state: BlockState, line: int, end: int, silent: bool = True) -> bool:
    """Whether a line that is not blank starts a block, and so ends the text before it."""
    rules = _INTERRUPTING.get(state.src[state.bMarks[line] + state.tShift[line]], ())
    return any(rule(state, line, end, True) for rule in rules)


def _paragraph(state: BlockState, first: int, container_end: int) -> None:
    """A paragraph or an underlined heading. No line inside a formula can end it."""
    src, starts, indents, ends, columns = state.src, state.bMarks, state.tShift, state.eMarks, state.sCount
    parent, state.parentType = state.parentType, "paragraph"
    last, indent = state.lineMax, state.blkIndent
    scanned = starts[first] + indents[first]
    underline = ""
    line = first + 1
    while line < last and (start := starts[line] + indents[line]) < ends[line]:
        if columns[line] >= 0 and columns[line] - indent < 4:
            sign = src[start]
            inside = columns[line] >= indent
            underlines = sign in "=-" and inside and _UNDERLINE.fullmatch(src, start, ends[line])
            if (
                (underlines and line < container_end)
                or (sign in _INTERRUPTING and interrupts(state, line, last))
                or (src.find("|", start, ends[line]) >= 0 and tables.table(state, line, last, True))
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
    if text[:1] in "#+":
        _check_lookalikes(state, first, text)
    if underline:
        state.push("heading_open", "h1" if underline == "=" else "h2", 1).map = [first, line]
        state.push("inline", "", 0).content = text
        state.push("heading_close", "", -1)
    else:
        state.push("paragraph_open", "p", 0).source = Snippet(text, state.page.passage.line + first)
        filler = Node("inline")
        state.tokens += (filler, filler)  # a tight list hides the token two after a paragraph's first


def _check_lookalikes(state: BlockState, line: int, text: str) -> None:
    """Paragraphs that were meant as other blocks."""
    if hashes := _FALSE_HEADING.match(text):
        message = "this is a no-break space, which makes no heading; type a plain space"
        state.page.fault(state.source(line), hashes.end(), message)
    elif _GRID_TABLE.match(text):
        message = "a grid table would show as typed; write rows of | cells |, with |---| under the first"
        state.page.finding(state.source(line).line, message)


def _past_formulas(state: BlockState, position: int, line_start: int) -> int:
    """Reads on to `line_start`, and beyond it if a formula is open there."""
    if position > line_start:
        return position
    if state.next_blank < line_start:
        blank = _BLANK_LINE.search(state.src, line_start)
        state.next_blank = blank.start() if blank else len(state.src)
    limit = min(state.next_blank, state.eMarks[state.lineMax - 1])
    while position < line_start:
        start, position, is_formula = state.scanner.step(position, line_start, limit)
        if position > line_start and not is_formula:
            position = start + 1
    return position
