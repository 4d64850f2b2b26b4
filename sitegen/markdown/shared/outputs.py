"""The HTML of each kind of thing that a cell shows."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager

from sitegen.diagnostics import InputError
from sitegen.markdown.engine.context import Context
from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import raw_html
from sitegen.markdown.shared.frames import plot_html
from sitegen.markdown.shared.grids import computed_grid, scrolling
from sitegen.model import Output

PICTURES = ("plot", "image", "plotly", "vega")
PRINTED = ("text", "warning", "error")
_BACKGROUND = regex(r"\bbackground(?:-color)?\s*:|\bbgcolor=")


class InOutput:
    """Whether the Markdown being read is a cell's output, where {{ is data and names no value."""

    now = False


def output_html(page: Context, output: Output, name: str, line: int) -> str:
    """`name` is HTML: the text alternative of a picture, or the name of a table."""
    if output.kind in PICTURES:
        return _picture(page, output, page.attribute_text(name), line)
    if output.table:
        return scrolling(page, computed_grid(output.table), name) + _whole_size(page, output)
    if output.kind in PRINTED:
        text = escape(output.text)
        return f'<pre class="output output-{output.kind}" tabindex="0"><samp>{text}</samp></pre>\n'
    if output.kind == "markdown":
        with _as_output(page, line):
            return page.inserted(output.text, line)
    if output.kind == "html":
        with _as_output(page, line):
            html = raw_html.checked(page, page.appended(f"{output.text}\n", line), typeset=False)
        light = " output-light" if _BACKGROUND.search(output.text) else ""
        return f'<div class="output-html{light} table-scroll" tabindex="0">{html}</div>\n'
    page.finding(line, f"an output of this cell is left out, for {output.text}; hide it with 'output: false'")
    return ""


def chart_html(page: Context, chart: Output, alt: str, line: int) -> str:
    """A place for js/charts.js to draw in. `alt` is escaped."""
    from sitegen.outputs.charts import borrowed_maps, chart_library, with_addresses

    borrowed = list(borrowed_maps(chart))

    def lead(address: str) -> str:
        if address.startswith(("http://", "https://", "//")):
            borrowed.append(f"{address}; save it beside the article, and name it by its path")
        return page.host.link(address, page.file_line(line)).url

    try:
        chart = with_addresses(chart, lead)
        library = page.host.attach(f"{chart.kind}.js", chart_library(chart.kind))
    except InputError as error:
        page.line_fault(line, str(error))
        return " "
    for each in dict.fromkeys(borrowed):
        page.finding(line, f"this chart has each reader's browser ask another host for {each}")
    page.host.need("css/cells.css")
    page.host.need("js/charts.js")
    data = page.host.attach("chart.json", chart.text.encode())
    waiting, failed = (escape(page.language.text(f"cells.{key}")) for key in ("chart", "chart_failed"))
    return (
        f'<div class="chart" role="group" aria-label="{alt}" data-kind="{chart.kind}"'
        f' data-library="{library}" data-src="{data}" data-failed="{failed}">'
        f"<p data-pagefind-ignore>{waiting}</p></div>\n"
    )


def _picture(page: Context, output: Output, alt: str, line: int) -> str:
    if output.kind == "plot":
        return plot_html(page, output.text, alt)
    if output.kind != "image":
        return chart_html(page, output, alt, line)
    url = page.host.attach(f"output{output.suffix}", base64.b64decode(output.text))
    size = f' width="{output.width}" height="{output.height}" loading="lazy"' if output.width else ""
    return f'<img src="{url}" alt="{alt}"{size}>'


def _whole_size(page: Context, table: Output) -> str:
    if not table.height:
        return ""
    rows, columns = map(page.language.integer, (table.height, table.width))
    return (
        f'<p class="output-size">{escape(page.language.text("cells.size", rows=rows, columns=columns))}</p>\n'
    )


@contextmanager
def _as_output(page: Context, line: int) -> Iterator[None]:
    """A library wrote what is read meanwhile, so no flaw in it stops a build."""
    faults, before = page.document.faults, len(page.document.faults)
    page.memory(InOutput).now = True
    yield
    page.memory(InOutput).now = False
    for fault in faults[before:]:
        page.finding(line, f"in this cell's output, {fault.message}")
    del faults[before:]
