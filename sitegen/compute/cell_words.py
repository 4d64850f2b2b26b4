"""The `t` of a cell, which speaks every language at once."""

from collections.abc import Callable
from typing import Any

from sitegen.compute.plain_values import Translator


class AllWords:
    """As a figure function's `t`, but each text stands for all languages until a page shows it."""

    def __init__(self, translator: Translator) -> None:
        self.language = _AllLanguages(translator)
        self._translator = translator

    def __call__(self, **texts: str) -> str:
        return self._translator.phrases.carry(self._translator.by_language(texts))


class _AllLanguages:
    def __init__(self, translator: Translator) -> None:
        self._translator = translator

    def __getattr__(self, name: str) -> Callable[..., str]:
        """Any method of a language that gives text, such as `percent`."""
        if name.startswith("_"):
            raise AttributeError(name)
        translator = self._translator
        methods = {language.code: getattr(language, name) for language in translator.languages}
        if not all(map(callable, methods.values())):
            raise AttributeError(f"a cell runs once for all languages, so it has no t.language.{name}")

        def in_all(*arguments: Any, **options: Any) -> str:
            texts = {code: method(*arguments, **options) for code, method in methods.items()}
            return translator.phrases.carry(translator.by_language(texts))

        return in_all
