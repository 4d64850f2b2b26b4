"""The rows of a score file."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sitegen.diagnostics import InputError
from sitegen.thresholds.array_checks import Booleans, Floats, as_column
from sitegen.thresholds.cases import QUANTITIES, Cases
from sitegen.thresholds.decision_words import listed
from sitegen.thresholds.positive_class import MISSING, fold
from sitegen.thresholds.sweeping import Sweep, sweep

ALL_ROWS = "all"
# A lender's "dev" rows are for training where there are "val" rows too, so these give way to other names.
STAND_INS = {"dev": "validation", "holdout": "test", "oot": "test", "outoftime": "test"}
SPLIT_SPELLINGS = {
    **dict.fromkeys(["train", "training", "treino", "treinamento"], "train"),
    **dict.fromkeys(["validation", "val", "valid", "validate", "validacao"], "validation"),
    **dict.fromkeys(["test", "testing", "teste"], "test"),
    **STAND_INS,
}

_PADDING = re.compile(r"[\W_]|(set|data)$")
_FLAG_WORDS = re.compile(r"^(is|in|eh?|em|flag|fl)|flag$")


def split_name(value: object) -> str:
    """The usual name of a split, however it is spelt: "Test set" is "test"."""
    name = fold(value)
    return SPLIT_SPELLINGS.get(_PADDING.sub("", name), name)


def split_names(values: Iterable[str]) -> list[str]:
    """Those of one column's values, where a stand-in keeps its own name rather than join another's rows."""
    found = [(_PADDING.sub("", fold(value)), split_name(value)) for value in values]
    words_for = Counter(name for _, name in set(found))
    return [word if word in STAND_INS and words_for[name] > 1 else name for word, name in found]


def flagged_split(column: str) -> dict[str, str]:
    """The splits that "1" and "0" stand for in a column such as `is_train`; nothing for other columns."""
    name = split_name(_FLAG_WORDS.sub("", fold(column)))
    if name not in SPLIT_SPELLINGS.values():
        return {}
    return {"1": name, "0": "test" if name == "train" else "train"}


class Grouping(NamedTuple):
    """Each row's group, as an index into the names. Rows with no value are in the group ""."""

    codes: NDArray[Any]
    names: list[str]

    @classmethod
    def of(cls, values: ArrayLike) -> "Grouping":
        cells = as_column(values, "groups").tolist()
        places = {value: place for place, value in enumerate(dict.fromkeys(cells))}
        return cls.merged(np.fromiter(map(places.__getitem__, cells), np.int32, len(cells)), list(places))

    @classmethod
    def merged(cls, codes: NDArray[Any], spellings: list[Any]) -> "Grouping":
        """Values that differ only in case, accents or padding are one group, under its first spelling."""
        found: dict[str, tuple[int, str]] = {}
        places = []
        for value in spellings:
            # "NA" and "None" may be a region or an answer, so only a blank is no value.
            name = (
                ""
                if not isinstance(value, str) and fold(value) in MISSING
                else normalize("NFC", str(value)).strip()
            )
            places.append(found.setdefault(fold(name), (len(found), name))[0])
        return cls(np.array(places, codes.dtype)[codes], [name for _, name in found.values()])


@dataclass(frozen=True, eq=False)
class Split(Cases):
    name: str = ALL_ROWS
    groups: Any = field(default=None, kw_only=True)  # a value for each row; kept as a Grouping

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.groups is not None:
            groups = self.groups if isinstance(self.groups, Grouping) else Grouping.of(self.groups)
            self._require_one_each(len(self.labels), len(groups.codes), "groups")
            object.__setattr__(self, "groups", groups)

    @cached_property
    def sweep(self) -> Sweep:
        return sweep(
            self.labels,
            self.scores,
            split=None if self.name == ALL_ROWS else self.name,
            weight_kind=self.weight_kind,
            lower_is_positive=self.lower_is_positive,
            **{name: getattr(self, name) for name in QUANTITIES},
        )

    def part(self, inside: Booleans, name: str | None = None) -> "Split":
        """Some of the rows."""
        rows = np.flatnonzero(inside)
        columns = {column: getattr(self, column) for column in ("labels", "scores", *QUANTITIES)}
        kept = {column: values[rows] for column, values in columns.items() if values is not None}
        groups = self.groups and Grouping(self.groups.codes[rows], self.groups.names)
        return replace(self, **kept, groups=groups, name=name or self.name)


class UnknownSplitError(InputError, KeyError):
    __str__ = InputError.__str__


@dataclass(frozen=True, eq=False)
class Scores(Mapping[str, Split]):
    """The splits by name. A file with no split column has one, "all"."""

    splits: dict[str, Split] = field(repr=False)
    columns: dict[str, str]  # the file's own name for "label", "score" and each other role in use
    positive: str  # the label of the positive class, as the file spells it
    left_out: tuple[str, ...] = ()  # the file's other columns

    def __getitem__(self, name: str) -> Split:
        if (split := self.splits.get(name, self.splits.get(split_name(name)))) is None:
            raise UnknownSplitError(f"there is no split {listed([name])}; the file has {listed([*self])}")
        return split

    def __iter__(self) -> Iterator[str]:
        return iter(self.splits)

    def __len__(self) -> int:
        return len(self.splits)

    @property
    def labels(self) -> Booleans:
        return self._only().labels

    @property
    def scores(self) -> Floats:
        return self._only().scores

    def _only(self) -> Split:
        if len(self) > 1:
            raise InputError(
                f"the file has the splits {listed([*self])}; pick one, as in scores['test'].labels"
            )
        return next(iter(self.values()))
