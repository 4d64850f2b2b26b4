"""Words in every language, carried through one run of a cell.

A cell runs once, so its `t` gives the first language's words between two invisible signs. Unlike a subclass
of str, that survives f-strings, data frames and plotting libraries; and unlike the bare words, it is never
confused with data that happens to be spelt the same. Words that have lost a sign, or differ from those that
were put between the signs, cannot be translated.
"""

import html
import json
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sitegen.diagnostics import InputError

# A deprecated control, for a line that starts with a variation selector is drawn with a dotted circle.
_OPENING = "\u206f"
# Variation selectors have no width, and repr() leaves them as they are. No script uses these later ones.
_CLOSING = [chr(code) for code in range(0xE0120, 0xE01F0)]
_SIGNS = f"{_OPENING}{_CLOSING[0]}-{_CLOSING[-1]}"
_AS_OPENING = rf"{_OPENING}|\\{{1,2}}u206f|%E2%81%AF|&#8303;"  # also as repr(), JSON, a URL or HTML has it
_SIGN = re.compile(f"[{_SIGNS}]|{_AS_OPENING}")
_PHRASE = re.compile(f"(?:{_AS_OPENING})([^{_SIGNS}]*+)([{_SIGNS}])|{_SIGN.pattern}")

ADVICE = "so it cannot be translated; give t the words as they should be shown"


class Notation(NamedTuple):
    """How a format holds words."""

    read: Callable[[str], str]
    write: Callable[[str], str]


PLAIN = Notation(str, str)
MARKUP = Notation(html.unescape, partial(html.escape, quote=False))
JSON = Notation(lambda text: json.loads(f'"{text}"'), lambda text: json.dumps(text, ensure_ascii=False)[1:-1])


class Phrasebook:
    def __init__(self) -> None:
        self._signs: dict[tuple[str, ...], str] = {}
        self._phrases: dict[tuple[str, str], dict[str, str]] = {}  # by first words and sign, then by language

    def __len__(self) -> int:
        return len(self._phrases)

    def carry(self, texts: dict[str, str]) -> str:
        """One string that stands for these texts, which are by language code."""
        first, *others = key = tuple(texts.values())
        if all(other == first for other in others):
            return first
        if key not in self._signs:
            # Signs are taken in turn, so that changed words are unlikely to be another phrase's.
            start = len(self._signs) % len(_CLOSING)
            free = (
                each for each in _CLOSING[start:] + _CLOSING[:start] if (first, each) not in self._phrases
            )
            if not (sign := next(free, "")):
                raise InputError(f"'{first}' has more than {len(_CLOSING)} different translations")
            self._signs[key] = sign
            self._phrases[first, sign] = texts
        return _OPENING + first + self._signs[key]

    def are_in(self, text: str) -> bool:
        return bool(self._phrases and _SIGN.search(text))

    def found_in(self, text: str, code: str) -> list[str]:
        return [self._words(found, code, PLAIN) for found in _PHRASE.finditer(text)] if self._phrases else []

    def reword(self, text: str, code: str, notation: Notation = PLAIN) -> str:
        """Puts in one language's words."""
        return _PHRASE.sub(lambda found: self._words(found, code, notation), text) if self._phrases else text

    def _words(self, found: re.Match[str], code: str, notation: Notation) -> str:
        spelt, sign = found.groups("")
        try:
            texts = self._phrases.get((spelt, sign)) or self._phrases[notation.read(spelt), sign]
        except (KeyError, ValueError):
            near = spelt or _SIGN.sub("", found.string[max(0, found.start() - 20) : found.end() + 20])
            raise InputError(f"'{near[:60]}' was cut or changed after t(…) gave it, {ADVICE}") from None
        return notation.write(texts[code])
