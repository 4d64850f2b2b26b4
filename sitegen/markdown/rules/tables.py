"""Pipe tables, whose cells may hold bars in math, code and values."""

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import BlockState
from sitegen.markdown.markup import COMMENT, escape
from sitegen.markdown.math.delimiters import Scanner
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import grids
from sitegen.markdown.shared.attributes import split_attributes
from sitegen.markdown.shared.frames import Frame
from sitegen.markdown.shared.table_blocks import TableBlock, is_caption, take_caption
from sitegen.markdown.snippets import Snippet

MAX_COLUMNS = 200

_RULE = regex(r"\|?[ \t]*+:?-++:?[ \t]*+(?:\|[ \t]*+:?-++:?[ \t]*+)*+\|?[ \t]*+")
_MAY_HIDE_BARS = regex(r"[$\\`{<]")
_HIDES_BAR = regex(r"\$[A-Za-z\\][^$|]*+\|[^$]*+(?<![\s|])\$|\{\{[^{}|]*+\||<!--")
_BAR = regex(r"(?<!\\)\|")
_ESCAPED_BAR_IN_CODE = regex(r"(?<!`)(`++)[^`]++\1")
_NUMBER = regex(r"[-+−–—(\[]?(?:(?:R|US)?[$€£]\s?)?[\d.,;\s%–—±×()\[\]−+-]*")
_STYLING = regex(r"</?(?:strong|em|small|br)>")
_ALIGNMENTS = {(True, True): "align-center", (False, True): "align-right", (True, False): "align-left"}


def table(state: BlockState, first: int, end: int, silent: bool) -> bool:
    second = first + 1
    if second >= end:
        return False
    rule = state.text(second)
    if not 0 <= state.indent(second) < 4 or rule[:2] in ("-", "- ", "-\t"):
        return False
    if not _RULE.fullmatch(rule) or "|" not in state.text(first):
        return False
    columns = [column.strip() for column in rule.strip().strip("|").split("|")]
    header = _cells(state.source(first), len(columns))
    if len(header) != len(columns) and not (rule[0] == "|" == state.text(first)[0]):
        return False
    if silent:
        return True
    node = TableBlock("table")
    node.source = state.source(first)
    node.alignments = [_ALIGNMENTS.get((column[0] == ":", column[-1] == ":"), "") for column in columns]
    node.rows = [_fitted(state.page, header, len(columns), node.source)]
    line = second + 1
    while state.is_text(line, end) and not is_caption(state, line):
        row = state.source(line)
        node.rows.append(_fitted(state.page, _cells(row, len(columns)), len(columns), row))
        line += 1
    state.line = line
    node.caption = take_caption(state, end)
    state.add(node, node.source)
    return True


def _cells(row: Snippet, expected: int) -> list[Snippet]:
    text = row.text
    bars = [bar.start() for bar in _BAR.finditer(text)]
    cells = _between(row, bars)
    if (_MAY_HIDE_BARS if len(cells) != expected else _HIDES_BAR).search(text):
        scanner = Scanner(text)
        bars, position = [], 0
        while position < len(text):
            start, position, _ = scanner.step(position, len(text), len(text))
            if text[start : start + 1] == "|":
                bars.append(start)
        cells = _between(row, bars)
    return cells


def _between(row: Snippet, bars: list[int]) -> list[Snippet]:
    text, line = row.text, row.line
    cells = [
        Snippet(text[start + 1 : end].strip(), line, start + 1)
        for start, end in zip([-1, *bars], [*bars, len(text)], strict=True)
    ]
    return cells[not cells[0].text : len(cells) - (not cells[-1].text)]


def _fitted(page: Context, cells: list[Snippet], width: int, row: Snippet) -> list[Snippet]:
    if width > MAX_COLUMNS:
        page.fault(row, 0, f"this table has more than the limit of {MAX_COLUMNS} columns")
        return []
    if len(cells) > width:
        message = (
            f"this row has {len(cells)} cells and the table has {width} columns; write \\| for a plain bar"
        )
        page.slip(row, cells[width].column - 1, message)
    return cells[:width] + [Snippet("", row.line)] * (width - len(cells))


def render(page: Context, node: TableBlock) -> str:
    if not node.caption:
        return grids.scrolling(page, grid(page, node), "")
    text, attributes = split_attributes(node.caption)
    attributes.allow(page, ())
    frame = Frame(page, "table", attributes)
    content = grid(page, node)
    caption = page.inline(text)
    return frame.html("table", grids.scrolling(page, content, f"{frame.label} {caption}"), caption)


def grid(page: Context, node: TableBlock) -> str:
    if not node.rows:
        return f"<pre>{escape(COMMENT.sub('', node.source.text))}</pre>"
    if page.marks:
        shape = f"{len(node.rows) - 1} rows and {len(node.alignments)} columns"
        page.marks.add("table", shape, f"a table of {shape}", node.source.line)
    header, *rows = [
        [_cell(page, cell, down, across) for across, cell in enumerate(row, 1)]
        for down, row in enumerate(node.rows, 1)
    ]
    classes = node.alignments[: len(header)]
    for index, column in enumerate(zip(*rows, strict=True)):
        if classes[index] in ("", "align-right") and any(column) and all(map(_is_number, column)):
            classes[index] = "numeric"
    return grids.table_html(header, rows, classes)


def _is_number(html: str) -> bool:
    return bool(_NUMBER.fullmatch(_STYLING.sub("", html) if "<" in html else html))


def _cell(page: Context, cell: Snippet, row: int, column: int) -> str:
    if "\\|" in cell.text:
        cell.text = _ESCAPED_BAR_IN_CODE.sub(lambda code: code[0].replace("\\|", "|"), cell.text)
    if not page.marks:
        return page.inline(cell)
    first, html = len(page.marks.found), page.inline(cell)
    page.marks.place_in_cell(first, row, column)
    return html
