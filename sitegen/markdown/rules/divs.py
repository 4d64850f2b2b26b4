"""Pandoc's fenced divs: callouts, computed tables, figures of any content, and widgets."""

import re
from typing import Any

from sitegen.diagnostics import FaultError, InputError, suggestion
from sitegen.markdown.attributes import UNREADABLE, Attributes, read_attributes
from sitegen.markdown.context import BlockRenderer, Context, Snippet
from sitegen.markdown.engine.states import BlockState, Node
from sitegen.markdown.markup import escape
from sitegen.markdown.rules import tables, values
from sitegen.markdown.rules.figures import Frame, keep_ids

CALLOUTS = [f"callout-{kind}" for kind in ("note", "tip", "warning", "important", "caution")]

_FENCE = re.compile(r":{3,}+[ \t\u00a0]*+")
_THEOREM = re.compile(r"(?:thm|lem|cor|prp|cnj|def|exm|exr)-")
_BARE_CLASS = re.compile(r"(\w[\w-]*+)[ \t:]*")


class DivNode(Node):
    attributes: Attributes


def closes(state: BlockState, line: int) -> bool:
    return state.level == state.div_level and bool(_FENCE.fullmatch(state.text(line)))


def div(state: BlockState, first: int, end: int, silent: bool) -> bool:
    source = state.source(first)
    fence = _FENCE.match(source.text)
    if not fence or state.is_code_block(first):
        return False
    if silent:
        return True
    page = state.page
    state.line = first + 1
    if fence.end() == len(source.text):
        page.fault(source, 0, "this ::: closes nothing; remove it, or indent it as the line that opens it")
        return True
    node = DivNode("div", level=state.level)
    node.source = source
    node.attributes = _attributes(page, source, fence.end())
    outer = state.tokens, state.div_level, state.tight
    state.level += 1
    state.tokens, state.div_level = [], state.level
    state.md.block.tokenize(state, first + 1, end)
    if state.line < end and closes(state, state.line) and state.sCount[state.line] >= state.blkIndent:
        state.line += 1
    else:
        page.fault(source, 0, "this ::: is never closed; end it with ::: on a line of its own")
    node.blocks = state.tokens
    state.level -= 1
    state.tokens, state.div_level, state.tight = outer
    state.tokens.append(node)
    return True


def _attributes(page: Context, source: Snippet, start: int) -> Attributes:
    if bare := _BARE_CLASS.fullmatch(source.text, start):
        return Attributes(source, start, bare.end(), classes=[bare[1]])
    found = read_attributes(source, start)
    if found and not source.text[found.end :].strip(": \t"):
        return found
    page.fault(source, start, "put the content on the lines below :::" if found else UNREADABLE)
    return Attributes(source, start, start)


def render(page: Context, node: DivNode, blocks: BlockRenderer, *, nested: bool) -> str:
    attributes = node.attributes
    name = attributes.classes[0] if attributes.classes else ""
    if name.startswith("callout"):
        return _callout(page, node, name, blocks)
    if name not in ("", "hidden"):
        is_table = name == "table"
        frame = Frame(page, "table" if is_table or attributes.id.startswith("tbl-") else "figure", attributes)
        if page.marks:
            page.marks.add_computed(name, attributes.options, node.source.line)
        caption = _caption(page, node.blocks, blocks)
        if is_table:
            return frame.html("table", _computed_table(page, node, f"{frame.label} {caption}"), caption)
        return frame.html("widget", _widget(page, node, name), caption)
    attributes.allow(page, ("class", "lang", "style"))
    if _THEOREM.match(attributes.id):
        page.fault(
            node.source, attributes.start, 'theorems are not numbered; write {.callout-note title="…"}'
        )
    if attributes.id.startswith(("fig-", "tbl-")):
        return _captioned(page, node, blocks)
    extra = "".join(f' {key}="{escape(value)}"' for key, value in attributes.options.items())
    opening = f"<div{attributes.claim_id(page)}{extra}{name and ' hidden'}>"
    return f"{opening}\n{blocks(page, node.blocks, nested=nested or bool(name))}</div>\n"


def _caption(page: Context, content: list[Any], blocks: BlockRenderer) -> str:
    if len(content) == 3 and content[0].type == "paragraph_open":
        content[0].hidden = True
    return blocks(page, content, nested=True)


def _callout(page: Context, node: DivNode, name: str, blocks: BlockRenderer) -> str:
    attributes, content = node.attributes, list[Any](node.blocks)
    if name not in CALLOUTS:
        hint = suggestion(name, CALLOUTS) or f"; the callouts are {', '.join(CALLOUTS)}"
        page.fault(node.source, attributes.start, f"unknown callout '{name}'{hint}")
        name = CALLOUTS[0]
    attributes.allow(page, ("title", "collapse"))
    id = attributes.claim_id(page)
    title = attributes.inline(page, "title")
    if not title and content and content[0].type == "heading_open":
        title = page.inline(Snippet(content[1].content, page.passage.line + content[0].map[0]))
        content = content[3:]
    title = title or escape(page.language.text(name.replace("-", ".")))
    body = blocks(page, content, nested=True)
    if collapse := attributes.options.get("collapse"):
        state = "" if collapse == "true" else " open"
        body = f'<details{state}><summary class="callout-title">{title}</summary>\n{body}</details>'
    else:
        body = f'<p class="callout-title">{title}</p>\n{body}'
    return f'<div class="callout {name}" role="note"{id}>{body}</div>\n'


def _captioned(page: Context, node: DivNode, blocks: BlockRenderer) -> str:
    """Quarto's figure or table of any content, whose last paragraph is the caption."""
    kind = "table" if node.attributes.id.startswith("tbl-") else "figure"
    frame = Frame(page, kind, node.attributes)
    content, last = node.blocks, node.blocks[-3:]
    if len(content) <= 3 or last[0].type != "paragraph_open":
        last = []
    html = blocks(page, content[: len(content) - len(last)], nested=True)
    return frame.html(kind, html, _caption(page, last, blocks))


def _computed_table(page: Context, node: DivNode, label: str) -> str:
    attributes, known = node.attributes, page.results.tables
    attributes.allow(page, ("data",))
    name = attributes.options.get("data")
    if name is None:
        page.fault(node.source, attributes.start, "say which table to show, as in {.table data=grid}")
    elif values.is_computed(page, "table", name, known, node.source, attributes.places["data"]):
        return tables.scrolling(page, tables.computed_grid(known[name][page.language.code]), label)
    return ""


def _widget(page: Context, node: DivNode, name: str) -> str:
    attributes, known = node.attributes, page.results.data
    options = dict(attributes.options)
    data = options.pop("data", None)
    if data is not None and not values.is_computed(
        page, "data", data, known, node.source, attributes.places["data"]
    ):
        return ""
    for key, text in options.items():
        options[key] = values.fill(page, text, node.source, attributes.places[key])
    try:
        id = f"site-widget{page.count('widget')}"
        html = page.host.widget(name, id, None if data is None else known[data], options).replace("\0", "")
    except InputError as error:
        hint = f"; for a callout, write .callout-{name}" if f"callout-{name}" in CALLOUTS else ""
        page.fault(node.source, attributes.start, f"{error}{hint}")
        return ""
    except FaultError as error:
        page.document.faults += error.faults
        return ""
    keep_ids(page, html)
    return html
