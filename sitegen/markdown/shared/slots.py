"""The places in an `.explore` block whose text follows the reader's choices."""

from collections.abc import Mapping, Sequence

from sitegen.markdown.engine.context import Context
from sitegen.model import Value


class Slots:
    """Of the block that is being rendered. Outside one, there are no states."""

    def __init__(self) -> None:
        self.open(0, [], 0)

    def open(self, block: int, states: Sequence[Mapping[str, Value]], start: int) -> None:
        self.block, self.states, self.start = block, states, start
        self.texts: list[Sequence[str]] = []  # by slot, then by state


def slot(page: Context, texts: Sequence[str]) -> tuple[str, str]:
    """Given one text, or one for each state: the opening text, and the attribute of a slot if they differ."""
    if len(set(texts)) == 1:
        return texts[0], ""
    slots = page.memory(Slots)
    slots.texts.append(texts)
    return texts[slots.start], f' data-slot="{slots.block}.{len(slots.texts) - 1}"'
