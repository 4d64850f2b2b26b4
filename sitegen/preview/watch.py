"""Waiting for saves."""

from collections.abc import Iterator
from pathlib import Path

import watchfiles

from sitegen.disk.files import stamp
from sitegen.preview.state import Preview
from sitegen.render.theme import default_theme

THEME_FOLDERS = ("templates", "static")
SOURCE_FOLDERS = ("content", "locales", *THEME_FOLDERS)
QUIET_MS = 8
LONGEST_BURST_MS = 300
POLL_MS = 200


def rebuild_on_changes(preview: Preview) -> None:
    """Runs until interrupted. The system reports on the source folders; other inputs are polled."""
    while True:
        folders = _folders(preview.root)
        polled = None  # so that the first round catches what was saved before the watcher began
        for changes in _changes(list(folders) or [preview.root]):
            inputs = {file: stamp(file) for file in preview.snapshot.site.inputs}
            if changes or inputs != polled:
                polled = inputs
                preview.rebuild()
            if _folders(preview.root) != folders:
                break


def _changes(folders: list[Path]) -> Iterator[bool]:
    try:
        for changes in watchfiles.watch(
            *folders,
            watch_filter=None,
            step=QUIET_MS,
            debounce=LONGEST_BURST_MS,
            rust_timeout=POLL_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            yield bool(changes)
    except FileNotFoundError:  # a folder went between listing and watching
        return


def _folders(root: Path) -> dict[Path, int]:
    """With their inodes: a folder that is replaced, as by a checkout, must be watched anew."""
    candidates = [root / name for name in SOURCE_FOLDERS] + [default_theme() / name for name in THEME_FOLDERS]
    return {folder: found[3] for folder in candidates if (found := stamp(str(folder)))}
