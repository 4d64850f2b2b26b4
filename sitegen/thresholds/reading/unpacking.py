"""From a folder of parts, an archive or a pipe to plain files."""

import bz2
import gzip
import lzma
import re
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from sitegen.thresholds.decision_words import ScoreError, listed
from sitegen.thresholds.reading.raw_table import unreadable

MAX_BYTES = 2_000_000_000
ZIP = b"PK\x03\x04"
OPENERS: dict[bytes, Callable[[Path], BufferedIOBase]] = {
    b"\x1f\x8b": gzip.GzipFile,
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}
WORKBOOK_MEMBERS = {"[Content_Types].xml", "mimetype"}
# As Spark, Dask and Arrow name them. Other files in one folder, such as train.csv and test.csv, are no whole.
PART = re.compile(r"(?<![a-z])part(?![a-z])|^\d+[._]", re.IGNORECASE)


class Part(NamedTuple):
    name: str  # within its folder or archive; "" for a file that stands alone
    file: Path


@contextmanager
def unpacked(path: str | PathLike[str] | None) -> Iterator[list[Part]]:
    """None is standard input. What has to be unpacked is kept in a temporary folder meanwhile."""
    with tempfile.TemporaryDirectory(prefix="sitegen-", ignore_cleanup_errors=True) as folder:
        copies = _Copies(Path(folder))
        if path is None:
            parts = [Part("", copies.of(sys.stdin.buffer))]
        elif (source := Path(path)).is_dir():
            names = _parts_among([entry.name + "/" * entry.is_dir() for entry in source.iterdir()])
            parts = [Part(name, source / name) for name in names]
        elif source.is_file():
            parts = [Part("", source)]
        else:
            with source.open("rb") as pipe:
                parts = [Part("", copies.of(pipe))]
        require_small(sum(part.file.stat().st_size for part in parts))
        try:
            parts = [_decompressed(member, copies) for part in parts for member in _members(part, copies)]
        except (
            EOFError,
            RuntimeError,
            gzip.BadGzipFile,
            lzma.LZMAError,
            zipfile.BadZipFile,
            zlib.error,
        ) as error:
            raise unreadable("archive", error) from None
        yield [part for part in parts if part.file.stat().st_size] or parts


def require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise ScoreError("too_large", limit=MAX_BYTES // 10**9)


def first_bytes(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(512)


class _Copies:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.count = self.size = 0

    def of(self, stream: IO[bytes] | BufferedIOBase) -> Path:
        self.count += 1
        with (file := self.folder / str(self.count)).open("wb") as copy:
            while data := stream.read(1 << 22):
                self.size += copy.write(data)
                require_small(self.size)
        return file


def _parts_among(names: list[str]) -> list[str]:
    visible = sorted(
        name for name in names if not any(n.startswith((".", "_")) for n in PurePosixPath(name).parts)
    )
    if not visible:
        raise ScoreError("no_parts")
    are_parts = all(PART.search(PurePosixPath(name).name) for name in visible)
    # Parts in several folders are parted by a column, such as split=test/, that they do not hold.
    folders = {name.rpartition("/")[0] for name in visible}
    if (
        any(name.endswith("/") for name in visible)
        or len(folders) > 1
        or not (are_parts or len(visible) == 1)
    ):
        raise ScoreError("not_parts", names=listed(visible))
    return visible


def _members(part: Part, copies: _Copies) -> list[Part]:
    if not (first_bytes(part.file).startswith(ZIP) and zipfile.is_zipfile(part.file)):
        return [part]
    with zipfile.ZipFile(part.file) as archive:
        require_small(sum(member.file_size for member in archive.infolist()))
        if WORKBOOK_MEMBERS.intersection(archive.namelist()):
            return [part]
        members = []
        for name in _parts_among([member.filename for member in archive.infolist() if not member.is_dir()]):
            with archive.open(name) as stream:
                members.append(Part(name, copies.of(stream)))
        return members


def _decompressed(part: Part, copies: _Copies) -> Part:
    start = first_bytes(part.file)
    for signature, opener in OPENERS.items():
        if start.startswith(signature):
            with opener(part.file) as stream:
                return Part(part.name, copies.of(stream))
    return part
