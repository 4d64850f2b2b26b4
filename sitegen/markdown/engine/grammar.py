"""What a rule is, and the tables and patterns that follow from a list of them."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import BlockState, InlineState
from sitegen.markdown.engine.tokens import Block

Function = TypeVar("Function")
ReadInline = Callable[[InlineState, bool], bool]
ReadBlock = Callable[[BlockState, int, int, bool], bool]
Render = Callable[[Context, Any], str | None]

# These are never copied as they stand, whether or not a rule starts at them.
_ESCAPED = '<>&"\0'


class InlineRule(NamedTuple):
    """`read(state, silent)` is tried at each of `triggers`. It gives False, or else moves `state.pos` past
    what it has read and, unless `silent`, appends HTML to `state.tokens`."""

    triggers: Sequence[str]  # single characters, or longer openings, which slow the search of all text
    read: ReadInline
    in_titles: bool = False
    only_quarto: bool = False  # in a .qmd or a notebook


class BlockRule(NamedTuple):
    """`read(state, first, end, silent)` is tried at a line that starts with one of `triggers`. It gives
    False, or else, unless `silent`, adds a block and moves `state.line` past it."""

    triggers: str
    read: ReadBlock
    interrupts: bool = True  # it needs no blank line after a paragraph
    on_second_line: bool = False  # the trigger starts the line below, as under a table's header


class Renderer(NamedTuple):
    """`render(page, block)` gives the HTML of a block of this type, or None to leave it to the next."""

    type: str
    render: Render


class Grammar(NamedTuple):
    """In each list, earlier rules are tried first."""

    inline: Sequence[InlineRule]
    blocks: Sequence[BlockRule]
    renderers: Sequence[Renderer]
    openings: Sequence[Callable[[Context, list[Block]], None]]  # see the page's blocks before any is rendered
    endings: Sequence[Callable[[Context], str | None]]  # run after the last block, and may append HTML


def by_key(rules: Iterable[tuple[Iterable[str], Function]]) -> dict[str, tuple[Function, ...]]:
    table: dict[str, tuple[Function, ...]] = {}
    for keys, function in rules:
        for key in keys:
            table[key] = (*table.get(key, ()), function)
    return table


class InlineTable:
    def __init__(self, rules: Iterable[InlineRule]) -> None:
        self.rules = by_key((rule.triggers, rule.read) for rule in rules)
        characters = f"[{re.escape(''.join(key for key in self.rules if len(key) == 1) + _ESCAPED)}]"
        openings = "".join(f"{re.escape(key)}|" for key in self.rules if len(key) > 1)
        self.markup = re.compile(openings + characters)
        # A line break needs a rule only if there are spaces round it.
        self.next_trigger = re.compile(rf"{openings}{characters}(?:(?<!\n)|(?<= \n)|(?=[ \t]))").search
