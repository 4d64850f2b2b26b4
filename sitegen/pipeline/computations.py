"""Which articles have code to run, and what running it takes."""

from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from sitegen.compute.jobs import FREEZE_FOLDER, Job
from sitegen.diagnostics import Reporter
from sitegen.i18n.language import Language
from sitegen.load.manuscripts import Manuscript
from sitegen.model import Code, Results, Settings
from sitegen.pipeline.cache import Cache

if TYPE_CHECKING:
    from sitegen.compute.freezing import Freezer

# Gives the results by slug, faults included. A build waits for them; the preview does not.
Computer = Callable[[list[Job]], dict[str, Results]]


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


def compute_afresh(
    root: Path, cache: Cache, reporter: Reporter, refresh: bool, save: bool, jobs: list[Job]
) -> dict[str, Results]:
    """The Computer of a build. With `save`, it writes to _freeze/."""
    if not jobs and not (root / FREEZE_FOLDER).exists():
        return {}
    from sitegen.compute.batch import Batch
    from sitegen.compute.freezing import orphans

    for remark in orphans(root, jobs) if save else ():
        reporter.say(remark)
    return Batch(reporter.say, freezer(cache), refresh, save).results(jobs)


def freezer(cache: Cache) -> "Freezer":
    """One that reads a large input only when it has changed."""
    from sitegen.compute.freezing import Freezer, portable_digest

    return Freezer(
        lambda file: cache.remember(f"portable {cache.digest(file)}", str, lambda: portable_digest(file))
    )
