"""Things side by side, as Quarto's `layout-ncol` sets them."""

from collections.abc import Sequence

from sitegen.markdown.engine.context import Context


def columns(page: Context, count: int, items: Sequence[str]) -> str:
    """Rows of `count` items, which stack where the screen is narrow."""
    page.host.need("css/layouts.css")
    cells = "".join([f"<div>{item}</div>\n" for item in items])
    return f'<div class="layout" style="--columns:{count}">\n{cells}</div>\n'
