"""Callouts: notes, tips and warnings set apart from the text."""

from sitegen.diagnostics import suggestion
from sitegen.markdown.engine.context import Context
from sitegen.markdown.markup import escape
from sitegen.markdown.shared.containers import Div

CALLOUTS = [f"callout-{kind}" for kind in ("note", "tip", "warning", "important", "caution")]


def callout(page: Context, node: Div) -> str | None:
    attributes, content, name = node.attributes, node.blocks, node.name
    if not name.startswith("callout"):
        return None
    if name not in CALLOUTS:
        hint = suggestion(name, CALLOUTS) or f"; the callouts are {', '.join(CALLOUTS)}"
        page.fault(node.source, attributes.start, f"unknown callout '{name}'{hint}")
        name = CALLOUTS[0]
    attributes.allow(page, ("title", "collapse"))
    id = attributes.claim_id(page)
    title = attributes.inline(page, "title")
    if not title and content and content[0].type == "heading":
        title = page.inline(content[0].source)
        content = content[1:]
    title = title or escape(page.language.text(name.replace("-", ".")))
    body = page.blocks(content)
    if collapse := attributes.options.get("collapse"):
        state = "" if collapse == "true" else " open"
        body = f'<details{state}><summary class="callout-title">{title}</summary>\n{body}</details>'
    else:
        body = f'<p class="callout-title">{title}</p>\n{body}'
    return f'<div class="callout {name}" role="note"{id}>{body}</div>\n'
