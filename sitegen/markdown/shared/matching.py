"""Inline rules that are a pattern, and what to make of its match."""

import re
from collections.abc import Callable

from sitegen.markdown.engine.grammar import ReadInline
from sitegen.markdown.engine.states import InlineState

FromMatch = Callable[[InlineState, re.Match[str]], str]


def reads(pattern: re.Pattern[str]) -> Callable[[FromMatch], ReadInline]:
    """Makes a rule of a function that gives the HTML of a match."""

    def as_rule(html: FromMatch) -> ReadInline:
        def rule(state: InlineState, silent: bool) -> bool:
            if not (found := pattern.match(state.src, state.pos, state.posMax)):
                return False
            if not silent:
                state.tokens.append(html(state, found))
            state.pos = found.end()
            return True

        return rule

    return as_rule


def warns(pattern: re.Pattern[str]) -> Callable[[FromMatch], ReadInline]:
    """Makes a rule of a function that gives a finding. The text is left to the next rule."""

    def as_rule(message: FromMatch) -> ReadInline:
        def rule(state: InlineState, silent: bool) -> bool:
            if not silent and (found := pattern.match(state.src, state.pos, state.posMax)):
                state.finding(message(state, found))
            return False

        return rule

    return as_rule
