"""LaTeX's `subequations`: the equations inside share a number, as 1a and 1b."""

import re
from string import ascii_lowercase

from sitegen.markdown.context import Context, EquationGroup, Label, Snippet
from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.markup import escape

_BEGIN = re.compile(r"\s*\\begin\{subequations\}\s*(?:\\label\{([^\s{}\\]+)\}\s*)?")
_END = re.compile(r"\\end\{subequations\}\s*")


def boundary(state: InlineState, silent: bool) -> bool:
    """The start or the end of a group, among the text."""
    begin = _BEGIN.match(state.src, state.pos, state.posMax)
    found = begin or _END.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        if begin:
            _begin(state.page, begin[1], state.source, state.pos)
        else:
            _end(state.page, state.source, state.pos)
    state.pos = found.end()
    return True


def inside(state: InlineState, start: int, end: int) -> tuple[int, int] | None:
    """If the TeX from `start` to `end` is one group, as between $$ and $$, begins it and gives its span."""
    begin = _BEGIN.match(state.src, start, end)
    close = begin and _END.search(state.src, begin.end(), end)
    if not begin or not close or close.end() != end:
        return None
    _begin(state.page, begin[1], state.source, start)
    return begin.end(), close.start()


def _begin(page: Context, label: str | None, source: Snippet, offset: int) -> None:
    check_closed(page)
    group = page.equation_group = EquationGroup(str(page.count("equation")), source, offset)
    if label:
        page.claim_id(label, source, offset)
        page.labels[label] = Label("equation", group.number)
        group.anchor = f'<span id="{escape(label)}"></span>'


def _end(page: Context, source: Snippet, offset: int) -> None:
    if not page.equation_group:
        page.fault(source, offset, "this ends no \\begin{subequations}; remove it")
    page.equation_group = None


def check_closed(page: Context) -> None:
    if group := page.equation_group:
        page.fault(group.source, group.offset, "this is never closed; end it with \\end{subequations}")


def next_number(page: Context) -> str:
    if not (group := page.equation_group):
        return str(page.count("equation"))
    times, letter = divmod(page.count(f"equation {group.number}") - 1, len(ascii_lowercase))
    return group.number + ascii_lowercase[letter] * (times + 1)


def take_anchor(page: Context) -> str:
    """The target of a group's label, for its first equation to hold."""
    if not (group := page.equation_group):
        return ""
    anchor, group.anchor = group.anchor, ""
    return anchor
