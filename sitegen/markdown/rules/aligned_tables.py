"""Pandoc's tables that are drawn with spaces and dashes. A simple one is read; the others show as typed."""

from itertools import pairwise

from sitegen.markdown.engine.states import BlockState
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.table_blocks import TableBlock, is_caption, take_caption
from sitegen.markdown.snippets import Snippet

_COLUMNS = regex(r"-{2,}+(?: ++-{2,}+)++[ \t]*")
_BORDER = regex(r"-{3,}+[ \t]*")
_GRID_BORDER = regex(r"(?:\+[-=:]{3,}+)++\+[ \t]*")
_DASHES = regex("-+")
_MAX_HEADER_LINES = 3
_MAX_LINES = 500


def simple(state: BlockState, first: int, end: int, silent: bool) -> bool:
    """A header over runs of dashes, and rows up to a blank line."""
    if first + 2 >= end or not _COLUMNS.fullmatch(state.text(first + 1)) or not state.text(first + 2):
        return False
    if _BORDER.fullmatch(state.text(first)) or state.indent(first + 1) < 0:
        return False
    last = _paragraph_end(state, first, end)
    header, rule, *lines = state.lines(first, last).text.expandtabs(4).split("\n")
    spans = [dashes.span() for dashes in _DASHES.finditer(rule)]
    cuts = [start for start, _ in spans[1:]]
    rows = [(at, line) for at, line in enumerate([header, rule, *lines]) if line.strip("- ")]
    if any(" " not in line.ljust(cut + 1)[cut - 1 : cut + 1] for _, line in rows for cut in cuts):
        return _as_typed(state, first, last, end)
    node, top = TableBlock("table"), state.source(first)
    node.rows = [
        [Snippet(line[a:b].strip(), top.line + at, a) for a, b in pairwise([0, *cuts, len(line) + cuts[-1]])]
        for at, line in rows
    ]
    node.alignments = [_alignment(header.ljust(stop)[start:stop]) for start, stop in spans]
    return _add(state, node, top, last, end)


def _alignment(title: str) -> str:
    return "" if title[0] != " " else "align-center" if title[-1] == " " else "align-right"


def drawn(state: BlockState, first: int, end: int, silent: bool) -> bool:
    """A grid table, or one between two lines of dashes."""
    text, below = state.text(first), range(first + 1, min(end, first + _MAX_LINES))
    if not below or not state.text(first + 1):
        return False
    if _GRID_BORDER.fullmatch(text) and state.text(first + 1).startswith("|"):
        return _as_typed(state, first, _paragraph_end(state, first, end), end)
    has_header = _BORDER.fullmatch(text) and any(
        _COLUMNS.fullmatch(state.text(line)) for line in below[1 : 1 + _MAX_HEADER_LINES]
    )
    if not (has_header or _COLUMNS.fullmatch(text)):
        return False
    closer = _BORDER if has_header else _COLUMNS
    last = next((line for line in below if closer.fullmatch(state.text(line))), None)
    return last is not None and _as_typed(state, first, last + 1, end)


def _paragraph_end(state: BlockState, first: int, end: int) -> int:
    ends = (
        line
        for line in range(first + 1, end)
        if not state.text(line)
        or state.indent(line) < 0
        or state.text(line).startswith(":::")
        or is_caption(state, line)
    )
    return next(ends, end)


def _as_typed(state: BlockState, first: int, last: int, end: int) -> bool:
    source, node = state.lines(first, last), TableBlock("table")
    state.page.finding(
        source.line, "this table shows as typed; write rows of | cells |, with |---| under the first"
    )
    node.rows = []
    return _add(state, node, source, last, end)


def _add(state: BlockState, node: TableBlock, source: Snippet, last: int, end: int) -> bool:
    state.line = last
    node.caption = take_caption(state, end)
    state.add(node, source)
    return True
