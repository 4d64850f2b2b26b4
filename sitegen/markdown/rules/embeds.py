"""Computed tables and widgets: a div whose class names what to show, and whose content is the caption."""

from sitegen.diagnostics import FaultError, InputError
from sitegen.markdown.engine.context import Context
from sitegen.markdown.shared import computed, grids
from sitegen.markdown.shared.containers import Div, caption_of
from sitegen.markdown.shared.frames import Frame, keep_ids


def embed(page: Context, node: Div) -> str | None:
    attributes, name = node.attributes, node.name
    is_table = name == "table"
    # With `data`, a name that is not known is a misspelt widget's.
    if not name or not (is_table or "data" in attributes.options or page.host.has_widget(name)):
        return None
    frame = Frame(page, "table" if is_table or attributes.id.startswith("tbl-") else "figure", attributes)
    if page.marks:
        page.marks.add_computed(name, attributes.options, node.source.line)
    caption = caption_of(page, node.blocks)
    if is_table:
        return frame.html("table", _computed_table(page, node, f"{frame.label} {caption}"), caption)
    return frame.html("widget", _widget(page, node, name), caption)


def _computed_table(page: Context, node: Div, label: str) -> str:
    attributes, known = node.attributes, page.results.tables
    attributes.allow(page, ("data",))
    name = attributes.options.get("data")
    if name is None:
        page.fault(node.source, attributes.start, "say which table to show, as in {.table data=grid}")
    elif computed.is_computed(page, "table", name, known, node.source, attributes.places["data"]):
        return grids.scrolling(page, grids.computed_grid(known[name][page.language.code]), label)
    return ""


def _widget(page: Context, node: Div, name: str) -> str:
    attributes, known = node.attributes, page.results.data
    options = dict(attributes.options)
    data = options.pop("data", None)
    if data is not None and not computed.is_computed(
        page, "data", data, known, node.source, attributes.places["data"]
    ):
        return ""
    for key, text in options.items():
        options[key] = computed.fill(page, text, node.source, attributes.places[key])
    try:
        id = f"site-widget{page.count('widget')}"
        html = page.host.widget(name, id, None if data is None else known[data], options).replace("\0", "")
    except InputError as error:
        page.fault(node.source, attributes.start, str(error))
        return ""
    except FaultError as error:
        page.document.faults += error.faults
        return ""
    keep_ids(page, html)
    return html
