"""A frozen article's inputs as any machine would know them: by relative names, and by content."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any
from unicodedata import normalize

from sitegen.compute.inputs import MAX_FOLDER_FILES, files_of, is_input, spelt
from sitegen.compute.jobs import Job
from sitegen.diagnostics import Fault, FaultError, display_path
from sitegen.disk.files import DIGEST_LENGTH, digest_bytes


def portable_digest(file: str) -> str:
    """The same for a text file whichever line endings git checked it out with."""
    digest = hashlib.sha256()
    with open(file, "rb") as stream:
        is_text = b"\0" not in stream.read(8000)  # as git judges it
        stream.seek(0)
        while chunk := stream.read(1 << 16):
            digest.update((chunk + stream.readline(1 << 16)).replace(b"\r\n", b"\n") if is_text else chunk)
    return digest.hexdigest()[:DIGEST_LENGTH]


def checksum(plain: Any) -> str:
    return digest_bytes(json.dumps(plain, sort_keys=True).encode())


def name_of(job: Job, path: str) -> str:
    try:
        return normalize("NFC", Path(os.path.relpath(path, job.folder)).as_posix())
    except ValueError:
        message = f"cannot be frozen, as {path} is on another drive; link to it from the site's drive"
        raise FaultError(Fault(job.main_path, 0, message)) from None


def path_of(job: Job, name: str) -> str:
    return os.path.normpath(spelt(job.folder, name))


class Inventory:
    """The inputs with these names, and all that is beside the article."""

    def __init__(self, job: Job, names: Iterable[str], digest: Callable[[str], str]) -> None:
        self._job, self._digest_file = job, digest
        own = (name for name in os.listdir(job.folder) if is_input(name) and files_of(str(job.folder / name)))
        self._paths = {
            name: path_of(job, name) for name in {*names, *(normalize("NFC", each) for each in own)}
        }
        self._files: dict[str, list[str]] = {}
        counted: set[str] = set()  # under a narrower name, so that they alone may be absent
        for name, path in sorted(self._paths.items(), key=lambda pair: (-len(Path(pair[1]).parts), pair)):
            files = files_of(path)
            if len(files) > MAX_FOLDER_FILES:
                message = f"holds over {MAX_FOLDER_FILES:,} files, too many to freeze; name fewer"
                raise FaultError(Fault(display_path(Path(path), job.root), 0, message))
            kept = (file for file in files if file == path or file not in counted)
            self._files[name] = list(filter(os.path.isfile, kept))
            counted.update(files)

    def digests(self) -> dict[str, str | None]:
        """None for what is not there."""
        return {name: self._digest(name, files) for name, files in sorted(self._files.items())}

    def in_a_clone(self) -> dict[str, str | None]:
        """The digests of the folders and patterns from which git would leave files out."""
        digests = {}
        for name, files in sorted(self._files.items()):
            if files != [self._paths[name]] and (ignored := git_ignored(self._job.folder, files)):
                digests[name] = self._digest(name, [file for file in files if file not in ignored])
        return digests

    def _digest(self, name: str, files: list[str]) -> str | None:
        """A folder's one digest names none of its files."""
        if files == [self._paths[name]]:
            return self._digest_file(files[0])
        listing = sorted((name_of(self._job, file), self._digest_file(file)) for file in files)
        return checksum(listing) if listing else None


def git_ignored(folder: Path, paths: list[str]) -> set[str]:
    """Nothing, where there is no git or no repository."""
    import subprocess

    command, asked = ["git", "check-ignore", "--stdin", "-z"], b"\0".join(map(os.fsencode, paths))
    try:
        answer = subprocess.run(command, input=asked, cwd=folder, capture_output=True).stdout
    except OSError:
        return set()
    return set(map(os.fsdecode, answer.split(b"\0")[:-1]))
