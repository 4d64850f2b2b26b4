"""The whole build, from load to publish."""

from collections.abc import Collection, Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from sitegen.diagnostics import Fault, FaultError, Reporter
from sitegen.model import Blob, BuiltPage, Page, Results, Settings
from sitegen.pipeline.cache import Cache
from sitegen.pipeline.computations import Afresh, Computer, freeze_only_shown
from sitegen.pipeline.excerpts import ArticlesOnDemand
from sitegen.pipeline.gathering import Made
from sitegen.pipeline.headers import Typesetting, by_article
from sitegen.pipeline.lag_notices import notices_by_source
from sitegen.pipeline.listings import listings, place
from sitegen.pipeline.loading import load
from sitegen.pipeline.pages import PageMaker
from sitegen.pipeline.standings import Standing, chosen, keep_records, outdated_records, tally
from sitegen.pipeline.steps import Steps
from sitegen.pipeline.theming import load_theme


class Options(Struct, frozen=True):
    base_url: str | None = None
    drafts: bool = False  # as the preview does, which also marks the passages that are behind
    strict: bool = False  # compare translations, and count findings as faults
    keep_records: bool = False  # start and refresh translation records
    accept: str | None = None  # the article whose translations agree as they stand; "" for all
    only: str | None = None  # the one article to build, be it a draft
    language: str | None = None  # the one in which that article is wanted
    refresh: bool = False  # compute frozen articles too
    out: Path | None = None  # where to publish; without it the site stays in the cache


class Site(Struct, frozen=True):
    """What a build made. The files' bytes are in the cache."""

    settings: Settings | None = None  # None if the build could not start
    files: dict[str, Blob] = {}  # by output path
    remade: int = 0
    faults: list[Fault] = []
    findings: list[Fault] = []
    built: list[BuiltPage] = []
    results: dict[str, Results] = {}  # by slug
    record_summary: list[str] = []  # with `keep_records`
    articles: Mapping[str, Mapping[str, Page]] = {}  # with `only`, those it read

    @property
    def pages(self) -> list[str]:
        """The articles' output paths."""
        return [page.output for page in self.built]

    @property
    def drafts(self) -> list[str]:
        """Those of `pages` that a build would leave out."""
        return [page.output for each in self.articles.values() for page in each.values() if page.draft]

    @property
    def searchable(self) -> dict[str, Blob]:
        searched = self.pages if self.settings and self.settings.search else []
        return {output: self.files[output] for output in searched if output in self.files}


def assemble(
    root: Path, options: Options, cache: Cache, reporter: Reporter, computer: Computer | None = None
) -> Site:
    computer = computer or Afresh(root, cache, reporter, options.refresh, save=bool(options.out))
    try:
        return _load_to_publish(options, Steps(root, cache, reporter), computer)
    except FaultError as error:
        return Site(faults=list(error.faults))


def _load_to_publish(options: Options, steps: Steps, computer: Computer) -> Site:
    loaded = load(steps, options.base_url, options.drafts, options.only, options.language)
    settings, languages, manuscripts = loaded.settings, loaded.languages, loaded.manuscripts
    accepted = chosen(options.accept, {each.source.slug for each in manuscripts})

    results = computer.results(loaded.jobs)

    typesetting = Typesetting(settings, languages, loaded.bibliography, results, with_marks=options.strict)
    theme = load_theme(steps.root, typesetting, steps.cache)
    headers = steps.headers(typesetting, manuscripts)
    articles = by_article(headers)
    theme = theme.with_header_links(articles)
    standings = steps.standings(manuscripts, loaded.content.records, options.strict, accepted)
    notices = notices_by_source(standings, articles, languages, marked=options.drafts)
    linkable = (
        articles if options.only is None else ArticlesOnDemand(articles, loaded.all_sources, typesetting)
    )
    maker = PageMaker(theme, linkable, steps.cache.blobs, notices)
    pages, remade = steps.pages(maker, place(headers, settings.languages))
    lists = list(listings(settings, articles, headers, [page.minutes for page in pages]))
    made = Made(loaded, results, theme, headers, linkable, pages, lists, steps.listings(theme, lists))

    faults, findings, summary = _check(made, standings, accepted, options, steps)
    site = Site(settings, made.files, remade, faults, findings, pages, results, summary, linkable)

    if options.out or options.drafts:
        freeze_only_shown(computer, loaded.jobs, results, made.unshown)
    if options.out and not faults:
        site = replace(site, files=site.files | steps.search_index(site.searchable))
        steps.publish(site.files, options.out)
    return site


def _check(
    made: Made, standings: dict[str, Standing], accepted: Collection[str], options: Options, steps: Steps
) -> tuple[list[Fault], list[Fault], list[str]]:
    """The faults, the findings, and what there is to say of the translation records."""
    loaded, summary = made.loaded, []
    differences = [fault for each in standings.values() for fault in each.findings]
    differences += steps.translation_differences(made.pages) if options.strict else []
    faults, findings = list(made.faults(steps.cache.blobs)), [*made.findings(options.drafts), *differences]
    if options.strict:
        faults, findings = faults + findings, []
    for remark in outdated_records(standings, loaded.content.records) if options.out else ():
        steps.reporter.say(remark)
    if options.keep_records:
        summary = keep_records(steps.root, standings, faults, accepted)
        summary += tally(loaded.manuscripts, loaded.settings.languages, differences)
    sources = loaded.content.sources
    return steps.in_cells(faults, sources), steps.in_cells(findings, sources), summary
