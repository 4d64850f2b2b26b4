"""The steps of a build. Each names what its result depends on, and redoes only what has changed."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from sitegen.compute.cores import usable_cores
from sitegen.diagnostics import Fault, Reporter, count
from sitegen.disk.files import fingerprint
from sitegen.disk.textfiles import read_text
from sitegen.i18n.language import Language
from sitegen.load.content import BIBLIOGRAPHY
from sitegen.load.front_matter import read_front_matter
from sitegen.load.manuscripts import Manuscript
from sitegen.load.notebook_faults import Places, in_cells, places_of
from sitegen.markdown import Bibliography, load_bibliography
from sitegen.model import Blob, BuiltPage, Code, FrontMatter, Settings, Source
from sitegen.pipeline.cache import Cache
from sitegen.pipeline.headers import Header, Typesetting
from sitegen.pipeline.listings import BuiltListing, Listing, build_listing
from sitegen.pipeline.pages import PageMaker, Placed
from sitegen.pipeline.parallel import BatchWork, one_by_one, parallel_map
from sitegen.pipeline.standings import Standing, Translations, standing
from sitegen.pipeline.theming import Theme
from sitegen.resolve.page_files import addresses, holds_page

Job = TypeVar("Job")
Result = TypeVar("Result")

# Roughly what one job of each step takes, to judge whether more processes would pay.
SECONDS_EACH = {"reading": 0.0001, "titles": 0.00002, "translations": 0.0003, "pages": 0.002, "lists": 0.0007}


class Steps(Struct, frozen=True):
    """Each step takes data and returns data. All that they share is the cache."""

    root: Path
    cache: Cache
    reporter: Reporter

    def manuscripts(self, sources: list[Source], settings: Settings) -> list[Manuscript]:
        defaults = {
            files: fingerprint(settings, files, [self.cache.digest(file) for _, file in files])
            for files in {source.defaults for source in sources}
        }
        keys = [f"{each.file} {self.cache.digest(each.file)} {defaults[each.defaults]}" for each in sources]
        read = one_by_one(partial(read_front_matter, settings))
        fronts, _ = self._each("reading", read, sources, keys, FrontMatter)
        return [
            Manuscript(replace(source, language=front.language), front, key)
            for source, front, key in zip(sources, fronts, keys, strict=True)
        ]

    def cells(
        self, manuscripts: list[Manuscript], languages: list[Language]
    ) -> tuple[list[Manuscript], dict[str, list[Code]]]:
        if not any(each.front.has_cells for each in manuscripts):
            return manuscripts, {}
        from sitegen.pipeline.page_cells import with_plans

        return with_plans(manuscripts, languages[0], self.cache)

    def in_cells(self, faults: Iterable[Fault], sources: list[Source]) -> list[Fault]:
        def places(source: Source) -> Places:
            key = f"places {self.cache.digest(source.file)}"
            return self.cache.remember(key, Places, partial(places_of, source))

        return in_cells(faults, {each.path: partial(places, each) for each in sources if each.is_notebook})

    def bibliography(self) -> tuple[Bibliography, list[Fault]]:
        file = self.root / BIBLIOGRAPHY
        if not (file.exists() or file.is_symlink()):
            return Bibliography(), []
        return self.cache.remember(
            f"bibliography {self.cache.digest(str(file))}",
            tuple[Bibliography, list[Fault]],
            lambda: load_bibliography(read_text(file, BIBLIOGRAPHY), BIBLIOGRAPHY),
        )

    def headers(self, typesetting: Typesetting, manuscripts: list[Manuscript]) -> list[Header]:
        keys = [f"{typesetting.key} {typesetting.header_key(manuscript)}" for manuscript in manuscripts]
        return self._each("titles", one_by_one(typesetting.header), manuscripts, keys, Header)[0]

    def standings(
        self, manuscripts: list[Manuscript], records: dict[str, str], strict: bool, accepted: Collection[str]
    ) -> dict[str, Standing]:
        """By slug. Unless `strict`, an article that has no record is not read."""
        relevant = (each for each in manuscripts if strict or each.source.slug in records)
        articles = {
            slug: Translations(files, records.get(slug, ""), strict, slug in accepted)
            for slug, group in groupby(relevant, lambda each: each.source.slug)
            if len(files := list(group)) > 1
        }
        keys = [
            f"{[each.key for each in job.manuscripts]} {self.cache.digest(job.record)} {strict} {job.accept}"
            for job in articles.values()
        ]

        def is_fresh(found: Standing) -> bool:
            return all(self.cache.digest(file) == digest for file, digest in found.included.items())

        jobs = list(articles.values())
        found, _ = self._each("translations", one_by_one(standing), jobs, keys, Standing, is_fresh)
        return dict(zip(articles, found, strict=True))

    def pages(self, maker: PageMaker, placed: list[Placed]) -> tuple[list[BuiltPage], int]:
        """With how many of them were made anew."""
        translations: dict[str, str] = {}
        for job in placed:
            slug = job.header.source.slug
            translations[slug] = translations.get(slug, "") + job.header.fingerprint
        keys = [
            f"{maker.theme.key} {job.header.key} {translations[job.header.source.slug]}"
            f" {job.previous and job.previous.fingerprint} {job.next and job.next.fingerprint}"
            f" {maker.notices.get(job.header.source.path)}"
            for job in placed
        ]

        def is_fresh(page: BuiltPage) -> bool:
            return (
                not page.faults
                and all(addresses(maker.articles, slug) == had for slug, had in page.articles_read.items())
                and all(self.cache.digest(file) == digest for file, digest in page.files_read.items())
                and not any(map(holds_page, page.pageless))
                and self.cache.has_files(page)
            )

        return self._each("pages", maker.pages, placed, keys, BuiltPage, is_fresh)

    def listings(self, theme: Theme, listings: Iterable[Listing]) -> list[BuiltListing]:
        # A site's own static/robots.txt stands.
        wanted = [each for each in listings if each.output not in theme.files]
        keys = [
            f"{theme.key} {each.output} {fingerprint(each.template, each.addresses, each.basis)}"
            for each in wanted
        ]

        def is_fresh(listing: BuiltListing) -> bool:
            return not listing.faults and self.cache.has_files(listing)

        build = one_by_one(partial(build_listing, theme, self.cache.blobs))
        return self._each("lists", build, wanted, keys, BuiltListing, is_fresh)[0]

    def translation_differences(self, pages: list[BuiltPage]) -> Iterator[Fault]:
        from sitegen.check.translations import compare

        # A page with faults is incomplete, and would differ for that reason alone.
        for _, translations in groupby(
            (page for page in pages if not page.faults), lambda page: page.source.slug
        ):
            first, *others = translations
            for other in others:
                yield from compare(first.source.path, first.marks, other.source.path, other.marks)

    def search_index(self, pages: dict[str, Blob]) -> dict[str, Blob]:
        if not pages:
            return {}
        from concurrent.futures import ThreadPoolExecutor

        from sitegen.publish.search import IndexPart, index_part, join, split

        indexed: list[int] = []

        def index(part: dict[str, Blob]) -> IndexPart:
            if found := self.cache.get(key := f"search {fingerprint(part)}", IndexPart, self.cache.has_files):
                return found
            indexed.append(len(part))
            return self.cache.put(key, index_part(part, self.cache.blobs))

        # Each thread waits on a process of Pagefind's.
        with ThreadPoolExecutor(1 + usable_cores()) as pool:
            files = join(pool.map(index, split(pages)), self.cache.blobs)
        if indexed:
            self.reporter.say(f"Indexed {count(sum(indexed), 'page')} for search")
        return files

    def publish(self, files: dict[str, Blob], out: Path) -> None:
        from sitegen.publish.output import Written, publish

        key = f"published {out}"
        self.cache.put(
            key, publish(files, out, self.root, self.cache.blobs, self.cache.get(key, Written) or {})
        )

    def _each(
        self,
        step: str,
        work: BatchWork[Job, Result],
        jobs: Sequence[Job],
        keys: list[str],
        kind: type[Result],
        is_fresh: Callable[[Result], bool] = lambda result: True,
    ) -> tuple[list[Result], int]:
        """`work` on each job, unless its key has a result that is still fresh; and how often it was done."""
        results: dict[int, Result] = {}
        stale = []
        for position, key in enumerate(keys):
            if (found := self.cache.get(f"{step} {key}", kind, is_fresh)) is not None:
                results[position] = found
            else:
                stale.append(position)
        progress = partial(self.reporter.progress, step, total=len(stale))
        made = parallel_map(work, [jobs[position] for position in stale], SECONDS_EACH[step], progress)
        for position, result in zip(stale, made, strict=True):
            results[position] = self.cache.put(f"{step} {keys[position]}", result)
        return [results[position] for position in range(len(jobs))], len(stale)
