"""Listing, fingerprinting and replacing files."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

import msgspec

from sitegen.diagnostics import Fault, FaultError, display_path
from sitegen.disk.litter import is_litter

DIGEST_LENGTH = 32
NAME_HASH_LENGTH = 10

Stamp = tuple[int, int, int, int]


def digest_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:DIGEST_LENGTH]


def digest_file(file: str) -> str:
    with open(file, "rb", buffering=0) as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:DIGEST_LENGTH]


def fingerprint(*parts: object) -> str:
    return digest_bytes(msgspec.msgpack.encode(parts))


def hashed_name(name: str, digest: str) -> str:
    stem, suffix = os.path.splitext(name)
    return f"assets/{stem}.{digest[:NAME_HASH_LENGTH]}{suffix}"


def stamp(path: str) -> Stamp | None:
    """Changes whenever the file does, at the cost of one system call. None if there is no such file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def write_whole(file: Path, data: bytes) -> None:
    """Whoever reads it, even after a crash, finds the old bytes or the new."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".{os.getpid()}.tmp")
    try:
        partial.write_bytes(data)
        partial.replace(file)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(file)) from None


def with_folder(path: str) -> str:
    """Makes the folder that is to hold it."""
    if not os.path.isdir(folder := path.rpartition("/")[0]):
        os.makedirs(folder, exist_ok=True)
    return path


def list_folder(folder: str, root: Path) -> list[os.DirEntry[str]]:
    """Without hidden files and editors' backups. Raises FaultError for a link that leads nowhere."""
    try:
        with os.scandir(folder) as listing:
            entries = [entry for entry in listing if not is_litter(entry.name)]
        for entry in entries:
            if entry.is_symlink():
                entry.stat()
    except OSError as error:
        name = display_path(Path(error.filename), root)
        advice = "; mend or remove this symbolic link" if os.path.islink(error.filename) else ""
        raise FaultError(Fault(name, 0, f"cannot be read: {error.strerror}{advice}")) from None
    return sorted(entries, key=lambda entry: entry.name)


def walk(folder: str, root: Path, prefix: str = "", above: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """The name, relative to `folder`, and the path of each file below it."""
    real = os.path.realpath(folder)
    if any(Path(ancestor).is_relative_to(real) for ancestor in above):
        message = "this symbolic link leads to a folder that holds it, in a loop; remove it"
        raise FaultError(Fault(display_path(Path(folder), root), 0, message))
    for entry in list_folder(folder, root):
        name = prefix + normalize("NFC", entry.name)
        if entry.is_dir():
            yield from walk(entry.path, root, f"{name}/", (*above, real))
        elif entry.is_file():
            yield name, entry.path
