"""Telling which of two label values is the positive class."""

import re
from unicodedata import combining, normalize

from sitegen.thresholds.decision_words import ScoreError, listed

POSITIVE = {"1", "true", "t", "yes", "y", "positive", "pos", "sim", "s", "verdadeiro", "v", "positivo"}
NEGATIVE = {"0", "-1", "false", "f", "no", "n", "negative", "neg", "nao", "falso", "negativo"}
# Alone, a letter may stand for anything: F is false beside T, but fraud beside N or S.
LETTER_PAIRS = ({"t", "f"}, {"v", "f"}, {"y", "n"}, {"s", "n"})
MISSING = {"", "-", "?", "na", "<na>", "n/a", "#n/a", "#n/d", "nan", "none", "null", "\\n"}

_WHOLE_NUMBER = re.compile(r"\+?(-?\d+)(?:[.,]0*)?(?:e[-+]?0+)?")


def fold(value: object) -> str:
    """One spelling for values that differ only in case, accents, padding or a trailing `.0`."""
    letters = normalize("NFKD", str(value).casefold())
    text = "".join(letter for letter in letters if not combining(letter)).strip().replace("−", "-")
    number = _WHOLE_NUMBER.fullmatch(text)
    return number[1] if number else text


def positive_values(first_rows: dict[str, int], positive: object = None) -> list[bool]:
    """For each distinct label, given with the row where it first appears, whether it is positive."""
    classes: dict[str, str] = {}
    names = []
    spellings = {fold(value): row for value, row in first_rows.items()}
    letters = {spelling for spelling in spellings if len(spelling) == 1 and spelling.isalpha()}
    name_of = fold if len(letters) > 1 and letters not in LETTER_PAIRS else class_name
    for value, row in first_rows.items():
        if fold(value) in MISSING:
            raise ScoreError("missing.label", row=row)
        names.append(name_of(value))
        classes.setdefault(names[-1], value)
        if len(classes) > 2:
            # The odd one out of 0 and 1 is at fault, even if it comes first.
            (odd,) = classes.keys() - {"0", "1"} if classes.keys() > {"0", "1"} else names[-1:]
            third = classes.pop(odd)
            raise ScoreError(
                "third_class",
                row=first_rows[third],
                value=listed([third]),
                others=listed([*classes.values()]),
            )
    values = list(classes.values())
    if len(classes) < 2:
        raise ScoreError("one_label", value=listed(values))
    if positive is None and set(classes) != {"1", "0"}:
        fixes = [["--positive", value.strip()] for value in values]
        raise ScoreError("which_positive", fixes=fixes, values=listed(values))
    wanted = "1" if positive is None else name_of(positive)
    if wanted not in classes:
        raise ScoreError("no_such_label", value=listed([positive]), values=listed(values))
    if {"0", "-1"} <= spellings.keys():
        raise ScoreError("third_class", row=spellings["-1"], value="'-1'", others="'0', '1'")
    return [name == wanted for name in names]


def class_name(value: object) -> str:
    name = fold(value)
    return "1" if name in POSITIVE else "0" if name in NEGATIVE else name
