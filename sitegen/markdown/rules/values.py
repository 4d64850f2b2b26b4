"""Computed values: `{{ name | filter }}`."""

import re

from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import computed
from sitegen.markdown.shared.matching import reads
from sitegen.markdown.shared.outputs import InOutput
from sitegen.markdown.shared.slots import slot

_UNCLOSED = regex(r"\{\{\s*[^\W\d]")


def value(state: InlineState, silent: bool) -> bool:
    page, results = state.page, state.page.results
    if page.memory(InOutput).now:
        return False
    if page.is_quarto and not (results.values or results.explorations or results.failed):
        # In Quarto these are only braces, as in a post about templates.
        if not silent and _UNCLOSED.match(state.src, state.pos, state.posMax):
            state.finding("no code has given values, so this shows as typed; write \\{{ for plain braces")
        return False
    if _in_braces(state, silent):
        return True
    if not silent and _UNCLOSED.match(state.src, state.pos, state.posMax):
        state.fault(
            state.pos, "this {{ is never closed; end the value with }}, or write \\{{ for plain braces"
        )
    return False


def _shown(state: InlineState, found: re.Match[str]) -> str:
    text, place = slot(state.page, computed.formatted(state.page, found[1], state.source, found.start(1)))
    return f"<span{place}>{escape(text)}</span>" if place else escape(text)


_in_braces = reads(computed.VALUE)(_shown)
tex_value = reads(computed.TEX_VALUE)(_shown)
