"""Spreading jobs over the machine's cores, this process's included."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

CHUNK = 16
MAX_PROCESSES = 8
# A process must save more than it costs to start.
JOBS_PER_FORK = 32
JOBS_PER_SPAWN = 400

_work: Callable[[Any], Any]  # set in worker processes only


def parallel_map(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[tuple[int, Result]]:
    """Each job's position and result, in any order. `work` reaches a process once, so it may hold much."""
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    helpers = min(cores, MAX_PROCESSES, len(jobs) // (JOBS_PER_FORK if can_fork else JOBS_PER_SPAWN)) - 1
    if helpers < 1:
        yield from enumerate(map(work, jobs))
        return

    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    yield 0, work(jobs[0])  # what this imports and compiles, forked processes inherit
    pool = ProcessPoolExecutor(helpers, get_context("fork" if can_fork else "spawn"), _start, (work,))
    try:
        chunks = [(start, jobs[start : start + CHUNK]) for start in range(1, len(jobs), CHUNK)]
        pending = [(start, chunk, pool.submit(_run, chunk)) for start, chunk in chunks]
        while pending:
            # The pool takes chunks from the front, and this process from the back.
            start, chunk, future = pending.pop(0 if pending[0][2].done() else -1)
            yield from enumerate(map(work, chunk) if future.cancel() else future.result(), start)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _run(chunk: Sequence[Any]) -> list[Any]:
    return [_work(job) for job in chunk]
