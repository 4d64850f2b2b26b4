"""Pandoc's fenced divs, and Quarto's figures of any content."""

from sitegen.diagnostics import suggestion
from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import BlockState
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.attributes import UNREADABLE, Attributes, read_attributes
from sitegen.markdown.shared.conditions import is_shown
from sitegen.markdown.shared.containers import Div, caption_of
from sitegen.markdown.shared.frames import Frame, framed_kind
from sitegen.markdown.snippets import Snippet

_FENCE = regex(r":{3,}+[ \t\u00a0]*+")
_BARE_CLASS = regex(r"(?:(\w[\w-]*+)|\{\s*\})[ \t:]*")
# Quarto's own wrappers, which need no style.
_PLAIN = regex(r"cell(?:-[\w-]+)?|column|g-col[\w-]*")
_USUAL = (
    "callout-note",
    "callout-tip",
    "callout-warning",
    "panel-tabset",
    "column-margin",
    "columns",
    "proof",
)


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
        page.slip(source, 0, "this ::: closes nothing; remove it, or indent it as the line that opens it")
        return True
    node = Div("div")
    node.attributes = _attributes(page, source, fence.end())
    node.blocks, closed = state.read_until(_FENCE, first + 1, end)
    if not closed:
        page.slip(source, 0, "this ::: is never closed; end it with ::: on a line of its own")
    state.add(node, source)
    return True


def _attributes(page: Context, source: Snippet, start: int) -> Attributes:
    if bare := _BARE_CLASS.fullmatch(source.text, start):
        return Attributes(source, start, bare.end(), classes=[bare[1]] if bare[1] else [])
    found = read_attributes(source, start)
    if found and not source.text[found.end :].strip(": \t"):
        return found
    page.fault(source, start, "put the content on the lines below :::" if found else UNREADABLE)
    return Attributes(source, start, start)


def conditional(page: Context, node: Div) -> str | None:
    """What Quarto would leave out of a web page is not published."""
    return None if is_shown(node.attributes) else ""


def render(page: Context, node: Div) -> str:
    attributes = node.attributes
    if kind := framed_kind(attributes.id):
        return _captioned(page, node, kind)
    hidden = attributes.take_class(["hidden"])
    if node.name and not _PLAIN.fullmatch(node.name):
        hint = suggestion(node.name, _USUAL) or f"; if your own style is for it, write class={node.name}"
        page.finding(
            node.source.line, f"the block '.{node.name}' is not known, and shows as plain text{hint}"
        )
    opening = f"<div{attributes.claim_id(page)}{attributes.html(page)}{hidden and ' hidden'}>"
    return f"{opening}\n{page.blocks(node.blocks, aside=bool(hidden))}</div>\n"


def _captioned(page: Context, node: Div, kind: str) -> str:
    """Quarto's figure or table of any content, whose last paragraph is the caption."""
    node.attributes.allow(page, ("class", "lang", "style"))
    frame = Frame(page, kind, node.attributes)
    content = node.blocks
    end = len(content) - (len(content) > 1 and content[-1].is_paragraph)
    with frame.holding():
        html = page.blocks(content[:end])
    return frame.html(kind, html, caption_of(page, content[end:]))
