"""Code blocks."""

import re

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.shared.code_blocks import code_block
from sitegen.markdown.snippets import Snippet

# Pandoc writes ```{.python}.
_LANGUAGE = re.compile(r"\s*(?:\{\s*\.?([\w+#-]+)[^{}]*\}|(\S*))")
_QUARTO_CELL = re.compile(r"\{(\w+)[\s,}]")


def render(page: Context, block: Block) -> str:
    if cell := _QUARTO_CELL.match(block.info):
        message = f"code in a page is not run; move it to compute.py, or write ```{cell[1]} to show it"
        page.fault(Snippet(block.info, block.source.line - 1), 0, message)
    found = _LANGUAGE.match(block.info)
    return code_block(page, (found[1] or found[2]) if found else "", block.source.text)
