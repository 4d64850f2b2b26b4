"""A grammar put to work: blocks are parsed first, then each is rendered, with the text inside it."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt

from sitegen.markdown.engine.blocks import BlockParser
from sitegen.markdown.engine.context import PARAGRAPH, Context
from sitegen.markdown.engine.grammar import Grammar, by_key
from sitegen.markdown.engine.inlines import InlineParser
from sitegen.markdown.engine.tokens import PARAGRAPH_BLOCK, Block
from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex
from sitegen.markdown.snippets import Snippet
from sitegen.model import Passage, is_for_quarto

_URL_SAFE = regex(r"[\w./:#?=&+,@~-]*", re.ASCII)


class Engine(MarkdownIt):
    block: BlockParser
    inline: InlineParser

    def __init__(self, grammar: Grammar) -> None:
        super().__init__("commonmark")
        self.grammar = grammar
        self.block = BlockParser(grammar.blocks)
        self.inline = InlineParser(grammar.inline)
        self.renderers = by_key(([renderer.type], renderer.render) for renderer in grammar.renderers)

    def normalizeLink(self, url: str) -> str:
        # Taking a URL apart costs more than all else in a link, and changes nothing in most.
        return url if _URL_SAFE.fullmatch(url) else super().normalizeLink(url)

    def page_html(self, page: Context) -> str:
        blocks = self.read_blocks(page, Snippet(page.text, page.passage.line))
        for opening in self.grammar.openings:
            opening(page, blocks)
        html = self.blocks_html(page, blocks)
        return page.resolve(html + "".join([ending(page) or "" for ending in self.grammar.endings]))

    def is_plain_title(self, title: Passage) -> bool:
        return not self.inline.table(True, is_for_quarto(title.path)).markup.search(title.text)

    def read_blocks(self, page: Context, source: Snippet) -> list[Block]:
        return self.block.read(page, source)

    def inline_html(self, page: Context, source: Snippet, wrapper: str) -> str:
        return self.inline.render(page, source, wrapper)

    def blocks_html(self, page: Context, blocks: Sequence[Block]) -> str:
        html = []
        for block in blocks:
            if block.type == PARAGRAPH_BLOCK:
                html.append(self.inline.render(page, block.source, "%s" if block.hidden else PARAGRAPH))
                continue
            for render in self.renderers.get(block.type, ()):
                if (rendered := render(page, block)) is not None:
                    html.append(rendered)
                    break
            else:
                page.asides += block.nesting
                html.append(_bare_tag(block))
        return "".join(html)


def _bare_tag(block: Block) -> str:
    if block.nesting < 0:
        return f"</{block.tag}>\n"
    attributes = "".join([f' {name}="{escape(str(value))}"' for name, value in block.attrs.items()])
    return "<li>" if block.tag == "li" else f"<{block.tag}{attributes}>\n"
