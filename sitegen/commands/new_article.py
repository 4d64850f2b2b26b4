"""`sitegen new article SLUG`: a starter article or, with --scores, a decision report."""

import argparse
import datetime
import re
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path
from typing import Any
from unicodedata import normalize

import jinja2

from sitegen.commands.project import add_root, site_root
from sitegen.commands.score_options import READING, RULES, add_score_options, decide_from, faults_in, given
from sitegen.diagnostics import InputError
from sitegen.load.settings import load_settings
from sitegen.thresholds import Decision, Scores, decision_explorer
from sitegen.thresholds.summary import percent_places

SCAFFOLDS = Path(__file__).parent.parent / "scaffolds"
SLUG = re.compile(r"[^\W_][\w-]{0,99}")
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
    parser.add_argument(
        "slug", metavar="SLUG", help="the article's folder and address, such as fraud-threshold"
    )
    add_root(parser)
    parser.add_argument("--scores", metavar="FILE", type=Path, help="write a decision report on this file")
    add_score_options(parser)


def run(arguments: argparse.Namespace) -> int:
    slug = normalize("NFC", arguments.slug)
    if not SLUG.fullmatch(slug):
        arguments.parser.error(
            f"{slug!r} cannot be a slug; use letters, digits and '-', as in fraud-threshold"
        )
    if not arguments.scores and (stray := given(arguments, READING + RULES)):
        arguments.parser.error(f"--{next(iter(stray)).replace('_', '-')} needs --scores FILE")
    if max(arguments.cost_fp or 0, arguments.cost_fn or 0) > MAX_COST:
        arguments.parser.error(f"a report takes costs up to {MAX_COST:g}; give both in a larger unit")
    root = site_root(arguments)
    codes = load_settings(root)[0].languages
    folder = _vacant_folder(root, slug)

    kind = "report" if arguments.scores else "article"
    templates = {f"index.{code}.md": f"{kind}/index.{code.partition('-')[0]}.md.jinja" for code in codes}
    lacking = [name for name, template in templates.items() if not (SCAFFOLDS / template).exists()]
    templates = {name: template for name, template in templates.items() if name not in lacking}
    templates = templates or {lacking[0]: f"{kind}/index.en.md.jinja"}
    title = re.sub("[-_]+", " ", slug).strip()
    fields: dict[str, Any] = {"title": title[0].upper() + title[1:], "today": datetime.date.today()}
    copy = None
    if arguments.scores:
        scores, decision = decide_from(arguments, arguments.scores)
        templates["compute.py"] = "report/compute.py.jinja"
        with faults_in(arguments.scores):
            fields |= _report_fields(scores, decision)
        source = arguments.scores.resolve()
        if source.is_relative_to(root):
            beside = source.is_relative_to(folder)
            fields["file"] = ("" if beside else "../../") + source.relative_to(
                folder if beside else root
            ).as_posix()
            fields["reading"] = scores.columns | given(arguments, READING)
        elif (folder / COPY).exists():
            raise InputError(
                f"content/{slug}/{COPY} already exists; report on that file, or choose another slug"
            )
        else:
            copy = scores
            fields |= {"file": COPY, "reading": {}}

    files = {name: _render(template, fields | {"copied": bool(copy)}) for name, template in templates.items()}
    folder.mkdir(exist_ok=True)
    if copy:
        with (folder / ".gitignore").open("a", encoding="utf-8", newline="\n") as ignored:
            ignored.write("\n" * bool(ignored.tell()) + KEEP_OUT_OF_GIT)
        _write_copy(copy, folder / COPY)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {', '.join(files)} in content/{slug}/. Preview it with: sitegen serve")
    if copy:
        print(
            f"Copied only the labels, scores and splits to content/{slug}/{COPY}. "
            f"The site does not publish that file, and content/{slug}/.gitignore keeps it out of git; "
            "a build on another machine, such as a workflow's, needs it."
        )
    elif arguments.scores:
        print(f"The report reads {arguments.scores} in place. To commit that file is to share its every row.")
    if lacking:
        print(f"There is text in English and Portuguese only: translate it for {', '.join(lacking)}.")
    return 0


def _vacant_folder(root: Path, slug: str) -> Path:
    """It may exist, holding the data, but no article."""
    for entry in (root / "content").iterdir():
        if normalize("NFC", entry.name).casefold() == slug.casefold() and (
            entry.name != slug
            or not entry.is_dir()
            or any(re.fullmatch(r"index\..*md|compute\.py", file.name.lower()) for file in entry.iterdir())
        ):
            raise InputError(f"content/{entry.name} already exists; choose another slug")
    return root / "content" / slug


def _report_fields(scores: Scores, decision: Decision) -> dict[str, Any]:
    rule = decision.rule.name if decision.rule else "at"
    parameters = asdict(decision.rule) if decision.rule else {}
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


def _render(template: str, fields: dict[str, Any]) -> str:
    # Other delimiters than Jinja's own, which the articles use for values and ids.
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(SCAFFOLDS),
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        # A statement is a line. Jinja's own line statements would swallow the blank lines after them.
        block_start_string="%%",
        block_end_string="\n",
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters["python"] = repr
    environment.filters["percent"] = lambda share: f"percent({percent_places(share)})"
    return environment.get_template(template).render(fields)


def _write_copy(scores: Scores, file: Path) -> None:
    """Names, ids and other columns stay out of the site, as does the order that ties rows to them."""
    import polars as pl

    parts = [
        pl.DataFrame({"label": split.labels, "score": split.scores}).with_columns(split=pl.lit(name))
        for name, split in scores.items()
    ]
    rows = pl.concat(part.sort("score", "label") for part in parts)
    rows.select(list(scores.columns)).cast({"label": pl.UInt8}).write_csv(file)
