"""Signs that a file has a second reading. Each names its column, and the options that would settle it."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from sitegen.thresholds.array_checks import Booleans
from sitegen.thresholds.decision_words import MAX_LISTED, ScoreError, listed
from sitegen.thresholds.positive_class import class_name, fold
from sitegen.thresholds.reading.column_roles import Column, Wanted, is_named, matches
from sitegen.thresholds.score_checks import ONE_SIDED_95, lead_over_chance, ranks_perfectly
from sitegen.thresholds.scores import ALL_ROWS, Scores, flagged_split

# Patterns for one word of a name, or for the whole name without separators.
WEIGHT_WORDS = "weights? wts? wgts? wght ipw pesos? pond ponderacao ponderador"
WEIGHT_NAMES = (
    "w (sample|sampling|case|row|obs|survey|final|p|f)(w|wts?|wgt|weights?) fnlwgt pesoamostral fatorexpansao"
)
COUNT_NAMES = (
    "n counts? cnt freq frequency frequencia contagem qtde? quantidade (n|num)(obs|rows|cases|casos)"
)
MODEL_NAMES = (
    "(nome|id)?(model|modelo|classifier|classificador|estimator|algorithm|algoritmo|algo)(name|id|version)?"
)
ID_WORDS = "id uuid cpf cnpj"
ID_NAMES = (
    "(customer|cliente?|user|member|applicant|application|borrower|account|conta|loan|contrato|patient|paciente"
    "|subject|cas[eo]|row|record)(id|no|number|key)? key chave codigo"
)
MAX_REPEATED = 0.05  # fewer repeated rows than this share hardly move an interval
MIN_ROWS = 10


def unused(columns: list[Column], found: dict[str, Column], wanted: Wanted) -> list[Column]:
    """Those that have no role and were not declined."""
    header = [column.name for column in columns]
    settled = {column.place for column in found.values()}
    settled.update(place for name in wanted.ignore for place in matches(header, name))
    return [column for column in columns if column.name and column.place not in settled]


def header_doubts(others: list[Column], found: dict[str, Column], wanted: Wanted) -> Iterator[ScoreError]:
    for column in others:
        name, values = listed([column.name]), column.values
        if "split" not in found and wanted.split is None and _holds_splits(column, wanted):
            fixes = [["--split", column.name], ["--ignore", column.name]]
            yield ScoreError("maybe_split", fixes=fixes, name=name, values=listed(values))
        elif wanted.is_wary and not wanted.weight and column.is_numeric:
            is_count = is_named(column.key, COUNT_NAMES)
            if is_count or _has_name(column, WEIGHT_WORDS, WEIGHT_NAMES):
                use = ["--weight", column.name, *["--weight-kind", "frequency"] * is_count]
                yield ScoreError("maybe_weight", fixes=[use, ["--ignore", column.name]], name=name)


def _holds_splits(column: Column, wanted: Wanted) -> bool:
    is_flag = bool(flagged_split(column.name)) and set(map(class_name, column.values)) <= {"0", "1"}
    return column.holds_splits or (wanted.is_wary and is_flag)


def _has_name(column: Column, words: str, names: str) -> bool:
    own = re.split(r"[\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name)))
    return is_named(column.key, names) or any(is_named(word, words) for word in own)


def watched(others: list[Column], wanted: Wanted) -> dict[str, Column]:
    """Unused columns that only all their rows can clear, under roles such as "id 0" and "model 3"."""
    roles = {}
    for column in others if wanted.is_wary else ():
        if is_named(column.key, MODEL_NAMES):
            roles[f"model {column.place}"] = column
        elif _has_name(column, ID_WORDS, ID_NAMES):
            roles[f"id {column.place}"] = column
    return roles


def stacked_models(column: Column, values: Sequence[str]) -> ScoreError:
    fixes = [*(["--only", f"{column.name}={value}"] for value in values[:3]), ["--ignore", column.name]]
    return ScoreError("maybe_stacked", fixes=fixes, name=listed([column.name]))


def repeated_labels(others: list[Column], labels: Booleans) -> Iterator[ScoreError]:
    """The same outcomes several times over, in blocks or in turns, beside a column that could tell which."""
    few = [column for column in others if 0 < len(column.values) <= MAX_LISTED]
    for times in range(MAX_LISTED, 1, -1):
        if not few or len(labels) % times or len(labels) < 2 * MIN_ROWS * times:
            continue
        places = np.arange(len(few[0].cells))
        layouts = (
            (labels.reshape(times, -1), places * times // len(labels)),
            (labels.reshape(-1, times).T, places % times),
        )
        for copies, copy_of_row in layouts:
            is_repeated = all((part == part[0]).all() for part in (copies[:, :1000], copies))
            # Sorted or alternating labels repeat too, but with hardly any variety in their runs.
            if is_repeated and len(np.unique(np.diff(np.flatnonzero(np.diff(copies[0]))))) > 2:
                for column in few:
                    pairs = {pair for pair in zip(copy_of_row.tolist(), column.cells, strict=True) if pair[1]}
                    if len(pairs) == len(column.values) == len({copy for copy, _ in pairs}):
                        yield stacked_models(column, column.values)
                        return


def repeated_ids(hashes: list[tuple[Column, NDArray[np.uint64]]]) -> Iterator[ScoreError]:
    """Unless some column tells every row apart, as a loan's number does among a client's loans."""
    doubts = []
    for column, values in hashes:
        values.sort()
        distinct = 1 + np.count_nonzero(values[1:] != values[:-1])
        if distinct >= (1 - MAX_REPEATED) * len(values):
            return
        if distinct > MAX_LISTED:  # fewer are kinds of case, such as a product's id
            doubts.append((distinct, column, len(values)))
    if doubts:
        distinct, column, rows = max(doubts, key=lambda doubt: doubt[0])
        fix = [word for _, each, _ in doubts for word in ("--ignore", each.name)]
        yield ScoreError(
            "repeated_ids", fixes=[fix], name=listed([column.name]), ids=int(distinct), rows=rows
        )


def score_doubts(
    scores: Scores, role: str, label: Column, others: list[Column], wanted: Wanted
) -> Iterator[ScoreError]:
    """From how the scores rank the labels."""
    splits = [scores[name] for name in ("validation", "test", ALL_ROWS) if name in scores]
    classes = set(map(class_name, label.values))
    twins = [
        each for each in others if len(each.values) == 2 and set(map(class_name, each.values)) >= classes
    ]
    has_rivals = len(wanted.score) > 1
    is_settled = wanted.low_is_positive(role) is not None
    may_be_unlike = has_rivals and wanted.lower_is_positive
    if is_settled and not may_be_unlike and (wanted.label or not twins):
        return
    if not (sweeps := [split.sweep for split in splits if len(split.classes) == 2]):
        return
    rows, name = sweeps[-1], listed([scores.columns["score"]])
    lead, auc = min(map(lead_over_chance, sweeps)), round(min(each.roc_auc for each in sweeps), 3)
    if twins and not wanted.label and ranks_perfectly(rows):
        fixes = [["--label", column.name] for column in (*twins, label)]
        yield ScoreError(
            "maybe_prediction", fixes=fixes, name=listed([label.name]), other=listed([twins[0].name])
        )
    elif may_be_unlike and lead < -ONE_SIDED_95:
        yield ScoreError("opposite_direction", name=name, auc=auc)
    elif is_settled:
        return
    elif (
        not wanted.predicted
        and rows.size >= MIN_ROWS
        and all(each.thresholds[0] >= 0.5 and each.is_probability for each in sweeps)
        and (twins or lead < ONE_SIDED_95 or "conf" in fold(name))
    ):
        fixes = [["--predicted", column.name] for column in twins]
        if not wanted.label:  # which of the two is the outcome is open as well
            fixes += [["--label", column.name, "--predicted", label.name] for column in twins]
        yield ScoreError("maybe_confidence", fixes=[*fixes, ["--higher-is-positive"]], name=name)
    elif lead < -ONE_SIDED_95:
        fix = (
            ["--lower-is-positive-in", wanted.columns[role] or ""] if has_rivals else ["--lower-is-positive"]
        )
        fields = {"name": name, "auc": auc, "positive": listed([scores.positive]), "option": fix[0]}
        yield ScoreError("maybe_inverted", row=0, fixes=[fix, ["--higher-is-positive"]], **fields)
