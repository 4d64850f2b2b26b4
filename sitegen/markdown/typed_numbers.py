"""Reading the numbers that an author types, in digits or in words, as the page's language means them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from sitegen.i18n.language import Language

MAX_DIGITS = 100

_WORD = re.compile(r"[^\W\d_]+")
_DIGIT = re.compile(r"\d")
_DIGITS = re.compile(
    r"(?=[-−\d.h])(?:https?://\S+|(?<![\w.,])(?P<sign>(?<![^\s(\[])[-−])?"
    r"(?P<digits>(?:(?<![^\s(\[=−-])\.)?\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}\b(?<=000))*))"
)
_DIGITS_OR_WORD = re.compile(rf"{_DIGITS.pattern}|[^\W\d]\w*")
# What parts the words of one number, as in twenty-five and vinte e cinco.
_WITHIN_NUMBER = re.compile(r"-|\s(?:\w{1,3}\s)?")
_CLOCK = re.compile(r"(\d\d?)(?:[:h](\d\d))?(?:\s?([ap])\.?m\b)?", re.IGNORECASE)
_DIGITS_GO_ON = re.compile(r"[.,]?\d")
_YEAR_BEFORE = re.compile(r"(?<=\b(?:19|20)\d\d[-–/])\d\d\b")
# The 1 of Q1, which a translation may set apart.
_AFTER_LETTER = re.compile(r"(?<=[^\W\d_])\d{1,4}\b")
_DECADE = re.compile(r"\d{3}0s\b")
_FRACTION = re.compile(r"(?<![\d/.,])(\d\d?)/([1-9]\d?)(?![\d/]|[.,]\d)")
# What leads from a number to the last of its range or list, as in 10–20% and 10, 20 or 30%.
_TO_THE_LAST = r"(?:(?:\s?[-–,;±/]\s?|\s\w{1,3}\s)[\d.,]*\d){1,9}"
_INTERVAL_ENDS = ("[]", "[)", "(]", "][", "]]", "[[")


class Numeral(NamedTuple):
    value: str  # the same in every language
    start: int
    end: int
    is_spelt: bool
    readings: tuple[str, ...] = ()  # other values that it can stand for


class Numerals:
    def __init__(self, language: Language) -> None:
        group, point = self._marks = language.group_mark, language.decimal_mark
        self._local = re.compile(
            rf"(?:[1-9]\d{{0,2}}(?:{re.escape(group)}\d{{3}})+|\d+)(?:{re.escape(point)}\d+)?"
        )
        months = {name.lower(): month for month, name in language.locale.months["format"]["wide"].items()}
        self._words = months | _by_word(language.section("comparison.numbers"))
        self._also = {
            word: value
            for value, words in language.section("comparison.also").items()
            for word in words.split()
        }
        signs = ["%", *filter(None, language.catalogue.get("comparison.percent", "").split(", "))]
        percent = rf"[*_]*\s?(?:{'|'.join(map(re.escape, signs))})(?!\w)"
        self._percent, self._percent_later = re.compile(percent), re.compile(_TO_THE_LAST + percent)
        self._scales = _by_word(language.section("comparison.scales"))

    def in_prose(self, text: str, start: int, end: int) -> Iterator[Numeral]:
        words = _WORD.findall(text[start:end].lower())
        spelt, has_digits = self._words.keys() & words, _DIGIT.search(text, start, end)
        if spelt or has_digits:
            yield from self._whole_numbers(text, start, end, spelt)
        if has_digits:
            for found in _AFTER_LETTER.finditer(text, start, end):
                yield Numeral(str(int(found[0])), *found.span(), True)
        if not self._also.keys().isdisjoint(words):
            for found in _WORD.finditer(text, start, end):
                if value := self._also.get(found[0].lower()):
                    yield Numeral(value, *found.span(), True)

    def is_local(self, digits: str) -> bool:
        return bool(self._local.fullmatch(digits))

    def _whole_numbers(self, text: str, start: int, end: int, words: set[str]) -> Iterator[Numeral]:
        taken, spelt_so_far = start, 0
        for found in (_DIGITS_OR_WORD if words else _DIGITS).finditer(text, start, end):
            at, digits, word = found.start(), found["digits"], found[0].lower()
            if at < taken or not (digits or word in words):
                continue
            continues = spelt_so_far and _WITHIN_NUMBER.fullmatch(text, taken, at)
            factor, taken = self._scale(text, found.end(), end)
            if digits and _DECADE.match(text, at):
                yield from (Numeral(value, at, taken, True) for value in (digits, digits[2:]))
            elif (clock := _CLOCK.match(text, at, end)) and (clock[3] or clock[2]) and _is_whole(clock):
                taken = clock.end()
                yield from _time_of_day(clock)
            elif _YEAR_BEFORE.fullmatch(text, at, found.end()):
                yield Numeral(str(int(digits)), at, taken, False, (text[at - 5 : at - 3] + digits,))
            elif digits:
                spelt_so_far = 0
                is_interval = text[at - 1 : at] + text[taken : taken + 1] in _INTERVAL_ENDS
                for value in self.read(digits, -factor if found["sign"] else factor, is_interval):
                    yield self._with_unit(Numeral(value, at, taken, False), text)
            else:
                number = self._words[word]
                whole = _compound(spelt_so_far, number) if continues else number
                spelt_so_far = whole * factor if whole < 1000 else whole
                for value in dict.fromkeys([str(number * factor), str(spelt_so_far)]):
                    yield Numeral(value, at, taken, True)

    def _with_unit(self, numeral: Numeral, text: str) -> Numeral:
        """5% is not 5, and either half of 1/2 may answer to a half."""
        if sign := self._percent.match(text, numeral.end):
            return numeral._replace(value=f"{numeral.value}%", end=sign.end())
        readings = [f"{numeral.value}%"] if self._percent_later.match(text, numeral.end) else []
        near = _FRACTION.finditer(text, max(0, numeral.start - 3), numeral.end + 5)
        for fraction in (each for each in near if each.start() <= numeral.start < each.end()):
            share = int(fraction[1]) / int(fraction[2])
            readings += [f"{share:.4g}", f"{100 * share:.4g}%"]
        return numeral._replace(readings=tuple(readings))

    def _scale(self, text: str, position: int, end: int) -> tuple[int, int]:
        """The factor of a word such as million, if one comes next, and where the number then ends."""
        word = _WORD.match(text, position + text[position : position + 1].isspace(), end)
        factor = word and (self._scales.get(word[0]) or self._scales.get(word[0].lower()))
        return (factor, word.end()) if word and factor else (1, position)

    def read(self, digits: str, factor: int, is_interval: bool = False) -> list[str]:
        """As the page's language reads it; else as a version, such as 3.11, or a list, such as 1,2,3."""
        if factor == 1 and digits.isascii() and digits.isdigit() and digits[0] != "0" and len(digits) < 20:
            return [digits]
        digits = "".join(digits.split())
        if len(digits) > MAX_DIGITS:
            return [digits]
        if self.is_local(digits) and not (is_interval and digits.count(",") == 1 and "." not in digits):
            group, point = self._marks
            digits = digits.replace(group, "").replace(point, ".")
        return [
            part if part.count(".") > 1 else f"{(Decimal(part) * factor).normalize():f}"
            for part in digits.split(",")
        ]


def _is_whole(clock: re.Match[str]) -> bool:
    """Unlike the start of the ratio 1:100, or of 1:10.5."""
    return not _DIGITS_GO_ON.match(clock.string, clock.end())


def _time_of_day(clock: re.Match[str]) -> Iterator[Numeral]:
    """The hour on a clock of 24 or as typed, and the minutes, which a full hour need not state."""
    typed, minutes = int(clock[1]), int(clock[2] or 0)
    hour = typed % 12 + 12 * (clock[3].lower() == "p") if clock[3] else typed
    yield Numeral(str(hour), *clock.span(), False, (str(typed),))
    yield Numeral(str(minutes), *clock.span(), not minutes)


def _compound(before: int, number: int) -> int:
    if number == 100 and before % 1000 < 10:
        return before + 99 * (before % 1000)
    return before + number if number < before else number


def _by_word(section: dict[str, str]) -> dict[str, int]:
    return {word: int(n) for n, words in section.items() if n.isdecimal() for word in words.split()}
