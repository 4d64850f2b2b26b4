"""The one incremental mechanism: results remembered by the content that they were made from."""

import os
import shutil
import sys
import time
import zlib
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from sitegen.disk.files import Stamp, digest_bytes, digest_file, fingerprint, stamp
from sitegen.model import Blob

T = TypeVar("T")

# A file this young may change again within one tick of a coarse file-system clock.
UNSETTLED_NS = 2_000_000_000
# Every finished blob carries this time, so one that was cut short or edited shows at a glance.
SEALED_NS = 1_000_000_000 * 10**9


class Blobs:
    """Output files by digest. Any process may add to it."""

    def __init__(self, folder: Path) -> None:
        self.folder = f"{folder}{os.sep}"

    def path(self, blob: Blob) -> str:
        return self.folder + blob.digest

    def write(self, data: bytes) -> Blob:
        blob = Blob(digest_bytes(data), len(data))
        if not self.intact([blob]):
            # Not truncated first: another process may be writing the same bytes.
            with open(os.open(self.path(blob), _CREATE, 0o666), "wb") as stream:
                stream.write(data)
                stream.truncate()
            os.utime(self.path(blob), ns=(SEALED_NS, SEALED_NS))
        return blob

    def copy(self, file: str) -> Blob:
        blob = Blob(digest_file(file), os.path.getsize(file))
        if not self.intact([blob]):
            partial = shutil.copyfile(file, f"{self.folder}partial-{os.getpid()}")
            blob = Blob(digest_file(partial), os.path.getsize(partial))
            os.utime(partial, ns=(SEALED_NS, SEALED_NS))
            os.replace(partial, self.path(blob))
        return blob

    def read(self, blob: Blob) -> bytes:
        return Path(self.path(blob)).read_bytes()

    def intact(self, blobs: Iterable[Blob]) -> bool:
        for blob in blobs:
            found = stamp(self.folder + blob.digest)
            if not found or found[0] != blob.size or found[1] != SEALED_NS:
                return False
        return True

    def keep_only(self, blobs: Iterable[Blob]) -> None:
        for name in set(os.listdir(self.folder)).difference(blob.digest for blob in blobs):
            os.unlink(self.folder + name)


_CREATE = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)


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

    def get(self, key: str, kind: type[T]) -> T | None:
        found = self._used.get(key) or self._known.get(key)
        if isinstance(found, msgspec.Raw):
            found = _decoder(kind).decode(found)  # type: ignore[arg-type]
        if found is not None:
            self._used[key] = found
        return found

    def put(self, key: str, result: T) -> T:
        self._used[key] = result
        return result

    def remember(self, key: str, kind: type[T], make: Callable[[], T]) -> T:
        found = self.get(key, kind)
        return self.put(key, make()) if found is None else found

    def remember_files(self, key: str, make: Callable[[], dict[str, Blob]]) -> dict[str, Blob]:
        found = self.get(key, dict[str, Blob])
        return found if found is not None and self.blobs.intact(found.values()) else self.put(key, make())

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
