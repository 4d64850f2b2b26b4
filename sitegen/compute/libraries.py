"""Which code is a library's, and which versions are installed. Folder names tell, so nothing is imported."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

SITEGEN = str(Path(__file__).parent.parent) + os.sep

_PACKAGE_FOLDERS = ("site-packages", "dist-packages")
_STANDARD = (os.path.dirname(os.__file__) + os.sep, os.path.join(sys.base_prefix, "DLLs", ""))
_METADATA = re.compile(r"([^-]+)-(.+)\.(?:dist|egg)-info")
_TOP_LEVEL = re.compile(rb"^\w+(?=[/.])", re.MULTILINE)


def is_library(path: str) -> bool:
    """Whether a version number stands for this file. It never does for sitegen's own."""
    installed = path.startswith(_STANDARD) or any(
        f"{os.sep}{name}{os.sep}" in path for name in _PACKAGE_FOLDERS
    )
    return installed and not path.startswith(SITEGEN)


def is_authored(filename: str) -> bool:
    """Whether the code of a stack frame is the author's."""
    return os.path.isabs(filename) and not filename.startswith(SITEGEN) and not is_library(filename)


class Installed:
    def __init__(self) -> None:
        self.versions = {"Python": sys.version.partition(" ")[0]}
        self._metadata: dict[str, Path] = {}
        self._providers: dict[str, list[str]] = {}
        for folder in reversed(sys.path):
            if os.path.basename(folder) in _PACKAGE_FOLDERS and os.path.isdir(folder):
                for match in filter(None, map(_METADATA.fullmatch, sorted(os.listdir(folder)))):
                    self.versions[match[1]] = match[2]
                    self._metadata[match[1]] = Path(folder, match[0])

    def versions_of(self, modules: Iterable[str]) -> dict[str, str]:
        """The versions of Python and of the distributions that hold these top-level modules."""
        if not self._providers:
            # importlib.metadata.packages_distributions() tells the same, ten times slower.
            for name, metadata in self._metadata.items():
                provided = {name.lower().encode()}
                with suppress(OSError):
                    provided.update(_TOP_LEVEL.findall((metadata / "RECORD").read_bytes()))
                for module in provided:
                    self._providers.setdefault(module.decode(), []).append(name)
        names = {"Python", *(name for module in modules for name in self._providers.get(module, []))}
        return {name: self.versions[name] for name in sorted(names)}
