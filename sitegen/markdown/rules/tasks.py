"""GitHub's task lists: `- [ ] to do` and `- [x] done`."""

from sitegen.markdown.engine.states import BlockState, InlineState
from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex

_BOX = regex(r"\[([ xX])\][ \t]+")


class TaskLines(set[int]):
    """Those on which a list item starts with a box."""


def note_line(state: BlockState, first: int, end: int, silent: bool) -> bool:
    if state.tokens and state.tokens[-1].type == "list_item_open" and _BOX.match(state.text(first)):
        state.page.memory(TaskLines).add(state.source(first).line)
    return False


def box(state: InlineState, silent: bool) -> bool:
    found = not state.pos and _BOX.match(state.src)
    if not found or silent or state.source.line not in state.page.memory(TaskLines):
        return False
    state.page.host.need("css/lists.css")
    done = found[1] != " "
    label = escape(state.page.language.text("tasks.done" if done else "tasks.to_do"))
    state.tokens.append(f'<span class="task{" done" * done}" role="img" aria-label="{label}"></span>')
    state.pos = found.end()
    return True
