"""What the translations of a page must share, in a form that is the same in every language."""

import re
from functools import lru_cache
from html import unescape
from typing import TYPE_CHECKING
from unicodedata import normalize

from sitegen.i18n import Language
from sitegen.model import Mark
from sitegen.parse.numerals import Numerals

if TYPE_CHECKING:
    from sitegen.parse.context import Context, Source

_MATH_PIECE = re.compile(r"<(/?)(\w+)[^<>]*>|([^<]+)")
_TEXT = frozenset(["mtext", "b", "i", "em", "code", "span"])
_LAYOUT = _TEXT | {"math", "mrow", "mpadded", "mstyle", "mtable", "mtr", "mtd", "mi", "mo", "mn"}
_WITH_ARGUMENTS = frozenset(["mfrac", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"])
_EMPTY = ("mspace", "mprescripts", "none")
_ALONE = re.compile(r"#.*|\s*<!--\s*differs[^<>]*-->\s*")
_WORD = re.compile(r"[^\W\d_]+")
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_NUMBER = re.compile(r"−?\d+(?:[.,]\d+)*%?")
_INVISIBLE = re.compile(r"[\s\u2061-\u2064]")
_BARE_WORD = re.compile(r"«[^»]*»|(?<![A-Za-z])(?:[A-Z]{2,4}|[a-zà-ÿ]{4,})(?![A-Za-zà-ÿ(])")
_DECIMALS = re.compile(r"(?<=\d)[.,](\d+)")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[.,]\d{3})+(?!\d)")

_numerals = lru_cache(16)(Numerals)


class Marks:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.found: list[Mark] = []
        self.section = 0
        self._sections = 0
        self._terms = language.section("comparison.terms")
        self._numerals = _numerals(language)

    def add(self, kind: str, key: str, shown: str, line: int) -> None:
        self.found.append(Mark(kind, key, " ".join(shown.split()), line, self.section))

    def add_section(self, key: str, shown: str, line: int) -> None:
        self._sections += 1
        self.section = self._sections
        self.add("section", key, shown, line)

    def excuse(self, first: int, last: int) -> None:
        self.add("differs", str(last), "", first)

    def excuse_next_block(self, page: "Context", line: int) -> None:
        """From a comment to the first blank line after the text that follows it."""
        lines, index = page.lines, line - page.passage.line
        if lines[index].rstrip().endswith("-->"):
            index += 1
            while index < len(lines) and not lines[index].strip(" \t>"):
                index += 1
        # A heading is a block by itself, and so is a further comment, which then takes over.
        while (
            index + 1 < len(lines) and lines[index + 1].strip(" \t>") and not _ALONE.fullmatch(lines[index])
        ):
            index += 1
        self.excuse(line, page.passage.line + index)

    def add_figure(self, src: str, line: int) -> None:
        """flow.en.png and flow.pt.png are one figure."""
        code = re.escape(self.language.code)
        self.add("figure", re.sub(rf"(?<![^\W_]){code}(?:[-_][A-Za-z]{{2}})?(?![^\W_])", "*", src), src, line)

    def add_computed(self, name: str, options: dict[str, str], line: int) -> None:
        """A table or a widget. Options that hold words may be translated, and numbers may not."""
        shared = [
            f"{key}={value}"
            for key, value in sorted(options.items())
            if key == "data" or _DIGITS.fullmatch(value)
        ]
        shown = " ".join([f".{name}", *shared])
        self.add("table" if name == "table" else "figure", shown.replace(",", "."), f"{{{shown}}}", line)

    def add_numbers(self, source: "Source", start: int, end: int) -> None:
        """Numbers in a run of prose. One that is spelt out only answers for digits in a translation."""
        for numeral in self._numerals.in_prose(source.text, start, end):
            kind = "spelt number" if numeral.is_spelt else "number"
            self.add(
                kind, numeral.value, source.text[numeral.start : numeral.end], source.line_at(numeral.start)
            )

    def add_formula(self, mathml: str, typed: str, line: int, *, numbered: bool = False) -> None:
        key = _BARE_WORD.sub(self._word, _structure(mathml))
        if _NUMBER.fullmatch(key):
            for value in self._numerals.read(key.strip("−%"), -1 if key[0] == "−" else 1):
                self.add("number", value, typed, line)
        elif key:
            key = _THOUSANDS.sub(lambda number: re.sub("[.,]", "", number[0]), key)
            key = _DECIMALS.sub(lambda decimals: "," + (decimals[1].rstrip("0") or "0"), key)
            self.add("formula", key + "#" * numbered, "numbered: " * numbered + typed, line)

    def _word(self, found: re.Match[str]) -> str:
        bare = re.sub("[«»\u0300-\u036f]", "", normalize("NFKD", found[0]))
        return f"«{self._terms.get(bare, bare)}»"


@lru_cache(1_024)
def _structure(mathml: str) -> str:
    """The MathML without layout, with ¦ after each argument and each word between « and »."""
    pieces, open_elements = [], [""]
    for closing, name, text in _MATH_PIECE.findall(mathml.replace("<mspace/>", "")):
        if text:
            text, element = unescape(text), open_elements[-1]
            if element in _TEXT or (element == "mi" and len(text.rstrip("\ufe00\ufe01")) > 1):
                pieces += [f"«{word}»" for word in _WORD.findall(text)] + _DIGITS.findall(text)
            else:
                pieces.append(text)
        elif closing and name == open_elements[-1]:
            open_elements.pop()
            pieces.append(")" * (name not in _LAYOUT) + "¦" * (open_elements[-1] in _WITH_ARGUMENTS))
        elif not closing and name not in _EMPTY:
            open_elements.append(name)
            pieces.append("" if name in _LAYOUT else f"{name}(")
    return _INVISIBLE.sub("", "".join(pieces)).replace(";", ",").rstrip(".,")
