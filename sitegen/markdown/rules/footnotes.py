"""Footnotes: `[^name]` with a definition, and `^[in place]`. They are numbered as they are first used."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from sitegen.diagnostics import suggestion
from sitegen.markdown.engine import commonmark
from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import BlockState, InlineState
from sitegen.markdown.engine.tokens import Block, paragraph_block
from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.frames import letter
from sitegen.markdown.snippets import Snippet

_REFERENCE = regex(r"\[\^([^\s\[\]]{1,200})\]")


class Note(NamedTuple):
    source: Snippet
    blocks: list[Block]


@dataclass
class Notes:
    defined: dict[str, Note] = field(default_factory=dict)
    places: Counter[str] = field(default_factory=Counter)  # how often each is cited
    numbers: dict[str, int] = field(default_factory=dict)
    # Each name, and the section that first uses it.
    order: list[tuple[str, int]] = field(default_factory=list)


def definition(state: BlockState, first: int, end: int, silent: bool) -> bool:
    source = state.source(first)
    found = _REFERENCE.match(source.text)
    if not found or not source.text.startswith(":", found.end()) or state.indent(first) >= 4:
        return False
    if not silent:
        name, notes = found[1], state.page.memory(Notes).defined
        blocks = state.read_hanging(first, end, found.end() + 1, 4)
        below = state.next_filled(state.line)
        if not blocks and state.page.is_quarto and state.is_text(below, end):  # as Pandoc reads it
            blocks = state.read_hanging(below, end, 0, 4)
        if not blocks:
            state.page.finding(source.line, "this footnote is empty; start its text after the colon")
        if name in notes:
            state.page.fault(
                source, 0, f"the footnote '{name}' is also defined on line {notes[name].source.line}"
            )
        notes.setdefault(name, Note(source, blocks))
    return True


def reference(state: InlineState, silent: bool) -> bool:
    # While markdown-it looks for the end of a link's text, a bracket that is a token would undo the link.
    found = not silent and _REFERENCE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    name, notes = found[1], state.page.memory(Notes).defined
    if name in notes:
        _refer(state, name)
    else:
        hint = suggestion(name, notes) or f"; add a paragraph that starts with [^{name}]:"
        state.slip(state.pos, f"unknown footnote '{name}'{hint}")
        return False
    state.pos = found.end()
    return True


def inline_note(state: InlineState, silent: bool) -> bool:
    start = state.pos + 2
    if silent or not state.src.startswith("^[", state.pos) or not state.has_ahead("]", start):
        return False
    end = commonmark.closing_bracket(state, start - 1)
    if end < 0 or state.src.startswith("(", end + 1):
        return False
    source, notes = state.source.part(start, end), state.page.memory(Notes).defined
    name = f"in place {len(notes)}"
    notes[name] = Note(source, [paragraph_block(source)])
    _refer(state, name)
    state.pos = end + 1
    return True


def _refer(state: InlineState, name: str) -> None:
    page, notes = state.page, state.page.memory(Notes)
    if state.linkLevel:
        state.fault(state.pos, "a footnote cannot stand inside a link; move it after the link")
    if name not in notes.numbers:
        notes.order.append((name, page.marks.section if page.marks else 0))
        notes.numbers[name] = len(notes.order)
    number = notes.numbers[name]
    notes.places[name] += 1
    id = _place_id(number, notes.places[name])
    state.tokens.append(f'<sup class="footnote-ref"><a href="#fn-{number}" id="{id}">{number}</a></sup>')


def _place_id(number: int, place: int) -> str:
    return f"fnref-{number}" if place == 1 else f"fnref-{number}-{place}"


def _back_links(page: Context, number: int, places: int) -> str:
    links = []
    for place in range(1, places + 1):
        id, mark = _place_id(number, place), letter(place - 1) if places > 1 else ""
        page.claim_own_id(id, "a footnote")
        label = escape(page.language.text("footnotes.back", number=f"{number}{mark}"))
        mark = mark and f"<sup>{mark}</sup>"
        links.append(f'<a class="footnote-back" href="#{id}" aria-label="{label}">↩\ufe0e{mark}</a>')
    return " ".join(links)


def section(page: Context) -> str:
    bodies, items, notes = [], [], page.memory(Notes)
    # A note may use further notes, which lengthen the list.
    for name, section in notes.order:
        if page.marks:
            page.marks.section = section
        bodies.append(page.blocks(notes.defined[name].blocks).rstrip())
    for (name, number), html in zip(notes.numbers.items(), bodies, strict=True):
        back = _back_links(page, number, notes.places[name])
        html = f"{html[:-4]}\u00a0{back}</p>" if html.endswith("</p>") else f"{html}<p>{back}</p>"
        items.append(f'<li id="fn-{number}">{html}</li>\n')
        page.claim_own_id(f"fn-{number}", "a footnote")
    for name, note in notes.defined.items():
        if name not in notes.numbers:
            page.slip(
                note.source, 0, f"nothing refers to this footnote; put [^{name}] in the text, or remove it"
            )
    if not items:
        return ""
    title = escape(page.language.text("footnotes.title"))
    return f'<section class="footnotes" aria-label="{title}">\n<ol>\n{"".join(items)}</ol>\n</section>\n'
