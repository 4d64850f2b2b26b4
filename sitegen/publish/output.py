"""The publish stage: the output folder goes from the old site to the new one in a single step."""

import os
import posixpath
import shutil
from collections.abc import Iterator
from pathlib import Path

from sitegen.diagnostics import InputError
from sitegen.disk.files import fingerprint, stamp
from sitegen.disk.swap import clear_staging, swap
from sitegen.model import Blob
from sitegen.pipeline.cache import Cache
from sitegen.pipeline.parallel import parallel_map

MANIFEST = ".sitegen"
MANIFEST_HEADING = "Files that sitegen wrote here. It leaves any others alone."
SOURCE_FOLDERS = ("content", "templates", "static", "locales", ".cache", ".git")
# What a folder holds when it has just been set up for a host.
HOSTING_FILES = {".git", "CNAME", ".nojekyll", ".DS_Store"}
SECONDS_PER_COPY = 0.00015

Written = dict[str, tuple[str, tuple[int, ...]]]  # output path -> digest, and size and time on disk


def refuse_unsafe(out: Path, root: Path) -> None:
    """Both paths are resolved."""
    if root.is_relative_to(out):
        reason = "it holds the site's sources"
    elif folder := next((f for f in SOURCE_FOLDERS if out.is_relative_to((root / f).resolve())), None):
        reason = f"it is part of {folder}/"
    elif Path.cwd().is_relative_to(out):
        reason = "it is the current folder, and a build replaces it whole"
    elif out.exists() and not out.is_dir():
        reason = "it is a file"
    elif out.exists() and _manifest(out) is None and set(os.listdir(out)) - HOSTING_FILES:
        reason = "it is not empty, and sitegen did not make it"
    else:
        return
    raise InputError(f"refusing to write to {out}: {reason}. Choose a new or empty folder with --out")


def publish(files: dict[str, Blob], out: Path, cache: Cache) -> None:
    """Files that sitegen did not write, such as CNAME and .git/, stay."""
    listing = "\n".join([MANIFEST_HEADING, *sorted({*files, ".nojekyll"}), ""])
    files = {**files, ".nojekyll": cache.blobs.write(b""), MANIFEST: cache.blobs.write(listing.encode())}
    # Beside the output, to be on its file system; named for this cache, whose lock we hold.
    staging = out.with_name(f".{out.name}.{fingerprint(cache.blobs.folder)[:8]}")
    clear_staging(staging)

    key, top = f"published {out}", f"{out}{os.sep}"
    written = cache.get(key, Written) or {}
    changed = {n: b for n, b in files.items() if written.get(n) != (b.digest, (stamp(top + n) or ())[:2])}
    outdated = changed.keys() | (_manifest(out) or set()) - files.keys()
    if outdated:
        scope = posixpath.commonpath(list(outdated))
        while scope and not (out / scope).parent.is_dir():
            scope = posixpath.dirname(scope)
        try:
            _stage(scope, changed, outdated, out, staging / "new", cache)
            swap(staging / "new" / scope, out / scope, staging)
        finally:
            clear_staging(staging)
    fresh = {name: (blob.digest, (stamp(top + name) or ())[:2]) for name, blob in changed.items()}
    cache.put(key, {name: fresh.get(name) or written[name] for name in files})


def _manifest(out: Path) -> set[str] | None:
    try:
        heading, *names = (out / MANIFEST).read_text(encoding="utf-8").split("\n")
    except (FileNotFoundError, UnicodeDecodeError):
        return None
    inside = {name for name in names if name and name[0] != "/" and ".." not in name.split("/")}
    return inside if heading == MANIFEST_HEADING else None


def _stage(
    scope: str, changed: dict[str, Blob], outdated: set[str], out: Path, new: Path, cache: Cache
) -> None:
    """Makes new/scope, the smallest file or folder that holds every change."""
    copies = [(cache.blobs.path(blob), f"{new}/{name}") for name, blob in changed.items()]
    parallel_map(_copy, copies, SECONDS_PER_COPY)
    if (out / scope).is_dir():
        for name in _contents(f"{out}/", scope and f"{scope}/"):
            if name.endswith("/"):
                _with_folder(f"{new}/{name}")
            elif name not in outdated:
                _carry_over(f"{out}/{name}", _with_folder(f"{new}/{name}"))
        os.makedirs(new / scope, exist_ok=True)
        shutil.copymode(out / scope, new / scope)


def _copy(paths: tuple[str, str]) -> None:
    # copyfile's checks cost more than copying a page.
    with open(paths[0], "rb", buffering=0) as blob, open(_with_folder(paths[1]), "wb") as copy:
        shutil.copyfileobj(blob, copy)


def _with_folder(path: str) -> str:
    if not os.path.isdir(folder := path.rpartition("/")[0]):
        os.makedirs(folder, exist_ok=True)
    return path


def _contents(top: str, folder: str) -> Iterator[str]:
    """Files and links by name, and empty folders with a closing slash."""
    with os.scandir(top + folder) as listing:
        entries = list(listing)
    if not entries:
        yield folder
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from _contents(top, f"{folder}{entry.name}/")
        else:
            yield folder + entry.name


def _carry_over(old: str, new: str) -> None:
    try:
        os.link(old, new, follow_symlinks=os.link not in os.supports_follow_symlinks)
    except OSError:  # a file system without hard links
        shutil.copy2(old, new, follow_symlinks=False)
