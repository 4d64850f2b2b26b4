"""Quarto's `.panel-tabset`. Its panels follow each other under their titles until a script makes tabs."""

from itertools import accumulate, pairwise

from sitegen.markdown.engine.context import Context
from sitegen.markdown.markup import escape
from sitegen.markdown.shared.containers import Div, as_title


def render(page: Context, node: Div) -> str | None:
    if "panel-tabset" not in node.attributes.classes:
        return None
    attributes, blocks = node.attributes, node.blocks
    depths = accumulate(block.nesting for block in blocks)
    headings = [at for at, depth in enumerate(depths) if blocks[at].type == "heading" and not depth]
    starts = [at for at in headings if blocks[at].tag == blocks[headings[0]].tag]
    if not starts:
        page.finding(
            node.source.line, "this tabset has no tabs; start each with a heading, such as ## Python"
        )
        return page.blocks(blocks)
    page.host.need("css/tabsets.css")
    page.host.need("js/tabsets.js")
    attributes.allow(page, ())
    group = attributes.options.get("group", "")
    html = [
        page.blocks(blocks[: starts[0]]),
        f'<div class="tabset"{attributes.claim_id(page)} data-group="{escape(group)}">\n',
    ]
    for start, end in pairwise([*starts, len(blocks)]):
        title, panel = as_title(page, blocks[start]), page.blocks(blocks[start + 1 : end])
        html.append(f'<div class="tab-panel"><p class="tab-title">{title}</p>\n{panel}</div>\n')
    return "".join(html) + "</div>\n"
