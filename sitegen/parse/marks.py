"""What the translations of a page must share, in a form that is the same in every language."""

import re
from decimal import Decimal
from html import unescape
from typing import TYPE_CHECKING
from unicodedata import normalize

from sitegen.i18n import Language
from sitegen.model import Mark

if TYPE_CHECKING:
    from sitegen.parse.context import Context, Source

_MATH_PIECE = re.compile(r"<(/?)(\w+)[^<>]*>|([^<]+)")
_LAYOUT = frozenset(
    ["math", "mrow", "mspace", "mpadded", "mstyle", "mtable", "mtr", "mtd", "mi", "mo", "mn", "mtext"]
)
_WORD = re.compile(r"[^\W\d_]+")
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_TYPED_NUMBER = re.compile(
    r"(?=[-−\d])(?<![\w.,])(?P<sign>(?<![^\s(\[])[-−])?"
    r"(?P<digits>\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}\b(?<=000))*)"
)
_DIGITS_OR_WORD = re.compile(rf"{_TYPED_NUMBER.pattern}|[^\W\d]\w*")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[.,]\d{3})+(?!\d)")


class Marks:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.found: list[Mark] = []
        self.section = 0
        self._sections = 0
        self._terms = language.section("comparison.terms")
        self._number_words = _by_word(language.section("comparison.numbers"))
        self._scales = _by_word(language.section("comparison.scales"))
        scales = "|".join(map(re.escape, sorted(self._scales, key=len, reverse=True))) or "(?!)"
        self._scale = re.compile(rf"\s?({scales})\b", re.IGNORECASE)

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
        while index + 1 < len(lines) and lines[index + 1].strip(" \t>") and not lines[index].startswith("#"):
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
        text = source.text
        words = self._number_words.keys() & _WORD.findall(text[start:end].lower())
        taken = start
        for found in (_DIGITS_OR_WORD if words else _TYPED_NUMBER).finditer(text, start, end):
            digits, spelt = found["digits"], found[0].lower()
            if found.start() < taken or not (digits or spelt in words):
                continue
            scale = self._scale.match(text, found.end(), end)
            factor = self._scales.get(scale[1].lower(), 1) if scale else 1
            taken = (scale or found).end()
            shown, line = text[found.start() : taken], source.line_at(found.start())
            if not digits:
                self.add("spelt number", str(self._number_words[spelt] * factor), shown, line)
                continue
            before, after = text[found.start() - 1 : found.start()], text[taken : taken + 1]
            is_interval = bool(before and after) and before + after in ("[]", "[)", "(]", "][", "]]", "[[")
            factor = -factor if found["sign"] else factor
            for value in self._read(digits, is_interval):
                key = value if isinstance(value, str) else _canonical(value * factor)
                self.add("number", key, shown + (after if after == "%" else ""), line)

    def _read(self, digits: str, is_interval: bool = False) -> list[Decimal | str]:
        """As the page's language reads it; else as a version, such as 3.11, or a list, such as 1,2,3."""
        digits = re.sub(r"\s", "", digits)
        if len(digits) > 100:
            return [digits]
        group, point = self.language.group_mark, self.language.decimal_mark
        local = rf"(?:[1-9]\d{{0,2}}(?:{re.escape(group)}\d{{3}})+|\d+)(?:{re.escape(point)}\d+)?"
        if re.fullmatch(local, digits) and not (is_interval and digits.count(",") == 1 and "." not in digits):
            return [Decimal(digits.replace(group, "").replace(point, "."))]
        return [part if part.count(".") > 1 else Decimal(part) for part in digits.split(",")]

    def add_formula(self, mathml: str, typed: str, line: int) -> None:
        """The key is the MathML without layout, with each word between « and »."""
        pieces, element = [], ""
        for closing, name, text in _MATH_PIECE.findall(mathml):
            if not text:
                element = name
                if name not in _LAYOUT:
                    pieces.append(")" if closing else f"{name}(")
            elif element == "mtext" or (element == "mi" and len(unescape(text).rstrip("\ufe00\ufe01")) > 1):
                text = unescape(text)
                pieces += [self._word(word) for word in _WORD.findall(text)] + _DIGITS.findall(text)
            else:
                pieces.append(unescape(text))
        key = re.sub(r"[\s\u2061-\u2064]", "", "".join(pieces)).replace(";", ",").rstrip(".,")
        key = re.sub(
            r"«[^»]*»|(?<![A-Za-z])(?:[A-Z]{2,4}|[a-zà-ÿ]{4,})(?![A-Za-zà-ÿ(])", self._bare_word, key
        )
        if re.fullmatch(r"−?\d+(?:[.,]\d+)*%?", key):
            for value in self._read(key.strip("−%")):
                number = value if isinstance(value, str) else _canonical(-value if key[0] == "−" else value)
                self.add("number", number, typed, line)
        elif key:
            key = _THOUSANDS.sub(lambda number: re.sub("[.,]", "", number[0]), key)
            self.add("formula", re.sub(r"(?<=\d)\.(?=\d)", ",", key), typed, line)

    def _word(self, word: str) -> str:
        bare = re.sub("[\u0300-\u036f]", "", normalize("NFKD", word))
        return f"«{self._terms.get(bare, bare)}»"

    def _bare_word(self, found: re.Match[str]) -> str:
        return found[0] if found[0][0] == "«" else self._word(found[0])


def _by_word(section: dict[str, str]) -> dict[str, int]:
    return {word.lower(): int(n) for n, words in section.items() if n.isdigit() for word in words.split()}


def _canonical(number: Decimal) -> str:
    return f"{number.normalize():f}"
