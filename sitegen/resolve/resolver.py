"""The resolve stage: where a page's links and images lead."""

import os
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote, unquote

from sitegen.diagnostics import InputError, suggestion
from sitegen.disk.blobs import Blobs
from sitegen.disk.files import hashed_name
from sitegen.model import PAGE_NAME, Blob, Link, Page, Source, Target
from sitegen.resolve.images import image_size

_EXTERNAL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//")
_DRIVE = re.compile(r"[a-zA-Z]:(?:/|%5C)")
_PARTS = re.compile(r"([^?#]*)([^#]*)#?(.*)", re.DOTALL)
_ARTICLE = re.compile(rf"content/(.+?)(?:/{PAGE_NAME.pattern})?", re.IGNORECASE)


def addresses(articles: Mapping[str, Mapping[str, Page]], slug: str) -> list[str]:
    return [page.path for page in articles.get(slug, {}).values()]


class Resolver:
    """For one page. It records all that it looks at, so that a later build knows when the page is stale."""

    def __init__(
        self, root: Path, source: Source, path: str, articles: Mapping[str, Mapping[str, Page]], blobs: Blobs
    ) -> None:
        self.root, self.source, self.articles, self.blobs = root, source, articles, blobs
        self.path, self.top = path, "../" * path.count("/")
        self.files: dict[str, Blob] = {}
        self.links: list[Link] = []
        self.articles_read: dict[str, list[str]] = {}
        self.files_read: dict[str, str | None] = {}

    def link(self, href: str, line: int) -> Target:
        if _is_external(href):
            return Target(href)
        path, query, fragment = _split(href)
        tail = query + (f"#{quote(fragment, safe='/:=&,')}" if fragment else "")
        inside = posixpath.normpath(f"content/{self.source.slug}/{path}")
        if path.startswith("/"):
            return self._address(path, fragment, tail, href, line)
        if page := self._page(inside):
            self.links.append(Link(page.output, fragment, href, line))
            return Target(
                self.top + page.path + tail, "" if page.language == self.source.language else page.language
            )
        if file := self._find(inside):
            return Target(self.top + quote(self._publish(file, inside, hashed=False)) + tail)
        return self._address(f"/{unquote(self.path)}{path}", fragment, tail, href, line)

    def image(self, src: str) -> Target:
        if _is_external(src):
            return Target(src)
        output, file = self.picture(src, f"content/{self.source.slug}")
        fragment = _split(src)[2]
        return Target(
            self.top + quote(output) + (f"#{quote(fragment)}" if fragment else ""), "", *image_size(file)
        )

    def picture(self, src: str, folder: str) -> tuple[str, str]:
        """Publishes an image named relative to `folder`, or to static/ if it starts with a slash."""
        path = _split(src)[0]
        inside = posixpath.normpath(f"static{path}" if path.startswith("/") else f"{folder}/{path}")
        file = self._find(inside)
        if not file:
            parent, name = posixpath.split(inside)
            beside = os.listdir(self.root / parent) if os.path.isdir(self.root / parent) else []
            raise InputError(f"there is no file {inside}{suggestion(name, beside)}")
        return self._publish(file, inside, hashed=True), file

    def _page(self, inside: str) -> Page | None:
        if not (named := _ARTICLE.fullmatch(inside)):
            return None
        translations = self.articles.get(named[1], {})
        self.articles_read[named[1]] = addresses(self.articles, named[1])
        wanted = translations.get((named[2] or "").lower()) or translations.get(self.source.language)
        return wanted or next(iter(translations.values()), None)

    def _address(self, path: str, fragment: str, tail: str, href: str, line: int) -> Target:
        """A link written as a URL of the built site. The check stage finds out whether it leads anywhere."""
        address = posixpath.normpath(path).strip("/")
        is_folder = path.endswith("/") or "." not in posixpath.basename(address)
        if is_folder and address:
            address += "/"
        self.links.append(Link(address + "index.html" * is_folder, fragment, href, line))
        return Target(self.top + quote(address) + tail)

    def _find(self, inside: str) -> str | None:
        """The file, whichever way its name's accents are stored."""
        for form in ("NFC", "NFD"):
            file = os.path.join(self.root, normalize(form, inside))
            if os.path.isfile(file):
                return file
            self.files_read[file] = None
        return None

    def _publish(self, file: str, inside: str, hashed: bool) -> str:
        if inside.startswith("content/") and PAGE_NAME.fullmatch(posixpath.basename(inside)):
            raise InputError(f"{inside} is a draft or is not built, so a published page cannot link to it")
        if not inside.startswith(("content/", "static/")) or not Path(file).resolve().is_relative_to(
            self.root
        ):
            raise InputError(
                f"{inside} is outside the site's content/ and static/; copy it beside the article"
            )
        try:
            blob = self.blobs.copy(file)
        except PermissionError as error:
            raise InputError(f"cannot read {inside}: {error.strerror}") from None
        self.files_read[file] = blob.digest
        name = inside.partition("/")[2]
        output = hashed_name(posixpath.basename(name), blob.digest) if hashed else f"files/{name}"
        self.files[output] = blob
        return output


def _is_external(href: str) -> bool:
    if _DRIVE.match(href):
        raise InputError(f"readers cannot reach {unquote(href)}; copy the file beside the article")
    return bool(_EXTERNAL.match(href))


def _split(href: str) -> tuple[str, str, str]:
    parts = _PARTS.fullmatch(href)
    assert parts
    return normalize("NFC", unquote(parts[1])), parts[2], normalize("NFC", unquote(parts[3]))
