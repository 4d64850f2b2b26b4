"""The files of a theme: the default one, overridden file by file by a site's own."""

from pathlib import Path

from sitegen.diagnostics import Fault, FaultError
from sitegen.disk.files import walk
from sitegen.disk.litter import why_private

_PACKAGE = Path(__file__).parent.parent


def default_theme() -> Path:
    """Inside the package once it is installed from a wheel, and at the top of a checkout before."""
    return _PACKAGE / "theme" if (_PACKAGE / "theme").is_dir() else _PACKAGE.parent


def theme_files(root: Path, kind: str) -> dict[str, str]:
    """The path of each file in "templates" or "static", by its name."""
    files: dict[str, str] = {}
    for home in dict.fromkeys([default_theme(), root]):
        if (home / kind).is_dir() or (home / kind).is_symlink():
            for name, file in walk(str(home / kind), root):
                if kind == "static" and home == root:
                    _refuse_private(name, file, root)
                files[name] = file
    return files


def _refuse_private(name: str, file: str, root: Path) -> None:
    """static/ may itself be a link to a folder that sites share."""
    if why_private(file, root / "static") and (reason := why_private(file, root)):
        raise FaultError(Fault(f"static/{name}", 0, f"{reason}, so it is not published; put a copy here"))
