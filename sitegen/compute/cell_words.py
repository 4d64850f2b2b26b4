"""The `t` of a cell, which speaks every language at once."""

import ast
import sys
from collections.abc import Callable, Iterator
from typing import Any

from sitegen.compute.author_lines import is_authored
from sitegen.compute.phrasebook import ADVICE, Phrasebook
from sitegen.compute.plain_values import Translator
from sitegen.diagnostics import InputError


class _Whole(str):
    """A piece from its middle would have neither sign. Libraries may look inside."""

    phrases: Phrasebook

    def format(self, *values: object, **named: object) -> str:
        return self.phrases.changed(str(self), lambda words: words.format(*values, **named))

    def __mod__(self, values: Any) -> str:
        return self.phrases.changed(str(self), lambda words: words % values)

    def __getattribute__(self, name: str) -> Any:
        if name in ("split", "rsplit", "splitlines", "partition", "rpartition", "encode"):
            _refuse_author()
        return super().__getattribute__(name)

    def __getitem__(self, key: Any) -> str:
        _refuse_author()
        return super().__getitem__(key)

    def __iter__(self) -> Iterator[str]:
        _refuse_author()
        return super().__iter__()

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def _refuse_author() -> None:
    if is_authored(sys._getframe(2).f_code.co_filename):
        raise InputError(f"this takes apart what t(…) gave, {ADVICE}")


class ColumnGuard(ast.NodeTransformer):
    """Reads `column.str` in a cell as `guard(column).str`, for a column may hold bare copies of a _Whole."""

    NAME = "__column_guard__"
    # These keep both signs, so any words that they change are found when they are shown.
    SAFE = ("cat", "contains", "strip", "wrap")

    def __init__(self, phrases: Phrasebook) -> None:
        self._phrases = phrases

    def visit_Attribute(self, node: ast.Attribute) -> ast.Attribute:
        if node.attr in self.SAFE and isinstance(node.value, ast.Attribute):
            self.generic_visit(node.value)
            return node
        self.generic_visit(node)
        if node.attr == "str":
            call = ast.Call(ast.Name(self.NAME, ast.Load()), [node.value], [])
            node.value = ast.fix_missing_locations(ast.copy_location(call, node))
        return node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.MatchValue:
        return node  # a pattern cannot hold a call

    def __call__(self, column: Any) -> Any:
        cells = column.to_list() if self._phrases and hasattr(type(column), "to_list") else ()
        if any(isinstance(cell, str) and self._phrases.are_in(cell) for cell in cells):
            raise InputError(f".str would cut or change what t(…) gave, {ADVICE}, or use .str before t")
        return column


def _carried(texts: dict[str, str], translator: Translator) -> str:
    text = translator.phrases.carry(translator.by_language(texts))
    if not translator.phrases.are_in(text):
        return text
    whole = _Whole(text)
    whole.phrases = translator.phrases
    return whole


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
