"""The options that `sitegen threshold` and `sitegen new article` share: how to read scores, and the rule."""

import argparse
import sys
from dataclasses import fields
from os import PathLike

from sitegen.commands.console import Console
from sitegen.thresholds import Analysis, DecisionOptions, analyse
from sitegen.thresholds.decision_options import LISTS, option_of
from sitegen.thresholds.decision_words import ScoreError

# Each is an option, what it takes (nothing, for a switch), and its help.
OPTIONS = {
    "reading the file (columns with obvious names are found)": (
        ("--label", "COL", "the column of true outcomes"),
        ("--score", "COL", "the column of scores; give it again for each rival to the first model"),
        ("--split", "COL", 'the column that says validation or test; "" for none'),
        ("--positive", "VALUE", "the label of the positive class"),
        ("--lower-is-positive", "", "flag a row when score <= threshold, as with credit points"),
        (
            "--lower-is-positive-in",
            "COL",
            "the same for one --score only, such as points beside a probability",
        ),
        (
            "--higher-is-positive",
            "",
            "flag a row when score >= threshold, even if the rows suggest otherwise",
        ),
        ("--weight", "COL", "the column of weights"),
        (
            "--weight-kind",
            "KIND",
            "sampling (the default) for sampled rows, or frequency for counts of cases",
        ),
        ("--by", "COL", "show the results in each group of this column"),
        ("--predicted", "COL", "the score is the confidence in the class that this column predicts"),
        ("--only", "COL=VALUE", "use only the rows with this value"),
        ("--ignore", "COL", "this column plays no part, whatever it looks like; may be repeated"),
        ("--sheet", "NAME", "the sheet of a workbook"),
    ),
    "the rule (one; but costs go with any of the three limits, or with --at)": (
        ("--max-f1", "", "the best F1 (the default)"),
        ("--at", "T", "report on this threshold"),
        ("--cost-fp", "X|COL", "the least cost, when a false alarm costs X, a column, or X*COL"),
        ("--cost-fn", "Y|COL", "... and a miss costs this"),
        ("--min-precision", "P", "the most recall with precision of at least P"),
        ("--min-recall", "R", "flag the fewest rows with recall of at least R"),
        ("--max-flagged", "S", "the most recall while flagging at most the share S of the rows"),
    ),
    "with costs": (
        ("--currency", "CODE", "show money in this currency, such as BRL or USD"),
        ("--cost-review", "Z", "add a band of rows to review, at Z each"),
        ("--max-reviewed", "S", "review at most the share S of the rows"),
    ),
}
WRONG_USAGE = 2


def add_score_options(parser: argparse.ArgumentParser) -> None:
    for title, options in OPTIONS.items():
        group = parser.add_argument_group(title)
        for option, metavar, meaning in options:
            # Every use is kept, so that a second one is reported and does not replace the first.
            if metavar:
                group.add_argument(option, metavar=metavar, action="append", help=meaning)
            else:
                group.add_argument(option, action="append_const", const=True, help=meaning)


def options_from(arguments: argparse.Namespace) -> DecisionOptions:
    given = {each.name: uses for each in fields(DecisionOptions) if (uses := getattr(arguments, each.name))}
    try:
        if arguments.higher_is_positive:
            if "lower_is_positive" in given:
                raise ScoreError("one_direction")
            given["lower_is_positive"] = [False]
        for name, uses in given.items():
            if name not in LISTS and len(set(uses)) > 1:
                raise ScoreError("given_twice", option=option_of(name))
        return DecisionOptions(**{name: uses if name in LISTS else uses[0] for name, uses in given.items()})
    except ScoreError as error:
        parser: argparse.ArgumentParser = arguments.parser
        parser.exit(WRONG_USAGE, f"{parser.prog}: {error.text(_lang(arguments))}\n")


def analyse_from(arguments: argparse.Namespace, file: str | PathLike[str]) -> Analysis:
    command, progress = ["sitegen", *sys.argv[1:]], Console().share_done
    return analyse(file, options_from(arguments), lang=_lang(arguments), progress=progress, command=command)


def _lang(arguments: argparse.Namespace) -> str:
    return getattr(arguments, "lang", None) or "en"
