"""What each article yielded last, for the preview to show while it computes. No build reads this."""

from contextlib import suppress
from pathlib import Path

import msgspec

from sitegen.compute.jobs import Job
from sitegen.disk.files import fingerprint
from sitegen.model import Code, Results


def remember(job: Job, results: Results) -> None:
    with suppress(OSError, UnicodeEncodeError):
        if not results.failed:
            _file(job).parent.mkdir(parents=True, exist_ok=True)
            _file(job).write_bytes(msgspec.msgpack.encode((results, job.cells)))


def recall(job: Job) -> tuple[Results, list[Code]]:
    """With the cells that made them."""
    try:
        return msgspec.msgpack.decode(_file(job).read_bytes(), type=tuple[Results, list[Code]])
    except (OSError, ValueError, msgspec.DecodeError):
        return Results(), []


def _file(job: Job) -> Path:
    return job.root / ".cache" / "last-results" / fingerprint(job.slug, [each.code for each in job.languages])
