"""`{python} x`, in prose or in a formula."""

import re

from sitegen.diagnostics import InputError
from sitegen.markdown.engine.context import Context
from sitegen.model import CellText, Output, ShownCell


def evaluated(page: Context, found: re.Match[str], line: int) -> Output:
    """A value or Markdown, on one line; or else the code, as what is unshown."""
    code = found[1].strip().replace("\n", " ")
    if page.marks:
        page.marks.add("value", code, found[0], line)
    shown = ask_for_cell(page, CellText(code, line))
    if shown and shown.outputs:
        return Output(shown.outputs[0].kind, shown.outputs[0].text.replace("\n", " "))
    if shown and not page.results.failed:
        page.finding(line, "this expression is not run, so the page shows its code in place of its value")
    return Output("unshown", code)


def ask_for_cell(page: Context, text: CellText) -> ShownCell | None:
    try:
        if not page.site:
            raise InputError("no code runs in a title; call article.value in a cell, and write {{ name }}")
        return page.host.cell(text)
    except InputError as error:
        page.line_fault(text.line, str(error))
        return None
