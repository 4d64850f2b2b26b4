"""Code blocks, highlighted by Pygments' lexers."""

import re
from typing import TYPE_CHECKING

from markdown_it.common.utils import unescapeAll

from sitegen.parse.markup import escape

if TYPE_CHECKING:
    from pygments.lexer import Lexer
    from pygments.token import _TokenType

MEMO_SIZE = 256

# Quarto and Pandoc write ```{python} and ```{.python}.
_LANGUAGE = re.compile(r"\s*(?:\{\s*\.?([\w+#-]+)[^{}]*\}|(\S*))")


class Highlighter:
    def __init__(self, memo: dict[tuple[str, str], str]) -> None:
        self.memo = memo
        self._lexers: dict[str, Lexer | None] = {}
        self._classes: dict[object, str] = {}

    def block(self, info: str, code: str) -> str:
        found = _LANGUAGE.match(unescapeAll(info))
        language = (found[1] or found[2]) if found else ""
        if not language:
            return f'<pre tabindex="0"><code>{escape(code)}</code></pre>\n'
        html = self.memo.get((language, code))
        if html is None:
            if len(self.memo) >= MEMO_SIZE:
                del self.memo[next(iter(self.memo))]
            html = self.memo[language, code] = self._highlighted(language.lower(), code)
        return f'<pre tabindex="0"><code class="language-{escape(language)}">{html}</code></pre>\n'

    def _highlighted(self, language: str, code: str) -> str:
        if language not in self._lexers:
            self._lexers[language] = _lexer(language)
        lexer = self._lexers[language]
        if not lexer:
            return escape(code)
        html = []
        classes = self._classes
        for _, kind, text in lexer.get_tokens_unprocessed(code):
            name = classes.get(kind)
            if name is None:
                name = classes[kind] = _short_name(kind)
            text = escape(text)
            html.append(f'<span class="{name}">{text}</span>' if name else text)
        return "".join(html)


def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_all_lexers, get_lexer_by_name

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
