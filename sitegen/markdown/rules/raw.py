"""Raw HTML: tags in the text, blocks of it, and Pandoc's ```{=html}."""

import re

from sitegen.markdown.engine import commonmark
from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.shared import raw_html

_OPENING_TAG = re.compile(r"<([a-zA-Z][\w-]*+)[^>]*+(?<!/)>")
_VOID = ("area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr")


def difference(state: InlineState, silent: bool) -> bool:
    """`<!-- differs -->` excuses the text that it stands in from the comparison of translations."""
    found = raw_html.DIFFERS.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent and state.page.marks:
        state.page.marks.excuse(state.source.line, state.source.line_at(len(state.src)))
    state.pos = found.end()
    return True


def tag(state: InlineState, silent: bool) -> bool:
    start = state.pos
    if not commonmark.html_tag(state, silent):
        return False
    if not silent:
        typed = state.source.part(start, state.pos)
        state.tokens[-1] = raw_html.checked(state.page, typed, typeset=False)
        name = _OPENING_TAG.match(typed.text)
        if name and name[1].lower() not in _VOID and name[1].lower() not in state.page.closed_elements:
            message = f"<{name[1]}…> is read as HTML, and would not show; write \\< for a plain <"
            state.page.finding(typed.line, message)
    return True


def block(page: Context, html: Block) -> str:
    return raw_html.checked(page, html.source, typeset=True)


def fenced(page: Context, code: Block) -> str | None:
    return raw_html.checked(page, code.source, typeset=False) if code.info == "{=html}" else None
