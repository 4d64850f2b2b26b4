"""What lies among an author's files and is no part of the work: never listed, watched or published."""

import os
from pathlib import Path

_READ_BY_SERVERS = (".well-known", ".htaccess")
# Hidden files, and editors' locks and backups.
_STARTS = (".", "~$")
_ENDINGS = (
    "~",
    ".bak",
    ".orig",
    ".swo",
    ".swp",
    ".swx",
    ".tmp",
    ".pyc",
    "___jb_tmp___",
    "___jb_old___",
    "___jb_bak___",
)
_NAMES = ("thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "__pycache__")


def is_litter(name: str) -> bool:
    name = name.lower()
    return (
        (name.startswith(_STARTS) and name not in _READ_BY_SERVERS)
        or name.endswith(_ENDINGS)
        or name in _NAMES
        or name[:1] == name[-1:] == "#"
    )


def why_private(file: str, top: Path | str) -> str | None:
    """Why a file may not be published from the folder `top`, wherever its symbolic links lead."""
    real, real_top = Path(os.path.realpath(file)), os.path.realpath(top)
    if not real.is_relative_to(real_top):
        return "leads outside the site"
    names = (*Path(os.path.relpath(file, top)).parts, *real.relative_to(real_top).parts)
    if litter := next(filter(is_litter, names), None):
        return f"is or leads to '{litter}', a hidden or temporary file"
    return None
