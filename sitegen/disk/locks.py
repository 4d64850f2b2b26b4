"""Giving a cache folder to one process at a time."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout


def try_lock(folder: Path, wait: float = 0) -> BaseFileLock | None:
    """Held until it is released or the process ends, however it ends. None if another process holds it."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "lock", thread_local=False)
    try:
        lock.acquire(timeout=wait)
    except Timeout:
        return None
    return lock
