"""The HTML of a table."""

from sitegen.markdown.engine.context import Context
from sitegen.markdown.markup import escape
from sitegen.model import Table


def computed_grid(table: Table) -> str:
    rows = [[escape(cell) for cell in row] for row in table.rows]
    classes = ["numeric" if numeric else "" for numeric in table.numeric]
    return table_html([escape(title) for title in table.header], rows, classes)


def table_html(header: list[str], rows: list[list[str]], classes: list[str]) -> str:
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
