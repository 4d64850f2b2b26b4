"""The `t` of a plotting function."""

import re
from typing import SupportsFloat

from sitegen.compute.plain_values import Translator
from sitegen.i18n.language import Language

NUMERAL = re.compile(r"\d[\d.,]*\d")


class Words:
    """`t(en="recall", pt="sensibilidade")` picks one language's words; `t.language` writes its numbers."""

    def __init__(self, language: Language, translator: Translator) -> None:
        self.given: set[str] = set()  # what is in the page's language already, and must not be localised
        self.language: Language = _Noting(language, self.given)
        self._translator = translator

    def __call__(self, **texts: str) -> str:
        self.given.add(text := self._translator.pick(texts, self.language))
        return text

    def reword(self, text: str) -> str:
        """`text` with this language's words wherever a cell's `t` stood."""
        phrases, code = self._translator.phrases, self.language.code
        for phrase in phrases.found_in(text, code):
            self.given.update([phrase, *NUMERAL.findall(phrase)])
        return phrases.reword(text, code)


class _Noting(Language):
    def __init__(self, language: Language, given: set[str]) -> None:
        super().__init__(language.code, language.catalogue)
        self._given = given

    def fixed(self, number: SupportsFloat | None, places: int = 2) -> str:
        return self._noted(super().fixed(number, places))

    def percent(self, share: SupportsFloat | None, places: int = 0) -> str:
        return self._noted(super().percent(share, places))

    def money(self, amount: SupportsFloat | None, currency: str, places: int = 2) -> str:
        return self._noted(super().money(amount, currency, places))

    def _noted(self, text: str) -> str:
        self._given.update(NUMERAL.findall(text))
        return text
