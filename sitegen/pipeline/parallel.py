"""Spreading jobs over the machine's cores, this process's included."""

import math
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from sitegen.compute.cores import usable_cores
from sitegen.diagnostics import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from multiprocessing.context import BaseContext

Job = TypeVar("Job")
Result = TypeVar("Result")
BatchWork = Callable[[Sequence[Job]], Iterable[Result]]  # a result for each job

SECONDS_PER_BATCH = 0.06
MAX_PROCESSES = 8
# A process must save more than it costs to start.
SECONDS_PER_FORK = 0.05
SECONDS_PER_SPAWN = 0.8

_task: Callable[[], Any]  # in a helper process


def parallel_map(
    work: BatchWork[Job, Result],
    jobs: Sequence[Job],
    seconds_each: float,
    progress: Callable[[int], None] = lambda done: None,
) -> list[Result]:
    """`work` reaches a process once, so it may hold much."""
    helpers = _helpers_worth(len(jobs) * seconds_each)
    batches = list(_batches(len(jobs), math.ceil(SECONDS_PER_BATCH / seconds_each), helpers))
    done: dict[int, list[Result]] = {}
    if helpers:
        queue = _JobQueue(work, jobs, batches)
        with _pool(queue.do_next, helpers) as pool:
            futures = [pool.submit(_do_task) for _ in batches]
            while own := queue.do_next():
                done |= own
                progress(max(own))
            for future in [future for future in futures if not future.cancel()]:
                done |= future.result()
    else:
        for batch in batches:
            done[batch.start] = list(work(jobs[batch]))
            progress(batch.stop)
    return [result for batch in batches for result in done[batch.start]]


def one_by_one(work: Callable[[Job], Result]) -> BatchWork[Job, Result]:
    return partial(map, work)


def alongside(work: Callable[[], Result], seconds: float, meanwhile: Callable[[], None]) -> Result:
    """Gives what `work` returns. If that is done in another process, this one calls `meanwhile`."""
    if not _helpers_worth(seconds):
        return work()
    with _pool(work, 1) as pool:
        future = pool.submit(_do_task)
        meanwhile()
        result: Result = future.result()
        return result


def _batches(jobs: int, largest: int, helpers: int) -> Iterator[slice]:
    """Smaller towards the end, so that all processes finish together."""
    start = 0
    while start < jobs:
        size = min(largest, math.ceil((jobs - start) / (1 + 2 * helpers)))
        # An even size lets an article's two languages meet the same memos of formulas and code.
        yield slice(start, start := start + size + size % 2)


class _JobQueue(Generic[Job, Result]):
    """A process takes a batch only once it is free. A pool's own queue would hand out several ahead."""

    def __init__(self, work: BatchWork[Job, Result], jobs: Sequence[Job], batches: list[slice]) -> None:
        self.work, self.jobs, self.batches = work, jobs, batches
        self.taken = _context().Value("i")

    def do_next(self) -> dict[int, list[Result]]:
        """A batch's results by where it starts; nothing once all are taken."""
        with self.taken.get_lock():
            number = self.taken.value
            self.taken.value += 1
        return {batch.start: list(self.work(self.jobs[batch])) for batch in self.batches[number : number + 1]}


def _context() -> "BaseContext":
    from multiprocessing import get_context

    return get_context("fork" if _can_fork() else "spawn")


def _can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


def _helpers_worth(seconds: float) -> int:
    worthwhile = int(seconds / (SECONDS_PER_FORK if _can_fork() else SECONDS_PER_SPAWN))
    return max(0, min(usable_cores(), MAX_PROCESSES, worthwhile) - 1)


@contextmanager
def _pool(task: Callable[[], Any], helpers: int) -> Iterator["Executor"]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(helpers, _context(), _start_helper, (task,))
    try:
        yield pool
    except BrokenExecutor:
        raise InputError(
            "a process of this build was ended, perhaps for lack of memory; build again"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_helper(task: Callable[[], Any]) -> None:
    global _task
    _task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _do_task() -> Any:
    return _task()


def _end_with_parent() -> None:
    """A pool's processes would wait for ever on a build that was killed."""
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)
