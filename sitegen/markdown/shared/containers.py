"""Pandoc's fenced div, on which callouts, figures and widgets are built."""

from collections.abc import Sequence

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.shared.attributes import (
    Attributes,
)


class Div(Block):
    attributes: Attributes

    @property
    def name(self) -> str:
        """Its first class."""
        return self.attributes.classes[0] if self.attributes.classes else ""


def caption_of(page: Context, content: Sequence[Block]) -> str:
    """Blocks as a caption, where a lone paragraph needs no <p>."""
    if len(content) == 1 and content[0].is_paragraph:
        content[0].hidden = True
    return page.blocks(content)
