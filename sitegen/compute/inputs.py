"""The files that a computation depends on, and which of them have changed since it first saw them."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from sitegen.compute.jobs import Access, Use
from sitegen.disk.files import Stamp, stamp
from sitegen.disk.litter import is_litter
from sitegen.model import PAGE_NAME

MAX_FOLDER_FILES = 100_000

# Prose, what a build writes, and the file with which Vim tries a folder.
_NO_INPUT = re.compile(rf"{PAGE_NAME.pattern}|translations\.lock|_site|_freeze|4913", re.IGNORECASE)


def is_input(name: str) -> bool:
    return not (is_litter(name) or _NO_INPUT.fullmatch(name))


def is_code(path: str) -> bool:
    return path.endswith(".py")


def spelt(folder: Path, relative: str | os.PathLike[str]) -> Path:
    """The same accented name has two spellings, and macOS has saved files under the other."""
    spellings = (folder / normalize(form, os.fspath(relative)) for form in ("NFC", "NFD"))
    return next(filter(os.path.exists, spellings), folder / relative)


def files_of(path: str) -> list[str]:
    """Of a file, a folder, or a pattern such as `data/*.csv`. It stops once past MAX_FOLDER_FILES."""
    if os.path.isdir(path):
        return list(islice(_below(path), MAX_FOLDER_FILES + 1))
    if os.path.exists(path):
        return [path]
    pattern = os.path.basename(path)
    while not os.path.isdir(path := os.path.dirname(path)) and os.path.basename(path):
        pattern = os.path.join(os.path.basename(path), pattern)
    matches = glob.iglob(pattern, root_dir=path, recursive=True)
    return list(
        islice(filter(os.path.isfile, (os.path.join(path, m) for m in matches)), MAX_FOLDER_FILES + 1)
    )


def _below(top: str) -> Iterator[str]:
    visited = set()
    for folder, folders, names in os.walk(top, followlinks=True):
        if (real := os.path.realpath(folder)) in visited:  # a link that loops
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(filter(is_input, folders))
        yield from (os.path.join(folder, name) for name in names if is_input(name))


def look(use: Use, path: str) -> Access:
    if use in ("read", "searched") and os.path.isdir(path):  # only the names in it matter
        with suppress(OSError):
            names = filter(is_input, os.listdir(path))
            return Access(use, path, {os.path.join(path, name): (0, 0, 0, 0) for name in names})
    files = files_of(path) if use == "named" else [] if use == "wrote" else [path]
    return Access(use, path, {file: found for file in files if (found := stamp(file))})


@dataclass
class Footprint:
    seen: dict[tuple[Use, str], dict[str, Stamp]] = field(default_factory=dict)

    def add(self, accesses: Iterable[Access]) -> None:
        for access in accesses:
            self.seen.setdefault((access.use, access.path), access.stamps)

    def paths(self, use: Use) -> set[str]:
        return {path for each, path in self.seen if each == use}

    def changes(self, *uses: Use) -> set[str]:
        changed: set[str] = set()
        for (use, path), then in self.seen.items():
            if use in uses:
                changed.update(file for file, _ in look(use, path).stamps.items() ^ then.items())
        return changed

    def accept(self, files: set[str]) -> None:
        """Takes these files as they now stand."""
        for (use, path), then in self.seen.items() if files else ():
            now = look(use, path).stamps
            kept = {file: found for file, found in then.items() if file not in files}
            self.seen[use, path] = kept | {file: now[file] for file in files.intersection(now)}
