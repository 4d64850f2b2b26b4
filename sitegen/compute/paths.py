"""How a path stands at this moment."""

import os
import re
from os import stat  # bound before a worker wraps os.stat to see what its script looks for
from stat import S_ISDIR, S_ISREG

from sitegen.compute.jobs import Aspect

MAX_TREE_FILES = 100_000

# What editors, file managers and builds leave about.
_LITTER = re.compile(
    r"\..*|~\$.*|#.*#|.*~|.*\.(swp|swx|tmp)|.*___jb_\w+___|4913|__pycache__|_site|Thumbs\.db"
)


def is_prose(path: str) -> bool:
    return path.endswith(".md")


def kind(path: str) -> str:
    try:
        mode = stat(path).st_mode
    except (OSError, ValueError):
        return "missing"
    return "file" if S_ISREG(mode) else "folder" if S_ISDIR(mode) else "device"


def look(aspect: Aspect, path: str) -> list[str]:
    """Cheap evidence that changes whenever this aspect of the path does."""
    if aspect == "listing":
        return [entry.path for entry in _entries(path)]
    if aspect == "tree":
        return _tree(path)
    found = kind(path)
    if aspect == "presence" or found != "file":
        return [found]
    try:
        status = stat(path)
    except OSError:
        return ["missing"]
    return [found, f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"]


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted((entry for entry in entries if not _LITTER.fullmatch(entry.name)), key=os.fspath)
    except (OSError, ValueError):
        return []


def _tree(top: str) -> list[str]:
    """The files below a folder, but for prose. It stops once past MAX_TREE_FILES."""
    files: list[str] = []
    folders, followed = [top], set()
    while folders and len(files) <= MAX_TREE_FILES:
        for entry in _entries(folders.pop()):
            if entry.is_symlink() and kind(entry.path) == "folder":
                if (target := os.path.realpath(entry.path)) not in followed:
                    followed.add(target)
                    folders.append(entry.path)
            elif entry.is_dir(follow_symlinks=False):
                folders.append(entry.path)
            elif not is_prose(entry.name):
                files.append(entry.path)
    return files
