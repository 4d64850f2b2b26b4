"""Pipe tables, whose cells may hold bars in math, code and values, and computed tables."""

import re

from sitegen.markdown.attributes import split_attributes
from sitegen.markdown.context import Context, Snippet
from sitegen.markdown.engine.states import BlockState, Node
from sitegen.markdown.markup import escape
from sitegen.markdown.math.delimiters import Scanner
from sitegen.markdown.rules.figures import Frame
from sitegen.model import Table

MAX_COLUMNS = 200

_RULE = re.compile(r"\|?[ \t]*+:?-++:?[ \t]*+(?:\|[ \t]*+:?-++:?[ \t]*+)*+\|?[ \t]*+")
_CAPTION = re.compile(r"(?:[Tt]able|[Tt]abela)?:[ \t]+(?=\S)")
_MAY_HIDE_BARS = re.compile(r"[$\\`{]")
_HIDES_BAR = re.compile(r"\$[A-Za-z\\][^$|]*+\|[^$]*+(?<![\s|])\$|\{\{[^{}|]*+\|")
_MARKUP = re.compile(r"[$\\`*_~\[^<>&\"{@]")
_BAR = re.compile(r"(?<!\\)\|")
_ESCAPED_BAR_IN_CODE = re.compile(r"(?<!`)(`++)[^`]++\1")
_NUMBER = re.compile(r"[-+−–—(\[]?(?:(?:R|US)?[$€£]\s?)?[\d.,;\s%–—±×()\[\]−+-]*")
_ALIGNMENTS = {(True, True): "align-center", (False, True): "align-right", (True, False): "align-left"}


class TableNode(Node):
    rows: list[list[Snippet]]  # the header first
    alignments: list[str]
    caption: Snippet | None = None


def table(state: BlockState, first: int, end: int, silent: bool) -> bool:
    second = first + 1
    start = state.bMarks[second] + state.tShift[second]
    if second >= end or state.src[start : start + 1] not in ("|", "-", ":"):
        return False
    rule = state.text(second)
    if not 0 <= state.sCount[second] - state.blkIndent < 4 or rule[:2] in ("-", "- ", "-\t"):
        return False
    if not _RULE.fullmatch(rule) or "|" not in state.text(first):
        return False
    columns = [column.strip() for column in rule.strip().strip("|").split("|")]
    header = _cells(state.source(first), len(columns))
    if len(header) != len(columns) and not (rule[0] == "|" == state.text(first)[0]):
        return False
    if silent:
        return True
    node = TableNode("table", level=state.level)
    node.source = state.source(first)
    node.alignments = [_ALIGNMENTS.get((column[0] == ":", column[-1] == ":"), "") for column in columns]
    node.rows = [_fitted(state.page, header, len(columns), node.source)]
    parent, state.parentType = state.parentType, "table"
    line = second + 1
    while _continues(state, line, end) and not _is_caption(state, line):
        row = state.source(line)
        node.rows.append(_fitted(state.page, _cells(row, len(columns)), len(columns), row))
        line += 1
    state.line = line
    node.caption = _caption_above(state) or _caption_below(state, end)
    state.parentType = parent
    state.tokens.append(node)
    return True


def _continues(state: BlockState, line: int, end: int) -> bool:
    if line >= end or state.isEmpty(line) or not 0 <= state.sCount[line] - state.blkIndent < 4:
        return False
    return not any(rule(state, line, end, True) for rule in state.md.block.ruler.getRules("blockquote"))


def _is_caption(state: BlockState, line: int) -> bool:
    return bool(_CAPTION.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line]))


def _caption_above(state: BlockState) -> Snippet | None:
    above = state.tokens[-3] if len(state.tokens) >= 3 else None
    if not isinstance(above, Node) or above.type != "paragraph_open" or state.tokens[-1].type != "inline":
        return None
    if not (opening := _CAPTION.match(above.source.text)):
        return None
    del state.tokens[-3:]
    return above.source.part(opening.end(), len(above.source.text))


def _caption_below(state: BlockState, end: int) -> Snippet | None:
    first = state.skipEmptyLines(state.line)
    if not _continues(state, first, end) or not _is_caption(state, first):
        return None
    state.line = first + 1
    while _continues(state, state.line, end):
        state.line += 1
    text = state.getLines(first, state.line, state.blkIndent, False)
    return Snippet(text.partition(":")[2].strip(), state.page.passage.line + first)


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
        page.fault(row, cells[width].column - 1, message)
    return cells[:width] + [Snippet("", row.line)] * (width - len(cells))


def render(page: Context, node: TableNode) -> str:
    if not node.caption:
        return scrolling(page, grid(page, node), "")
    text, attributes = split_attributes(node.caption)
    attributes.allow(page, ())
    frame = Frame(page, "table", attributes)
    content = grid(page, node)
    caption = page.inline(text)
    return frame.html("table", scrolling(page, content, f"{frame.label} {caption}"), caption)


def grid(page: Context, node: TableNode) -> str:
    if page.marks:
        shape = f"{len(node.rows) - 1} rows and {len(node.alignments)} columns"
        page.marks.add("table", shape, f"a table of {shape}", node.source.line)
    header, *rows = [[_cell(page, cell) for cell in row] for row in node.rows]
    classes = node.alignments[: len(header)]
    for index, column in enumerate(zip(*rows, strict=True)):
        if classes[index] in ("", "align-right") and any(column) and all(map(_NUMBER.fullmatch, column)):
            classes[index] = "numeric"
    return _table_html(header, rows, classes)


def _cell(page: Context, cell: Snippet) -> str:
    if not page.marks and not _MARKUP.search(cell.text):
        page.document.words += 1
        return cell.text
    if "\\|" in cell.text:
        cell.text = _ESCAPED_BAR_IN_CODE.sub(lambda code: code[0].replace("\\|", "|"), cell.text)
    return page.inline(cell)


def computed_grid(table: Table) -> str:
    rows = [[escape(cell) for cell in row] for row in table.rows]
    classes = ["numeric" if numeric else "" for numeric in table.numeric]
    return _table_html([escape(title) for title in table.header], rows, classes)


def _table_html(header: list[str], rows: list[list[str]], classes: list[str]) -> str:
    attributes = [name and f' class="{name}"' for name in classes]
    # An empty header cell heads nothing, and screen readers would announce it.
    titles = [
        f'<th scope="col"{extra}>{title}</th>' if title else "<td></td>"
        for extra, title in zip(attributes, header, strict=True)
    ]
    row_html = ("<tr>" + "".join([f"<td{extra}>{{}}</td>" for extra in attributes]) + "</tr>\n").format
    head = f"<thead>\n<tr>{''.join(titles)}</tr>\n</thead>\n" if any(header) else ""
    body = "".join([row_html(*row) for row in rows])
    return f"<table>\n{head}" + (body and f"<tbody>\n{body}</tbody>\n") + "</table>"


def scrolling(page: Context, table: str, name: str) -> str:
    """Lets a wide table scroll by itself, by keyboard too."""
    label = page.attribute_text(name) or escape(page.language.text("caption.unnamed_table"))
    return f'<div class="table-scroll" tabindex="0" role="group" aria-label="{label}">{table}</div>\n'
