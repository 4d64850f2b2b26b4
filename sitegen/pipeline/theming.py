"""The theme as a build uses it: its static files, its compiled templates, and the site's picture."""

import datetime
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sitegen.diagnostics import Fault, InputError, display_path
from sitegen.disk.blobs import Blobs
from sitegen.disk.files import fingerprint
from sitegen.model import Blob, NavLink, Page, Source
from sitegen.pipeline.cache import Cache
from sitegen.pipeline.headers import Typesetting
from sitegen.pipeline.navigation import header_links
from sitegen.pipeline.parallel import alongside
from sitegen.render.assets import Assets, build_assets
from sitegen.render.cards import FONTS, SITE_SIZE, TITLE_SIZE, Cards, Typeface, draw_typeface
from sitegen.render.theme import default_theme, theme_files
from sitegen.resolve.page_files import UNPUBLISHED_WORK, PageFiles
from sitegen.resolve.resolver import Resolver

if TYPE_CHECKING:
    from sitegen.render.views import Views

DEFAULT_IMAGE = "social.png"
SECONDS_TO_COMPILE = 0.1


@dataclass(frozen=True)
class Theme:
    """Jinja2 is imported only if some page is stale."""

    root: Path
    typesetting: Typesetting
    templates: dict[str, str]  # name -> file
    bytecode: dict[str, bytes]  # Jinja2's cache, which it fills as it goes
    assets: dict[str, str]  # name under static/ -> output path
    image: str
    has_own_image: bool
    files: dict[str, Blob]
    faults: list[Fault]
    borrowed: dict[str, tuple[str, int]]  # files of content/ that it publishes, and where each is named
    key: str  # changes with anything else here
    nav: dict[str, list[NavLink]] = field(default_factory=dict)  # by language code
    cards: Cards | None = None

    def __getstate__(self) -> dict[str, Any]:
        """A spawned process makes a renderer of its own."""
        return {name: value for name, value in vars(self).items() if name != "renderer"}

    @cached_property
    def renderer(self) -> "Views":
        from sitegen.render.templates import Templates
        from sitegen.render.views import Views

        templates = Templates(self.templates, self.root, self.bytecode)
        return Views(templates, self.typesetting.settings, self.typesetting.languages, self.assets, self.nav)

    def for_articles(self, articles: dict[str, dict[str, Page]], cache: Cache) -> "Theme":
        """With the header's links, and the letters of the articles' link previews."""
        settings = self.typesetting.settings
        nav, faults = header_links(settings.nav, self.typesetting.languages, articles)
        cards = None
        if settings.base_url and articles and not self.has_own_image:
            titles = (page.title.plain for pages in articles.values() for page in pages.values())
            title = self._typeface(TITLE_SIZE, [*titles, *settings.title.values()], cache)
            cards = Cards(title, self._typeface(SITE_SIZE, settings.title.values(), cache), settings.title)
        key = fingerprint(self.key, nav, self.has_own_image)
        return replace(self, nav=nav, cards=cards, faults=[*self.faults, *faults], key=key)

    def borrowed_from_drafts(self, articles: dict[str, dict[str, Page]], blobs: Blobs) -> Iterator[Fault]:
        files = PageFiles(self.root, Source("", "", "", ""), articles, blobs)
        for file, place in self.borrowed.items():
            if files.is_unpublished_work(file):
                yield Fault(*place, f"{display_path(Path(file).resolve(), self.root)} {UNPUBLISHED_WORK}")

    def _typeface(self, size: int, texts: Iterable[str], cache: Cache) -> Typeface:
        fonts = [cache.blobs.path(self.files[self.assets[name]]) for name in FONTS]
        characters = "".join(sorted(set("".join(texts))))
        key = f"typeface {fingerprint(fonts, size, characters)}"
        return cache.remember(key, Typeface, lambda: draw_typeface(fonts, size, characters))

    def compile(self) -> dict[str, bytes]:
        self.renderer.templates.compile_all()
        return self.bytecode

    def import_libraries(self) -> None:
        _ = self.typesetting.parsers, self.renderer
        for language in self.typesetting.languages:
            language.date(datetime.date.min)


def load_theme(root: Path, typesetting: Typesetting, cache: Cache) -> Theme:
    static, templates = theme_files(root, "static"), theme_files(root, "templates")
    assets, content = _assets(static, root, cache), os.path.join(root, "content", "")
    own = {name: file for name, file in static.items() if file.startswith(str(root))}
    borrowed = {
        f: (f"static/{name}", 0) for name, f in own.items() if os.path.realpath(f).startswith(content)
    }
    image, files, faults = DEFAULT_IMAGE, dict(assets.files), list(assets.faults)
    if named := typesetting.settings.image:
        resolver = Resolver(root, Source("", "", named.path, ""), "", {}, cache.blobs)
        try:
            image = resolver.link_preview(named)
            files |= resolver.files
            borrowed |= {file: (named.path, named.line) for file, read in resolver.files_read.items() if read}
        except InputError as error:
            faults.append(Fault(named.path, named.line, str(error)))
    key = fingerprint(typesetting.key, _digests(templates, cache), assets.outputs, image)
    bytecode = cache.remember("compiled templates", dict[str, bytes], dict)
    own_image = bool(named) or (root != default_theme() and (root / "static" / DEFAULT_IMAGE).exists())
    theme = Theme(
        root, typesetting, templates, bytecode, assets.outputs, image, own_image, files, faults, borrowed, key
    )
    if not bytecode:  # a first build: one core compiles while the other imports what a page needs
        bytecode.update(alongside(theme.compile, SECONDS_TO_COMPILE, theme.import_libraries))
    return theme


def _assets(files: dict[str, str], root: Path, cache: Cache) -> Assets:
    key = f"assets {fingerprint(_digests(files, cache))}"
    assets = cache.get(key, Assets)
    if assets is None or not cache.blobs.intact(assets.files.values()):
        return cache.put(key, build_assets(files, root, cache.blobs))
    return assets


def _digests(files: dict[str, str], cache: Cache) -> dict[str, tuple[str, str | None]]:
    return {name: (file, cache.digest(file)) for name, file in files.items()}
