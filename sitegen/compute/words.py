"""The `t` of a plotting function."""

from sitegen.compute.plain_values import Translator
from sitegen.i18n.language import Language


class Words:
    """`t(en="recall", pt="sensibilidade")` picks one language's words; `t.language` writes its numbers."""

    def __init__(self, language: Language, translator: Translator) -> None:
        self.given: set[str] = set()  # what the author wrote for this language
        self.language = language
        self.has_page = language.code in translator.pages
        self._translator = translator

    def __call__(self, **texts: str) -> str:
        self.given.add(text := self._translator.pick(texts, self.language))
        return text

    def reword(self, text: str) -> str:
        """`text` with this language's words wherever a cell's `t` stood."""
        phrases, code = self._translator.phrases, self.language.code
        self.given.update(phrases.found_in(text, code))
        return phrases.reword(text, code)
