"""LaTeX's `subequations` among the text."""

import re

from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.shared import numbering
from sitegen.markdown.shared.matching import reads


@reads(numbering.GROUP_BEGIN)
def begin(state: InlineState, found: re.Match[str]) -> str:
    numbering.begin_group(state.page, found[1], state.source, state.pos)
    return ""


@reads(numbering.GROUP_END)
def end(state: InlineState, found: re.Match[str]) -> str:
    numbering.end_group(state.page, state.source, state.pos)
    return ""
