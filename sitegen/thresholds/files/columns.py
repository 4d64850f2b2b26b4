"""Finding the header, and in it the columns of labels, scores and splits."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sitegen.diagnostics import InputError, suggestion
from sitegen.thresholds.labels import RowError, fold
from sitegen.thresholds.scores import SPLIT_SPELLINGS, split_name
from sitegen.thresholds.wording import MAX_LISTED, listed

HEAD_ROWS = 200  # the header is among these

# For each role, names that can mean little else, then names to try when there is none of those.
# Each is a pattern for the whole name, in lower case and without accents or separators.
OBVIOUS = {
    "label": (
        "labels? y ytrue (true|actual)(label|class) target truth groundtruth actual rotulo alvo yreal",
        "class outcome observed ytest yval (is)?(default|fraud|churn|spam) "
        "classe real desfecho inadimplente fraude",
    ),
    "score": (
        "e?scores? yscore (y|ypred|pred|predicted)?(prob|proba|probability) pontuacao probabilidade",
        # Not any name with "score" in it: a credit score is as likely to be one of the model's inputs.
        r".*(prob|proba|probability) probabili(ty|dade).* proba?(\d|default|fraude?|churn|spam) "
        "(model|pred|predicted|prediction|decision|risk|fraud|churn|spam|anomaly)score",
        "p phat pred ypred prediction predicted predicao previsao",
    ),
    "split": ("split", "set subset partition conjunto particao"),
}

WEIGHTS = re.compile("(sample|sampling|case|row)weights?|pesoamostral")
LONE_WEIGHTS = re.compile("weights?|peso|count|freq|frequency|contagem")  # else likely a model's input

_NUMBER = re.compile(r"\s*[-+−]?[.,]?\d[\d.,]*(e[-+]?\d+)?\s*%?\s*", re.IGNORECASE)


class Wanted(NamedTuple):
    """The columns that the user named."""

    label: str | None
    score: str | None
    split: str | None


def has_number(row: Sequence[str]) -> bool:
    return any(_NUMBER.fullmatch(cell) for cell in row)


def roles_found(row: Sequence[str], wanted: Wanted) -> int:
    return sum(bool(_matches(row, role, getattr(wanted, role))) for role in ("label", "score"))


def find_header(rows: Sequence[Sequence[str]], wanted: Wanted) -> int:
    """The index of the row that looks most like a header; titles and notes may stand above it."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        raise InputError("the file is empty")
    for index, row in enumerate(rows):
        if filled[index] > 1 and roles_found(row, wanted) == 2:
            return index
    best = max(range(len(rows)), key=lambda i: (min(filled[i], 2), not has_number(rows[i]), filled[i]))
    if has_number(rows[best]) and not roles_found(rows[best], wanted):
        raise InputError("there is no header; add a first row that names the columns, such as label,score")
    return best


def find_columns(
    header: Sequence[str], wanted: Wanted, line: int, first_rows: Sequence[Sequence[str]]
) -> dict[str, int]:
    """The position of each role's column."""
    names = [name.strip() for name in header if name.strip()]
    found, problems = {}, []
    for role, given in wanted._asdict().items():
        matches = _matches(header, role, given)
        ask = f"--{role} COL ({role}= in Python)"
        if len(matches) == 1:
            found[role] = matches[0]
        elif len({header[i].strip() for i in matches}) == 1:
            problems.append(
                f"{len(matches)} columns are named {listed([header[matches[0]]])}: rename all but one"
            )
        elif matches:
            problems.append(
                f"the {role} could be any of {listed([header[i] for i in matches])}: choose with {ask}"
            )
        elif given:
            problems.append(f"there is no column {listed([given])}{suggestion(given, names)}")
        elif role != "split":
            problems.append(f"cannot tell which column is the {role}: name it with {ask}")
    if len(set(found.values())) < len(found):
        problems.append("the label, the score and the split must be different columns")
    if problems := problems or list(_overlooked(header, wanted, found, first_rows)):
        columns = ", ".join(listed([name]) for name in names[:100]) + ", …" * (len(names) > 100)
        raise RowError(line, f"{'; '.join(problems)}; the columns are {columns}")
    return found


def _overlooked(
    header: Sequence[str], wanted: Wanted, found: dict[str, int], first_rows: Sequence[Sequence[str]]
) -> Iterator[str]:
    """Unused columns that would change the result if they are what they seem."""
    others = {place: name for place, name in enumerate(header) if place not in found.values()}
    for place, name in others.items():
        if "split" not in found and wanted.split is None:
            cells = dict.fromkeys(
                cell for row in first_rows for cell in row[place : place + 1] if cell.strip()
            )
            names = set(map(split_name, cells)) if len(cells) <= MAX_LISTED else set()
            if (splits := names & set(SPLIT_SPELLINGS.values())) and (splits == names or len(splits) > 1):
                yield (
                    f"the column {listed([name])} holds {listed([*cells])}: if it is the split, name it "
                    'with --split COL (split= in Python), and if not, give --split ""'
                )
        is_weight = WEIGHTS.fullmatch(_key(name)) or (len(others) == 1 and LONE_WEIGHTS.fullmatch(_key(name)))
        if is_weight and not (wanted.label and wanted.score):
            yield (
                f"every row counts once, but {listed([name])} looks like a weight: give one row for each "
                "case, or name both --label and --score to ignore it"
            )


def _matches(header: Sequence[str], role: str, given: str | None) -> list[int]:
    if given == "":
        return []
    if given in header:
        return [i for i, name in enumerate(header) if name == given]
    keys = [_key(name) for name in header]
    for names in [re.escape(_key(given))] if given else (tier.replace(" ", "|") for tier in OBVIOUS[role]):
        if matches := [i for i, key in enumerate(keys) if key and re.fullmatch(names, key)]:
            return matches
    return []


def _key(name: str) -> str:
    return re.sub(r"[\s_.-]+", "", fold(name))
