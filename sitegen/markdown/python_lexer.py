"""Pygments' Python lexer, extended as its manual says, so that it tries fewer patterns at each token."""

import builtins
import keyword
from typing import Any, ClassVar

from pygments.lexer import include, inherit
from pygments.lexers.python import PythonLexer
from pygments.token import Number, Operator, Text

# Names that may get a colour. The last are built in only on other systems or in later Pythons.
_SPECIAL = [*keyword.kwlist, *dir(builtins), "self", "cls", "match", "case", "lazy"]
_SPECIAL += ["frozendict", "sentinel", "VMSError", "WindowsError"]
_RESERVED = "|".join(name for name in _SPECIAL if name[0] != "_")
_NAME = rf"""(?=[A-Za-z])(?!(?:{_RESERVED})\b)\w++(?![^\0-\x7f]|["'])"""
# A docstring and a match statement are known by the indent before them.
_SPACE = r"""[ \t]++(?![rRuUbB]{,2}["']{3}|match|case)"""


class QuickPythonLexer(PythonLexer):
    """What gets no colour is taken in runs, and the commonest tokens are tried first."""

    tokens: ClassVar[dict[str, Any]] = {
        "root": [
            (rf"(?:[]{{}}(),;[\n]|:(?!=)|{_SPACE}|{_NAME})++", Text),
            (r"!=|==|<<|>>|:=|[-~+/*%=<>&^|]|\.(?!\d)", Operator),
            (r"[1-9]\d*+(?![\w.])|0(?![\w.])", Number.Integer),
            include("keywords"),
            include("builtins"),
            inherit,
        ]
    }
