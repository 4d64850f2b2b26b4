"""The words of a decision in English and Portuguese, and the errors that speak them."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from sitegen.diagnostics import InputError

if TYPE_CHECKING:
    from sitegen.i18n.language import Language

LANGUAGES = ("en", "pt")
MAX_LISTED = 12
# A comma that could part thousands as well as decimals.
AMBIGUOUS_NUMBER = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


@cache
def language_of(lang: str) -> "Language":
    """A language that has no words of its own here gets English."""
    from sitegen.i18n.catalogues import load_language

    code = lang.partition("-")[0]
    return load_language(code if code in LANGUAGES else "en", Path(__file__).parent)


def say(lang: str, key: str, /, **fields: object) -> str:
    return language_of(lang).text(f"decision.{key}", **fields)


def listed(values: Sequence[object], most: int = MAX_LISTED) -> str:
    """Values of the user's, quoted for a message."""
    shown = ", ".join(repr(str(value).strip()[:60]) for value in values[:most])
    return shown + (f", … (+{len(values) - most})" if len(values) > most else "")


class ScoreError(InputError):
    """A fault that can be told in either language. `row` counts from 1, and each of `fixes` is the options
    of a command that would settle it. A field may be a number, another such error, or a list."""

    def __init__(self, key: str, /, *, row: int = 0, fixes: Sequence[Sequence[str]] = (), **fields: object):
        super().__init__(key)
        self.key, self.row, self.fixes, self.fields = key, row, fixes, fields
        self.part = ""  # the file at fault, within a folder or an archive

    def text(self, lang: str) -> str:
        def shown(field: object) -> object:
            if isinstance(field, list):
                return "; ".join(str(shown(each)) for each in field)
            if isinstance(field, int):
                return language_of(lang).integer(field)
            if isinstance(field, float):
                return f"{field:g}".replace(".", language_of(lang).decimal_mark)
            return field.text(lang) if isinstance(field, ScoreError) else field

        return say(lang, f"errors.{self.key}", **{name: shown(field) for name, field in self.fields.items()})

    def __str__(self) -> str:
        return f"row {self.row}: " * bool(self.row) + self.text("en")
