"""The #fragments by which an article that is built alone links into others."""

from collections.abc import Iterator
from pathlib import Path

from sitegen.check.broken_links import missing_anchors
from sitegen.compute.jobs import Job
from sitegen.diagnostics import Fault, Reporter
from sitegen.model import Results
from sitegen.pipeline.assembly import Options, Site, assemble
from sitegen.pipeline.cache import Cache
from sitegen.pipeline.computations import Afresh
from sitegen.pipeline.steps import Steps


class _NothingRun(Afresh):
    def results(self, jobs: list[Job]) -> dict[str, Results]:
        return {job.slug: Results(digest="not run", failed=True) for job in jobs}


def missing_in_other_articles(root: Path, site: Site, cache: Cache, reporter: Reporter) -> list[Fault]:
    faults = _missing(root, site, cache, reporter)
    return Steps(root, cache, reporter).in_cells(faults, [page.source for page in site.built])


def _missing(root: Path, site: Site, cache: Cache, reporter: Reporter) -> Iterator[Fault]:
    """Another article's code runs only if its text lacks the anchor, which the code may yet make."""
    wanted = {link.output for page in site.built for link in page.links if link.fragment} - {*site.pages}
    nothing_run = _NothingRun(root, cache, reporter, refresh=False, save=False)
    for slug, translations in site.articles.items():
        if any(page.output in wanted for page in translations.values()):
            other = assemble(root, Options(only=slug), cache, reporter, nothing_run)
            if other.results and any(missing_anchors(site.built, other.built)):
                other = assemble(root, Options(only=slug), cache, reporter)
                yield from (fault for result in other.results.values() for fault in result.faults)
            yield from missing_anchors(site.built, other.built)
