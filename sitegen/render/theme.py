"""The files of a theme: the default one, overridden file by file by a site's own."""

from pathlib import Path

from sitegen.disk.files import walk

_PACKAGE = Path(__file__).parent.parent


def default_theme() -> Path:
    """Inside the package once it is installed from a wheel, and at the top of a checkout before."""
    return _PACKAGE / "theme" if (_PACKAGE / "theme").is_dir() else _PACKAGE.parent


def theme_files(root: Path, kind: str) -> dict[str, str]:
    """The path of each file in "templates" or "static", by its name."""
    files: dict[str, str] = {}
    for home in dict.fromkeys([default_theme(), root]):
        if (home / kind).is_dir() or (home / kind).is_symlink():
            files.update(walk(str(home / kind), root))
    return files
