"""What a command tells the author while it runs."""

import sys
import time
from collections.abc import Iterable
from pathlib import Path

from sitegen.diagnostics import Fault, describe

QUIET_SECONDS = 2.0
MAX_FAULTS_SHOWN = 200


class Console:
    def __init__(self) -> None:
        self.started = time.perf_counter()
        self._step, self._next_progress = "", 0.0

    def say(self, line: str) -> None:
        print(line, flush=True)

    def progress(self, what: str, done: int, total: int) -> None:
        self._now_and_then(what, done < total, f"{done:,} of {total:,}")

    def share_done(self, what: str, share: float) -> None:
        self._now_and_then(what, share < 1, f"{share:.0%}")

    def _now_and_then(self, what: str, is_running: bool, done: str) -> None:
        now = time.perf_counter()
        if what != self._step:
            self._step, self._next_progress = what, now + QUIET_SECONDS
        elif is_running and now >= self._next_progress:
            self._next_progress = now + QUIET_SECONDS
            print(f"{what}: {done}", file=sys.stderr, flush=True)

    def show(self, faults: Iterable[Fault], root: Path) -> None:
        ordered = sorted(set(faults))
        for text in describe(ordered[:MAX_FAULTS_SHOWN], root):
            print(text, file=sys.stderr, flush=True)
        if len(ordered) > MAX_FAULTS_SHOWN:
            print(f"… and {len(ordered) - MAX_FAULTS_SHOWN:,} more", file=sys.stderr, flush=True)

    def conclude(self, summary: str) -> None:
        self.say(f"{summary} ({time.perf_counter() - self.started:.2f} s)")
