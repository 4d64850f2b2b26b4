"""Finding the header, and which of its columns holds what."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sitegen.thresholds.cases import WeightKind
from sitegen.thresholds.decision_words import MAX_LISTED, ScoreError, listed
from sitegen.thresholds.positive_class import MISSING, NEGATIVE, POSITIVE, class_name, fold
from sitegen.thresholds.scores import SPLIT_SPELLINGS, split_name, split_names

HEAD_ROWS = 200  # the header is among these
MAX_CHOICES = 4
MAX_COLUMNS_LISTED = 100

# Each is a pattern for the whole name, in lower case and without accents or separators.
LABELS = (
    "labels? y ytrue (true|actual)(label|class) target truth groundtruth actual rotulo alvo yreal "
    "class outcome observed ytest yval (is)?(default|fraud|churn|spam) "
    "classe real desfecho inadimplente fraude"
)
SCORES = (
    "e?scores? yscores? (y|ypred|pred|predicted)?(probs?|probas?|probability|probabilities) pontuacao "
    "probabilidade",
    # Not any name with "score" in it: a credit score is as likely to be one of the model's inputs.
    r".*(prob|proba|probability) probabili(ty|dade).* proba?(\d|default|fraude?|churn|spam) "
    "(model|pred|predicted|prediction|decision|risk|fraud|churn|spam|anomaly)score",
    "p phat y?preds? predictions? predicted predicao previsao",
)
# For each role, names that can mean little else, then names to try when there is none of those.
OBVIOUS = {"label": (LABELS,), "score": SCORES, "split": ("split", "set subset partition conjunto particao")}
# As in p0 and p1, or .pred_no and .pred_yes.
CLASS_COLUMN = re.compile(r"(y?(?:pred)?(?:probabilidade|probability|proba|prob|pred|score|p)(?:class)?)(.+)")

NUMERAL = re.compile(r"\s*[-+−]?[.,]?\d[\d.,]*(e[-+]?\d+)?\s*%?\s*", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class FileOptions:
    """What the user said of the file."""

    label: str | None = None
    score: Sequence[str] = ()  # the current model, then its rivals
    split: str | None = None
    positive: object = None
    sheet: str | None = None
    weight: str | None = None
    weight_kind: WeightKind = "sampling"
    by: str | None = None
    lower_is_positive: bool | None = None  # None: high scores are, and it is an error if the rows disagree
    lower_is_positive_in: Sequence[str] = ()  # for some of `score` only
    predicted: str | None = None  # the score is the confidence in this column's class
    only: str | None = None  # COLUMN=VALUE
    ignore: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Wanted(FileOptions):
    fp_amount: str | None
    fn_amount: str | None
    is_wary: bool  # stop at unused columns that look as if they mattered

    def low_is_positive(self, role: str) -> bool | None:
        """For the model in this role."""
        return True if self.columns[role] in self.lower_is_positive_in else self.lower_is_positive

    @property
    def columns(self) -> dict[str, str | None]:
        """By role. A rival model's role is "score 2", and so on."""
        rivals = {f"score {number}": name for number, name in enumerate(self.score[1:], 2)}
        further = {
            role: getattr(self, role) for role in ("weight", "fp_amount", "fn_amount", "by", "predicted")
        }
        further["only"] = self.only and self.only.partition("=")[0]
        first = {"label": self.label, "score": next(iter(self.score), None), "split": self.split}
        return first | rivals | {role: name for role, name in further.items() if name}


class Column(NamedTuple):
    """As the first rows show it."""

    place: int
    name: str
    cells: list[str]

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def values(self) -> list[str]:
        return list(dict.fromkeys(cell for cell in self.cells if cell))

    @property
    def holds_splits(self) -> bool:
        values = self.values if len(self.values) <= MAX_LISTED else []
        splits = [value for value in values if split_name(value) in SPLIT_SPELLINGS.values()]
        return bool(splits) and (splits == values or len(set(split_names(splits))) > 1)

    @property
    def is_numeric(self) -> bool:
        given = [value for value in self.values if fold(value) not in MISSING]
        return bool(given) and all(map(NUMERAL.fullmatch, given))


def head_columns(header: Sequence[str], first_rows: Sequence[Sequence[str]]) -> list[Column]:
    return [
        Column(place, name.strip(), [row[place].strip() if place < len(row) else "" for row in first_rows])
        for place, name in enumerate(header)
    ]


def has_number(row: Sequence[str]) -> bool:
    return any(NUMERAL.fullmatch(cell) for cell in row)


def roles_found(row: Sequence[str], wanted: Wanted) -> int:
    return sum(bool(matches(row, wanted.columns[role], role)) for role in ("label", "score"))


def find_header(rows: Sequence[Sequence[str]], wanted: Wanted) -> int:
    """The index of the row that looks most like a header; titles and notes may stand above it."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        raise ScoreError("empty")
    for index, row in enumerate(rows):
        if filled[index] > 1 and roles_found(row, wanted) == 2:
            return index
    best = max(range(len(rows)), key=lambda i: (min(filled[i], 2), not has_number(rows[i]), filled[i]))
    if has_number(rows[best]) and not roles_found(rows[best], wanted):
        raise ScoreError("no_header")
    return best


def find_roles(columns: list[Column], wanted: Wanted) -> tuple[dict[str, Column], list[ScoreError]]:
    """The column of each role, and what keeps any from being known."""
    header = [column.name for column in columns]
    named = {place for name in (*wanted.columns.values(), *wanted.ignore) for place in matches(header, name)}
    free = [column for column in columns if column.name and column.place not in named]
    found: dict[str, Column] = {}
    problems = []
    for role, given in wanted.columns.items():
        if given is None:
            taken = {column.place for column in found.values()}
            options = _obvious([column for column in free if column.place not in taken], role, wanted)
        else:
            options = [columns[place] for place in matches(header, given)]
        if len(options) == 1:
            found[role] = options[0]
        elif len({column.name for column in options}) == 1:
            problems.append(ScoreError("same_name", count=len(options), name=listed([options[0].name])))
        elif options:
            names = listed([column.name for column in options])
            fixes = _naming(role, options) if given is None else []
            option = role.partition(" ")[0]
            problems.append(ScoreError("any_of", fixes=fixes, role=_role(role), names=names, option=option))
        elif given:
            problems.append(_unknown(given, header))
        elif role != "split":
            fixes = _naming(role, _possible(free, role)) or [[f"--{role}", "COL"]]
            problems.append(ScoreError("which_column", fixes=fixes, role=_role(role), option=role))
    apart = [column.place for role, column in found.items() if role.startswith(("label", "score", "split"))]
    if len(set(apart)) < len(apart):
        problems.append(ScoreError("shared_column"))
    return found, problems


def stop_at(problems: list[ScoreError], columns: list[Column], line: int) -> None:
    """Tells all at once, with commands that settle them all: the likeliest, then each other choice."""
    if problems:
        options = [problem.fixes for problem in problems]
        choices = [[each[0] for each in options]] if all(options) else []
        for place, each in enumerate(options if choices else ()):
            choices += ([*choices[0][:place], fix, *choices[0][place + 1 :]] for fix in each[1:MAX_CHOICES])
        fixes = [[word for fix in choice for word in fix] for choice in choices]
        names = listed([column.name for column in columns if column.name], MAX_COLUMNS_LISTED)
        raise ScoreError("in_columns", row=line, fixes=fixes, problems=problems, columns=names)


def _obvious(free: list[Column], role: str, wanted: Wanted) -> list[Column]:
    options = [free[index] for index in matches([column.name for column in free], None, role)]
    if role == "label":
        # A column of many values, such as a passenger's class, is no rival to one of two.
        return [column for column in options if len(set(map(fold, column.values))) <= 2] or options
    if role != "score":
        return options
    if pair := list(_positive_of_pairs(free, wanted.positive)):
        return pair + [
            column for column in options if not CLASS_COLUMN.fullmatch(column.key) and _is_graded(column)
        ]
    if options and not any(map(_is_graded, options)):
        # Hard predictions, beside what may be the scores that they came from.
        return [each for each in _possible(free, role) if all(map(_is_share, each.values))] + options
    return options


def _positive_of_pairs(free: list[Column], positive: object) -> Iterator[Column]:
    """Of two columns that give each class's probability, that of the positive class."""
    families: dict[str, dict[str, Column]] = {}
    for column in free:
        if (
            (parts := CLASS_COLUMN.fullmatch(column.key))
            and column.values
            and all(map(_is_share, column.values))
        ):
            families.setdefault(parts[1], {})[class_name(parts[2])] = column
    wanted = "1" if positive is None else class_name(name_key(str(positive)))
    for family in families.values():
        if len(family) != 2:
            continue
        rows = zip(*(column.cells for column in family.values()), strict=True)
        if all(abs(_plain(first) + _plain(second) - 1) < 0.011 for first, second in rows if first and second):
            if wanted in family and (positive is not None or "0" in family):
                yield family[wanted]
            elif positive is None and not family.keys() & (POSITIVE | NEGATIVE):
                # Either will do until the labels ask for the positive class.
                yield next(iter(family.values()))


def _possible(free: list[Column], role: str) -> list[Column]:
    """The likeliest, by their cells alone."""
    if role == "label":
        pairs = [column for column in free if len(column.values) == 2 and not column.holds_splits]
        return [column for column in pairs if not _is_graded(column)] or pairs
    graded = [column for column in free if column.is_numeric and _is_graded(column)]
    return [column for column in graded if all(map(_is_share, column.values))] or graded


def _is_graded(column: Column) -> bool:
    return not set(map(fold, column.values)) <= POSITIVE | NEGATIVE


def _plain(cell: str) -> float:
    try:
        return float(cell.replace(",", ".").replace("%", "e-2"))
    except ValueError:
        return float("nan")


def _is_share(cell: str) -> bool:
    return 0 <= _plain(cell) <= 1


def _naming(role: str, options: list[Column]) -> list[list[str]]:
    return [[f"--{role}", column.name] for column in options]


def _role(role: str) -> ScoreError:
    return ScoreError(f"roles.{role if role in OBVIOUS else 'other'}")


def _unknown(given: str, header: Sequence[str]) -> ScoreError:
    from difflib import get_close_matches

    by_key = {fold(name): name for name in header if name}
    near = [by_key[key] for key in get_close_matches(fold(given), by_key, n=1)]
    return ScoreError("no_column_but" if near else "no_column", name=listed([given]), near=listed(near))


def matches(header: Sequence[str], given: str | None, role: str = "") -> list[int]:
    """The places of the name that was given, or else of the role's most obvious names."""
    if given == "":
        return []
    if given in header:
        return [i for i, name in enumerate(header) if name == given]
    keys = [name_key(name) for name in header]
    for names in [re.escape(name_key(given))] if given else OBVIOUS.get(role, ()):
        if places := [i for i, key in enumerate(keys) if key and is_named(key, names)]:
            return places
    return []


def is_named(key: str, patterns: str) -> bool:
    return bool(re.fullmatch(patterns.replace(" ", "|"), key))


def name_key(name: str) -> str:
    return re.sub(r"[\s_.-]+", "", fold(name))
