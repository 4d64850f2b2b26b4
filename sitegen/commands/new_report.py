"""`sitegen new article SLUG --scores FILE`: a decision report that reads the user's own file."""

import argparse
import os
from pathlib import Path
from typing import Any

from sitegen.commands.score_options import add_score_options, analyse_from, options_from
from sitegen.commands.sent_report import add_min_rows, checked_evidence
from sitegen.reports.parts import PARTS
from sitegen.reports.recipe import RECIPE, Recipe, refuse_published
from sitegen.thresholds.decision_options import option_of

TEMPLATES = {"compute.py": "report/compute.py.jinja", RECIPE: "report/report.yaml.jinja"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scores", metavar="FILE", type=Path, help="write a decision report on this file")
    add_min_rows(parser)
    add_score_options(parser)


def check_usage(arguments: argparse.Namespace) -> None:
    given = options_from(arguments).as_data()
    if given and not arguments.scores:
        arguments.parser.error(f"{option_of(next(iter(given)))} needs --scores FILE")
    if str(arguments.scores) == "-":
        arguments.parser.error("a report reads its scores again when they change; save them in a file")


def prepare(arguments: argparse.Namespace, folder: Path) -> dict[str, Any]:
    """The fields of the report's scaffolds."""
    file = arguments.scores
    refuse_published(file, arguments.min_rows)
    analysis = checked_evidence(analyse_from(arguments, file), file, arguments.min_rows).analysis
    # Not through a link that is the file itself: next month it may point to another.
    place = file.absolute().parent.resolve() / file.name
    source = Path(os.path.relpath(place, folder)) if place.drive == folder.drive else place
    return {
        "recipe": Recipe(source.as_posix(), analysis.options, arguments.min_rows).as_yaml(),
        "parts": PARTS,
    }


def advice(file: Path) -> str:
    return (
        f"The report reads {file} where it is, and publishes none of its rows. After a build, "
        "commit _freeze/ and not that file: other machines then build without it."
    )
