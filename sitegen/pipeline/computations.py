"""Which articles have code to run, and what running it takes."""

import copy
import datetime
from functools import cached_property, partial
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from sitegen.compute.jobs import FREEZE_FOLDER, Job
from sitegen.diagnostics import Reporter
from sitegen.i18n.language import Language
from sitegen.load.manuscripts import Manuscript
from sitegen.model import Code, Results, Settings
from sitegen.pipeline.cache import Cache

if TYPE_CHECKING:
    from sitegen.compute.freezing import Freezer


class Computer(Protocol):
    @property
    def freezer(self) -> "Freezer": ...

    def results(self, jobs: list[Job]) -> dict[str, Results]:
        """By slug, faults included. A build waits for them; the preview does not."""


def jobs(
    root: Path,
    manuscripts: list[Manuscript],
    scripts: dict[str, Path],
    programs: dict[str, list[Code]],
    settings: Settings,
    languages: list[Language],
) -> list[Job]:
    # Copies, without the locale data that a language loads on use and that would be pickled with it.
    languages = [Language(language.code, language.catalogue) for language in languages]
    found = []
    for slug, group in groupby(manuscripts, lambda manuscript: manuscript.source.slug):
        if slug in scripts or programs.get(slug):
            pages = list(group)
            folder = Path(pages[0].source.file).parent.resolve()
            job = Job(
                slug=slug,
                root=root,
                folder=folder,
                script=folder / scripts[slug].name if slug in scripts else None,
                cells=programs.get(slug, []),
                languages=languages,
                pages=[page.source.language for page in pages],
                timeout=settings.compute_timeout,
                # A page that differs from the site speaks for its translations.
                freeze=(all if settings.freeze else any)(page.front.freeze for page in pages),
                draft=any(page.front.draft for page in pages),
            )
            found.append(job)
    return found


class Afresh(Struct, dict=True):
    """The Computer of a build."""

    root: Path
    cache: Cache
    reporter: Reporter
    refresh: bool
    save: bool  # it writes to _freeze/

    @cached_property
    def freezer(self) -> "Freezer":
        return freezer(self.cache)

    def results(self, jobs: list[Job]) -> dict[str, Results]:
        if not jobs and not (self.root / FREEZE_FOLDER).exists():
            return {}
        from sitegen.compute.batch import Batch
        from sitegen.compute.freezing import orphans

        for remark in orphans(self.root, jobs) if self.save else ():
            self.reporter.say(remark)
        return Batch(
            self.reporter.say, self.freezer, self.refresh, self.save, partial(_warm_up, jobs)
        ).results(jobs)


def _warm_up(jobs: list[Job]) -> None:
    """Loads what the pages will need."""
    import_module("sitegen.render.templates")
    from sitegen.markdown.highlighting import Highlighter

    for language in copy.deepcopy(jobs[0].languages):  # a job's own must stay light enough to pickle
        language.date(datetime.date.min)
    if any(job.cells for job in jobs):
        Highlighter({}).html("python", "")


def freeze_only_shown(
    computer: Computer, jobs: list[Job], results: dict[str, Results], unshown: dict[str, set[str]]
) -> None:
    for job in jobs:
        if job.freeze and not job.draft and job.slug in unshown:
            computer.freezer.withhold(job, results[job.slug], unshown[job.slug])


def freezer(cache: Cache) -> "Freezer":
    """One that reads a large input only when it has changed."""
    from sitegen.compute.freezing import Freezer
    from sitegen.compute.frozen_inputs import portable_digest

    return Freezer(
        lambda file: cache.remember(f"portable {cache.digest(file)}", str, lambda: portable_digest(file))
    )
