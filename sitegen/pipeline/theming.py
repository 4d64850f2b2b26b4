"""The theme as a build uses it: its static files, its compiled templates, and the site's picture."""

import datetime
import os
from collections.abc import Iterator
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from sitegen.diagnostics import Fault, InputError, display_path
from sitegen.disk.blobs import Blobs
from sitegen.disk.files import fingerprint
from sitegen.model import Blob, NavLink, Page, Source
from sitegen.pipeline.cache import Cache
from sitegen.pipeline.headers import Typesetting
from sitegen.pipeline.navigation import header_links
from sitegen.pipeline.parallel import alongside
from sitegen.render.assets import Assets, build_assets
from sitegen.render.theme import default_theme, theme_files
from sitegen.resolve.page_files import UNPUBLISHED_WORK, PageFiles
from sitegen.resolve.resolver import Resolver

if TYPE_CHECKING:
    from sitegen.render.views import Views

DEFAULT_IMAGE = "social.png"
CARD_FONTS = ("text-bold", "text-bold-more", "math", "math-more")
SECONDS_TO_COMPILE = 0.1


class Theme(Struct, frozen=True, dict=True):
    """Jinja2 is imported only if some page is stale."""

    root: Path
    typesetting: Typesetting
    templates: dict[str, str]  # name -> file
    bytecode: dict[str, bytes]  # Jinja2's cache, which it fills as it goes
    assets: dict[str, str]  # name under static/ -> output path
    image: str
    card_fonts: tuple[str, ...]  # none where articles share `image`
    files: dict[str, Blob]
    faults: list[Fault]
    borrowed: dict[str, tuple[str, int]]  # files of content/ that it publishes, and where each is named
    key: str  # changes with anything else here
    nav: dict[str, list[NavLink]] = {}  # by language code

    @cached_property
    def renderer(self) -> "Views":
        from sitegen.render.templates import Templates
        from sitegen.render.views import Views

        templates = Templates(self.templates, self.root, self.bytecode)
        return Views(templates, self.typesetting.settings, self.typesetting.languages, self.assets, self.nav)

    def with_header_links(self, articles: dict[str, dict[str, Page]]) -> "Theme":
        nav, faults = header_links(self.typesetting.settings.nav, self.typesetting.languages, articles)
        return replace(self, nav=nav, faults=[*self.faults, *faults], key=fingerprint(self.key, nav))

    def card(self, page: Page) -> bytes | None:
        """Its title as a link preview, on a site that has an address and no picture of its own."""
        if not self.card_fonts:
            return None
        from sitegen.render.cards import card

        return card(self.card_fonts, page.title.plain, self.typesetting.settings.title[page.language])

    def borrowed_from_drafts(self, articles: dict[str, dict[str, Page]], blobs: Blobs) -> Iterator[Fault]:
        files = PageFiles(self.root, Source("", "", "", ""), articles, blobs)
        for file, place in self.borrowed.items():
            if files.is_unpublished_work(file):
                yield Fault(*place, f"{display_path(Path(file).resolve(), self.root)} {UNPUBLISHED_WORK}")

    def compile(self) -> dict[str, bytes]:
        self.renderer.templates.compile_all()
        return self.bytecode

    def import_libraries(self) -> None:
        _ = self.typesetting.parsers, self.renderer
        if self.card_fonts:
            import_module("sitegen.render.cards")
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
    own_image = named or (root != default_theme() and (root / "static" / DEFAULT_IMAGE).exists())
    names = CARD_FONTS if typesetting.settings.base_url and not own_image else ()
    fonts = tuple(cache.blobs.path(files[assets.outputs[f"fonts/{name}.woff2"]]) for name in names)
    key = fingerprint(typesetting.key, _digests(templates, cache), assets.outputs, image, names)
    bytecode = cache.remember("compiled templates", dict[str, bytes], dict)
    theme = Theme(
        root, typesetting, templates, bytecode, assets.outputs, image, fonts, files, faults, borrowed, key
    )
    if not bytecode:  # a first build: one core compiles while the other imports what a page needs
        bytecode.update(alongside(theme.compile, SECONDS_TO_COMPILE, theme.import_libraries))
    return theme


def _assets(files: dict[str, str], root: Path, cache: Cache) -> Assets:
    key = f"assets {fingerprint(_digests(files, cache))}"
    return cache.remember(key, Assets, partial(build_assets, files, root, cache.blobs), cache.has_files)


def _digests(files: dict[str, str], cache: Cache) -> dict[str, tuple[str, str | None]]:
    return {name: (file, cache.digest(file)) for name, file in files.items()}
