"""Callouts: Quarto's divs, GitHub's `> [!NOTE]` and MkDocs' `!!! note`."""

from sitegen.diagnostics import suggestion
from sitegen.markdown.engine import commonmark
from sitegen.markdown.engine.context import Context, Label
from sitegen.markdown.engine.states import BlockState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.attributes import Attributes
from sitegen.markdown.shared.containers import Div, take_title
from sitegen.markdown.shared.crossrefs import CALLOUT_PREFIXES
from sitegen.markdown.snippets import Snippet

CALLOUTS = [f"callout-{kind}" for kind in ("note", "tip", "warning", "important", "caution")]

_ALERT = regex(r">[ \t]?\[!([A-Za-z]+)\]([-+]?)[ \t]*+(.*)")
_ADMONITION = regex(r'(!!!|\?\?\?\+?) ([A-Za-z]+)(?: inline(?: end)?)?(?: +"(.*)")?[ \t]*')
_NEAREST = {"hint": "tip", "success": "tip", "attention": "warning"} | dict.fromkeys(
    ["danger", "error", "failure", "bug"], "caution"
)


def alert(state: BlockState, first: int, end: int, silent: bool) -> bool:
    source, start = state.source(first), len(state.tokens)
    found = _ALERT.fullmatch(source.text)
    if not found:
        return False
    state.line = first + 1
    if state.line < end and state.indent(state.line) >= 0 and state.text(state.line).startswith(">"):
        commonmark.quote(state, state.line, end, False)
    blocks = state.take_blocks(start)[1:-1]
    _add(state, source, found[1], found[3], {"-": "true", "+": "false"}.get(found[2]), blocks)
    return True


def admonition(state: BlockState, first: int, end: int, silent: bool) -> bool:
    source = state.source(first)
    found = _ADMONITION.fullmatch(source.text)
    if not found:
        return False
    below = state.next_filled(first + 1)
    if below >= end or state.indent(below) - state.indent(first) < 2:
        if not silent:
            state.page.finding(source.line, "this shows as typed; indent the callout's text by four spaces")
        return False
    if not silent:
        blocks = state.read_hanging(first, end, len(source.text), min(4, state.indent(below)))
        _add(state, source, found[2], found[3], {"???": "true", "???+": "false"}.get(found[1]), blocks)
    return True


def _add(
    state: BlockState, source: Snippet, word: str, title: str, collapse: str | None, blocks: list[Block]
) -> None:
    """A kind that we lack keeps its word as the title."""
    name = f"callout-{word.lower()}"
    if name not in CALLOUTS:
        name, title = f"callout-{_NEAREST.get(word.lower(), 'note')}", title or word.capitalize()
    options = {"title": title or "", "collapse": collapse or ""}
    node = Div("div")
    node.attributes = Attributes(source, 0, 0, "", [name], options, dict.fromkeys(options, 0))
    node.blocks = blocks
    state.add(node, source)


def callout(page: Context, node: Div) -> str | None:
    attributes = node.attributes
    name = max((name for name in attributes.classes if name.startswith("callout")), key=len, default="")
    if not name:
        return None
    if name not in CALLOUTS:
        if name != "callout":
            hint = suggestion(name, CALLOUTS) or f"; the callouts are {', '.join(CALLOUTS)}"
            page.slip(node.source, attributes.start, f"unknown callout '{name}'{hint}")
        name = CALLOUTS[0]
    attributes.allow(page, ("title", "collapse"))
    id, word = attributes.claim_id(page), escape(page.language.text(name.replace("-", ".")))
    title = take_title(page, node, "title")
    if (prefix := attributes.id.partition("-")[0]) in CALLOUT_PREFIXES:
        word = f"{word}\u00a0{page.count(prefix)}"
        page.labels[attributes.id] = Label(prefix, word, numbered=False)
        title = title and f"{word}: {title}"
    title, body = title or word, page.blocks(node.blocks)
    if collapse := attributes.options.get("collapse"):
        state = "" if collapse.lower() == "true" else " open"
        body = f'<details{state}><summary class="callout-title">{title}</summary>\n{body}</details>'
    else:
        body = f'<p class="callout-title">{title}</p>\n{body}'
    return f'<div class="callout {name}" role="note"{id}>{body}</div>\n'
