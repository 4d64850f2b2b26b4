"""Giving a cache folder to one process at a time."""

import sqlite3
from pathlib import Path


def try_lock(folder: Path, wait: float = 0) -> sqlite3.Connection | None:
    """Held until it is closed or the process ends, however it ends. None if another process holds it.

    SQLite is the standard library's one portable file lock, and imports ten times faster than filelock.
    """
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / "lock"
    with file.open("wb"):  # an empty file is a valid database, whatever was there
        pass
    lock = sqlite3.connect(file, timeout=wait, isolation_level=None)
    try:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise OSError(0, f"cannot be locked ({error})", str(file)) from None
        return None
    return lock
