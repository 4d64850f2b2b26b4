"""Spreading jobs over the machine's cores, this process's included."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from multiprocessing.sharedctypes import Synchronized

Job = TypeVar("Job")
Result = TypeVar("Result")

# An even number, so that an article's two languages meet the same memos of formulas and code.
CHUNK = 8
MAX_PROCESSES = 8
# A process must save more than it costs to start.
SECONDS_PER_FORK = 0.05
SECONDS_PER_SPAWN = 0.8


def parallel_map(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    seconds_each: float,
    progress: Callable[[int], None] = lambda done: None,
    meanwhile: Callable[[], None] = lambda: None,
) -> list[Result]:
    """`work` reaches a process once, so it may hold much. It must be safe to do a job twice.

    If other processes are started, this one calls `meanwhile` before it joins in.
    """
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    worthwhile = int(len(jobs) * seconds_each / (SECONDS_PER_FORK if can_fork else SECONDS_PER_SPAWN))
    helpers = min(cores, MAX_PROCESSES, worthwhile) - 1
    done = _share(work, jobs, helpers, can_fork, progress, meanwhile) if helpers > 0 else {}
    # Whatever a helper failed at is done here, where its error can be told.
    for position, job in enumerate(jobs):
        if position not in done:
            done[position] = work(job)
            progress(len(done))
    return [done[position] for position in range(len(jobs))]


def _share(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    helpers: int,
    can_fork: bool,
    progress: Callable[[int], None],
    meanwhile: Callable[[], None],
) -> dict[int, Result]:
    from multiprocessing import get_context

    context: Any = get_context("fork" if can_fork else "spawn")
    taken = context.Value("q", 0)
    started, done = [], {}
    try:
        for _ in range(helpers):
            receiver, sender = context.Pipe(duplex=False)
            process = context.Process(target=_help, args=(work, jobs, taken, sender.send), daemon=True)
            process.start()
            sender.close()
            started.append((process, receiver))
        meanwhile()
        for position in _take(taken, len(jobs)):
            done[position] = work(jobs[position])
            progress(position + 1)
        for _, receiver in started:
            with suppress(EOFError, OSError):
                done.update(receiver.recv())
    finally:
        for process, receiver in started:
            process.kill()
            process.join()
            receiver.close()
    return done


def _take(taken: "Synchronized[int]", total: int) -> Iterator[int]:
    while True:
        with taken.get_lock():
            start = taken.value
            taken.value += CHUNK
        if start >= total:
            return
        yield from range(start, min(start + CHUNK, total))


def _help(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    taken: "Synchronized[int]",
    send: Callable[[dict[int, Result]], None],
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(Exception):
        send({position: work(jobs[position]) for position in _take(taken, len(jobs))})


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)
