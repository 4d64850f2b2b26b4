"""The site that the preview shows, shared between the thread that builds and those that serve."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count as count_up
from pathlib import Path
from urllib.parse import unquote, urlsplit

from sitegen.diagnostics import Fault, Reporter, count, display_path
from sitegen.disk.files import fingerprint
from sitegen.disk.locks import try_lock
from sitegen.pipeline.assembly import Options, Site, assemble
from sitegen.pipeline.cache import Cache
from sitegen.pipeline.computations import freezer
from sitegen.pipeline.steps import Steps
from sitegen.preview.computing import Computations
from sitegen.preview.overlay import Overlay


@dataclass(frozen=True)
class Snapshot:
    site: Site
    base_path: str
    notices: Overlay
    version: str  # of the files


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
        self.wake = threading.Event()  # set when there may be something to do
        self._computations = Computations(freezer(self._cache), new_reporter().say, self.wake)
        self._told: object = None
        self.snapshot = Snapshot(Site(), "/", Overlay(root), "")

    def rebuild(self) -> None:
        console = self._new_reporter()
        with self._building:
            before, site = self.snapshot, self._assemble(console)
            # With no settings there is no new site: the old one stays behind the faults.
            shown = site if site.settings else before.site
            base_path = unquote(urlsplit((shown.settings and shown.settings.base_url) or "/").path)
            behind, version = self._computations.behind(), fingerprint(shown.files)
            with self._changed:
                self.snapshot = Snapshot(shown, base_path, Overlay.of(site, behind, self.root), version)
                self._changed.notify_all()
            if version != before.version:
                # A request in flight may still be reading the site before this one.
                self._cache.blobs.keep_only([*shown.files.values(), *before.site.files.values()])
            told, self._told = self._told, (version, site.faults, site.findings, len(behind))
        if told != self._told:
            console.show([*site.faults, *site.findings], self.root)
            made = f"Built {count(len(site.pages), 'page')} ({site.remade:,} made anew)"
            summary = count(len(site.faults), "fault") if site.faults else made
            console.conclude(summary + f"; {count(len(behind), 'article')} still to compute" * bool(behind))

    def has_news(self) -> bool:
        """Whether a computation has results, or an input that changed."""
        with self._building:
            return self._computations.has_news()

    def schedule(self) -> None:
        with self._building:
            self._computations.schedule()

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

    def opened(self, output: str) -> None:
        """The article of this page is computed before others."""
        for page in self.snapshot.site.built:
            if page.output == output:
                self._computations.opened(page.source.slug)

    def next_snapshot(self, known: Snapshot | None, timeout: float) -> Snapshot:
        with self._changed:
            self._changed.wait_for(lambda: self.snapshot is not known, timeout)
        return self.snapshot

    def close(self) -> None:
        with self._building:
            self._computations.close()
            self._cache.save()

    def _assemble(self, console: Reporter) -> Site:
        try:
            self._cache.begin()
            site = assemble(self.root, Options(drafts=True), self._cache, console, self._computations)
        except OSError as error:  # such as a file that is being moved just now
            path = display_path(Path(error.filename or self.root), self.root)
            return Site(faults=[Fault(path, 0, error.strerror or str(error))])
        if site.settings:
            self._cache.end()
        return site
