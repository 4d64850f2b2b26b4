"""LaTeX's `subequations` among the text."""

from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.shared import numbering


def boundary(state: InlineState, silent: bool) -> bool:
    """The start or the end of a group, among the text."""
    begin = numbering.GROUP_BEGIN.match(state.src, state.pos, state.posMax)
    found = begin or numbering.GROUP_END.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        if begin:
            numbering.begin_group(state.page, begin[1], state.source, state.pos)
        else:
            numbering.end_group(state.page, state.source, state.pos)
    state.pos = found.end()
    return True
