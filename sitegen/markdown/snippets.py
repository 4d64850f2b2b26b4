"""Text that knows where it stands in its file."""

from bisect import bisect_left
from functools import cached_property

# Up to this offset, counting line breaks is quicker than an index of them.
NEAR = 2_000


class Snippet:
    """A run of Markdown without its block markers, which starts on `line`, at `column` or after it."""

    def __init__(self, text: str, line: int, column: int = 0) -> None:
        self.text = text
        self.line = line
        self.column = column

    @cached_property
    def _breaks(self) -> list[int]:
        breaks = [-1]
        while (found := self.text.find("\n", breaks[-1] + 1)) >= 0:
            breaks.append(found)
        return [*breaks, len(self.text)]

    def line_at(self, offset: int) -> int:
        if offset < NEAR:
            return self.line + self.text.count("\n", 0, offset)
        return self.line + bisect_left(self._breaks, min(offset, len(self.text))) - 1

    def column_at(self, offset: int, typed: str) -> int:
        """Where `offset` stands in `typed`, its line in the file; 0 if that cannot be told."""
        row = self.line_at(offset) - self.line
        end = self._breaks[row + 1]
        text = self.text[self._breaks[row] + 1 : end].lstrip()
        start = typed.find(text, 0 if row else self.column)
        return 0 if start < 0 else start + max(0, offset - (end - len(text))) + 1

    def part(self, start: int, end: int) -> "Snippet":
        return Snippet(self.text[start:end], self.line_at(start))
