"""What the translations of a page must share, in a form that is the same in every language."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from html import unescape

from msgspec.structs import replace

from sitegen.i18n.language import Language
from sitegen.markdown.markup import unaccented
from sitegen.markdown.snippets import Snippet
from sitegen.markdown.typed_numbers import Numerals
from sitegen.model import Mark

_MATH_PIECE = re.compile(r"<(/?)(\w+)[^<>]*>|([^<]+)")
_TEXT = frozenset(["mtext", "b", "i", "em", "code", "span"])
_LAYOUT = _TEXT | {"math", "mrow", "mpadded", "mstyle", "mtable", "mtr", "mtd", "mi", "mo", "mn"}
_WITH_ARGUMENTS = frozenset(["mfrac", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"])
_EMPTY = ("mspace", "mprescripts", "none")
_ALONE = re.compile(r"#.*|\s*<!--\s*differs[^<>]*-->\s*")
_WORD = re.compile(r"[^\W\d_]+")
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_NUMBER = re.compile(r"−?\.?\d+(?:[.,]\d+)*%?")
_INVISIBLE = re.compile(r"[\s\u2061-\u2064]")
_BARE_WORD = re.compile(r"«[^»]*»|(?<![A-Za-z])(?:[A-Z]{2,4}|[a-zà-ÿ]{4,})(?![A-Za-zà-ÿ(])")
_CURRENCY = re.compile(r"(?:«?(?:R|US)»?)?\$")
# A comma that TeX sets as punctuation, which may part a list or belong to a number.
_LOOSE_COMMA = "、"
_NUMBERS = re.compile(rf"(?:(?<![\w.])\.)?\d+(?:[.,{_LOOSE_COMMA}]\d+)*")
_SEPARATOR = re.compile(f"[.;{_LOOSE_COMMA}]")
_SHORT_WORD = re.compile(r"(?<![A-Za-zà-ÿ«])[a-zà-ÿ]{2,3}(?![A-Za-zà-ÿ(])")
_POWER = re.compile(r"msup\((.)¦«?(\w+)»?¦\)")
_BOUND = re.compile(r"(<=?|(?<![\w\"/])>=?|[≤≥]) ?$")
_RELATED_TO_FORMULA = re.compile(r"(?:\$|\\\))\s?([=<>≤≥≈])\s?$")
_LAST_NUMBER = re.compile(r"[=<>≤≥≈](−?\d+(?:,\d+)?%?)$")
_PLACED = ("number", "spelt number", "value")

_numerals = lru_cache(16)(Numerals)
_section = lru_cache(32)(Language.section)


class Marks:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.found: list[Mark] = []
        self.section = 0
        self._sections = 0
        self._terms = _section(language, "comparison.terms")
        words = _section(language, "comparison.in_formulas")
        self._short_words, self._ordinals = (words.get(key, "").split() for key in ("words", "ordinals"))
        self._numerals = _numerals(language)

    def add(self, kind: str, key: str, shown: str, line: int, *readings: str) -> None:
        """`readings` are other keys that the same text can stand for."""
        self.found.append(Mark(kind, key, " ".join(shown.split()), line, self.section))
        self.found += [Mark("reading", other, "", line, self.section) for other in readings if other != key]

    def add_reference(self, label: str, line: int) -> Callable[[str], None]:
        """Labels may be translated, so what it leads to counts too. Gives a function to say what that is."""
        self.add("cross-reference", label[0].lower() + label[1:], f"@{label}", line, "")
        index = len(self.found) - 1

        def leads_to(target: str) -> None:
            self.found[index] = replace(self.found[index], key=target)

        return leads_to

    def add_section(self, key: str, shown: str, line: int) -> None:
        self._sections += 1
        self.section = self._sections
        self.add("section", key, shown, line)

    def excuse(self, first: int, last: int) -> None:
        self.add("differs", str(last), "", first)

    def excuse_next_block(self, lines: list[str], first_line: int, line: int) -> None:
        """From a comment to the first blank line after the text that follows it."""
        index = line - first_line
        if lines[index].rstrip().endswith("-->"):
            index += 1
            while index < len(lines) and not lines[index].strip(" \t>"):
                index += 1
        # A heading is a block by itself, and so is a further comment, which then takes over.
        while (
            index + 1 < len(lines) and lines[index + 1].strip(" \t>") and not _ALONE.fullmatch(lines[index])
        ):
            index += 1
        self.excuse(line, first_line + index)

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

    def add_numbers(self, source: Snippet, start: int, end: int) -> None:
        """Numbers in a run of prose. One that is spelt out only answers for digits in a translation."""
        for numeral in self._numerals.in_prose(source.text, start, end):
            kind = "spelt number" if numeral.is_spelt else "number"
            typed, line = source.text[numeral.start : numeral.end], source.line_at(numeral.start)
            if related := _RELATED_TO_FORMULA.search(source.text, max(0, numeral.start - 5), numeral.start):
                self._extend_formula(related[1] + numeral.value.replace(".", ",").replace("-", "−"))
            self.add(kind, numeral.value, typed, line, *numeral.readings)
            if numeral.is_spelt:
                self.add(kind, f"{numeral.value}%", typed, line)
            if bound := _BOUND.search(source.text, max(0, numeral.start - 3), numeral.start):
                sign = bound[1].replace("<=", "≤").replace(">=", "≥")
                self.add(f"bound on {numeral.value}", sign, bound[0] + typed, line)

    def _extend_formula(self, tail: str) -> None:
        """`$x$ = 2` is first read as the formula x=2."""
        if self.found and (last := self.found[-1]).kind == "formula":
            self.found[-1:] = [replace(last, key=last.key + tail), replace(last, kind="reading")]

    def place_in_cell(self, first: int, row: int, column: int) -> None:
        """The numbers found from `first` on answer only to those of the same cell."""
        place = f" in row {row}, column {column}"
        self.found[first:] = [
            replace(mark, kind=mark.kind + place) if mark.kind in _PLACED else mark
            for mark in self.found[first:]
        ]

    def add_formula(
        self, mathml: str, typed: str, line: int, *, numbered: bool = False, values: Sequence[str] = ()
    ) -> None:
        """`values` are the names of the computed values in it, which `mathml` leaves out."""
        structure = _BARE_WORD.sub(self._word, _CURRENCY.sub("", _structure(mathml)))
        if _NUMBER.fullmatch(alone := structure.replace(_LOOSE_COMMA, ",")):
            for value in self._numerals.read(alone.strip("−%"), -1 if alone[0] == "−" else 1):
                self.add("number", value + "%" * alone.endswith("%"), typed, line, f"{value}%")
        elif structure:
            key, *readings = dict.fromkeys(
                self._with_plain_numbers(form, joined) + "#" * numbered + "".join(f"{{{v}}}" for v in values)
                for form in dict.fromkeys([structure, self._with_short_words(structure)])
                for joined in ((False, True) if _LOOSE_COMMA in form else (False,))
            )
            if last := _LAST_NUMBER.search(key):  # which a translation may set outside the formula
                self.add("spelt number", last[1].replace(",", ".").replace("−", "-"), typed, line)
            self.add("formula", key, "numbered: " * numbered + typed, line, *readings)

    def _with_plain_numbers(self, structure: str, joined: bool) -> str:
        """With `joined`, a loose comma belongs to the number round it, if that makes a number."""

        def plain(found: re.Match[str]) -> str:
            whole = found[0].replace(_LOOSE_COMMA, ",")
            parts = [whole] if joined and self._numerals.is_local(whole) else found[0].split(_LOOSE_COMMA)
            return ",".join(value for part in parts for value in self._numerals.read(part, 1))

        # Points, commas and semicolons are alike, as in f(0.5, 1), f(0,5; 1) and f(0,5, 1).
        key = _SEPARATOR.sub(",", _NUMBERS.sub(plain, structure))
        # Beside words, punctuation may stand inside their \text or outside it.
        return key.replace(",«", "«").replace("»,", "»")

    def _with_short_words(self, structure: str) -> str:
        """Read with x_{new} as a word and not three indices, and i^{th} as no power."""
        structure = _POWER.sub(lambda found: found[1] if found[2] in self._ordinals else found[0], structure)
        return _SHORT_WORD.sub(
            lambda found: self._word(found) if found[0] in self._short_words else found[0], structure
        )

    def _word(self, found: re.Match[str]) -> str:
        bare = unaccented(found[0].strip("«»"))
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
                pieces.append(_LOOSE_COMMA if text == "," else text)
        elif closing and name == open_elements[-1]:
            open_elements.pop()
            pieces.append(")" * (name not in _LAYOUT) + "¦" * (open_elements[-1] in _WITH_ARGUMENTS))
        elif not closing and name not in _EMPTY:
            open_elements.append(name)
            pieces.append("" if name in _LAYOUT else f"{name}(")
    return _INVISIBLE.sub("", "".join(pieces)).rstrip(f".;{_LOOSE_COMMA}")
