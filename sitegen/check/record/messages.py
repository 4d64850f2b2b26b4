"""What authors and readers are told of translations that are behind."""

import re
from collections.abc import Iterator, Mapping, Sequence

from sitegen.check.record.prose import Piece
from sitegen.diagnostics import Fault
from sitegen.model import Lag

MIN_COPIED_WORDS = 8

_NOT_PROSE = re.compile(r"\$\$.*?\$\$|\$[^$]*\$|`[^`]*`|<[^>]*>|\{.*?\}+|\]\([^)]*\)|\\begin\{.*|[\\@]\w+")
_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,}")


def lag_fault(lag: Lag, paths: Mapping[str, str], slug: str) -> Fault:
    there = f"{paths[lag.ahead]}:{lag.ahead_line}"
    message = {
        "changed": f"this {lag.kind} is behind {there}, which has changed; bring it up to date",
        "removed": f"this {lag.kind} was removed after {there}; remove it here too",
        "moved": f"this {lag.kind} was moved to {there}; move it here too",
    }.get(lag.how if lag.is_here else "")
    message = message or f"the {lag.kind} {lag.how} at {there} has no counterpart after this; translate it"
    return Fault(
        paths[lag.language], lag.line, f"{message}, or run 'sitegen check --accept {slug}' if the two agree"
    )


def copies(texts: Mapping[str, Sequence[Piece]], paths: Mapping[str, str]) -> Iterator[Fault]:
    """Files in which most words stand in passages that an earlier language has, letter for letter."""
    earlier: dict[str, tuple[str, int]] = {}
    for code, text in texts.items():
        same = [piece for piece in text if piece.text in earlier and not piece.differs]
        if (copied := sum(map(_words, same))) >= MIN_COPIED_WORDS and 2 * copied > sum(map(_words, text)):
            piece = max(same, key=_words)
            path, line = earlier[piece.text]
            advice = "translate it, or keep it out of the site with 'draft: true' until you have"
            yield Fault(
                paths[code], piece.line, f"this and most of the file is a copy of {path}:{line}; {advice}"
            )
        earlier = {piece.text: (paths[code], piece.line) for piece in text} | earlier


def _words(piece: Piece) -> int:
    return len(_WORD.findall(_NOT_PROSE.sub(" ", piece.text)))
