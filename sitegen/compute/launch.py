"""The build's side of running computations: starting the supervisor and listening to it."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sitegen.compute.author_lines import SITEGEN
from sitegen.compute.jobs import Job, Progress
from sitegen.diagnostics import Fault
from sitegen.model import Results


class Supervisor:
    """For one thread at a time."""

    def __init__(self) -> None:
        environment = os.environ | {
            "PYTHONHASHSEED": "0",  # sets keep their order from build to build
            "PYTHONUTF8": "1",  # open() reads the same text on every system
            "MPLBACKEND": "agg",  # pyplot opens no window
        }
        home = str(Path(SITEGEN).parent)
        if not home.endswith("-packages"):  # a checkout, which need not be installed
            environment["PYTHONPATH"] = os.pathsep.join(filter(None, [home, os.environ.get("PYTHONPATH")]))
        # Out of the terminal's reach, so that Ctrl-C interrupts the build alone.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "sitegen.compute.supervisor"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def run(self, jobs: list[Job]) -> Iterator[Progress]:
        """Many times a second, until each job has its results. A live worker takes its job as an edit."""
        assert self._process.stdin and self._process.stdout
        unfinished = {job.slug: job for job in jobs}
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            pickle.dump(jobs, self._process.stdin)
            self._process.stdin.flush()
            while unfinished:
                progress: Progress = pickle.load(self._process.stdout)
                if progress.results:
                    del unfinished[progress.slug]
                yield progress
        for job in unfinished.values():
            self.close()
            message = f"the process that runs computations ended with status {self._process.returncode}"
            fault = Fault(job.main_path, 0, f"{message}; build again")
            yield Progress(job.slug, [], [], Results(faults=[fault], failed=True))

    def close(self) -> None:
        """With its pipes closed, the supervisor ends its workers and then itself."""
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()
        self._process.wait()
