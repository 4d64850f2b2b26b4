"""What lies among an author's files and is no part of the work: never listed, watched or published."""

import os
import re
from pathlib import Path

_LITTER = re.compile(
    r"\.(?!(well-known|htaccess)\Z).*"  # hidden, but for what web servers read
    r"|~\$.*|#.*#|.*~|.*\.(bak|orig|sw[opx]|tmp|pyc)|.*___jb_\w+___"  # editors' locks and backups
    r"|(eh)?thumbs\.db|desktop\.ini|icon\r|__macosx|__pycache__",
    re.IGNORECASE | re.DOTALL,
)


def is_litter(name: str) -> bool:
    return bool(_LITTER.fullmatch(name))


def why_private(file: str, top: Path | str) -> str | None:
    """Why a file may not be published from the folder `top`, wherever its symbolic links lead."""
    real, real_top = Path(os.path.realpath(file)), os.path.realpath(top)
    if not real.is_relative_to(real_top):
        return "leads outside the site"
    names = (*Path(os.path.relpath(file, top)).parts, *real.relative_to(real_top).parts)
    if litter := next(filter(is_litter, names), None):
        return f"is or leads to '{litter}', a hidden or temporary file"
    return None
