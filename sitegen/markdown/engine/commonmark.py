"""CommonMark's own constructs: markdown-it's rules, some with a quicker way for their usual form."""

from bisect import bisect_right

from markdown_it import rules_block, rules_inline
from markdown_it.common.utils import normalizeReference, unescapeAll
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import emphasis as stock_emphasis
from markdown_it.rules_inline import strikethrough as stock_strikethrough

from sitegen.markdown.engine.states import BlockState, InlineState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.markup import RAW_TEXT, escape
from sitegen.markdown.patterns import regex
from sitegen.markdown.snippets import Snippet

HTML_LINES = 16

_SPACES = regex(r"[ \t]*")
_EMPHASISED_WORDS = regex(r"(?<![^ \n])(\*\*?|__?)([^\W_][^\n*_]*+)(?<=\w)\1(?![\w*])")
_IN_HTML = regex(
    rf"<!--|<(?P<name>pre|{'|'.join(RAW_TEXT)})(?=[\s>])|\n[ \t]*(?P<fence>:::|```+\{{python|```)"
)
_USUAL_HEADING = regex(r"(#{1,6}) (\S.*[^\s#])")
_CODE_SPAN = regex(r"(?<!`)`([^` \n][^`\n]*+)`(?!`)")

quote = rules_block.blockquote
thematic_break = rules_block.hr
list_block = rules_block.list_block
emphasis = stock_emphasis.tokenize
strikethrough = stock_strikethrough.tokenize
backslash = rules_inline.escape
entity = rules_inline.entity
autolink = rules_inline.autolink
html_tag = rules_inline.html_inline
closing_bracket = parseLinkLabel
link_label = normalizeReference
unescaped = unescapeAll


def link_definition(state: BlockState, first: int, end: int, tail: int = 0) -> bool:
    """Without the last `tail` characters of its first line."""
    line_end = state.eMarks[first]
    state.eMarks[first] -= tail and tail + 1  # markdown-it reads on by one, for the line break
    found = rules_block.reference(state, first, end, False)
    state.eMarks[first] = line_end
    return found


def heading(state: BlockState, first: int, end: int, silent: bool) -> bool:
    if not silent and (usual := _USUAL_HEADING.fullmatch(state.text(first))):
        state.add(Block("heading", f"h{len(usual[1])}"), Snippet(usual[2], state.first_line + first))
        state.line = first + 1
        return True
    found = rules_block.heading(state, first, end, silent)
    if found and not silent:
        opening, text, _ = state.take_blocks(-3)
        state.add(Block("heading", opening.tag), Snippet(text.content, state.first_line + first))
    return found


def fenced_code(state: BlockState, first: int, end: int, silent: bool) -> bool:
    found = rules_block.fence(state, first, end, silent)
    if found and not silent:
        block = _name_last(state, "code", first + 1)
        block.info = unescapeAll(block.info).strip()
    return found


def indented_code(state: BlockState, first: int, end: int) -> None:
    rules_block.code(state, first, end, False)
    _name_last(state, "code", first)


def html_block(state: BlockState, first: int, end: int, silent: bool) -> bool:
    # markdown-it reads ever more lines, or each of many blocks that fences part would be read to one far end.
    reach = HTML_LINES
    while (found := rules_block.html_block(state, first, min(end, first + reach), silent)) and not silent:
        last = _end_of_html(state, first, end)
        if min(last, state.line) < first + reach:
            state.tokens[-1].content, state.line = state.getLines(first, last, state.blkIndent, True), last
            _name_last(state, "html", first)
            break
        state.tokens.pop()
        reach *= 4
    return found


def _end_of_html(state: BlockState, first: int, end: int) -> int:
    """As in Pandoc, a blank line inside a comment or a script does not end the block, and a fence does."""
    position, last = state.bMarks[first], state.line
    while sign := _IN_HTML.search(state.src, position, state.eMarks[last - 1]):
        position = sign.end()
        if sign["fence"]:
            if sign["fence"] != "```" or state.page.is_quarto:
                return bisect_right(state.bMarks, sign.start(), first, end)
            continue
        position = state.scanner.find(f"</{sign['name']}" if sign["name"] else "-->", sign.start() + 2)
        if position >= state.eMarks[end - 1]:
            break
        if position > state.eMarks[last - 1]:
            last = bisect_right(state.bMarks, position, first, end)
            while last < end and not state.isEmpty(last) and state.indent(last) >= 0:
                last += 1
    return last


def _name_last(state: BlockState, type: str, line: int) -> Block:
    block = state.tokens[-1]
    block.type, block.source = type, Snippet(block.content, state.first_line + line)
    return block


def link(state: InlineState, silent: bool) -> bool:
    return _may_be_link(state) and rules_inline.link(state, silent)


def image(state: InlineState, silent: bool) -> bool:
    return state.src.startswith("![", state.pos) and _may_be_link(state) and rules_inline.image(state, silent)


def _may_be_link(state: InlineState) -> bool:
    return state.has_ahead("]" if "references" in state.env else "](", state.pos + 1)


def line_break(state: InlineState, silent: bool) -> bool:
    src, position = state.src, state.pos
    if not silent:
        if src[position - 1 : position] == " " and isinstance(state.tokens[-1], str):
            state.tokens[-1] = state.tokens[-1].rstrip(" ")
        state.tokens.append("<br>\n" if src.endswith("  ", 0, position) else "\n")
    state.pos = position + 1
    if src[position + 1 : position + 2] in (" ", "\t") and (spaces := _SPACES.match(src, position + 1)):
        state.pos = spaces.end()
    return True


def emphasised_words(state: InlineState, silent: bool) -> bool:
    """Emphasis whose markers can only pair with each other, which spares the search for pairs."""
    found = not silent and _EMPHASISED_WORDS.match(state.src, state.pos, state.posMax)
    if not found or state.markup.search(found[2]):
        return False
    state.tokens.append(f"<em>{found[2]}</em>" if len(found[1]) == 1 else f"<strong>{found[2]}</strong>")
    if state.page.marks:
        state.page.marks.add_numbers(state.source, *found.span(2))
    state.pos = found.end()
    return True


def code_span(state: InlineState, silent: bool) -> bool:
    found = _CODE_SPAN.match(state.src, state.pos, state.posMax)
    if not found:
        return rules_inline.backtick(state, silent)
    if not silent:
        state.tokens.append(f"<code>{escape(found[1])}</code>")
    state.pos = found.end()
    return True
