"""Inside a worker: noting each path that the computation reads, looks for or writes, as it happens."""

import functools
import glob
import inspect
import os
import pickle
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.machinery import SourceFileLoader
from itertools import takewhile
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, BinaryIO
from urllib.parse import unquote

from sitegen.compute.jobs import Aspect, Consulted, Imported, Note, Read, Wrote
from sitegen.compute.libraries import is_authored, is_library
from sitegen.compute.paths import MAX_TREE_FILES, is_prose, kind, look
from sitegen.diagnostics import InputError
from sitegen.i18n.language import Language

_SYSTEM = ("/proc/", "/sys/", "/dev/")
_SQLITE_URI = re.compile(r"file:(?://(?:/(?=\w:))?)?([^?#]*)")
_WORD_BREAK = re.compile(r"""["']([^"']*)["']|[\s=<>|;]+""")
_EVENTS = frozenset(
    {"open", "os.listdir", "os.scandir", "os.mkdir", "os.rename", "os.remove", "os.rmdir", "sqlite3.connect"}
)
# These read and write in compiled code, but first pass each path through os.path.expanduser.
_COMPILED_READERS = ("polars.", "pyarrow.")
_IMPORTERS = ("importlib", "_frozen_importlib")
_LOADERS = ("_frozen_importlib", "importlib._bootstrap", "importlib.metadata", "importlib_metadata")
# These raise no audit event. On Windows those of os.path do not go through os.stat.
_PROBES = ((os, ("stat", "lstat", "access")), (os.path, ("exists", "lexists", "isfile", "isdir")))


class Tracker:
    def __init__(self, journal: BinaryIO) -> None:
        self._journal = journal
        self._read: set[tuple[Aspect, str]] = set()
        self._written: set[str] = set()
        self._replaced: set[str] = set()  # whatever these held before the run cannot matter
        self._consulted: set[str] = set()
        self._thread = threading.local()

    def install(self) -> None:
        """For the rest of this process's life."""
        sys.addaudithook(self._audit)
        sys.meta_path.append(self)
        for module, names in _PROBES:
            for name in names:
                setattr(module, name, self._probing(getattr(module, name)))
        os.path.expanduser = self._expanding(os.path.expanduser)
        cached_code = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            path = os.path.abspath(loader.path)
            if not is_library(path):
                self.read("content", path)
            elif "." not in name:  # a pool's process is ended before it can list its modules
                self._note(Imported([name]))
            if not is_authored(path):
                return cached_code(loader, name)
            # A .pyc is trusted on its size and its time in whole seconds, which a quick edit keeps.
            self.read("presence", os.path.join(os.path.dirname(path), "__init__.py"))
            return compile(loader.get_data(path), path, "exec", dont_inherit=True)

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]

    def follow_children(self) -> None:
        """Each Python that this one starts writes to the same journal."""
        startup = os.path.join(os.path.dirname(__file__), "startup")
        os.environ.update(
            PYTHONPATH=os.pathsep.join(filter(None, [startup, os.environ.get("PYTHONPATH")])),
            SITEGEN_JOURNAL=self._journal.name,
            SITEGEN_PREFIX=sys.prefix,
        )

    def depend(self, target: str) -> None:
        """On a file, or on all below a folder, whoever may read it."""
        path = _absolute(target)
        self.read("content", path)
        self._read_matches(path)
        if kind(path) == "folder":
            files = self.read("tree", path)
            if len(files) > MAX_TREE_FILES:
                raise InputError(f"{path} holds over {MAX_TREE_FILES:,} files, too many to watch for changes")
            for file in files:
                self.read("content", file)

    def _read_matches(self, pattern: str) -> None:
        """polars and DuckDB expand `data/*.csv` in compiled code."""
        if "*" in pattern and kind(pattern) == "missing":
            top = os.path.dirname(pattern[: pattern.index("*")])
            self.read("tree", top)
            for file in glob.glob(pattern[len(top) + 1 :], root_dir=top, recursive=True):
                self.read("content", os.path.join(top, file))

    def read(self, aspect: Aspect, path: str) -> list[str]:
        """Notes the first look at a path, and gives what it saw."""
        if (aspect, path) in self._read or path in self._replaced:
            return []
        self._read.add((aspect, path))
        busy, self._thread.busy = getattr(self._thread, "busy", False), True
        try:
            seen = look(aspect, path)
        finally:
            self._thread.busy = busy
        self._note(Read(aspect, path, seen))
        return seen

    def watching(self, language: Language) -> Language:
        """A copy that notes which of its texts are used, so that rewording any other reruns nothing."""
        catalogue: Any = _Catalogue(language.catalogue, self._consult)
        return Language(language.code, catalogue)

    def _consult(self, prefix: str) -> None:
        if prefix not in self._consulted:
            self._consulted.add(prefix)
            self._note(Consulted(prefix))

    def note_modules(self) -> None:
        libraries = set()
        for name, module in list(sys.modules.items()):
            # Not getattr: that would wake a lazy module.
            file = inspect.getattr_static(module, "__file__", None)
            if isinstance(file, str) and is_library(file):
                libraries.add(name.partition(".")[0])
            elif isinstance(file, str) and os.path.isabs(file):
                self.read("content", file)
        self._note(Imported(sorted(libraries)))

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        """As the last finder, this hears of each import that found nothing."""
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_globals.get("__name__", "").startswith(_IMPORTERS):
            frame = frame.f_back
        if frame and is_authored(frame.f_code.co_filename):
            for folder in path or sys.path:
                candidate = os.path.join(os.path.abspath(folder), name.rpartition(".")[2])
                self.read("presence", candidate)
                self.read("presence", f"{candidate}.py")

    def _probing(self, probe: Callable[..., object]) -> Callable[..., object]:
        @functools.wraps(probe)
        def probing(*arguments: object, **options: object) -> object:
            if arguments and options.get("dir_fd") is None:
                self._observe("probe", arguments)
            return probe(*arguments, **options)

        for supported in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            if probe in supported:
                supported.add(probing)
        return probing

    def _expanding(self, expand: Any) -> Any:
        @functools.wraps(expand)
        def expanding(path: object) -> object:
            expanded = expand(path)
            frames = (frame for frame, _ in traceback.walk_stack(sys._getframe(1)))
            if calls := [frame.f_code.co_name for frame in takewhile(_is_compiled_reader, frames)]:
                writes = any(call.startswith(("write_", "sink_")) for call in calls)
                self._observe("sink" if writes else "source", (expanded,))
            return expanded

        return expanding

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS:
            self._observe(event, arguments)
        elif event == "subprocess.Popen":
            _, command, folder, _ = arguments
            for word in _words(command):
                self._observe("argument", (os.path.join(os.fsdecode(folder or ""), word),))

    def _observe(self, event: str, arguments: tuple[Any, ...]) -> None:
        target = "." if arguments[0] is None else arguments[0]
        if getattr(self._thread, "busy", False) or not isinstance(target, str | bytes | os.PathLike):
            return
        self._thread.busy = True
        try:
            path = os.fsdecode(target)
            if event == "sqlite3.connect" and (uri := _SQLITE_URI.match(path)):
                path = unquote(uri[1])
            path = _absolute(path)
            if not (is_library(path + os.sep) or path.startswith(_SYSTEM) or _library_is_loading()):
                self._record(event, path, arguments)
        finally:
            self._thread.busy = False

    def _record(self, event: str, path: str, arguments: tuple[Any, ...]) -> None:
        match event:
            case "open" if kind(path) != "folder":  # tempfile "opens" the folder that it writes in
                flags = arguments[2]
                if flags & (os.O_WRONLY | os.O_RDWR):
                    self._wrote(path, replaced=bool(flags & (os.O_TRUNC | os.O_EXCL)))
                if not flags & os.O_WRONLY:
                    self.read("content", path)
            case "probe":
                # A library that checks for a file often goes on to read it in C.
                self.read("presence" if is_prose(path) else "content", path)
                self._read_matches(path)
            case "sink":
                self._wrote(path, replaced=True)
            case "source":
                self.depend(path)
            case "argument" if kind(path) == "file":
                self.read("content", path)
            case "sqlite3.connect":
                self.read("content", path)
                self.read("content", f"{path}-wal")  # where rows stay while another program has it open
            case "os.listdir" | "os.scandir":
                self.read("listing", path)
            case "os.mkdir" if kind(path) == "missing":
                self._wrote(path)
            case "os.rename":
                self._wrote(path)
                self._wrote(_absolute(os.fsdecode(arguments[1])), replaced=True)
            case "os.remove" | "os.rmdir" if arguments[1] == -1:  # else relative to an open folder
                self._wrote(path)

    def _wrote(self, path: str, replaced: bool = False) -> None:
        if replaced:
            self._replaced.add(path)
        if path not in self._written:
            self._written.add(path)
            self._note(Wrote(path))

    def _note(self, note: Note) -> None:
        self._journal.write(pickle.dumps(note))


class _Catalogue(Mapping[str, str]):
    def __init__(self, entries: dict[str, str], consult: Callable[[str], None]) -> None:
        self._entries = entries
        self._consult = consult

    def __getitem__(self, key: str) -> str:
        self._consult(key)
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        self._consult("")
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


def _is_compiled_reader(frame: FrameType) -> bool:
    return bool(frame.f_globals.get("__name__", "").startswith(_COMPILED_READERS))


def _words(command: Any) -> set[str]:
    """What may name a file in a command: each argument, and each word of one that a shell will split."""
    arguments = map(os.fsdecode, command if isinstance(command, list | tuple) else [command])
    return {word for each in arguments for word in (each, *filter(None, _WORD_BREAK.split(each)))}


def _absolute(path: str) -> str:
    """With links kept, so that pointing one elsewhere is a change; but `..` leaves a link's target."""
    parts = Path(path).parts
    if ".." not in parts:
        return os.path.abspath(path)
    rest = len(parts) - parts[::-1].index("..")
    return os.path.join(os.path.realpath(Path(*parts[:rest])), *parts[rest:])


def _library_is_loading() -> bool:
    """What imports look at (every folder of sys.path, a library's settings and caches) is no input."""
    frame: FrameType | None = sys._getframe()
    while frame and not is_authored(frame.f_code.co_filename):
        if frame.f_globals.get("__name__", "").startswith(_LOADERS):
            return True
        frame = frame.f_back
    return False
