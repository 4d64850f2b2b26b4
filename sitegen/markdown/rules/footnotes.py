"""Footnotes: `[^name]` with a definition, and `^[in place]`. They are numbered as they are first used."""

import re

from markdown_it.helpers import parseLinkLabel

from sitegen.diagnostics import suggestion
from sitegen.markdown.context import BlockRenderer, Context, Note
from sitegen.markdown.engine.states import BlockState, InlineState, Node
from sitegen.markdown.markup import escape

_REFERENCE = re.compile(r"\[\^([^\s\[\]]{1,200})\]")


def definition(state: BlockState, first: int, end: int, silent: bool) -> bool:
    source = state.source(first)
    found = _REFERENCE.match(source.text)
    if not found or not source.text.startswith(":", found.end()):
        return False
    from mdit_py_plugins.footnote.index import footnote_def

    start = len(state.tokens)
    matched = footnote_def(state, first, end, silent)
    if matched and not silent:
        page, name = state.page, found[1]
        if name in page.notes:
            message = f"the footnote '{name}' is also defined on line {page.notes[name].source.line}"
            page.fault(source, 0, message)
        page.notes.setdefault(name, Note(source, state.tokens[start + 1 : -1]))
        del state.tokens[start:]
    return matched


def reference(state: InlineState, silent: bool) -> bool:
    # While markdown-it looks for the end of a link's text, a bracket that is a token would undo the link.
    found = not silent and _REFERENCE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    name, notes = found[1], state.page.notes
    if name in notes:
        _refer(state, name)
    else:
        hint = suggestion(name, notes) or f"; add a paragraph that starts with [^{name}]:"
        state.fault(state.pos, f"unknown footnote '{name}'{hint}")
    state.pos = found.end()
    return True


def inline_note(state: InlineState, silent: bool) -> bool:
    start = state.pos + 2
    if silent or not state.src.startswith("^[", state.pos) or state.html_terminator_last("]") < start:
        return False
    end = parseLinkLabel(state, start - 1)
    if end < 0 or state.src.startswith("(", end + 1):
        return False
    paragraph = Node("paragraph_open")
    paragraph.source = state.source.part(start, end)
    name = f"in place {len(state.page.notes)}"
    state.page.notes[name] = Note(paragraph.source, [paragraph])
    _refer(state, name)
    state.pos = end + 1
    return True


def _refer(state: InlineState, name: str) -> None:
    page = state.page
    if state.linkLevel:
        state.fault(state.pos, "a footnote cannot stand inside a link; move it after the link")
    id = ""
    if name not in page.note_numbers:
        page.note_order.append((name, page.marks.section if page.marks else 0))
        page.note_numbers[name] = len(page.note_order)
        id = f' id="fnref-{len(page.note_order)}"'
    number = page.note_numbers[name]
    state.tokens.append(f'<sup class="footnote-ref"><a href="#fn-{number}"{id}>{number}</a></sup>')


def section(page: Context, render: BlockRenderer) -> str:
    items = []
    # A note may use further notes, which lengthen the list.
    for number, (name, section) in enumerate(page.note_order, 1):
        if page.marks:
            page.marks.section = section
        html = render(page, page.notes[name].blocks, nested=True).rstrip()
        label = escape(page.language.text("footnotes.back", number=number))
        back = f'<a class="footnote-back" href="#fnref-{number}" aria-label="{label}">↩\ufe0e</a>'
        html = f"{html[:-4]}\u00a0{back}</p>" if html.endswith("</p>") else f"{html}<p>{back}</p>"
        items.append(f'<li id="fn-{number}">{html}</li>\n')
        page.claim_own_id(f"fn-{number}", "a footnote")
        page.claim_own_id(f"fnref-{number}", "a footnote")
    for name, note in page.notes.items():
        if name not in page.note_numbers:
            page.fault(
                note.source, 0, f"nothing refers to this footnote; put [^{name}] in the text, or remove it"
            )
    if not items:
        return ""
    title = escape(page.language.text("footnotes.title"))
    return f'<section class="footnotes" aria-label="{title}">\n<ol>\n{"".join(items)}</ol>\n</section>\n'
