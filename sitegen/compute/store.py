"""The cache: one checksummed file for each article, replaced whole."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from sitegen.compute.dependencies import Input
from sitegen.model import Results


class Entry(Struct):
    script: str
    consulted: list[str]  # how the keys start of the texts that it took from the catalogues
    languages: str  # a digest of their list and of those texts
    libraries: dict[str, str]
    inputs: list[Input]
    writes: list[str]  # those inputs that the script itself changed
    rewrites: list[str]  # files that the script changes on every run, through compiled code
    attempt: str  # a failure stands only for the same attempt
    results: Results


class DamagedError(Exception):
    pass


def load(cache: Path, slug: str) -> Entry | None:
    try:
        stored = _file(cache, slug).read_bytes()
    except OSError:
        return None
    checksum, body = stored[:32], stored[32:]
    if hashlib.sha256(body).digest() != checksum:
        raise DamagedError
    try:
        return msgspec.msgpack.decode(body, type=Entry)
    except msgspec.DecodeError:
        return None  # another release's


def save(cache: Path, slug: str, entry: Entry) -> None:
    file = _file(cache, slug)
    draft = file.with_suffix(f".{os.urandom(8).hex()}")
    # A cache that cannot be written, or a file name that is no Unicode, costs only a rerun.
    with suppress(OSError, UnicodeEncodeError):
        body = msgspec.msgpack.encode(entry)
        cache.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(hashlib.sha256(body).digest() + body)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)


def _file(cache: Path, slug: str) -> Path:
    return cache / hashlib.sha256(os.fsencode(slug)).hexdigest()[:24]
