"""Equation numbers. Those inside LaTeX's `subequations` share one, as 1a and 1b."""

from dataclasses import dataclass

from sitegen.markdown.engine.context import Context, Label
from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.markup import escape
from sitegen.markdown.math.equations import LABEL, label_id
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.frames import letter
from sitegen.markdown.snippets import Snippet

GROUP_BEGIN = regex(rf"\s*\\begin\{{subequations\}}\s*(?:\\label\{{({LABEL})\}}\s*)?")
GROUP_END = regex(r"\\end\{subequations\}\s*")


@dataclass
class EquationGroup:
    number: str
    source: Snippet
    offset: int
    anchor: str = ""


class OpenGroup:
    group: EquationGroup | None = None


def inside(state: InlineState, start: int, end: int) -> tuple[int, int] | None:
    """If the TeX from `start` to `end` is one group, as between $$ and $$, begins it and gives its span."""
    begin = GROUP_BEGIN.match(state.src, start, end)
    close = begin and GROUP_END.search(state.src, begin.end(), end)
    if not begin or not close or close.end() != end:
        return None
    begin_group(state.page, begin[1], state.source, start)
    return begin.end(), close.start()


def begin_group(page: Context, label: str | None, source: Snippet, offset: int) -> None:
    check_closed(page)
    group = page.memory(OpenGroup).group = EquationGroup(str(page.count("equation")), source, offset)
    if label := label_id(label or ""):
        page.claim_id(label, source, offset)
        page.labels[label] = Label("equation", group.number)
        group.anchor = f'<span id="{escape(label)}"></span>'


def end_group(page: Context, source: Snippet, offset: int) -> None:
    if not page.memory(OpenGroup).group:
        page.fault(source, offset, "this ends no \\begin{subequations}; remove it")
    page.memory(OpenGroup).group = None


def check_closed(page: Context) -> None:
    if group := page.memory(OpenGroup).group:
        page.fault(group.source, group.offset, "this is never closed; end it with \\end{subequations}")


def next_number(page: Context) -> str:
    if not (group := page.memory(OpenGroup).group):
        return str(page.count("equation"))
    return group.number + letter(page.count(f"equation {group.number}") - 1)


def take_anchor(page: Context) -> str:
    """The target of a group's label, for its first equation to hold."""
    if not (group := page.memory(OpenGroup).group):
        return ""
    anchor, group.anchor = group.anchor, ""
    return anchor
