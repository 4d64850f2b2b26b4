"""Things side by side, in the margin, or wider than the text."""

from collections.abc import Sequence

from sitegen.markdown.engine.context import Context

MAX_COLUMNS = 12
IN_MARGIN = ("column-margin", "aside")
# The page has one width beyond the text's, which stands for all of Quarto's.
WIDE = tuple(
    f"column-{width}{side}"
    for width in ("body-outset", "page", "page-inset", "screen", "screen-inset")
    for side in ("", "-left", "-right", "-shaded")
)
PLACES = (*IN_MARGIN, *WIDE, "column-body")


def columns(page: Context, count: int, items: Sequence[str]) -> str:
    return grid(page, [1] * max(1, min(count, MAX_COLUMNS)), items)


def grid(page: Context, widths: Sequence[float], items: Sequence[str]) -> str:
    """Rows of items with these relative widths, which stack where the screen is narrow."""
    page.host.need("css/layouts.css")
    tracks = " ".join([f"{width:g}fr" for width in widths])
    cells = "".join([f"<div>{item}</div>\n" for item in items])
    return f'<div class="layout" style="--tracks:{tracks}">\n{cells}</div>\n'


def placed(page: Context, place: str, html: str) -> str:
    """`html` in the margin, or wider than the text, as one of PLACES says."""
    if place not in (*IN_MARGIN, *WIDE):
        return html
    page.host.need("css/layouts.css")
    opening = '<div class="margin-note" role="note">' if place in IN_MARGIN else '<div class="outset">'
    return f"{opening}\n{html}</div>\n"
