"""Words in every language, carried through one run of a cell.

A cell runs once, so its `t` gives the first language's words with an invisible character after them. Unlike
a subclass of str, that survives f-strings, data frames and plotting libraries; and unlike the bare words, it
is never confused with data that happens to be spelt the same.
"""

import re
from collections.abc import Callable, Iterator

from sitegen.diagnostics import InputError

# Variation selectors have no width, and repr() leaves them as they are.
_SIGNS = [chr(code) for code in range(0xE0100, 0xE01F0)]
_SIGNED = re.compile(f"([^{_SIGNS[0]}-{_SIGNS[-1]}]*+)([{_SIGNS[0]}-{_SIGNS[-1]}]?)")


class Phrasebook:
    def __init__(self) -> None:
        self._signs: dict[tuple[str, ...], str] = {}
        self._phrases: dict[str, dict[str, dict[str, str]]] = {}  # sign -> first words -> all by language

    def carry(self, texts: dict[str, str]) -> str:
        """One string that stands for these texts, which are by language code."""
        first, *others = key = tuple(texts.values())
        if all(other == first for other in others):
            return first
        if key not in self._signs:
            start = len(self._signs) % len(_SIGNS)
            free = (s for s in _SIGNS[start:] + _SIGNS[:start] if first not in self._phrases.get(s, ()))
            if not (sign := next(free, "")):
                raise InputError(f"'{first}' has more than {len(_SIGNS)} different translations")
            self._signs[key] = sign
            self._phrases.setdefault(sign, {})[first] = texts
        return first + self._signs[key]

    def are_in(self, text: str) -> bool:
        return not text.isascii() and not self._phrases.keys().isdisjoint(text)

    def found_in(self, text: str, code: str) -> list[str]:
        return [words for _, words in self._pieces(text, code, str) if words] if self.are_in(text) else []

    def reword(self, text: str, code: str, write: Callable[[str], str] = str) -> str:
        """Puts in one language's words. `write` spells them as `text` does, for instance as HTML."""
        if not self.are_in(text):
            return text
        return "".join(before + write(words) for before, words in self._pieces(text, code, write))

    def _pieces(self, text: str, code: str, write: Callable[[str], str]) -> Iterator[tuple[str, str]]:
        """Each stretch of other text, and the words that follow it."""
        for before, sign in _SIGNED.findall(text):
            if not (phrases := self._phrases.get(sign)):
                yield before + sign, ""
                continue
            spellings = {spelt: first for first in phrases for spelt in (write(first), first)}
            spelt = max(filter(before.endswith, spellings), key=len, default=None)
            if spelt is None:
                raise InputError(
                    f"'{before[-60:]}' was changed after t(…) gave it, so it cannot be translated; "
                    "give t the words as they should be shown"
                )
            yield before.removesuffix(spelt), phrases[spellings[spelt]][code]
