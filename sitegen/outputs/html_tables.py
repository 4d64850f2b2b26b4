"""A data frame that a notebook saved as HTML, read back into a plain table."""

import re
from html.parser import HTMLParser

from sitegen.model import Output, Table

MAX_SPAN = 1000

_FRAME = re.compile(r"<table[^<>]*\bclass=\"dataframe\b.*?</table>", re.DOTALL)
_SIZE = re.compile(r"<p>(\d+) rows × (\d+) columns</p>|shape: \(([\d_]+), ([\d_]+)\)")
# Colab puts buttons around a frame.
_FURNITURE = re.compile(r"<(style|script|svg|button|small)\b.*?</\1>|<[^<>]*>", re.DOTALL)
_NUMBER = re.compile(r"[-+]?[\d.,_]+(?:e[-+]?\d+)?%?|NaN|null|None|<NA>|-?inf|…|")
_STRUCTURE = {"table", "thead", "tbody", "tr", "th", "td"}


def frame_in_html(html: str) -> Output | None:
    """None unless the HTML is one frame of plain text, with nothing else to read."""
    if not (frame := _FRAME.search(html)):
        return None
    around = html[: frame.start()] + html[frame.end() :]
    if _FURNITURE.sub("", _SIZE.sub("", around)).strip():
        return None
    grid = _Grid()
    grid.feed(frame[0])
    if not grid.is_plain or not grid.rows:
        return None
    width = max(map(len, grid.rows))
    rows = [[row.get(place, "").strip() for place in range(width)] for row in grid.rows]
    rows = [["…" if text == "..." else text for text in row] for row in rows]
    head, body = rows[: grid.head_rows], rows[grid.head_rows :]
    # pandas names the index in a last row of the head, which is otherwise empty.
    has_names = len(head) > 1 and not any(head[-1][min(grid.index_width, width - 1) :])
    names = head.pop() if has_names else [""] * width
    header = [corner_title(names[n], " ".join(filter(None, (row[n] for row in head)))) for n in range(width)]
    numeric = [all(_NUMBER.fullmatch(row[place]) for row in body) for place in range(width)]
    size = _SIZE.search(around) if any("…" in row for row in rows) else None
    height, width = map(int, filter(None, size.groups())) if size else (0, 0)
    return Output("table", table=Table(header, body, numeric), width=width, height=height)


def corner_title(rows: str, columns: str) -> str:
    """The names of a frame's two axes, as a cross-tabulation has them."""
    return f"{rows} \\ {columns}" if rows and columns else rows or columns


class _Grid(HTMLParser):
    """A title that spans columns is repeated over each, and a cell that spans rows leaves blanks below it."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[dict[int, str]] = []
        self.head_rows = 0
        self.index_width = MAX_SPAN  # the columns before the first that holds data
        self.is_plain = True
        self._covered: dict[int, int] = {}  # column -> the number of rows down to which it is taken
        self._open = range(0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.is_plain &= tag in _STRUCTURE
        if tag == "tr":
            self.rows.append({place: "" for place, end in self._covered.items() if end > len(self.rows)})
        elif tag in ("th", "td") and self.rows:
            row = self.rows[-1]
            spans = {name: min(int(text), MAX_SPAN) for name, text in attrs if text and text.isdecimal()}
            start = next(place for place in range(len(row) + 1) if place not in row)
            if tag == "td":
                self.index_width = min(self.index_width, start)
            self._open = range(start, start + spans.get("colspan", 1))
            for place in self._open:
                row[place] = ""
                self._covered[place] = len(self.rows) + spans.get("rowspan", 1) - 1

    def handle_endtag(self, tag: str) -> None:
        self._open = range(0)
        if tag == "thead":
            self.head_rows = len(self.rows)

    def handle_data(self, data: str) -> None:
        for place in self._open:
            self.rows[-1][place] += data
