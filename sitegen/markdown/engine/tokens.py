"""markdown-it's tokens, made cheap to create."""

from collections.abc import Sequence
from typing import Literal

from markdown_it.token import Token

from sitegen.markdown.snippets import Snippet

Nesting = Literal[-1, 0, 1]
# markdown-it's lists know a paragraph by this name.
PARAGRAPH_BLOCK = "paragraph_open"


class LightToken(Token):
    """A token that sets only what differs from these defaults. Rules replace `attrs`, never change it."""

    attrs: dict[str, str | int | float] = {}  # noqa: RUF012
    content = markup = info = ""
    hidden = False
    source: Snippet

    def __init__(self, type: str, tag: str = "", nesting: Nesting = 0, level: int = 0) -> None:
        self.type = type
        self.tag = tag
        self.nesting = nesting
        self.level = level


class Block(LightToken):
    """A "heading" has its `tag`, and "code" the `info` after its fence. Lists and quotes open and close."""

    blocks: Sequence["Block"] = ()

    @property
    def is_paragraph(self) -> bool:
        return self.type == PARAGRAPH_BLOCK


def paragraph_block(source: Snippet, level: int = 0) -> Block:
    block = Block(PARAGRAPH_BLOCK, "p", 0, level)
    block.source = source
    return block
