"""Theorems and their kin, `::: {#thm-a}`, numbered by kind; and proofs."""

from sitegen.markdown.engine.context import Context, Label
from sitegen.markdown.markup import escape
from sitegen.markdown.shared.containers import Div, take_title
from sitegen.markdown.shared.crossrefs import THEOREMS


def render(page: Context, node: Div) -> str | None:
    attributes = node.attributes
    numbered = THEOREMS.get(attributes.id[:3]) if attributes.id[3:4] == "-" else None
    kind = numbered or attributes.take_class(["proof", *THEOREMS.values()])
    if not kind:
        return None
    page.host.need("css/theorems.css")
    attributes.allow(page, ("name",))
    id, number = attributes.claim_id(page), str(page.count(kind)) if numbered else ""
    if numbered:
        page.labels[attributes.id] = Label(kind, number)
    label = escape(page.language.text(f"reference.{kind}", number=number).strip())
    name = take_title(page, node, "name")
    title = f'<span class="theorem-title"><b>{label}</b>{name and f" ({name})"}.</span>'
    body = page.blocks(node.blocks)
    body = f"<p>{title} {body[3:]}" if body.startswith("<p>") else f"<p>{title}</p>\n{body}"
    return f'<div class="{"proof" if kind == "proof" else "theorem"}"{id}>{body}</div>\n'
