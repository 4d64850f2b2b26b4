"""The build's side of running computations: starting the supervisor and listening to it."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sitegen.compute.jobs import Job, Outcome, Printed
from sitegen.compute.libraries import SITEGEN
from sitegen.diagnostics import Fault, display_path
from sitegen.model import Results


def run_jobs(jobs: list[Job], say: Callable[[str], None], done: Callable[[Outcome], None]) -> None:
    """Calls `done` once for each job, as it ends."""
    unfinished = {job.slug: job for job in jobs}
    # Leaving this block closes the pipe, at which the supervisor ends its workers and then itself.
    with _start_supervisor() as supervisor:
        assert supervisor.stdin and supervisor.stdout
        with suppress(BrokenPipeError), supervisor.stdin:
            pickle.dump(jobs, supervisor.stdin)
        while unfinished:
            try:
                event = pickle.load(supervisor.stdout)
            except (EOFError, pickle.UnpicklingError):
                break
            if isinstance(event, Printed):
                for line in event.lines:
                    say(f"[{event.slug}] {line}")
            elif isinstance(event, Outcome):
                del unfinished[event.slug]
                done(event)
    for job in unfinished.values():
        message = f"the process that runs computations ended with status {supervisor.returncode}; build again"
        fault = Fault(display_path(job.script, job.root), 0, message)
        done(Outcome(job.slug, Results(faults=[fault], failed=True), []))


def _start_supervisor() -> subprocess.Popen[bytes]:
    environment = os.environ | {
        "PYTHONHASHSEED": "0",  # sets keep their order from build to build
        "PYTHONUTF8": "1",  # open() reads the same text on every system
        "MPLBACKEND": "agg",  # pyplot opens no window
    }
    home = str(Path(SITEGEN).parent)
    if not home.endswith("-packages"):  # a checkout, which need not be installed
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, [home, os.environ.get("PYTHONPATH")]))
    # Out of the terminal's reach, so that Ctrl-C interrupts the build alone.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "sitegen.compute.supervisor"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
