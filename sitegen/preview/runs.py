"""One computation behind the preview: the edited part in the worker that stayed, then all of it afresh."""

import threading
import time
from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from sitegen.compute.jobs import Access, Job
from sitegen.compute.launch import Supervisor
from sitegen.model import Results

FIRST_LOOK_SECONDS = 5  # a later edit waits for it too, as cutting it short would lose the worker


class Standby:
    """Holds the worker that last ran an article to its end, if any."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._supervisor: Supervisor | None = None

    def __bool__(self) -> bool:
        return self._supervisor is not None

    def first_look(self, job: Job) -> Results | None:
        """None if the edit needs a fresh run, which leaves the worker of no use."""
        with self._lock:
            if not self._supervisor:
                return None
            started, results = time.monotonic(), None
            for progress in self._supervisor.run([job]):
                results = progress.results
                if time.monotonic() - started > FIRST_LOOK_SECONDS:
                    break
        # Only a worker that is still there seals its results.
        if results and results.digest and (results.faults or not results.failed):
            return results
        self.keep(None)
        return None

    def keep(self, supervisor: Supervisor | None) -> None:
        with self._lock:
            earlier, self._supervisor = self._supervisor, supervisor
        if earlier:
            earlier.close()


class Run(threading.Thread):
    def __init__(
        self,
        job: Job,
        standby: Standby,
        earlier: "Run | None",
        say: Callable[[str], None],
        wake: threading.Event,
    ) -> None:
        super().__init__(daemon=True)
        self.job, self._standby, self._earlier = replace(job, live=True), standby, earlier
        self._say, self._wake = say, wake
        self.accesses: deque[Access] = deque()
        self.first_look: Results | None = None
        self.has_looked = threading.Event()
        self.results: Results | None = None
        self.stopped = False

    def run(self) -> None:
        look = self._standby.first_look(self.job)
        if look and not look.failed:
            self.first_look = look
            self._wake.set()
        self.has_looked.set()
        if self._earlier:
            self._earlier.join()
            self._earlier = None
        results = self._afresh()
        if results and results.failed and look and look.faults != results.faults:
            # The worker that stayed may hold what the fresh one needs, such as the lock of a database.
            self._standby.keep(None)
            results = self._afresh()
        self.results = results
        self._wake.set()

    def _afresh(self) -> Results | None:
        if self.stopped:
            return None
        supervisor, results = Supervisor(), None
        for progress in supervisor.run([self.job]):
            if self.stopped:
                break
            for line in progress.lines:
                self._say(f"[{progress.slug}] {line}")
            self.accesses += progress.accesses
            results = progress.results
        if results and not results.failed:
            self._standby.keep(supervisor)
        else:
            supervisor.close()
        return results
