"""Pandoc's definition lists: a term on one line, and each of its definitions after a colon."""

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import BlockState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.containers import caption_of
from sitegen.markdown.snippets import Snippet

_MARKER = regex(r":[ \t]+(?=\S)")
_TABLE_RULE = regex(r"[|+: \t]*-[-=|+: \t]{2,}")


class Definitions(Block):
    terms: list[tuple[Snippet, list[list[Block]]]]


def under_term(state: BlockState, first: int, end: int, silent: bool) -> bool:
    if not _is_definition(state, first + 1, end):
        return False
    _read(state, state.source(first), first + 1, end)
    return True


def after_blank(state: BlockState, first: int, end: int, silent: bool) -> bool:
    term = state.last_paragraph()
    if not term or "\n" in term.text or not _is_definition(state, first, end):
        return False
    state.drop_last_paragraph()
    _read(state, term, first, end)
    return True


def _is_definition(state: BlockState, line: int, end: int) -> bool:
    """The same colon starts the caption above a table."""
    if line >= end or not 0 <= state.indent(line) < 4 or not _MARKER.match(state.text(line)):
        return False
    below = state.next_filled(_end_of(state, line, end))
    rule = next(
        (state.text(at) for at in range(below, min(below + 2, end)) if _TABLE_RULE.fullmatch(state.text(at))),
        "",
    )
    return len(rule.replace("|", " ").replace("+", " ").split()) < 2 and "|" not in rule


def _end_of(state: BlockState, first: int, end: int) -> int:
    """It goes on through indented lines, and through the lines of its own paragraph."""
    for line in range(first + 1, end):
        text = state.text(line)
        if not text or state.indent(line) > state.indent(first):
            continue
        is_term = (
            line + 1 < end and _MARKER.match(state.text(line + 1)) and _MARKER.match(state.text(line - 1))
        )
        if is_term or _MARKER.match(text) or not state.text(line - 1) or not state.is_text(line, end):
            return line
    return end


def _read(state: BlockState, term: Snippet, line: int, end: int) -> None:
    definitions: list[list[Block]] = []
    while not definitions or _is_definition(state, line, end):
        marker = len(state.text(line)) - len(state.text(line)[1:].lstrip(" \t"))
        indent = 4 if "\t" in state.text(line)[:marker] else min(4, state.indent(line) + marker)
        definitions.append(state.read_hanging(line, _end_of(state, line, end), marker, indent))
        line = state.next_filled(state.line)
    if not (state.tokens and isinstance(block := state.tokens[-1], Definitions)):
        block = Definitions("definitions")
        block.terms = []
        state.add(block, term)
    block.terms.append((term, definitions))


def render(page: Context, block: Definitions) -> str:
    page.host.need("css/lists.css")
    html = []
    for term, definitions in block.terms:
        html.append(f"<dt>{page.inline(term).strip()}</dt>\n")
        html += [f"<dd>{caption_of(page, blocks)}</dd>\n" for blocks in definitions]
    return f'<dl class="definitions">\n{"".join(html)}</dl>\n'
