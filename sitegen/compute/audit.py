"""Inside a worker: noting the paths that the author names, and those that Python's audit hook shows."""

import os
import pickle
import sys
from typing import Any, BinaryIO

from sitegen.compute.author_lines import is_authored
from sitegen.compute.inputs import look
from sitegen.compute.jobs import Use

_EVENTS = {"open", "os.listdir", "os.scandir", "os.mkdir", "os.rename", "os.remove", "sqlite3.connect"}
_SYSTEM = ("/proc/", "/sys/", "/dev/")


class Auditor:
    def __init__(self, journal: BinaryIO) -> None:
        self._journal = journal
        self._noted: set[tuple[Use, str]] = set()

    def note(self, use: Use, path: str) -> None:
        if (use, path) not in self._noted:
            self._noted.add((use, path))
            self._journal.write(pickle.dumps(look(use, path)))

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        """For `sys.addaudithook`."""
        if event not in _EVENTS or not (path := _authors_path(arguments[0])):
            return
        match event:
            case "open" if f"{os.sep}__pycache__{os.sep}" in path and path.endswith(".pyc"):
                # Bytecode is trusted on a size and a time in whole seconds, which a quick edit keeps.
                raise FileNotFoundError(path)
            case "open":
                if arguments[2] & (os.O_WRONLY | os.O_RDWR):
                    self.note("wrote", path)
                if not arguments[2] & os.O_WRONLY:
                    self.note("read", path)
            case "os.listdir" | "os.scandir":
                self.note("searched" if path in sys.path else "read", path)
            case "sqlite3.connect":
                self.note("read", path)
            case "os.mkdir" | "os.rename" | "os.remove":
                for changed in filter(None, map(_authors_path, arguments[:2])):
                    self.note("wrote", changed)


def _authors_path(target: object) -> str | None:
    """None for a descriptor, and for what belongs to the system or a library."""
    if not isinstance(target, str | bytes | os.PathLike):
        return None
    path = os.path.abspath(os.fsdecode(target))
    return path if is_authored(path + os.sep) and not path.startswith(_SYSTEM) else None
