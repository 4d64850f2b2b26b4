"""The one incremental mechanism: results remembered by the content that they were made from."""

import os
import sys
import time
import zlib
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

import msgspec

from sitegen.disk.blobs import Blobs
from sitegen.disk.files import Stamp, digest_file, fingerprint, stamp
from sitegen.model import Blob

T = TypeVar("T")

# A file this young may change again within one tick of a coarse file-system clock.
UNSETTLED_NS = 2_000_000_000


class WithFiles(Protocol):
    @property
    def files(self) -> dict[str, Blob]: ...


class _Index(msgspec.Struct):
    program: str = ""
    files: dict[str, tuple[Stamp, str]] = {}
    results: dict[str, msgspec.Raw] = {}


class Cache:
    """For one process at a time. Between `begin` and `end` it notes what is used, and forgets the rest."""

    def __init__(self, folder: Path) -> None:
        self.blobs = Blobs(folder / "blobs")
        self._file = folder / "index"
        index = self._read_index()
        self._digests = index.files
        self._known: dict[str, Any] = dict(index.results)
        self._used: dict[str, Any] = {}
        self._seen: dict[str, Stamp | None] = {}

    def begin(self) -> None:
        os.makedirs(self.blobs.folder, exist_ok=True)
        self._used, self._seen = {}, {}

    def end(self) -> None:
        # A file saved during the build may have been read after its digest was taken.
        if all(stamp(file) == seen for file, seen in self._seen.items()):
            self._known = self._used

    def save(self) -> None:
        files = {file: entry for file, entry in self._digests.items() if file in self._seen}
        data = msgspec.msgpack.encode(_Index(self._program, files, self._known))
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_bytes(zlib.crc32(data).to_bytes(4) + data)

    def digest(self, file: str) -> str | None:
        """Of the file's content; None if it cannot be read."""
        current = stamp(file)
        self._seen.setdefault(file, current)
        if current is None:
            return None
        known = self._digests.get(file)
        if known and known[0] == current:
            return known[1]
        now = time.time_ns()
        try:
            digest = digest_file(file)
        except OSError:
            return None
        if now - current[2] > UNSETTLED_NS and now - current[1] > UNSETTLED_NS:
            self._digests[file] = (current, digest)
        return digest

    def get(self, key: str, kind: type[T], is_fresh: Callable[[T], bool] = lambda result: True) -> T | None:
        """`is_fresh` judges what the key cannot name, such as whether the result's files are still there."""
        found = self._used.get(key, self._known.get(key))
        if isinstance(found, msgspec.Raw):
            found = _decoder(kind).decode(found)  # type: ignore[arg-type]
        return None if found is None or not is_fresh(found) else self.put(key, cast(T, found))

    def put(self, key: str, result: T) -> T:
        self._used[key] = result
        return result

    def remember(
        self,
        key: str,
        kind: type[T],
        make: Callable[[], T],
        is_fresh: Callable[[T], bool] = lambda result: True,
    ) -> T:
        found = self.get(key, kind, is_fresh)
        return self.put(key, make()) if found is None else found

    def has_files(self, result: WithFiles) -> bool:
        return self.blobs.intact(result.files.values())

    @cached_property
    def _program(self) -> str:
        """Changes with this package's code and with the version of any installed library."""
        code = [
            (name, stamp(os.path.join(folder, name)))
            for folder, _, names in os.walk(Path(__file__).parent.parent)
            for name in names
            if name.endswith(".py")
        ]
        folders = [folder for folder in sys.path if os.path.isdir(folder)]
        libraries = [name for folder in folders for name in os.listdir(folder) if name.endswith(".dist-info")]
        return fingerprint(sys.version, code, sorted(set(libraries)))

    def _read_index(self) -> _Index:
        program = self._program
        try:
            data = memoryview(self._file.read_bytes())
            if data[:4] == zlib.crc32(data[4:]).to_bytes(4):
                index = msgspec.msgpack.decode(data[4:], type=_Index)
                if index.program == program:
                    return index
        except (OSError, msgspec.DecodeError):
            pass
        return _Index()


@cache
def _decoder(kind: type[T]) -> msgspec.msgpack.Decoder[T]:
    return msgspec.msgpack.Decoder(kind)
