"""Where Quarto's divs put their content: in columns, in the margin, or wider than the text."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.tokens import Block, paragraph_block
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import layouts
from sitegen.markdown.shared.containers import Div

_OPTIONS = ("layout-ncol", "layout-nrow", "layout")
_ROW = regex(r"\[([^\[\]]+)\]")
_WIDTH = regex(r"-?\d{1,4}(?:\.\d+)?")
_SPAN = regex(r"g-col-(?:[a-z]{2,3}-)?(\d\d?)")
_NEXT_IMAGE = regex(r"(?<=[)}])\s+(?=!\[)")


class Rows(Block):
    """The last of `widths` serves for all further rows."""

    widths: list[list[float]]
    items: list[list[Block]]


def place(page: Context, node: Div) -> str | None:
    if not (name := node.attributes.take_class(layouts.PLACES)):
        return None
    return layouts.placed(page, name, page.blocks([node], aside=name in layouts.IN_MARGIN))


def arrange(page: Context, node: Div) -> None:
    """Puts the content in rows, and leaves the div, which may be a figure, to the next renderer."""
    attributes, content = node.attributes, node.blocks
    option = next((name for name in _OPTIONS if name in attributes.options), "")
    if not (content and (option or attributes.take_class(("columns", "grid")))):
        return
    end = len(content) - (attributes.id.startswith(("fig-", "tbl-")) and _is_words(content[-1]))
    rows = Rows("rows")
    rows.items = _items(content[:end])
    rows.widths = _asked(page, node, option, len(rows.items)) if option else [_own_widths(rows.items)]
    node.blocks = [rows, *content[end:]]


def _is_words(block: Block) -> bool:
    return block.is_paragraph and not block.source.text.startswith("![")


def _items(blocks: Sequence[Block]) -> list[list[Block]]:
    """Each block, with the heading above it; and each of several images in a paragraph."""
    items: list[list[Block]] = []
    depth = 0
    for block in blocks:
        parts = [block]
        if not depth and block.is_paragraph and not _is_words(block):
            text = block.source.text
            cuts = [0, *[gap.end() for gap in _NEXT_IMAGE.finditer(text)], len(text)]
            parts = [paragraph_block(block.source.part(*span)) for span in pairwise(cuts)]
        for part in parts:
            if depth or (items and items[-1][-1].type == "heading"):
                items[-1].append(part)
            else:
                items.append([part])
        depth += block.nesting
    return items


def _asked(page: Context, node: Div, option: str, count: int) -> list[list[float]]:
    typed = node.attributes.options.pop(option)
    if option == "layout":
        # A negative width is only a gap.
        rows = [[w for w in map(float, _WIDTH.findall(row)) if w > 0] for row in _ROW.findall(typed)]
        if rows and all(rows):
            return rows
    elif re.fullmatch(r"[1-9]\d?", typed):
        return [[1] * max(1, int(typed) if option == "layout-ncol" else -(-count // int(typed)))]
    example = '"[[1, 1], [1]]"' if option == "layout" else "2"
    page.finding(
        node.source.line, f"cannot read this layout, so all is in one column; write {option}={example}"
    )
    return [[1]]


def _own_widths(items: list[list[Block]]) -> list[float]:
    """Those of `.column` in hundredths, or of `.g-col-6` in twelfths, for as many as fill a row."""
    widths: list[float] = []
    for *_, block in items:
        width = 100 / len(items)
        if isinstance(block, Div):
            if typed := _WIDTH.match(block.attributes.options.pop("width", "")):
                width = abs(float(typed[0]))
            elif spans := _SPAN.findall(" ".join(block.attributes.classes)):
                width = int(spans[-1]) * 100 / 12
        widths.append(width)
    return widths[: max(1, sum(total < 111 for total in accumulate(widths)))]


def render(page: Context, rows: Rows) -> str:
    items = [page.blocks(item) for item in rows.items]
    html = []
    for widths in rows.widths[:-1]:
        html.append(layouts.grid(page, widths, items[: len(widths)]))
        del items[: len(widths)]
    return "".join(html) + layouts.grid(page, rows.widths[-1], items)
