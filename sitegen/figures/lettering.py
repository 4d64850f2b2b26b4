"""A figure's texts in one language, and large enough for a phone."""

import re
from typing import Protocol

from matplotlib.figure import Figure
from matplotlib.patheffects import Normal
from matplotlib.table import Cell
from matplotlib.text import Text

from sitegen.i18n.language import Language

SMALLEST_FONT = 10

# Pandoc's rule, and no letter before the opening sign: in `R$ 10 e R$ 20` or `$5 to $6` there is no formula.
_FORMULA = re.compile(r"((?<![\w\\])\$[^\s$)](?:[^$]*[^\s$\\])?\$(?!\d))")
# These need glyphs that only matplotlib's own fonts have.
_NEEDS_OUTLINES = re.compile(r"\\(sqrt|sum|prod|i*int|left|wide|math(cal|frak|scr))")
_BARE_DOLLAR = re.compile(r"(?<!\\)\$")


class Wording(Protocol):
    language: Language
    has_page: bool  # whether the article is written in this language
    given: set[str]  # the texts that the author wrote for this language

    def reword(self, text: str) -> str:
        """The text with this language's words in the place of any that were chosen for another."""


def word_texts(figure: Figure, words: Wording) -> None:
    for artist in figure.findobj():
        text = artist.get_text() if isinstance(artist, Cell) else artist
        if isinstance(text, Text) and text.get_text():
            _word(text, words.reword(text.get_text()))


def _word(text: Text, words: str) -> None:
    if float(text.get_fontsize()) < SMALLEST_FONT:
        text.set_fontsize(SMALLEST_FONT)
    parts = _FORMULA.split(words)
    if len(parts) > 1 or r"\$" in parts[0]:
        parts[::2] = [_BARE_DOLLAR.sub(r"\\$", prose) for prose in parts[::2]]
        text.set_parse_math(True)
    if any(map(_NEEDS_OUTLINES.search, parts[1::2])):
        text.set(math_fontfamily="dejavusans", path_effects=[Normal()])
    text.set_text("".join(parts))
