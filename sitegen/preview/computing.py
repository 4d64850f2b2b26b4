"""The preview's computations: the last results at once, and fresh ones behind them."""

import threading
import time
from collections.abc import Callable

from sitegen.compute.cores import usable_cores
from sitegen.compute.freezing import Freezer
from sitegen.compute.jobs import Job
from sitegen.model import Results
from sitegen.preview.following import Follower

FAVOURITES = 2  # the articles last edited or opened: they never queue, and their workers stay
FIRST_LOOK_PATIENCE = 0.7  # seconds; it spares the browser a reload for the code and another for its output


class Computations:
    """For one thread at a time, but for `opened`."""

    def __init__(self, freezer: Freezer, say: Callable[[str], None], wake: threading.Event) -> None:
        self.freezer, self._say, self._wake = freezer, say, wake
        self._followers: dict[str, Follower] = {}

    def results(self, jobs: list[Job]) -> dict[str, Results]:
        for slug in self._followers.keys() - {job.slug for job in jobs}:
            self._followers.pop(slug).close()
        writers = self._writers()
        for job in jobs:
            if follower := self._followers.get(job.slug):
                follower.update(job, writers)
            else:
                self._followers[job.slug] = Follower(job, self.freezer, self._say, self._wake)
        for follower in self._followers.values():
            if follower.standby and follower.due_since and not follower.run:
                follower.start().has_looked.wait(FIRST_LOOK_PATIENCE)
                follower.collect()
        return {slug: follower.results for slug, follower in self._followers.items()}

    def has_news(self) -> bool:
        """Whether `results` would now give others."""
        writers = self._writers()
        return any(follower.has_news(writers) for follower in self._followers.values())

    def behind(self) -> dict[str, float]:
        """By slug, since when on the monotonic clock."""
        return {slug: each.due_since for slug, each in self._followers.items() if each.due_since}

    def opened(self, slug: str) -> None:
        if follower := self._followers.get(slug):
            follower.wanted_at = time.monotonic()

    def schedule(self) -> None:
        ranked = sorted(self._followers.values(), key=lambda follower: -follower.wanted_at)
        free = usable_cores() - sum(bool(follower.run) for follower in ranked)
        for rank, follower in enumerate(ranked):
            is_favourite = rank < FAVOURITES and follower.wanted_at
            if follower.due_since and not follower.run and (free > 0 or is_favourite):
                follower.start()
                free -= 1
        for follower in [follower for follower in ranked if follower.standby][FAVOURITES:]:
            follower.standby.keep(None)

    def close(self) -> None:
        for follower in self._followers.values():
            follower.close()

    def _writers(self) -> list[Follower]:
        return [follower for follower in self._followers.values() if follower.outputs]
