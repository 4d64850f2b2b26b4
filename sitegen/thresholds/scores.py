"""The rows of a score file."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sitegen.diagnostics import InputError
from sitegen.thresholds.inputs import Booleans, Floats
from sitegen.thresholds.labels import fold, listed
from sitegen.thresholds.sweeping import Sweep, sweep

ALL_ROWS = "all"
SPLIT_SPELLINGS = {
    **dict.fromkeys(["train", "training", "treino", "treinamento"], "train"),
    **dict.fromkeys(["validation", "val", "valid", "validate", "dev", "validacao"], "validation"),
    **dict.fromkeys(["test", "testing", "teste", "holdout"], "test"),
}

_PADDING = re.compile(r"[\W_]|(set|data)$")


def split_name(value: object) -> str:
    """The usual name of a split, however it is spelt: "Test set" is "test"."""
    name = fold(value)
    return SPLIT_SPELLINGS.get(_PADDING.sub("", name), name)


@dataclass(frozen=True, eq=False)
class Split:
    labels: Booleans
    scores: Floats
    name: str = ALL_ROWS

    @cached_property
    def sweep(self) -> Sweep:
        if self.labels.all() or not self.labels.any():
            only = "positive" if self.labels.any() else "negative"
            raise InputError(
                f"only one class: every {self.name} row is {only}; a threshold needs rows of both"
            )
        return sweep(self.labels, self.scores, split=None if self.name == ALL_ROWS else self.name)


class UnknownSplitError(InputError, KeyError):
    __str__ = InputError.__str__


@dataclass(frozen=True, eq=False)
class Scores(Mapping[str, Split]):
    """The splits by name. A file with no split column has one, "all"."""

    splits: dict[str, Split] = field(repr=False)
    columns: dict[str, str]  # the file's own name for "label", "score" and, if it has one, "split"
    positive: str  # the label of the positive class, as the file spells it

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
