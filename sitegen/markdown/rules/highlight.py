"""Code blocks, highlighted by Pygments' lexers."""

import re
from collections import Counter
from typing import TYPE_CHECKING

from markdown_it.common.utils import unescapeAll

from sitegen.markdown.markup import escape

if TYPE_CHECKING:
    from pygments.lexer import Lexer
    from pygments.token import _TokenType

MEMO_SIZE = 256
# Joining a lexer's rules costs as much as it then saves on this many characters.
JOIN_AFTER = 20_000

# Pandoc writes ```{.python}.
_LANGUAGE = re.compile(r"\s*(?:\{\s*\.?([\w+#-]+)[^{}]*\}|(\S*))")
_UNSAFE = re.compile('[&<>"]').search


class Highlighter:
    def __init__(self, memo: dict[tuple[str, str], str]) -> None:
        self.memo = memo
        self._lexers: dict[str, Lexer | None] = {}
        self._read: Counter[str] = Counter()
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
        from sitegen.markdown.rules.lexers import find_lexer, join_rules

        if language not in self._lexers:
            self._lexers[language] = find_lexer(language)
        lexer = self._lexers[language]
        if not lexer:
            return escape(code)
        if self._read[language] <= JOIN_AFTER < self._read[language] + len(code):
            join_rules(lexer)
        self._read[language] += len(code)
        html = []
        classes = self._classes
        for _, kind, text in lexer.get_tokens_unprocessed(code):
            name = classes.get(kind)
            if name is None:
                name = classes[kind] = _short_name(kind)
            text = escape(text) if _UNSAFE(text) else text
            html.append(f'<span class="{name}">{text}</span>' if name else text)
        return "".join(html)


def _short_name(kind: "_TokenType") -> str:
    """Pygments' class for a token, but none for plain names, punctuation and space."""
    from pygments.token import STANDARD_TYPES

    while kind not in STANDARD_TYPES and kind.parent is not None:
        kind = kind.parent
    name = STANDARD_TYPES[kind]
    return "" if name in ("n", "p", "w", "err") else name
