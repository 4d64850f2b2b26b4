"""The options that `sitegen threshold` and `sitegen new article` share: how to read scores, and the rule."""

import argparse
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sitegen.commands.console import Console
from sitegen.diagnostics import Fault, FaultError, InputError
from sitegen.thresholds import (
    LeastCost,
    MaxF1,
    MaxFlagged,
    MinPrecision,
    MinRecall,
    Rule,
    Scores,
    read_scores,
)
from sitegen.thresholds.decision import Decision, decide
from sitegen.thresholds.resampling import Progress
from sitegen.thresholds.summary import AMBIGUOUS_NUMBER

READING = ("label", "score", "split", "positive", "sheet")
RULES = ("at", "max_f1", "cost_fp", "cost_fn", "min_precision", "min_recall", "max_flagged")


def add_score_options(parser: argparse.ArgumentParser) -> None:
    # argparse would take a threshold such as -1,5 or -2e-3 for an option.
    parser._negative_number_matcher = re.compile(r"-[.,]?\d")
    reading = parser.add_argument_group("reading the file (columns with obvious names are found)")
    reading.add_argument("--label", metavar="COL", help="the column of true outcomes")
    reading.add_argument("--score", metavar="COL", help="the column of scores; higher means positive")
    reading.add_argument(
        "--split", metavar="COL", help='the column that says validation or test; "" for none'
    )
    reading.add_argument("--positive", metavar="VALUE", help="the label of the positive class")
    reading.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    rules = parser.add_argument_group("the rule (one; a row is flagged when score >= threshold)")
    rules.add_argument("--max-f1", action="store_const", const=True, help="the best F1 (the default)")
    for option, metavar, meaning in (
        ("--at", "T", "report on this threshold"),
        ("--cost-fp", "X", "the least cost, when a false alarm costs X"),
        ("--cost-fn", "Y", "... and a miss costs Y"),
        ("--min-precision", "P", "the most recall with precision of at least P"),
        ("--min-recall", "R", "the highest threshold with recall of at least R"),
        ("--max-flagged", "S", "the most recall while flagging at most the share S of the rows"),
    ):
        rules.add_argument(option, metavar=metavar, type=_number, help=meaning)


def given(arguments: argparse.Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def decide_from(arguments: argparse.Namespace, file: Path) -> tuple[Scores, Decision]:
    try:
        rule = _rule(given(arguments, RULES))
    except InputError as error:
        arguments.parser.error(str(error))
    console = Console()
    scores = read_scores(file, **given(arguments, READING), progress=_progress(console, "Reading"))
    with faults_in(file):
        return scores, decide(scores, rule, progress=_progress(console, "Resampling"))


@contextmanager
def faults_in(file: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise FaultError(Fault(str(file), 0, str(error))) from None


def _rule(options: dict[str, Any]) -> Rule | float:
    match list(options):
        case [] | ["max_f1"]:
            return MaxF1()
        case ["at"]:
            return float(options["at"])
        case ["cost_fp", "cost_fn"]:
            return LeastCost(**options)
        case ["cost_fp" | "cost_fn"]:
            raise InputError("give both --cost-fp and --cost-fn")
        case ["min_precision"]:
            return MinPrecision(options["min_precision"])
        case ["min_recall"]:
            return MinRecall(options["min_recall"])
        case ["max_flagged"]:
            return MaxFlagged(options["max_flagged"])
    raise InputError(f"give one rule, not {' and '.join('--' + name.replace('_', '-') for name in options)}")


def _number(text: str) -> float:
    """0.24, 0,24 or 24%."""
    plain = text.strip().replace("−", "-")
    if AMBIGUOUS_NUMBER.fullmatch(plain):
        meanings = f"{plain.replace(',', '.')} or {plain.replace(',', '')}"
        raise argparse.ArgumentTypeError(f"{text!r} could mean {meanings}; write one of those")
    try:
        number = float(re.sub(r"\s*%$", "e-2", plain.replace(",", ".")))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number such as 0.24, 0,24 or 24%")
    return number


def _progress(console: Console, work: str) -> Progress:
    return lambda done: console.progress(f"{work} (%)", int(100 * done), 100)
