"""All that a build reads before any code runs."""

from msgspec import Struct

from sitegen.compute.jobs import Job
from sitegen.diagnostics import Fault
from sitegen.i18n.catalogues import borrowed_words
from sitegen.i18n.language import Language
from sitegen.load.content import Content, find_content
from sitegen.load.manuscripts import Manuscript, passed_over, select
from sitegen.load.settings import load_settings
from sitegen.markdown import Bibliography
from sitegen.model import Settings
from sitegen.pipeline.computations import jobs
from sitegen.pipeline.excerpts import Excerpt
from sitegen.pipeline.steps import Steps


class Loaded(Struct, frozen=True):
    settings: Settings
    languages: list[Language]
    content: Content
    excerpt: Excerpt | None
    manuscripts: list[Manuscript]
    bibliography: Bibliography
    jobs: list[Job]
    faults: list[Fault]
    findings: list[Fault]


def load(steps: Steps, base_url: str | None, drafts: bool, only: str | None, language: str | None) -> Loaded:
    settings, languages = load_settings(steps.root, base_url)
    content = find_content(steps.root, settings.languages)
    excerpt = None if only is None else Excerpt(only, settings, content, language)
    if excerpt is not None:
        settings, content = excerpt.settings, excerpt.content
    found = steps.manuscripts(content.sources, settings)
    drafts = drafts if excerpt is None else excerpt.is_draft(found)
    manuscripts, manuscript_faults = select(found, settings, drafts)
    for remark in (*passed_over(manuscripts), *borrowed_words(languages)):
        steps.reporter.say(remark)
    bibliography, bibliography_faults = steps.bibliography()
    manuscripts, programs = steps.cells(manuscripts, languages)
    return Loaded(
        settings=settings,
        languages=languages,
        content=content,
        excerpt=excerpt,
        manuscripts=manuscripts,
        bibliography=bibliography,
        jobs=jobs(steps.root, manuscripts, content.scripts, programs, settings, languages),
        faults=[*content.faults, *manuscript_faults, *bibliography_faults],
        findings=[*content.findings, *content.unread_bibliographies(each.front for each in found)],
    )
