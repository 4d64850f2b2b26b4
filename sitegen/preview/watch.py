"""Waiting for saves."""

import os
import platform
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import watchfiles

from sitegen.disk.files import Stamp, stamp
from sitegen.preview.state import Preview
from sitegen.render.theme import default_theme

THEME_FOLDERS = ("templates", "static")
SOURCE_FOLDERS = ("content", "locales", *THEME_FOLDERS)
QUIET_MS = 8
LONGEST_BURST_MS = 300
POLL_SECONDS = 0.2
REST_PER_POLL = 10  # times as long as a poll took


def rebuild_on_changes(preview: Preview) -> None:
    """Runs until interrupted. The source folders are watched; what computations read is polled."""
    with _Watcher(preview.root, preview.wake).running() as saved:
        pause = 0.0
        while True:
            preview.wake.wait(pause)
            preview.wake.clear()
            started = time.monotonic()
            if saved.is_set() or preview.has_news():
                saved.clear()
                preview.rebuild()
                started = time.monotonic()
            preview.schedule()
            pause = _pause_after(started)


class _Watcher:
    def __init__(self, root: Path, wake: threading.Event) -> None:
        self._root, self._wake = root, wake
        self._saved, self._stop = threading.Event(), threading.Event()

    @contextmanager
    def running(self) -> Iterator[threading.Event]:
        thread = threading.Thread(target=self._watch, daemon=True)
        thread.start()
        try:
            yield self._saved
        finally:
            self._stop.set()
            thread.join()

    def _watch(self) -> None:
        with suppress(OSError, RuntimeError):  # the system has no watches left
            while not (self._stop.is_set() or _must_poll()):
                with suppress(FileNotFoundError):  # a folder went between listing and watching
                    self._listen(self._folders())
        self._poll()

    def _listen(self, folders: dict[Path, int]) -> None:
        reports = watchfiles.watch(
            *(folders or [self._root]),
            watch_filter=None,
            step=QUIET_MS,
            debounce=LONGEST_BURST_MS,
            stop_event=self._stop,
            rust_timeout=int(POLL_SECONDS * 1000),
            yield_on_timeout=True,
            force_polling=False,
            ignore_permission_denied=True,
        )
        for number, changes in enumerate(reports):
            if changes or not number:  # the first round catches what was saved before the watcher began
                self._report()
            if self._folders() != folders:
                return

    def _poll(self) -> None:
        """The polling in watchfiles goes by whole seconds, and would miss a second save within one."""
        before: dict[str, Stamp | None] = {}
        pause = 0.0
        while not self._stop.wait(pause):
            started = time.monotonic()
            walks = (each for top in self._folders() for each in os.walk(top))
            files = (os.path.join(folder, name) for folder, _, names in walks for name in names)
            if (now := {file: stamp(file) for file in files}) != before:
                before = now
                self._report()
            pause = _pause_after(started)

    def _report(self) -> None:
        self._saved.set()
        self._wake.set()

    def _folders(self) -> dict[Path, int]:
        """With their inodes: a folder that is replaced, as by a checkout, must be watched anew."""
        candidates = [self._root / name for name in SOURCE_FOLDERS]
        candidates += [default_theme() / name for name in THEME_FOLDERS]
        return {folder: found[3] for folder in candidates if (found := stamp(str(folder)))}


def _must_poll() -> bool:
    """WSL hears nothing of what Windows programs save."""
    asked = os.environ.get("WATCHFILES_FORCE_POLLING", "").lower()
    return (
        asked not in ("false", "disable", "disabled") if asked else "microsoft" in platform.release().lower()
    )


def _pause_after(started: float) -> float:
    return max(POLL_SECONDS, REST_PER_POLL * (time.monotonic() - started))
