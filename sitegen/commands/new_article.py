"""`sitegen new article SLUG`: a starter article or, with --scores, a decision report."""

import argparse
import datetime
import re
from pathlib import Path
from typing import Any
from unicodedata import normalize

import jinja2

from sitegen.commands import new_report
from sitegen.commands.project import add_root, site_root
from sitegen.diagnostics import InputError, display_path
from sitegen.load.content import slug_of
from sitegen.load.settings import load_settings
from sitegen.model import PAGE_NAME
from sitegen.reports.recipe import RECIPE

SCAFFOLDS = Path(__file__).parent.parent / "scaffolds"
FOLDER_NAME = re.compile(r"[^\W_][\w-]{0,99}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "slug", metavar="SLUG", help="the article's folder and address, such as fraud or posts/fraud"
    )
    add_root(parser)
    new_report.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    slug = slug_of(arguments.slug)
    if not all(map(FOLDER_NAME.fullmatch, slug.split("/"))):
        arguments.parser.error(
            f"{arguments.slug!r} cannot be a slug; use letters, digits and '-', as in fraud-threshold"
        )
    new_report.check_usage(arguments)
    root = site_root(arguments)
    codes = load_settings(root)[0].languages
    folder = _vacant_folder(root, slug)

    kind = "report" if arguments.scores else "article"
    templates = {f"index.{code}.md": f"{kind}/index.{code.partition('-')[0]}.md.jinja" for code in codes}
    lacking = [name for name, template in templates.items() if not (SCAFFOLDS / template).exists()]
    templates = {name: template for name, template in templates.items() if name not in lacking}
    templates = templates or {lacking[0]: f"{kind}/index.en.md.jinja"}
    title = re.sub("[-_]+", " ", folder.name).strip()
    fields: dict[str, Any] = {"title": title[0].upper() + title[1:], "today": datetime.date.today()}
    # The first language holds a cell's code, and the others only its options.
    fields["original"] = next(iter(templates.values())).split(".")[1]
    if arguments.scores:
        templates |= new_report.TEMPLATES
        fields |= new_report.prepare(arguments, folder)
    files = {name: _render(template, fields) for name, template in templates.items()}
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {', '.join(files)} in content/{slug}/. Preview it with: sitegen serve")
    if arguments.scores:
        print(new_report.advice(arguments.scores))
    if lacking:
        print(f"There is text in English and Portuguese only: translate it for {', '.join(lacking)}.")
    return 0


def _vacant_folder(root: Path, slug: str) -> Path:
    """It may exist, holding the data, but no article."""
    folder = root / "content"
    for name in slug.split("/"):
        for entry in folder.glob("*"):
            is_namesake = normalize("NFC", entry.name).casefold() == name.casefold()
            if is_namesake and (entry.name != name or not entry.is_dir()):
                raise _taken(entry, root)
        folder /= name
    names = (file.name.lower() for file in folder.glob("*"))
    if any(PAGE_NAME.fullmatch(name) or name in ("compute.py", RECIPE) for name in names):
        raise _taken(folder, root)
    return folder


def _taken(place: Path, root: Path) -> InputError:
    return InputError(f"{display_path(place, root)} already exists; choose another slug")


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
    return environment.get_template(template).render(fields)
