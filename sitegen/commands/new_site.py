"""sitegen new site"""

import argparse
import datetime
import json
import os
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from sitegen.diagnostics import InputError

SCAFFOLD = Path(__file__).parent.parent / "scaffolds" / "site"
IGNORED = ".cache/\n.venv/\n_site/\n._site.*/\n__pycache__/\n"
HARMLESS = {".git", ".venv", ".DS_Store"}
NO_SOURCE = """\
# The workflow installs sitegen from this file. Name a copy that it can reach, in one of two ways:
#   sitegen-articles @ git+https://HOST/OWNER/sitegen@COMMIT
#   ./sitegen_articles-VERSION-py3-none-any.whl
# The second is a wheel committed beside this file. To make it, run here:
#   python -m pip wheel --no-deps PATH/TO/sitegen
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")


def run(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    if folder.exists() and (not folder.is_dir() or set(os.listdir(folder)) - HARMLESS):
        raise InputError(f"{folder}: already exists and is not empty; name a new folder")
    requirement = _public_source()
    files = {".gitignore": IGNORED, "requirements.txt": requirement or NO_SOURCE}
    for file in SCAFFOLD.rglob("*"):
        if file.is_file() and file.suffix != ".pyc":
            text = file.read_text(encoding="utf-8")
            files[str(file.relative_to(SCAFFOLD))] = text.replace(
                "date: TODAY", f"date: {datetime.date.today()}"
            )
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
    print(f'Made a site in {folder}. Preview it with: sitegen serve "{folder}"')
    if not requirement:
        print("Before you publish with the workflow, say in requirements.txt where it can get sitegen.")
    return 0


def _public_source() -> str | None:
    """The repository and commit that this copy came from, if a workflow could fetch them too."""
    record = next(
        (found.read_text("direct_url.json") for found in metadata.distributions(name="sitegen-articles")),
        None,
    )
    source = json.loads(record or "{}")
    url = urlsplit(source.get("url", ""))
    if url.scheme != "https" or "vcs_info" not in source:
        return None
    repository = f"https://{url.netloc.rpartition('@')[2]}{url.path}"
    return f"sitegen-articles @ git+{repository}@{source['vcs_info']['commit_id']}\n"
