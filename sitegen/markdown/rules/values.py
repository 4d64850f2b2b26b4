"""Computed values: `{{ name | filter }}`."""

import re

from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import computed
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
    if found := computed.VALUE.match(state.src, state.pos, state.posMax):
        return _show(state, found, silent)
    if not silent and _UNCLOSED.match(state.src, state.pos, state.posMax):
        state.fault(
            state.pos, "this {{ is never closed; end the value with }}, or write \\{{ for plain braces"
        )
    return False


def tex_value(state: InlineState, silent: bool) -> bool:
    found = computed.TEX_VALUE.match(state.src, state.pos, state.posMax)
    return _show(state, found, silent) if found else False


def _show(state: InlineState, found: re.Match[str], silent: bool) -> bool:
    if not silent:
        text, place = slot(state.page, computed.formatted(state.page, found[1], state.source, found.start(1)))
        state.tokens.append(f"<span{place}>{escape(text)}</span>" if place else escape(text))
    state.pos = found.end()
    return True
