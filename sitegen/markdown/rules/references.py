r"""LaTeX's cross-references: `\eqref{eq-bayes}` and its kin."""

from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.shared import crossrefs


def tex_reference(state: InlineState, silent: bool) -> bool:
    found = crossrefs.TEX_REFERENCE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        link = not state.linkLevel
        state.tokens.append(
            crossrefs.reference(state.page, found[2], found[1], state.source, found.start(2), link=link)
        )
    state.pos = found.end()
    return True
