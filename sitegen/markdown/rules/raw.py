"""Raw HTML: tags in the text, blocks of it, and Pandoc's ```{=html}."""

from sitegen.markdown.engine import commonmark
from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.markup import COMMENT, RAW_TEXT
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import raw_html
from sitegen.markdown.snippets import Snippet

_DIFFERS = regex(r"<!--\s*differs\b")
_OPENING_TAG = regex(r"<([a-zA-Z][\w-]*+)[^>]*+(?<!/)>")
_RAW_FORMAT = regex(r"\{=(\w+)\}")
_VOID = ("area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr")


def comment(state: InlineState, silent: bool) -> bool:
    """None is published. `<!-- differs -->` excuses its text from the comparison of translations."""
    if not state.src.startswith("<!--", state.pos):
        return False
    found = state.has_ahead("-->", state.pos) and COMMENT.match(state.src, state.pos, state.posMax)
    if not found:
        if not silent:
            state.fault(state.pos, raw_html.UNCLOSED_COMMENT)
        return False
    if not silent and state.page.marks and _DIFFERS.match(found[0]):
        state.page.marks.excuse(state.source.line, state.source.line_at(len(state.src)))
    state.pos = found.end()
    return True


def tag(state: InlineState, silent: bool) -> bool:
    start, page, count = state.pos, state.page, len(state.tokens)
    if not commonmark.html_tag(state, silent):
        if silent or not raw_html.TAG_WITH_QUOTE.match(state.src, start, state.posMax):
            return False
        # Browsers accept more than CommonMark does, such as a comma between attributes.
        if not (loose := raw_html.TAG.match(state.src, start, state.posMax)):
            state.fault(start, raw_html.UNCLOSED_TAG)
            return False
        state.pos = loose.end()
    opening = _OPENING_TAG.match(state.src, start, state.pos)
    name = (typed_name := opening[1] if opening else "").lower()
    if name in RAW_TEXT and name in page.closed_elements:
        state.pos = min(state.posMax, max(state.pos, raw_html.element_end(state.src, name, state.pos)))
    if not silent:
        typed = state.source.part(start, state.pos)
        state.tokens[count:] = [raw_html.checked(page, typed, typeset=False)]
        if name and name not in (*_VOID, *RAW_TEXT) and name not in page.closed_elements:
            message = f"<{typed_name}…> is read as HTML, and would not show; write \\< for a plain <"
            page.finding(typed.line, message)
    return True


def block(page: Context, html: Block) -> str:
    source = html.source
    if first := COMMENT.match(source.text, len(source.text) - len(source.text.lstrip())):
        if page.marks and _DIFFERS.match(first[0]):
            page.marks.excuse_next_block(page.lines, page.passage.line, source.line)
        rest = source.text[first.end() :].strip()
        if not rest.startswith("<"):
            return rest and page.paragraph(Snippet(rest, source.line_at(source.text.rindex(rest))))
    return raw_html.checked(page, source, typeset=True)


def fenced(page: Context, code: Block) -> str | None:
    """Raw text for another format, such as {=latex}, is no part of a web page."""
    if not (raw := _RAW_FORMAT.fullmatch(code.info)):
        return None
    return raw_html.checked(page, code.source, typeset=False) if raw[1].startswith("html") else ""
