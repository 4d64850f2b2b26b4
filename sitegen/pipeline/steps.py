"""The steps of a build. Each says what its result depends on, and redoes only what has changed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from sitegen.commands.console import Console
from sitegen.diagnostics import Fault, FaultError, InputError
from sitegen.disk.files import fingerprint
from sitegen.disk.textfiles import read_text
from sitegen.i18n.language import Language
from sitegen.load.front_matter import read_front_matter
from sitegen.markdown import Bibliography, load_bibliography
from sitegen.model import Blob, BuiltPage, FrontMatter, Results, Settings, Source
from sitegen.pipeline.cache import Cache
from sitegen.pipeline.listings import Listing
from sitegen.pipeline.pages import Header, PageMaker, Placed
from sitegen.pipeline.parallel import parallel_map
from sitegen.render.assets import Assets, build_assets
from sitegen.render.theme import theme_files
from sitegen.resolve.resolver import Resolver

Job = TypeVar("Job")
Result = TypeVar("Result")

BIBLIOGRAPHY = "content/references.bib"
DEFAULT_IMAGE = "social.png"
# Roughly what one job of each step takes, to judge whether more processes would pay.
SECONDS_EACH = {"reading": 0.0002, "titles": 0.00005, "pages": 0.002}


class Steps:
    def __init__(
        self, root: Path, settings: Settings, languages: list[Language], cache: Cache, console: Console
    ) -> None:
        self.root, self.settings, self.languages = root, settings, languages
        self.cache, self.console = cache, console
        self.files: dict[str, Blob] = {}
        self.faults: list[Fault] = []
        self.findings: list[Fault] = []
        self.remade = 0
        self._source_keys: dict[str, str] = {}
        self._text_key = self._theme_key = ""

    def front_matter(self, sources: list[Source]) -> list[tuple[Source, FrontMatter]]:
        self._source_keys = {s.path: f"{s.file} {self.cache.digest(s.file)}" for s in sources}
        keys = [f"front {self._source_keys[source.path]}" for source in sources]
        fronts = self._each("reading", read_front_matter, sources, keys, FrontMatter)
        return list(zip(sources, fronts, strict=True))

    def compute(self, scripts: dict[str, Path]) -> dict[str, Results]:
        if not scripts:
            return {}
        from sitegen.compute import compute_all

        results = compute_all(
            scripts,
            root=self.root,
            languages=self.languages,
            cache=self.root / ".cache" / "compute",
            timeout=self.settings.compute_timeout,
            digest=self.cache.digest,
            say=self.console.say,
        )
        self.faults += [fault for result in results.values() for fault in result.faults]
        return results

    def maker(self, results: dict[str, Results], with_marks: bool) -> PageMaker:
        bibliography_key, bibliography = self._bibliography()
        assets, image = self._assets(), self._site_image()
        templates = theme_files(self.root, "templates")
        catalogues = [language.catalogue for language in self.languages]
        self._text_key = fingerprint(self.settings, catalogues, bibliography_key, with_marks)
        self._theme_key = fingerprint(self._text_key, self._digests(templates), assets.outputs, image)
        maker = PageMaker(
            root=self.root,
            settings=self.settings,
            languages=self.languages,
            bibliography=bibliography,
            results=results,
            template_files=templates,
            compiled_templates=self.cache.remember("compiled templates", dict[str, bytes], dict),
            assets=assets.outputs,
            image=image,
            blobs=self.cache.blobs,
            with_marks=with_marks,
        )
        if not maker.compiled_templates:
            maker.warm_up()
        return maker

    def headers(self, maker: PageMaker, sources: list[tuple[Source, FrontMatter]]) -> list[Header]:
        for source, _ in sources:
            if source.slug in maker.results:
                results = maker.results[source.slug]
                self._source_keys[source.path] += f" {results.digest} {results.failed}"
        keys = [f"header {self._text_key} {self._source_keys[source.path]}" for source, _ in sources]
        headers = self._each("titles", maker.header, sources, keys, Header)
        for header in headers:
            maker.articles.setdefault(header.page.slug, {})[header.page.language] = header.page
        return headers

    def pages(self, maker: PageMaker, placed: list[Placed]) -> list[BuiltPage]:
        translations: dict[str, str] = {}
        for job in placed:
            slug = job.header.source.slug
            translations[slug] = translations.get(slug, "") + job.header.fingerprint
        keys = [
            f"page {self._theme_key} {self._source_keys[job.header.source.path]}"
            f" {translations[job.header.source.slug]}"
            f" {job.previous and job.previous.fingerprint} {job.next and job.next.fingerprint}"
            for job in placed
        ]

        def is_fresh(page: BuiltPage) -> bool:
            fresh = (
                not page.faults
                and all(list(maker.articles.get(slug, ())) == had for slug, had in page.articles_read.items())
                and all(self.cache.digest(file) == digest for file, digest in page.files_read.items())
                and self.cache.blobs.intact(page.files.values())
            )
            self.remade -= fresh
            return fresh

        self.remade = len(placed)
        pages = self._each("pages", maker.page, placed, keys, BuiltPage, is_fresh)
        for page in pages:
            if page.output in self.files:
                self.faults.append(
                    Fault(f"static/{page.output}", 0, f"has the address of {page.source.path}; move it")
                )
            self.files.update(page.files)
            self.faults += page.faults
            self.findings += page.findings
        return pages

    def listings(self, maker: PageMaker, listings: Iterable[Listing]) -> None:
        def render(listing: Listing) -> dict[str, Blob]:
            names = {"image": maker.image, **listing.names}
            html = maker.renderer.page(listing.template, listing.language, listing.path, **names)
            return {listing.output: self.cache.blobs.write(html)}

        for listing in listings:
            if listing.output not in self.files:  # a site's own static/robots.txt stands
                key = f"listing {self._theme_key} {listing.output} {fingerprint(listing.names)}"
                try:
                    self.files.update(self.cache.remember_files(key, partial(render, listing)))
                except FaultError as error:
                    self.faults += error.faults

    def translation_differences(self, pages: list[BuiltPage]) -> Iterator[Fault]:
        from sitegen.check.translations import compare

        # A page with faults is incomplete, and would differ for that reason alone.
        for _, translations in groupby(
            (page for page in pages if not page.faults), lambda page: page.source.slug
        ):
            first, *others = translations
            for other in others:
                yield from compare(first.source.path, first.marks, other.source.path, other.marks)

    def _each(
        self,
        what: str,
        work: Callable[[Job], Result],
        jobs: Sequence[Job],
        keys: list[str],
        kind: type[Result],
        is_fresh: Callable[[Result], bool] = lambda result: True,
    ) -> list[Result]:
        """`work` on each job, unless its key has a result that is still fresh."""
        results: dict[int, Result] = {}
        stale = []
        for position, key in enumerate(keys):
            if (found := self.cache.get(key, kind)) is not None and is_fresh(found):
                results[position] = found
            else:
                stale.append(position)
        progress = partial(self.console.progress, what, total=len(stale))
        made = parallel_map(work, [jobs[position] for position in stale], SECONDS_EACH[what], progress)
        for position, result in zip(stale, made, strict=True):
            results[position] = self.cache.put(keys[position], result)
        return [results[position] for position in range(len(jobs))]

    def _digests(self, files: dict[str, str]) -> dict[str, tuple[str, str | None]]:
        return {name: (file, self.cache.digest(file)) for name, file in files.items()}

    def _bibliography(self) -> tuple[str, Bibliography]:
        file = self.root / BIBLIOGRAPHY
        if not (file.exists() or file.is_symlink()):
            return "", Bibliography()
        key = f"bibliography {self.cache.digest(str(file))}"
        bibliography, faults = self.cache.remember(
            key,
            tuple[Bibliography, list[Fault]],
            lambda: load_bibliography(read_text(file, BIBLIOGRAPHY), BIBLIOGRAPHY),
        )
        self.faults += faults
        return key, bibliography

    def _assets(self) -> Assets:
        files = theme_files(self.root, "static")
        key = f"assets {fingerprint(self._digests(files))}"
        assets = self.cache.get(key, Assets)
        if assets is None or not self.cache.blobs.intact(assets.files.values()):
            assets = self.cache.put(key, build_assets(files, self.root, self.cache.blobs))
        self.files.update(assets.files)
        self.faults += assets.faults
        return assets

    def _site_image(self) -> str:
        if image := self.settings.image:
            resolver = Resolver(self.root, Source("", "", image.path, ""), {}, self.cache.blobs)
            try:
                output, _ = resolver.picture(image.text, "content")
                self.files.update(resolver.files)
                return quote(output)
            except InputError as error:
                self.faults.append(Fault(image.path, image.line, str(error)))
        return DEFAULT_IMAGE
