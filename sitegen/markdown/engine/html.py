"""Block tokens to HTML."""

import re
from typing import Any

from sitegen.markdown.context import Context, Snippet
from sitegen.markdown.markup import escape
from sitegen.markdown.rules import divs, headings, raw, tables

_QUARTO_CELL = re.compile(r"\{(\w+)[\s,}]")


def render_blocks(page: Context, blocks: list[Any], *, nested: bool = False) -> str:
    """Headings that are `nested` in another block are no sections of the page."""
    inline = page.parser.markdown.inline
    html: list[str] = []
    depth = int(nested)
    for index, block in enumerate(blocks):
        match block.type:
            case "inline" | "heading_close":
                pass
            case "paragraph_open" if block.hidden:
                html.append(inline.render_tight(page, block.source))
            case "paragraph_open":
                html.append(inline.render(page, block.source, paragraph=True))
            case "heading_open":
                source = Snippet(blocks[index + 1].content, page.passage.line + block.map[0])
                html.append(headings.render(page, int(block.tag[1]), source, is_section=not depth))
            case "fence" | "code_block":
                html.append(_code(page, block))
            case "table":
                html.append(tables.render(page, block))
            case "div":
                html.append(divs.render(page, block, render_blocks, nested=bool(depth)))
            case "html_block":
                html.append(
                    raw.checked(page, Snippet(block.content, page.passage.line + block.map[0]), typeset=True)
                )
            case "hr":
                html.append("<hr>\n")
            case _:
                depth += block.nesting
                html.append(_container_tag(block))
    return "".join(html)


def _code(page: Context, block: Any) -> str:
    info, line = block.info.strip(), page.passage.line + block.map[0]
    if info == "{=html}":
        return raw.checked(page, Snippet(block.content, line + 1), typeset=False)
    if cell := _QUARTO_CELL.match(info):
        message = f"code in a page is not run; move it to compute.py, or write ```{cell[1]} to show it"
        page.fault(Snippet(info, line), 0, message)
    return page.parser.highlighter.block(info, block.content)


def _container_tag(block: Any) -> str:
    if block.nesting < 0:
        return f"</{block.tag}>\n"
    attributes = "".join([f' {name}="{escape(str(value))}"' for name, value in block.attrs.items()])
    return "<li>" if block.tag == "li" else f"<{block.tag}{attributes}>\n"
