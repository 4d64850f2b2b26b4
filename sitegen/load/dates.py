"""Dates as people write them."""

import datetime
import re

from sitegen.diagnostics import InputError

_TIME = re.compile(
    r"(?:t|,?\s+(?:at |às )?)\d\d?[:h]\d\d[\d:.]*\s*(?:[ap]m)?\s*(?:[-+][\d:]+)?\s*[a-z]{0,4}$"
)
_NUMBER_OR_WORD = re.compile(r"([0-9]{1,9})(?:st|nd|rd|th|[º°])?|([^\W\d]+(?:-feira)?)")
_JOINING_WORDS = ("de", "of", "the")


def read_date(text: str, codes: tuple[str, ...], month_first: bool) -> datetime.date:
    """`codes` are the languages of month names. As in Quarto, a month or a year alone is its first day."""
    parts = _NUMBER_OR_WORD.findall(_TIME.sub("", text.lower()))
    numbers = [number for number, _ in parts if number]
    months = _months([word for _, word in parts if word], codes)
    lengths = [len(number) for number in numbers]
    values = list(map(int, numbers))
    if months is not None and len(months) == 1 and lengths.count(4) == 1 and len(numbers) <= 2:
        year = values.pop(lengths.index(4))
        values = [year, *months, *values]
    elif months == [] and lengths[:1] == [4] and len(numbers) <= 3:
        pass
    elif months == [] and len(numbers) == 3 and (lengths[2] == 4 or (month_first and lengths[2] == 2)):
        first, second, year = values
        year += 2000 * (lengths[2] == 2)
        if first != second and max(first, second) <= 12 and not month_first:
            readings = f"{year}-{second:02}-{first:02} or {year}-{first:02}-{second:02}"
            raise InputError(f"'{text}' has two readings; write it as year-month-day: {readings}")
        values = [year, second, first] if first > 12 else [year, first, second]
    else:
        raise InputError(f"write the date '{text}' as year-month-day, such as 2026-03-01")
    try:
        return datetime.date(*[*values, 1, 1][:3])
    except ValueError:
        raise InputError(f"there is no such day as {text}; write a date as year-month-day") from None


def _months(words: list[str], codes: tuple[str, ...]) -> list[int] | None:
    """Those that the words name; None if a word is no part of a date."""
    if not words:
        return []
    from babel import Locale, localedata

    # A site may call a language by a code of its own, such as "cn".
    locales = [Locale(name) for code in codes if localedata.exists(name := code.partition("-")[0])]
    months = [(n, name.lower()) for each in locales for n, name in each.months["format"]["wide"].items()]
    weekdays = [name.lower() for each in locales for name in each.days["format"]["wide"].values()]
    found: list[int] = []
    for word in words:
        if named := {number for number, name in months if len(word) > 2 and name.startswith(word)}:
            found += named
        elif word not in _JOINING_WORDS and not any(day.startswith(word) for day in weekdays):
            return None
    return found
