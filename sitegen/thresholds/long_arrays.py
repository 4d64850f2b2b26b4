"""Working through long arrays piece by piece."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Piece = TypeVar("Piece")
Result = TypeVar("Result")

RUN = 32_768
TWO_THREAD_ROWS = 500_000
SIDE_BY_SIDE_ROWS = range(50_000, 3_000_000)  # with more, two jobs at once would take too much memory


def runs(length: int) -> Iterator[slice]:
    """Pieces of a long array that fit the processor's cache, and keep temporary arrays small."""
    return (slice(start, min(start + RUN, length)) for start in range(0, length, RUN))


def each_run(length: int, work: Callable[[slice], Result]) -> list[Result]:
    pieces = list(runs(length))
    return list(map(work, pieces)) if length < TWO_THREAD_ROWS else in_two_threads(work, pieces)


def side_by_side(work: Callable[[Piece], Result], jobs: Sequence[Piece], rows: int) -> list[Result]:
    """For jobs that each go through all the rows."""
    return (
        in_two_threads(work, jobs) if len(jobs) > 1 and rows in SIDE_BY_SIDE_ROWS else list(map(work, jobs))
    )


def sort_in_place(keys: NDArray[Any]) -> None:
    if len(keys) < TWO_THREAD_ROWS:
        keys.sort()
        return
    middle = len(keys) // 2
    keys.partition(middle)
    in_two_threads(np.ndarray.sort, [keys[:middle], keys[middle:]])


def in_two_threads(work: Callable[[Piece], Result], pieces: Sequence[Piece]) -> list[Result]:
    """NumPy lets go of the interpreter while it loops."""
    middle = len(pieces) // 2
    with ThreadPoolExecutor(1) as helper:
        second = helper.submit(list, map(work, pieces[middle:]))
        return [*map(work, pieces[:middle]), *second.result()]
