"""The `t` of a cell, which speaks every language at once."""

import sys
from collections.abc import Callable
from typing import Any

from sitegen.compute.author_lines import is_authored
from sitegen.compute.plain_values import Translator
from sitegen.diagnostics import InputError


class _Whole(str):
    """A piece of it would lose the sign by which each page finds its own words. Libraries may look inside."""

    def __getitem__(self, key: Any) -> str:
        piece = super().__getitem__(key)
        if piece != self and is_authored(sys._getframe(1).f_code.co_filename):
            raise InputError("a piece of what t(…) gave cannot be translated; give t the words to be shown")
        return piece

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def _carried(texts: dict[str, str], translator: Translator) -> str:
    text = translator.phrases.carry(translator.by_language(texts))
    return _Whole(text) if translator.phrases.are_in(text) else text


class AllWords:
    """As a figure function's `t`, but each text stands for all languages until a page shows it."""

    def __init__(self, translator: Translator) -> None:
        self.language = _AllLanguages(translator)
        self._translator = translator

    def __call__(self, **texts: str) -> str:
        return _carried(texts, self._translator)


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
            return _carried(texts, translator)

        return in_all
