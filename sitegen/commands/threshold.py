"""`sitegen threshold FILE`: choose a threshold, or judge a given one."""

import argparse
import json

from sitegen.commands import sent_report
from sitegen.commands.score_options import add_score_options, analyse_from
from sitegen.thresholds.analysis_json import as_data
from sitegen.thresholds.decision_words import LANGUAGES
from sitegen.thresholds.printout import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="labels and scores: CSV, xlsx, Parquet, JSON Lines, an archive, a folder of parts, or -",
    )
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="the language of the text and errors")
    parser.add_argument("--json", action="store_true", help="print one JSON object, unrounded")
    sent_report.add_arguments(parser)
    add_score_options(parser)


def run(arguments: argparse.Namespace) -> int:
    analysis = analyse_from(arguments, arguments.file)
    if arguments.json:
        print(json.dumps(as_data(analysis), indent=2, allow_nan=False))
    else:
        print(as_text(analysis, arguments.lang))
    return sent_report.send(arguments, analysis) if arguments.report else 0
