"""Output files, kept under the hash of their content."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from sitegen.disk.files import digest_bytes, digest_file, stamp
from sitegen.disk.photos import MAY_HOLD_NOTES, without_notes
from sitegen.disk.videos import refuse_position
from sitegen.model import Blob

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

    def publishable(self, file: str) -> Blob:
        """A copy of an author's file; of a picture, without its private notes. May raise InputError."""
        if MAY_HOLD_NOTES.fullmatch(name := os.path.basename(file)):
            return self.write(without_notes(name, Path(file).read_bytes()))
        refuse_position(file)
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
