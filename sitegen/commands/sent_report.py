"""`sitegen threshold FILE --report r.html`: a decision report, built in a site made for the purpose."""

import argparse
import pickle
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from sitegen.commands.console import Console
from sitegen.diagnostics import Fault, FaultError, InputError
from sitegen.thresholds.privacy import MIN_ROWS

if TYPE_CHECKING:
    from sitegen.reports.evidence import Evidence
    from sitegen.thresholds import Analysis

SLUG = "report"
FRONT_MATTER = "description: '{{ summary }}'\nlayout: page\n"
STYLE = """\
.site-path { visibility: hidden; }
.site-footer { display: none; }
.standfirst { margin-bottom: 1rem; color: var(--ink); }
"""
# The scores have been read and analysed once, and may have come through a pipe.
SCRIPT = """\
import pickle
from sitegen.reports import write_report

def compute(article):
    write_report(article, pickle.loads(article.path("evidence.pickle").read_bytes()))
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--report", metavar="FILE", type=_report_file, help="also write a report to send: .html or .pdf"
    )
    add_min_rows(parser)


def add_min_rows(parser: argparse.ArgumentParser) -> None:
    meaning = (
        f"the fewest rows in a band of scores that a report shows (default: {MIN_ROWS}; 1 for public data)"
    )
    parser.add_argument("--min-rows", metavar="N", type=_from_one, default=MIN_ROWS, help=meaning)


def checked_evidence(analysis: "Analysis", file: Path, min_rows: int) -> "Evidence":
    from sitegen.reports.evidence import Evidence, Origin

    evidence = Evidence(analysis, Origin.of(file), min_rows)
    try:
        _ = evidence.cuttings
    except InputError as error:
        raise FaultError(Fault(str(file), 0, str(error))) from None
    return evidence


def send(arguments: argparse.Namespace, analysis: "Analysis") -> int:
    from sitegen.commands.export import export
    from sitegen.reports.parts import PARTS
    from sitegen.reports.phrasing import Phrasing

    evidence = checked_evidence(analysis, Path(arguments.file), arguments.min_rows)
    title = Phrasing(arguments.lang, evidence).plain("title")
    includes = "".join(f"\n{{{{< include compute:{part} >}}}}\n" for part in PARTS)
    files = {
        "content/site.yaml": f"title: {title}\nlanguages: [{arguments.lang}]\n",
        f"content/{SLUG}/index.md": f"---\ntitle: {title}\n{FRONT_MATTER}---\n{includes}",
        f"content/{SLUG}/compute.py": SCRIPT,
        "static/css/custom.css": STYLE,
    }
    # With --json, what is printed must stay one object.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, redirect_stdout(sys.stderr):
        root = Path(folder).resolve()
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="utf-8")
        with (root / "content" / SLUG / "evidence.pickle").open("wb") as stream:
            pickle.dump(evidence, stream, pickle.HIGHEST_PROTOCOL)
        return export(root, SLUG, None, arguments.report, Console())


def _report_file(text: str) -> Path:
    from sitegen.commands.export import sendable

    return sendable(text)


def _from_one(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)
