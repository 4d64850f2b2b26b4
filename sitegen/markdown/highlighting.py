"""Code blocks, highlighted by Pygments' lexers."""

from functools import cache
from typing import TYPE_CHECKING

from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex

if TYPE_CHECKING:
    from pygments.lexer import Lexer
    from pygments.token import _TokenType

MEMO_SIZE = 256

_UNSAFE = regex('[&<>"]').search


class Highlighter:
    def __init__(self, memo: dict[tuple[str, str], str]) -> None:
        self.memo = memo
        self._classes: dict[object, str] = {}

    def html(self, language: str, code: str) -> str:
        if not language:
            return escape(code)
        html = self.memo.get((language, code))
        if html is None:
            if len(self.memo) >= MEMO_SIZE:
                del self.memo[next(iter(self.memo))]
            html = self.memo[language, code] = self._highlighted(language.lower(), code)
        return html

    def _highlighted(self, language: str, code: str) -> str:
        lexer = _lexer(language)
        if not lexer:
            return escape(code)
        html = []
        classes = self._classes
        for _, kind, text in lexer.get_tokens_unprocessed(code):
            name = classes.get(kind)
            if name is None:
                name = classes[kind] = _short_name(kind)
            text = escape(text) if _UNSAFE(text) else text
            html.append(f'<span class="{name}">{text}</span>' if name else text)
        return "".join(html)


@cache
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_all_lexers, get_lexer_by_name

    if language in ("python", "py", "python3"):
        from sitegen.markdown.python_lexer import QuickPythonLexer

        return QuickPythonLexer()
    # For a name that it does not know, Pygments would search every installed package for plugins.
    known = any(language in aliases for _, aliases, _, _ in get_all_lexers(plugins=False))
    return get_lexer_by_name(language) if known else None


def _short_name(kind: "_TokenType") -> str:
    """Pygments' class for a token, but none for plain names, punctuation and space."""
    from pygments.token import STANDARD_TYPES

    while kind not in STANDARD_TYPES and kind.parent is not None:
        kind = kind.parent
    name = STANDARD_TYPES[kind]
    return "" if name in ("n", "p", "w", "err") else name
