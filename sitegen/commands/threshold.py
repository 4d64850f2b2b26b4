"""`sitegen threshold FILE`: choose a threshold, or judge a given one."""

import argparse
import json
from pathlib import Path

from sitegen.commands.score_options import add_score_options, decide_from
from sitegen.i18n.catalogues import load_language
from sitegen.thresholds.summary import as_data, as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="labels and scores: CSV, TSV, xlsx or Parquet"
    )
    parser.add_argument("--lang", choices=["en", "pt"], default="en", help="the language of the text")
    parser.add_argument("--json", action="store_true", help="print one JSON object, unrounded")
    add_score_options(parser)


def run(arguments: argparse.Namespace) -> int:
    scores, decision = decide_from(arguments, arguments.file)
    if arguments.json:
        print(json.dumps(as_data(decision, scores), indent=2, allow_nan=False))
    else:
        print(as_text(decision, scores, load_language(arguments.lang)))
    return 0
