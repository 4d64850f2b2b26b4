"""Telling which of two label values is the positive class."""

import re
from collections.abc import Sequence
from unicodedata import combining, normalize

from sitegen.diagnostics import InputError

POSITIVE = {"1", "true", "t", "yes", "y", "positive", "pos", "sim", "s", "verdadeiro", "v", "positivo"}
NEGATIVE = {"0", "-1", "false", "f", "no", "n", "negative", "neg", "nao", "falso", "negativo"}
# Alone, a letter may stand for anything: F is false beside T, but fraud beside N or S.
LETTER_PAIRS = ({"t", "f"}, {"v", "f"}, {"y", "n"}, {"s", "n"})
MISSING = {"", "-", "?", "na", "<na>", "n/a", "#n/a", "#n/d", "nan", "none", "null", "\\n"}
MAX_LISTED = 12

_WHOLE_NUMBER = re.compile(r"\+?(-?\d+)(?:[.,]0*)?")


class RowError(InputError):
    """A fault in one row. `row` counts from 1."""

    def __init__(self, row: int, problem: str) -> None:
        super().__init__(row, problem)
        self.row = row
        self.problem = problem

    def __str__(self) -> str:
        return f"row {self.row}: {self.problem}"


def fold(value: object) -> str:
    """One spelling for values that differ only in case, accents, padding or a trailing `.0`."""
    letters = normalize("NFKD", str(value).casefold())
    text = "".join(letter for letter in letters if not combining(letter)).strip().replace("−", "-")
    number = _WHOLE_NUMBER.fullmatch(text)
    return number[1] if number else text


def listed(values: Sequence[object]) -> str:
    """Values of the user's, quoted for a message."""
    shown = ", ".join(repr(str(value).strip()[:60]) for value in values[:MAX_LISTED])
    return shown + (f" and {len(values) - MAX_LISTED} more" if len(values) > MAX_LISTED else "")


def positive_values(first_rows: dict[str, int], positive: object = None) -> list[bool]:
    """For each distinct label, given with the row where it first appears, whether it is positive."""
    classes: dict[str, str] = {}
    names = []
    spellings = {fold(value): row for value, row in first_rows.items()}
    letters = {spelling for spelling in spellings if len(spelling) == 1 and spelling.isalpha()}
    class_name = fold if len(letters) > 1 and letters not in LETTER_PAIRS else _class_name
    for value, row in first_rows.items():
        if fold(value) in MISSING:
            raise RowError(row, "the label is missing; fill it in or remove the row")
        names.append(class_name(value))
        classes.setdefault(names[-1], value)
        if len(classes) > 2:
            raise RowError(
                row,
                f"the label {listed([value])} is a third class, "
                f"after {listed([*classes.values()][:2])}; "
                "labels must have exactly two values",
            )
    values = list(classes.values())
    if len(classes) < 2:
        raise InputError(f"only one class: every label is {listed(values)}; a threshold needs rows of both")
    if positive is None and set(classes) != {"1", "0"}:
        raise InputError(
            f"the labels are {listed(values)}; say which is the positive class, the one that high scores "
            "point to, with --positive VALUE (positive= in Python)"
        )
    wanted = "1" if positive is None else class_name(positive)
    if wanted not in classes:
        raise InputError(f"no label is {listed([positive])}; the labels are {listed(values)}")
    if {"0", "-1"} <= spellings.keys():
        raise RowError(
            spellings["-1"], "the label '-1' is a third class, beside '0'; mend or remove such rows"
        )
    return [name == wanted for name in names]


def _class_name(value: object) -> str:
    name = fold(value)
    return "1" if name in POSITIVE else "0" if name in NEGATIVE else name
