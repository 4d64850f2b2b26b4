"""Pandoc's fenced divs, and Quarto's figures of any content."""

import re

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import BlockState
from sitegen.markdown.markup import escape
from sitegen.markdown.shared.attributes import (
    UNREADABLE,
    Attributes,
    read_attributes,
)
from sitegen.markdown.shared.containers import Div, caption_of
from sitegen.markdown.shared.frames import Frame
from sitegen.markdown.snippets import Snippet

_FENCE = re.compile(r":{3,}+[ \t\u00a0]*+")
_THEOREM = re.compile(r"(?:thm|lem|cor|prp|cnj|def|exm|exr)-")
_BARE_CLASS = re.compile(r"(\w[\w-]*+)[ \t:]*")


def div(state: BlockState, first: int, end: int, silent: bool) -> bool:
    source = state.source(first)
    fence = _FENCE.match(source.text)
    if not fence or state.indent(first) >= 4:
        return False
    if silent:
        return True
    page = state.page
    state.line = first + 1
    if fence.end() == len(source.text):
        page.fault(source, 0, "this ::: closes nothing; remove it, or indent it as the line that opens it")
        return True
    node = Div("div")
    node.attributes = _attributes(page, source, fence.end())
    node.blocks, closed = state.read_until(_FENCE, first + 1, end)
    if not closed:
        page.fault(source, 0, "this ::: is never closed; end it with ::: on a line of its own")
    state.add(node, source)
    return True


def _attributes(page: Context, source: Snippet, start: int) -> Attributes:
    if bare := _BARE_CLASS.fullmatch(source.text, start):
        return Attributes(source, start, bare.end(), classes=[bare[1]])
    found = read_attributes(source, start)
    if found and not source.text[found.end :].strip(": \t"):
        return found
    page.fault(source, start, "put the content on the lines below :::" if found else UNREADABLE)
    return Attributes(source, start, start)


def render(page: Context, node: Div) -> str:
    attributes, name = node.attributes, node.name
    attributes.allow(page, ("class", "lang", "style"))
    if _THEOREM.match(attributes.id):
        page.fault(
            node.source, attributes.start, 'theorems are not numbered; write {.callout-note title="…"}'
        )
    if attributes.id.startswith(("fig-", "tbl-")):
        return _captioned(page, node)
    extra = "".join(f' {key}="{escape(value)}"' for key, value in attributes.options.items())
    opening = f"<div{attributes.claim_id(page)}{extra}{name and ' hidden'}>"
    return f"{opening}\n{page.blocks(node.blocks, aside=bool(name))}</div>\n"


def _captioned(page: Context, node: Div) -> str:
    """Quarto's figure or table of any content, whose last paragraph is the caption."""
    kind = "table" if node.attributes.id.startswith("tbl-") else "figure"
    frame = Frame(page, kind, node.attributes)
    content = node.blocks
    end = len(content) - (len(content) > 1 and content[-1].is_paragraph)
    return frame.html(kind, page.blocks(content[:end]), caption_of(page, content[end:]))
