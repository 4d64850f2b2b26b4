"""Spreading jobs over the machine's cores, this process's included."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from sitegen.compute.cores import usable_cores
from sitegen.diagnostics import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor

Job = TypeVar("Job")
Result = TypeVar("Result")

# An even number, so that an article's two languages meet the same memos of formulas and code.
SMALLEST_BATCH = 2
SECONDS_PER_BATCH = 0.03
MAX_PROCESSES = 8
# A process must save more than it costs to start.
SECONDS_PER_FORK = 0.05
SECONDS_PER_SPAWN = 0.8

_task: Callable[..., Any]  # in a helper process


def parallel_map(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    seconds_each: float,
    progress: Callable[[int], None] = lambda done: None,
) -> list[Result]:
    """`work` reaches a process once, so it may hold much."""
    size = SMALLEST_BATCH * max(1, int(SECONDS_PER_BATCH / seconds_each / SMALLEST_BATCH))
    batches = [range(start, min(start + size, len(jobs))) for start in range(0, len(jobs), size)]
    do = _Batches(work, jobs)
    helpers = _helpers_worth(len(jobs) * seconds_each)
    if not helpers:
        results: list[Result] = []
        for batch in batches:
            results += do(batch)
            progress(len(results))
        return results
    with _pool(do, helpers) as pool:
        futures = [pool.submit(_do_task, batch) for batch in batches]
        own: list[list[Result]] = []
        # The helpers start from the front, and this process takes back from the end until they meet.
        while futures and futures[-1].cancel():
            futures.pop()
            own.append(do(batches[len(futures)]))
            progress(min(len(jobs), size * len(own) * (helpers + 1)))
        return [
            result for batch in (*(future.result() for future in futures), *own[::-1]) for result in batch
        ]


def alongside(work: Callable[[], Result], seconds: float, meanwhile: Callable[[], None]) -> Result:
    """Gives what `work` returns. If that is done in another process, this one calls `meanwhile`."""
    if not _helpers_worth(seconds):
        return work()
    with _pool(work, 1) as pool:
        future = pool.submit(_do_task)
        meanwhile()
        result: Result = future.result()
        return result


class _Batches:
    def __init__(self, work: Callable[[Any], Any], jobs: Sequence[Any]) -> None:
        self.work, self.jobs = work, jobs

    def __call__(self, positions: range) -> list[Any]:
        return [self.work(self.jobs[position]) for position in positions]


def _can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


def _helpers_worth(seconds: float) -> int:
    worthwhile = int(seconds / (SECONDS_PER_FORK if _can_fork() else SECONDS_PER_SPAWN))
    return max(0, min(usable_cores(), MAX_PROCESSES, worthwhile) - 1)


@contextmanager
def _pool(task: Callable[..., Any], helpers: int) -> Iterator["Executor"]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    context = get_context("fork") if _can_fork() else get_context("spawn")
    pool = ProcessPoolExecutor(helpers, context, _start_helper, (task,))
    try:
        yield pool
    except BrokenExecutor:
        raise InputError(
            "a process of this build was ended, perhaps for lack of memory; build again"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_helper(task: Callable[..., Any]) -> None:
    global _task
    _task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _do_task(*arguments: object) -> Any:
    return _task(*arguments)


def _end_with_parent() -> None:
    """A pool's processes would wait for ever on a build that was killed."""
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)
