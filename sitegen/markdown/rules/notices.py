"""Notices that the build sets between an author's blocks, such as that a translation is behind."""

from collections.abc import Sequence

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.markup import escape
from sitegen.markdown.shared.outline import Outline
from sitegen.model import Notice


class NoticeBlock(Block):
    notice: Notice


def insert(page: Context, blocks: list[Block]) -> None:
    for notice in sorted(page.notices, key=lambda notice: bool(notice.url)):
        blocks[:] = _with(notice, blocks)


def _with(notice: Notice, blocks: Sequence[Block]) -> list[Block]:
    """Beside the block that holds its line. Only a container of sections is entered."""
    block = NoticeBlock("notice")
    block.notice = notice
    starts = (n for n, at in enumerate(blocks) if hasattr(at, "source") and at.source.line <= notice.line)
    index = max(starts, default=-1)
    if index >= 0 and any(inner.type == "heading" for inner in blocks[index].blocks):
        blocks[index].blocks = _with(notice, blocks[index].blocks)
        return list(blocks)
    index = max(0, index + notice.after)
    return [*blocks[:index], block, *blocks[index:]]


def render(page: Context, block: NoticeBlock) -> str:
    notice = block.notice
    page.host.need("css/behind.css")
    if not notice.url:
        kind = "behind-gap" if notice.after else "behind-mark"
        return f'<span class="{kind}" data-pagefind-ignore>{escape(notice.text)}</span>\n'
    # A heading's id may be a word of this language; its number is the same in all.
    sections = page.memory(Outline).sections
    fragment = f"#%C2%A7{sections[-1].number}" if sections and sections[-1].number else ""
    link = f'<a href="{escape(notice.url)}{fragment}" hreflang="{notice.language}">{escape(notice.link)}</a>'
    return f'<p class="behind" role="note" data-pagefind-ignore>{escape(notice.text)} {link}</p>\n'
