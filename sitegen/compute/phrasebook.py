"""Words in every language, carried through one run of a cell.

A cell runs once, so its `t` gives the first language's words between two invisible signs. Unlike a subclass
of str, that survives f-strings, data frames and plotting libraries; and unlike the bare words, it is never
confused with data that happens to be spelt the same. Words that have lost a sign, or differ from those that
were put between the signs, cannot be translated.
"""

import html
import json
import re
import textwrap
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sitegen.diagnostics import InputError

# A deprecated control, for a line that starts with a variation selector is drawn with a dotted circle.
_OPENING = "\u206f"
# Variation selectors have no width, and repr() leaves them as they are. No script uses these later ones.
_CLOSING = [chr(code) for code in range(0xE0120, 0xE01F0)]
_SIGNS = f"{_OPENING}{_CLOSING[0]}-{_CLOSING[-1]}"
_AS_OPENING = rf"{_OPENING}|\\{{1,2}}u206f|%E2%81%AF|&#8303;"  # also as repr(), JSON, a URL or HTML has it
_AS_CLOSING = rf"[{_SIGNS}]|\\udb40\\udd[2-9a-e][0-9a-f]"  # also as JSON in ASCII has it
_SIGN = re.compile(f"{_AS_CLOSING}|{_AS_OPENING}")
_PHRASE = re.compile(f"(?:{_AS_OPENING})(.*?)({_AS_CLOSING})|{_SIGN.pattern}", re.DOTALL)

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

    def changed(self, text: str, change: Callable[[str], str]) -> str:
        """`text`, which `carry` gave, with the same change to each language's words."""
        texts = self._phrases[text[1:-1], text[-1]]
        return self.carry({code: self.reword(change(words), code) for code, words in texts.items()})

    def are_in(self, text: str) -> bool:
        return bool(self._phrases and _SIGN.search(text))

    def found_in(self, text: str, code: str) -> list[str]:
        return [self._words(found, code, PLAIN) for found in _PHRASE.finditer(text)] if self._phrases else []

    def reword(self, text: str, code: str, notation: Notation = PLAIN) -> str:
        """Puts in one language's words."""
        return _PHRASE.sub(lambda found: self._words(found, code, notation), text) if self._phrases else text

    def _words(self, found: re.Match[str], code: str, notation: Notation) -> str:
        spelt, sign = found.groups("")
        if len(sign) > 1:
            sign, notation = JSON.read(sign), JSON
        with suppress(ValueError):
            plain = spelt if (spelt, sign) in self._phrases else notation.read(spelt)
            texts = self._phrases.get((plain, sign)) or self._wrapped_like(plain, sign)
            return notation.write(texts[code])
        near = spelt or _SIGN.sub("", found.string[max(0, found.start() - 20) : found.end() + 20])
        raise InputError(
            f"'{' '.join(near[:60].split())}' was cut or changed after t(…) gave it, {ADVICE}. "
            "If printing a frame cut them, show the frame itself"
        )

    def _wrapped_like(self, spelt: str, sign: str) -> dict[str, str]:
        """Words that were wrapped, as a long label often is, are wrapped as wide in each language."""
        for (first, its_sign), texts in self._phrases.items():
            if its_sign == sign and "\n" in spelt and "".join(first.split()) == "".join(spelt.split()):
                wrapper = textwrap.TextWrapper(max(map(len, spelt.split("\n"))), break_long_words=False)
                return {code: spelt if text == first else wrapper.fill(text) for code, text in texts.items()}
        raise ValueError(spelt)
