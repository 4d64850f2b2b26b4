"""The output folder goes from the old site to the new one in a single step."""

import os
import posixpath
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sitegen.diagnostics import Fault, FaultError, InputError, display_path
from sitegen.disk.blobs import Blobs
from sitegen.disk.files import digest_file, fingerprint, stamp, with_folder
from sitegen.disk.swap import clear_staging, swap
from sitegen.model import Blob
from sitegen.publish.manifest import MANIFEST, manifest_text, read_manifest

NO_JEKYLL = ".nojekyll"
SOURCE_FOLDERS = ("content", "templates", "static", "locales", "_freeze", ".cache", ".git")
# What a folder holds when it has just been set up for a host.
HOSTING_FILES = {".git", "CNAME", NO_JEKYLL, ".DS_Store"}
_CLASH_ADVICE = "move it to static/ to publish it, or delete it"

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
    elif out.exists() and read_manifest(out) is None and set(os.listdir(out)) - HOSTING_FILES:
        reason = "it is not empty, and sitegen did not make it"
    else:
        return
    raise InputError(f"refusing to write to {out}: {reason}. Choose a new or empty folder with --out")


def publish(files: dict[str, Blob], out: Path, root: Path, blobs: Blobs, written: Written) -> Written:
    """Raises FaultError where that would cost a file that sitegen did not write, such as CNAME.

    `written` is what the last call returned. It only spares reading the files that are as it left them.
    """
    # Beside the output, to be on its file system; named for this cache, whose lock we hold.
    staging = out.with_name(f".{out.name}.{fingerprint(blobs.folder)[:8]}")
    clear_staging(staging)
    top, listed = f"{out}{os.sep}", read_manifest(out) or {}
    if NO_JEKYLL in listed or not os.path.lexists(top + NO_JEKYLL):
        files = {NO_JEKYLL: blobs.write(b""), **files}
    found = {name: now for name in {*files, *listed} if (now := _as_found(top + name, written.get(name)))}
    changed = {
        name: blob for name, blob in files.items() if name not in found or found[name][0] != blob.digest
    }
    # A file of sitegen's that has been replaced by hand is no longer sitegen's.
    own = {name for name, digest in listed.items() if name in found and digest in ("", found[name][0])}
    outdated = changed.keys() | own - files.keys()
    if clashes := _in_the_way(changed, top, own):
        message = f"was not written by sitegen, which needs its place; {_CLASH_ADVICE}"
        raise FaultError(*(Fault(display_path(out / name, root), 0, message) for name in clashes))
    manifest = manifest_text(files)
    if outdated or listed != {name: blob.digest for name, blob in files.items()}:
        scope = posixpath.commonpath(list(outdated) or [MANIFEST])
        while scope and not (out / scope).parent.is_dir():
            scope = posixpath.dirname(scope)
        try:
            _stage(scope, changed, outdated | {MANIFEST}, out, staging / "new", blobs)
            Path(with_folder(f"{staging}/new/{MANIFEST}")).write_bytes(manifest)
            swap(staging / "new" / scope, out / scope, staging)
            if scope not in ("", MANIFEST):
                swap(staging / "new" / MANIFEST, out / MANIFEST, staging)
        finally:
            clear_staging(staging)
    fresh = {name: (blob.digest, (stamp(top + name) or ())[:2]) for name, blob in changed.items()}
    return {name: fresh.get(name) or found[name] for name in files}


def _as_found(file: str, written: tuple[str, tuple[int, ...]] | None) -> tuple[str, tuple[int, ...]] | None:
    if not (now := stamp(file)):
        return None
    if written and written[1] == now[:2]:
        return written
    return (digest_file(file), now[:2]) if os.path.isfile(file) else None


def _in_the_way(names: Iterable[str], top: str, own: set[str]) -> set[str]:
    """What others have put at these paths, below them, or where they need a folder."""
    there: set[str] = set()
    for name in names if os.path.isdir(top) else ():
        while name and not os.path.lexists(top + name):
            name = posixpath.dirname(name)
            if os.path.isdir(top + name) and not os.path.islink(top + name):
                name = ""
        if name:
            is_folder = os.path.isdir(top + name) and not os.path.islink(top + name)
            there.update(_contents(top, f"{name}/") if is_folder else [name])
    return there - own


def _stage(
    scope: str, changed: dict[str, Blob], outdated: set[str], out: Path, new: Path, blobs: Blobs
) -> None:
    """Makes new/scope, the smallest file or folder that holds every change."""
    for name, blob in changed.items():
        # copyfile's checks cost more than copying a page.
        with (
            open(blobs.path(blob), "rb", buffering=0) as data,
            open(with_folder(f"{new}/{name}"), "wb") as copy,
        ):
            shutil.copyfileobj(data, copy)
    if (out / scope).is_dir():
        for name in _contents(f"{out}/", scope and f"{scope}/"):
            if name.endswith("/"):
                with_folder(f"{new}/{name}")
            elif name not in outdated:
                _carry_over(f"{out}/{name}", with_folder(f"{new}/{name}"))
        if scope not in changed:
            os.makedirs(new / scope, exist_ok=True)
            shutil.copymode(out / scope, new / scope)


def _contents(top: str, folder: str) -> Iterator[str]:
    """Files and links by name, and empty folders with a closing slash."""
    with os.scandir(top + folder) as listing:
        entries = list(listing)
    if folder and not entries:
        yield folder
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from _contents(top, f"{folder}{entry.name}/")
        else:
            yield folder + entry.name


def _carry_over(old: str, new: str) -> None:
    if not os.path.islink(old):
        with suppress(OSError):  # a file system without hard links
            os.link(old, new)
            return
    shutil.copy2(old, new, follow_symlinks=False)
