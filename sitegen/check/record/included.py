"""The passages of the files that an article includes."""

import re
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from sitegen.check.record.prose import Piece, pieces
from sitegen.model import Passage

_INCLUDE = re.compile(r"""\{\{<\s*include\s+"?([^\s"]+\.q?md)"?\s*>\}\}""", re.IGNORECASE)


def with_included(text: Iterable[Piece], read: Callable[[str], str]) -> Iterator[Piece]:
    """They stand on the line that includes them, as the faults in such a file do."""
    for piece in text:
        yield piece
        for name in _INCLUDE.findall(piece.text) if "{{<" in piece.text else ():
            for each in pieces(None, Passage(read(name), name, 1)):
                differs = each.differs or piece.differs
                yield replace(each, line=piece.line, heading=piece.heading, differs=differs)
