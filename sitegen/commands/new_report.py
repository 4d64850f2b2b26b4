"""`sitegen new article SLUG --scores FILE`: a decision report."""

import argparse
from decimal import Decimal
from pathlib import Path
from typing import Any

from sitegen.commands.score_options import add_score_options, analyse_from, options_from
from sitegen.diagnostics import InputError
from sitegen.thresholds import Decision, Scores, decision_explorer

COPY = "scores.csv"
KEEP_OUT_OF_GIT = f"""\
# This file has a row for each case. To commit it, so that a workflow can build, remove the next line.
/{COPY}
"""
MAX_COST = 1e12  # the explorer's
EXPLORER_OPTIONS = {
    "least_cost": " cost-fp={cost_fp} cost-fn={cost_fn}",
    "min_precision": " min-precision={floor}",
    "min_recall": " min-recall={floor}",
    "max_flagged": " max-flagged={cap}",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scores", metavar="FILE", type=Path, help="write a decision report on this file")
    add_score_options(parser)


def check_usage(arguments: argparse.Namespace) -> None:
    options = options_from(arguments)
    if not arguments.scores and (stray := options.as_data()):
        arguments.parser.error(f"--{next(iter(stray)).replace('_', '-')} needs --scores FILE")
    if options.costs and max(options.costs.parameters.values()) > MAX_COST:
        arguments.parser.error(f"a report takes costs up to {MAX_COST:g}; give both in a larger unit")


def prepare(arguments: argparse.Namespace, root: Path, folder: Path) -> dict[str, Any]:
    analysis = analyse_from(arguments, arguments.scores)
    scores, options = analysis.scores, analysis.options.as_data()
    reading = {name: options[name] for name in ("split", "positive", "sheet") if name in options}
    try:
        fields = _report_fields(scores, analysis.decision)
    except InputError as error:
        raise InputError(f"{arguments.scores}: {error}") from None
    source, slug = arguments.scores.resolve(), folder.name
    if source.is_relative_to(root):
        beside = source.is_relative_to(folder)
        file = ("" if beside else "../../") + source.relative_to(folder if beside else root).as_posix()
        print(f"The report reads {arguments.scores} in place. To commit that file is to share its every row.")
        return fields | {"file": file, "reading": scores.columns | reading, "copied": False}
    if (folder / COPY).exists():
        raise InputError(f"content/{slug}/{COPY} already exists; report on that file, or choose another slug")
    folder.mkdir(exist_ok=True)
    with (folder / ".gitignore").open("a", encoding="utf-8", newline="\n") as ignored:
        ignored.write("\n" * bool(ignored.tell()) + KEEP_OUT_OF_GIT)
    _write_copy(scores, folder / COPY)
    print(
        f"Copied only the labels, scores and splits to content/{slug}/{COPY}. "
        f"The site does not publish that file, and content/{slug}/.gitignore keeps it out of git; "
        "a build on another machine, such as a workflow's, needs it."
    )
    return fields | {"file": COPY, "reading": {}, "copied": True}


def _report_fields(scores: Scores, decision: Decision) -> dict[str, Any]:
    rule = decision.rule.name if decision.rule else "at"
    parameters = decision.rule.parameters if decision.rule else {}
    calibration = decision.calibration
    exact_places = max(
        (-int(Decimal(repr(value)).as_tuple().exponent) for value in parameters.values()), default=0
    )
    return {
        "decision": decision,
        "calibration": calibration,
        "columns": scores.columns,
        "positive": scores.positive,
        "rule": rule,
        "parameters": parameters,
        "flags": decision.counts.flagged > 0,
        "beside": decision.has_test or decision.cross_validated,
        "bayes": calibration and rule == "least_cost",
        "spread": decision.interval and decision.interval.low < decision.interval.high,
        "habit": decision.at_half,
        "implied": calibration and calibration.calibrated_cost_ratio and rule != "least_cost",
        "crowded": calibration and calibration.bins[0].count > 0.9 * decision.reporting.rows,
        "limit": f"percent({min(max(0, exact_places - 2), 6)})",
        "explorer": EXPLORER_OPTIONS.get(rule, "").format(**parameters),
        "on_log_odds": decision_explorer(scores, decision).on_log_odds,
    }


def _write_copy(scores: Scores, file: Path) -> None:
    """Names, ids and other columns stay out of the site, as does the order that ties rows to them."""
    import polars as pl

    parts = [
        pl.DataFrame({"label": split.labels, "score": split.scores}).with_columns(split=pl.lit(name))
        for name, split in scores.items()
    ]
    rows = pl.concat(part.sort("score", "label") for part in parts)
    rows.select(list(scores.columns)).cast({"label": pl.UInt8}).write_csv(file)
