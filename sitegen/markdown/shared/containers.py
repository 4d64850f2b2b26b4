"""Pandoc's fenced div, on which callouts, figures and widgets are built."""

from collections.abc import Sequence

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.shared.attributes import Attributes, split_attributes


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


def take_title(page: Context, node: Div, option: str) -> str:
    """From an option, or else from a heading at the top, which is removed."""
    if option in node.attributes.options or not node.blocks or node.blocks[0].type != "heading":
        return node.attributes.inline(page, option)
    heading, *node.blocks = node.blocks
    return as_title(page, heading)


def as_title(page: Context, heading: Block) -> str:
    """The words of a heading that starts no section."""
    title, attributes = split_attributes(heading.source)
    id, html = attributes.claim_id(page), page.inline(title)
    return f"<span{id}>{html}</span>" if id else html
