"""Replacing a file or a folder so that readers find the old one or the new one, never a mixture."""

import os
import shutil
import stat
import sys
import time
from pathlib import Path

from sitegen.diagnostics import InputError

RETRY_SECONDS = (0.05, 0.1, 0.2, 0.4, 0.8, 0)
_CURRENT_FOLDER = -100  # AT_FDCWD on Linux
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS


def swap(new: Path, current: Path, staging: Path) -> None:
    """What was at `current` ends up in `staging`, for `clear_staging`."""
    if not current.exists() or not (current.is_dir() or new.is_dir()):
        _rename(new, current)
    elif not _exchange(new, current):
        (staging / "taken-from").write_bytes(os.fsencode(current))
        _rename(current, staging / "old", blocked=current)
        _rename(new, current)


def clear_staging(staging: Path) -> None:
    """First puts back the old folder, if a build died between the two renames of `swap`."""
    if not staging.exists():
        return
    if (staging / "old").exists():
        home = os.fsdecode((staging / "taken-from").read_bytes())
        if not os.path.exists(home):
            os.rename(staging / "old", home)
    shutil.rmtree(staging, ignore_errors=True)
    if staging.exists():  # Windows keeps read-only files, such as Git's objects
        for path in staging.rglob("*"):
            if not path.is_symlink():
                path.chmod(path.stat().st_mode | stat.S_IWRITE)
        shutil.rmtree(staging)


def _rename(old: Path, new: Path, blocked: Path | None = None) -> None:
    """Windows refuses while any program has a file in it open, as virus scanners do for a moment."""
    for wait in RETRY_SECONDS:
        try:
            return os.replace(old, new)
        except PermissionError:
            time.sleep(wait)
    raise InputError(
        f"{blocked or new}: cannot be replaced. Close any program that has it or a file in it open, "
        "such as a web server, a terminal or a PDF reader, and see that you may write there; then build again"
    )


def _exchange(first: Path, second: Path) -> bool:
    """In one system call, where the system has one."""
    if sys.platform == "win32":
        return False
    import ctypes

    system, one, other = ctypes.CDLL(None), os.fsencode(first), os.fsencode(second)
    if hasattr(system, "renameat2"):
        return bool(system.renameat2(_CURRENT_FOLDER, one, _CURRENT_FOLDER, other, _EXCHANGE) == 0)
    return hasattr(system, "renamex_np") and system.renamex_np(one, other, _EXCHANGE) == 0
