"""The whole build, top to bottom. Each step is in steps.py, which joins a stage to the cache."""

from dataclasses import dataclass, field
from pathlib import Path

from sitegen.check.site_wide import broken_links, unused_results
from sitegen.commands.console import Console, count
from sitegen.diagnostics import Fault, FaultError
from sitegen.disk.files import fingerprint
from sitegen.load.content import find_content
from sitegen.load.settings import load_settings
from sitegen.model import Blob, Settings
from sitegen.pipeline.cache import Cache
from sitegen.pipeline.listings import listings, place
from sitegen.pipeline.steps import Steps


@dataclass(frozen=True)
class Options:
    base_url: str | None = None
    drafts: bool = False
    strict: bool = False  # compare translations, and count findings as faults


@dataclass
class Site:
    """A built site, as yet only in the cache."""

    settings: Settings | None = None  # None if the build could not start
    files: dict[str, Blob] = field(default_factory=dict)  # by output path
    pages: list[str] = field(default_factory=list)  # the articles' output paths
    remade: int = 0
    inputs: list[str] = field(default_factory=list)  # what the computations read
    faults: list[Fault] = field(default_factory=list)
    findings: list[Fault] = field(default_factory=list)


def assemble(root: Path, options: Options, cache: Cache, console: Console) -> Site:
    try:
        return _assemble(root, options, cache, console)
    except FaultError as error:
        return Site(faults=list(error.faults))


def _assemble(root: Path, options: Options, cache: Cache, console: Console) -> Site:
    settings, languages = load_settings(root, options.base_url)
    steps = Steps(root, settings, languages, cache, console)
    content = find_content(root, settings.languages)
    read = steps.front_matter(content.sources)
    sources = [(source, front) for source, front in read if options.drafts or not front.draft]

    scripts = {s.slug: content.scripts[s.slug] for s, _ in sources if s.slug in content.scripts}
    results = steps.compute(scripts)

    maker = steps.maker(results, with_marks=options.strict)
    headers = steps.headers(maker, sources)
    pages = steps.pages(maker, place(headers, settings.languages))
    steps.listings(maker, listings(settings, maker.articles, pages))

    faults = [*content.faults, *steps.faults, *broken_links(pages, steps.files)]
    findings = [*content.findings, *steps.findings, *unused_results(pages, results)]
    if options.strict:
        faults += [*findings, *steps.translation_differences(pages)]
        findings = []

    inputs = sorted({file for result in results.values() for file in result.inputs})
    outputs = [page.output for page in pages]
    return Site(
        settings, steps.files, outputs, steps.remade, inputs, sorted(set(faults)), sorted(set(findings))
    )


def search_index(site: Site, cache: Cache, console: Console) -> dict[str, Blob]:
    """Apart from the rest because it is slow: the preview asks for it only when a reader searches."""
    if not (site.settings and site.settings.search and site.pages):
        return {}
    pages = {output: site.files[output] for output in site.pages if output in site.files}

    def make() -> dict[str, Blob]:
        from sitegen.publish.search import build_index

        console.say(f"Indexing {count(len(pages), 'page')} for search")
        index = build_index((output, cache.blobs.read(blob)) for output, blob in pages.items())
        return {output: cache.blobs.write(data) for output, data in index.items()}

    return cache.remember_files(f"search {fingerprint(pages)}", make)
