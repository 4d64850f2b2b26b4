"""A typed table, however it was typed, and its caption."""

from sitegen.markdown.engine.states import BlockState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.patterns import regex
from sitegen.markdown.snippets import Snippet

_CAPTION = regex(r"(?:[Tt]able|[Tt]abela)?:[ \t]+(?=\S)")


class TableBlock(Block):
    rows: list[list[Snippet]]  # the header first; with none, `source` shows as it was typed
    alignments: list[str]
    caption: Snippet | None = None


def take_caption(state: BlockState, end: int) -> Snippet | None:
    """For the table that has just been read, but not yet added."""
    return _caption_above(state) or _caption_below(state, end)


def is_caption(state: BlockState, line: int) -> bool:
    return bool(_CAPTION.match(state.text(line)))


def _caption_above(state: BlockState) -> Snippet | None:
    above = state.last_paragraph()
    if not above or not (opening := _CAPTION.match(above.text)):
        return None
    state.drop_last_paragraph()
    return above.part(opening.end(), len(above.text))


def _caption_below(state: BlockState, end: int) -> Snippet | None:
    first = state.next_filled(state.line)
    if not state.is_text(first, end) or not is_caption(state, first):
        return None
    state.line = first + 1
    while state.is_text(state.line, end):
        state.line += 1
    lines = state.lines(first, state.line)
    return Snippet(lines.text.partition(":")[2].strip(), lines.line)
