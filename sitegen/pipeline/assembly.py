"""The whole build, from load to publish."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from sitegen.check.clashes import clashes
from sitegen.check.site_wide import broken_links, links_to_drafts, unused_results
from sitegen.diagnostics import Fault, FaultError, Reporter
from sitegen.i18n.catalogues import borrowed_words
from sitegen.load.content import find_content
from sitegen.load.manuscripts import passed_over, select
from sitegen.load.settings import load_settings
from sitegen.model import Blob, BuiltPage, Results, Settings
from sitegen.pipeline.cache import Cache
from sitegen.pipeline.computations import Computer, compute_afresh, jobs
from sitegen.pipeline.excerpts import Excerpt
from sitegen.pipeline.headers import Typesetting, by_article
from sitegen.pipeline.listings import claims, listings, place
from sitegen.pipeline.navigation import broken_header_links
from sitegen.pipeline.notices import notices_by_source
from sitegen.pipeline.pages import PageMaker
from sitegen.pipeline.standings import chosen, keep_records, outdated_records, tally
from sitegen.pipeline.steps import Steps
from sitegen.pipeline.theming import load_theme


@dataclass(frozen=True)
class Options:
    base_url: str | None = None
    drafts: bool = False  # as the preview does, which also marks the passages that are behind
    strict: bool = False  # compare translations, and count findings as faults
    keep_records: bool = False  # start and refresh translation records
    accept: str | None = None  # the article whose translations agree as they stand; "" for all
    only: str | None = None  # the one article to build, be it a draft
    language: str | None = None  # the one in which that article is wanted
    refresh: bool = False  # compute frozen articles too
    out: Path | None = None  # where to publish; without it the site stays in the cache


@dataclass(frozen=True)
class Site:
    """What a build made. The files' bytes are in the cache."""

    settings: Settings | None = None  # None if the build could not start
    files: dict[str, Blob] = field(default_factory=dict)  # by output path
    pages: list[str] = field(default_factory=list)  # the articles' output paths
    remade: int = 0
    faults: list[Fault] = field(default_factory=list)
    findings: list[Fault] = field(default_factory=list)
    built: list[BuiltPage] = field(default_factory=list)
    results: dict[str, Results] = field(default_factory=dict)  # by slug
    record_summary: list[str] = field(default_factory=list)  # with `keep_records`
    drafts: list[str] = field(default_factory=list)  # those of `pages` that a build would leave out

    @property
    def searchable(self) -> dict[str, Blob]:
        searched = self.pages if self.settings and self.settings.search else []
        return {output: self.files[output] for output in searched if output in self.files}


def assemble(
    root: Path, options: Options, cache: Cache, reporter: Reporter, compute: Computer | None = None
) -> Site:
    compute = compute or partial(compute_afresh, root, cache, reporter, options.refresh, bool(options.out))
    try:
        return _load_to_publish(root, options, Steps(root, cache, reporter), compute)
    except FaultError as error:
        return Site(faults=list(error.faults))


def _load_to_publish(root: Path, options: Options, steps: Steps, compute: Computer) -> Site:
    settings, languages = load_settings(root, options.base_url)
    content = find_content(root, settings.languages)
    excerpt = None if options.only is None else Excerpt(options.only, settings, content, options.language)
    if excerpt is not None:
        settings, content = excerpt.settings, excerpt.content
    found = steps.manuscripts(content.sources, settings)
    drafts = options.drafts if excerpt is None else excerpt.is_draft(found)
    manuscripts, manuscript_faults = select(found, settings, drafts)
    for remark in (*passed_over(manuscripts), *borrowed_words(languages)):
        steps.reporter.say(remark)
    bibliography, bibliography_faults = steps.bibliography()

    slugs = {manuscript.source.slug for manuscript in manuscripts}
    manuscripts, programs = steps.cells(manuscripts, languages)
    results = compute(jobs(root, manuscripts, content.scripts, programs, settings, languages))

    typesetting = Typesetting(settings, languages, bibliography, results, with_marks=options.strict)
    theme = load_theme(root, typesetting, steps.cache)
    headers = steps.headers(typesetting, manuscripts)
    articles = by_article(headers)
    theme = theme.for_articles(articles, steps.cache)
    accepted = chosen(options.accept, slugs)
    standings = steps.standings(manuscripts, content.records, options.strict, accepted)
    for remark in outdated_records(standings, content.records) if options.out else ():
        steps.reporter.say(remark)
    notices = notices_by_source(standings, articles, languages, marked=options.drafts)
    linkable = articles if excerpt is None else excerpt.around(articles, typesetting)
    maker = PageMaker(theme, linkable, steps.cache.blobs, notices)
    pages, remade = steps.pages(maker, place(headers, settings.languages))
    wanted = list(listings(settings, articles, headers, [page.minutes for page in pages]))
    lists, list_faults = steps.listings(theme, wanted)
    files = theme.files | lists | {output: blob for page in pages for output, blob in page.files.items()}

    faults = [*content.faults, *manuscript_faults, *bibliography_faults, *theme.faults, *list_faults]
    faults += [fault for result in results.values() for fault in result.faults]
    faults += [fault for page in pages for fault in page.faults]
    faults += [
        *clashes(claims(headers, wanted, theme.files), theme.files),
        *broken_header_links(theme.nav, files),
    ]
    faults += broken_links(pages, files if excerpt is None else excerpt.outputs(pages, files))
    findings = [*content.findings, *(each for page in pages for each in page.findings)]
    findings += [finding for result in results.values() for finding in result.findings]
    findings += content.unread_bibliographies(each.front for each in found)
    findings += unused_results(pages, results)
    findings += links_to_drafts(pages, articles) if options.drafts else []
    differences = [fault for each in standings.values() for fault in each.findings]
    if options.strict:
        differences += steps.translation_differences(pages)
        faults, findings = [*faults, *findings, *differences], []
    else:
        findings += differences

    summary = []
    if options.keep_records:
        summary = keep_records(root, standings, faults, accepted)
        summary += tally(manuscripts, settings.languages, differences)

    faults, findings = steps.in_cells(faults, content.sources), steps.in_cells(findings, content.sources)
    outputs = [page.output for page in pages]
    unpublished = [header.page.output for header in headers if header.page.draft]
    site = Site(settings, files, outputs, remade, faults, findings, pages, results, summary, unpublished)
    if options.out and not site.faults:
        site = replace(site, files=files | steps.search_index(site.searchable))
        steps.publish(site.files, options.out)
    return site
