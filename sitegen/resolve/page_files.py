"""The author's files that one page publishes: found as a server would find them, and only if public."""

import os
import posixpath
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from sitegen.diagnostics import Fault, InputError, suggestion
from sitegen.disk.blobs import Blobs
from sitegen.disk.files import Stamp, digest_file, hashed_name, stamp
from sitegen.disk.litter import why_private
from sitegen.disk.textfiles import read_text
from sitegen.disk.web_references import EXTERNAL
from sitegen.model import PAGE_NAME, Blob, Page, Source

HTML = (".html", ".htm")
UNPUBLISHED_WORK = "belongs to a draft or to a page that is not built, and stays private"


def addresses(articles: Mapping[str, Mapping[str, Page]], slug: str) -> list[str]:
    return [page.path + " as a draft" * page.draft for page in articles.get(slug, {}).values()]


def holds_page(folder: str) -> bool:
    """Be it one that is not built."""
    return any(map(PAGE_NAME.fullmatch, _names(folder, stamp(folder))))


def is_scratch(inside: str, translations: Mapping[str, Page]) -> bool:
    """Whether it is a notebook kept beside an article's Markdown, which a link offers for download."""
    named = PAGE_NAME.fullmatch(posixpath.basename(inside).lower())
    if not (named and named[2] == "ipynb" and translations):
        return False
    is_page = any(normalize("NFC", page.source) == inside for page in translations.values())
    return not is_page and (not named[1] or named[1] in translations)


class PageFiles:
    """It records all that it looks at, so that a later build knows when the page is stale.

    `inside` is a path from the site's root, such as content/costs/plot.png.
    """

    def __init__(
        self, root: Path, source: Source, articles: Mapping[str, Mapping[str, Page]], blobs: Blobs
    ) -> None:
        self.root, self.source, self.articles, self.blobs = root, source, articles, blobs
        self.files: dict[str, Blob] = {}
        self.articles_read: dict[str, list[str]] = {}
        self.files_read: dict[str, str | None] = {}
        self.pageless: set[str] = set()
        self._loaded: set[str] = set()
        self._mentions: dict[str, str] = {}

    def translations(self, slug: str) -> Mapping[str, Page]:
        self.articles_read[slug] = addresses(self.articles, slug)
        return self.articles.get(slug, {})

    def find(self, inside: str) -> str | None:
        """The file, whichever way its accents are stored. Letter case counts, as it will on the server."""
        for form in ("NFC", "NFD"):
            file = os.path.join(self.root, normalize(form, inside))
            if os.path.isfile(file):
                return None if self._misspelt(normalize(form, inside)) else file
            self.files_read[file] = None
        return None

    def lack_of(self, inside: str) -> str:
        return f"there is no file {inside}{suggestion(*self._misspelt(inside) or ('', ()))}"

    def publish(self, file: str, inside: str, hashed: bool) -> str:
        self._refuse_private(file, inside)
        try:
            self.files_read[file] = digest_file(file)
            blob = self.blobs.publishable(file)
        except PermissionError as error:
            raise InputError(f"cannot read {inside}: {error.strerror}") from None
        name = inside.partition("/")[2]
        output = hashed_name(posixpath.basename(name), blob.digest) if hashed else f"files/{name}"
        self.files[output] = blob
        return output

    def read(self, file: str, inside: str) -> str:
        """Text that is published as a part of the page. Raises FaultError too."""
        self._refuse_private(file, inside)
        with suppress(PermissionError):  # which reading it reports
            self.files_read[file] = digest_file(file)
        return read_text(file, inside)

    def publish_loaded(self, file: str, inside: str) -> None:
        """What an HTML file loads, and what its styles and scripts do."""
        from sitegen.resolve.embedded import loaded_by

        text = Path(file).read_text(encoding="utf-8", errors="replace")
        for address in loaded_by(inside, text):
            if EXTERNAL.match(address) or address.startswith(("/", "#", "?")):
                continue
            relative = normalize("NFC", unquote(re.split("[?#]", address)[0]))
            part = posixpath.normpath(f"{posixpath.dirname(inside)}/{relative}")
            if not (found := self.find(part)):
                # A library's style names fonts that it may never use.
                if inside.lower().endswith(HTML):
                    raise InputError(f"{inside} loads '{address}', but {self.lack_of(part)}")
            elif found not in self._loaded:
                self._loaded.add(found)
                self.publish(found, part, hashed=False)
                if part.lower().endswith((*HTML, ".css", ".js", ".mjs")):
                    self.publish_loaded(found, part)
        # What a script fetches cannot be told from its text, and a guess would publish too much.
        for quoted in set(re.findall(r"""(?<=["'`])[\w./-]{1,200}\.\w+(?=["'`])""", text)):
            named = os.path.normpath(os.path.join(os.path.dirname(file), quoted.lstrip("/")))
            self._mentions[named] = f"{inside} names '{quoted}'"

    def unpublished(self) -> list[Fault]:
        """Once the page is done: the files that its embedded HTML may miss."""
        published = {os.path.normpath(file) for file, digest in self.files_read.items() if digest}
        return [
            Fault(self.source.path, 0, f"{mention}, which is not published; link to it from the article")
            for file, mention in self._mentions.items()
            if file not in published and os.path.isfile(file)
        ]

    def _misspelt(self, inside: str) -> tuple[str, frozenset[str]] | None:
        """The first name of the path that its folder does not hold, with those that it does."""
        folder = str(self.root)
        for name in inside.split("/"):
            names = _names(folder, stamp(folder))
            if name != ".." and normalize("NFC", name) not in names:
                return name, names
            folder = os.path.join(folder, name)
        return None

    def _refuse_private(self, file: str, inside: str) -> None:
        if not inside.startswith(("content/", "static/")):
            raise InputError(
                f"{inside} is outside the site's content/ and static/; copy it beside the article"
            )
        if reason := why_private(file, self.root):
            raise InputError(f"{inside} {reason}, so it is not published; copy it beside the article")
        # The site's own picture has no page, and is judged once the articles are known.
        if self.source.slug and self.is_unpublished_work(file):
            raise InputError(f"{inside} {UNPUBLISHED_WORK}")

    def is_unpublished_work(self, file: str) -> bool:
        """Where it is named, or where its symbolic links lead."""
        content = self.root / "content"
        places = {Path(file), Path(file).resolve()}
        return any(self._belongs_to_no_page(each) for each in places if each.is_relative_to(content))

    def _belongs_to_no_page(self, file: Path) -> bool:
        """A file belongs to the nearest folder above it that has a page."""
        inside = normalize("NFC", file.relative_to(self.root).as_posix())
        _, *folders, name = inside.split("/")
        for depth, folder in zip(range(len(folders), 0, -1), map(str, file.parents), strict=False):
            if translations := self.translations("/".join(folders[:depth])):
                if all(page.draft for page in translations.values()):  # as the preview builds them
                    own = self.translations(self.source.slug).get(self.source.language)
                    if not (own and own.draft):
                        return True
                return bool(PAGE_NAME.fullmatch(name)) and not is_scratch(inside, translations)
            if holds_page(folder):
                return True
            self.pageless.add(folder)
        return False


@lru_cache(maxsize=64)
def _names(folder: str, _: Stamp | None) -> frozenset[str]:
    """content/ may hold thousands, and every page asks."""
    return frozenset(normalize("NFC", name) for name in (os.listdir(folder) if os.path.isdir(folder) else ()))
