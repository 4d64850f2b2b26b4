"""All that a build reads before any code runs."""

from msgspec import Struct
from msgspec.structs import replace

from sitegen.compute.jobs import Job
from sitegen.diagnostics import Fault
from sitegen.i18n.catalogues import borrowed_words
from sitegen.i18n.language import Language
from sitegen.load.content import Content, find_content
from sitegen.load.manuscripts import Manuscript, passed_over, select
from sitegen.load.settings import load_settings
from sitegen.markdown import Bibliography
from sitegen.model import Settings, Source
from sitegen.pipeline.computations import jobs
from sitegen.pipeline.excerpts import is_draft, one_article
from sitegen.pipeline.steps import Steps


class Loaded(Struct, frozen=True):
    settings: Settings
    languages: list[Language]
    content: Content
    all_sources: list[Source]  # even where `content` has one article's alone
    manuscripts: list[Manuscript]
    bibliography: Bibliography
    jobs: list[Job]
    faults: list[Fault]
    findings: list[Fault]


def load(steps: Steps, base_url: str | None, drafts: bool, only: str | None, language: str | None) -> Loaded:
    settings, languages = load_settings(steps.root, base_url)
    content = whole = find_content(steps.root, settings.languages)
    if only is not None:
        settings, content = replace(settings, search=False, nav=[]), one_article(only, whole)
    found = steps.manuscripts(content.sources, settings)
    drafts = drafts if only is None else is_draft(found, language)
    manuscripts, manuscript_faults = select(found, settings, drafts)
    for remark in (*passed_over(manuscripts), *borrowed_words(languages)):
        steps.reporter.say(remark)
    bibliography, bibliography_faults = steps.bibliography()
    manuscripts, programs = steps.cells(manuscripts, languages)
    return Loaded(
        settings=settings,
        languages=languages,
        content=content,
        all_sources=whole.sources,
        manuscripts=manuscripts,
        bibliography=bibliography,
        jobs=jobs(steps.root, manuscripts, content.scripts, programs, settings, languages),
        faults=[*content.faults, *manuscript_faults, *bibliography_faults],
        findings=[*content.findings, *content.unread_bibliographies(each.front for each in found)],
    )
