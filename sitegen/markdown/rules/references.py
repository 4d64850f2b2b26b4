r"""LaTeX's cross-references: `\eqref{eq-bayes}` and its kin."""

import re

from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.shared import crossrefs
from sitegen.markdown.shared.matching import reads


@reads(crossrefs.TEX_REFERENCE)
def tex_reference(state: InlineState, found: re.Match[str]) -> str:
    link = not state.linkLevel
    return crossrefs.reference(state.page, found[2], found[1], state.source, found.start(2), link=link)
