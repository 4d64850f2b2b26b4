"""The site that the preview shows, shared between the thread that builds and those that serve."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count as count_up
from pathlib import Path
from urllib.parse import unquote, urlsplit

from sitegen.diagnostics import Fault, Reporter, count, describe, display_path
from sitegen.disk.files import fingerprint
from sitegen.disk.locks import try_lock
from sitegen.pipeline.assembly import Options, Site, assemble
from sitegen.pipeline.cache import Cache
from sitegen.pipeline.steps import Steps

MAX_FAULTS_IN_BROWSER = 50


@dataclass(frozen=True)
class Snapshot:
    site: Site
    base_path: str
    faults: list[str]
    version: str


class Preview:
    def __init__(self, root: Path, new_reporter: Callable[[], Reporter]) -> None:
        self.root, self._new_reporter = root, new_reporter
        # Each running preview has a cache to itself, so no other process removes the files that it serves.
        for number in count_up(1):
            folder = root / ".cache" / f"preview-{number}"
            if lock := try_lock(folder):
                break
        self._lock, self._cache = lock, Cache(folder)
        self._building = threading.Lock()
        self._changed = threading.Condition()
        self.snapshot = Snapshot(Site(), "/", [], "")

    def rebuild(self) -> None:
        console, before = self._new_reporter(), self.snapshot
        with self._building:
            site = self._assemble(console)
            # With no settings there is no new site: the old one stays behind the faults.
            shown = site if site.settings else before.site
            base_url = shown.settings and shown.settings.base_url
            faults = describe(site.faults[:MAX_FAULTS_IN_BROWSER], self.root)
            version = fingerprint(shown.files, faults, shown.findings)
            with self._changed:
                self.snapshot = Snapshot(shown, unquote(urlsplit(base_url or "/").path), faults, version)
                self._changed.notify_all()
            if version == before.version:
                return
            if site.settings:
                # A request in flight may still be reading the site before this one.
                self._cache.blobs.keep_only([*site.files.values(), *before.site.files.values()])
        console.show([*site.faults, *site.findings], self.root)
        made = f"Built {count(len(site.pages), 'page')} ({site.remade:,} made anew)"
        console.conclude(count(len(site.faults), "fault") if site.faults else made)

    def file(self, output: str) -> str | None:
        """Where the bytes of an output file are. Only what the build made can be named."""
        site = self.snapshot.site
        blob = site.files.get(output)
        if blob is None and output.startswith("pagefind/"):
            with self._building:
                blob = (
                    Steps(self.root, self._cache, self._new_reporter())
                    .search_index(site.searchable)
                    .get(output)
                )
        elif blob and not self._cache.blobs.intact([blob]):  # .cache/ was deleted under us
            self.rebuild()
            blob = self.snapshot.site.files.get(output)
        return self._cache.blobs.path(blob) if blob else None

    def next_version(self, known: str, timeout: float) -> str:
        with self._changed:
            self._changed.wait_for(lambda: self.snapshot.version != known, timeout)
        return self.snapshot.version

    def save(self) -> None:
        with self._building:
            self._cache.save()

    def _assemble(self, console: Reporter) -> Site:
        try:
            self._cache.begin()
            site = assemble(self.root, Options(drafts=True), self._cache, console)
        except OSError as error:  # such as a file that is being moved just now
            path = display_path(Path(error.filename or self.root), self.root)
            return Site(faults=[Fault(path, 0, error.strerror or str(error))])
        if site.settings:
            self._cache.end()
        return site
