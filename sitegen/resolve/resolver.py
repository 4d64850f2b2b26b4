"""Where a page's links and images lead."""

import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote, unquote

from sitegen.diagnostics import InputError
from sitegen.disk.blobs import Blobs
from sitegen.disk.web_references import EXTERNAL
from sitegen.model import PAGE_NAME, Link, Page, Passage, Source, Target
from sitegen.resolve.images import image_size
from sitegen.resolve.page_files import HTML, PageFiles, is_scratch

_DRIVE = re.compile(r"[a-zA-Z]:(?:/|%5C)")
_PARTS = re.compile(r"([^?#]*)([^#]*)#?(.*)", re.DOTALL)
_ARTICLE = re.compile(rf"content/(.+?)(?:/{PAGE_NAME.pattern})?", re.IGNORECASE)


class Resolver(PageFiles):
    """For the page at `path`."""

    def __init__(
        self, root: Path, source: Source, path: str, articles: Mapping[str, Mapping[str, Page]], blobs: Blobs
    ) -> None:
        super().__init__(root, source, articles, blobs)
        self.path, self.top = path, "../" * path.count("/")
        self.links: list[Link] = []

    def link(self, href: str, line: int) -> Target:
        if _is_external(href):
            return Target(href)
        path, query, fragment = _split(href)
        tail = query + (f"#{quote(fragment, safe='/:=&,')}" if fragment else "")
        from_top = path.startswith("/")
        inside = posixpath.normpath(f"content/{'' if from_top else self.source.slug}/{path}")
        is_static = from_top and self.find(f"static{path.removesuffix('/')}/index.html")
        if not is_static and (page := self._page(inside)):
            self.links.append(Link(page.output, fragment, href, line))
            return Target(
                self.top + page.path + tail, "" if page.language == self.source.language else page.language
            )
        if from_top:
            return self._address(path, fragment, tail, href, line)
        if file := self.find(inside):
            output = self.publish(file, inside, hashed=False)
            if inside.lower().endswith(HTML):
                self.publish_loaded(file, inside)
            return Target(self.top + quote(output) + tail)
        return self._address(f"/{unquote(self.path)}{path}", fragment, tail, href, line)

    def image(self, src: str) -> Target:
        if _is_external(src):
            return Target(src)
        output, file = self.picture(src, f"content/{self.source.slug}")
        fragment = _split(src)[2]
        return Target(
            self.top + quote(output) + (f"#{quote(fragment)}" if fragment else ""), "", *image_size(file)
        )

    def included(self, path: str) -> str:
        inside = posixpath.normpath(f"content/{'' if path.startswith('/') else self.source.slug}/{path}")
        if not inside.lower().endswith((".md", ".qmd")):
            raise InputError("only a .md or .qmd file can be included; paste this one's text here")
        if not (file := self.find(inside)):
            raise InputError(self.lack_of(inside))
        return self.read(file, inside)

    def picture(self, src: str, folder: str) -> tuple[str, str]:
        """Publishes an image named relative to `folder`, or to static/ if it starts with a slash."""
        path = _split(src)[0]
        inside = posixpath.normpath(f"static{path}" if path.startswith("/") else f"{folder}/{path}")
        file = self.find(inside)
        if not file:
            raise InputError(self.lack_of(inside))
        return self.publish(file, inside, hashed=True), file

    def link_preview(self, image: Passage) -> str:
        """A path of the site, or a full address."""
        src, folder = image.text, normalize("NFC", posixpath.dirname(image.path))
        return src if src.startswith(("https://", "http://")) else quote(self.picture(src, folder)[0])

    def page_url(self, slug: str) -> str | None:
        """Of an article that the site may lack."""
        page = self._page(f"content/{slug}")
        return self.top + page.path if page else None

    def _page(self, inside: str) -> Page | None:
        if not (named := _ARTICLE.fullmatch(inside)):
            return None
        translations = self.translations(named[1])
        if is_scratch(inside, translations):
            return None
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


def _is_external(href: str) -> bool:
    if _DRIVE.match(href):
        raise InputError(f"readers cannot reach {unquote(href)}; copy the file beside the article")
    return bool(EXTERNAL.match(href))


def _split(href: str) -> tuple[str, str, str]:
    parts = _PARTS.fullmatch(href)
    assert parts
    if "\\" in (path := unquote(parts[1])):
        forward = path.replace("\\", "/")
        raise InputError(f"an address has forward slashes on every system; write {forward}")
    return normalize("NFC", path), parts[2], normalize("NFC", unquote(parts[3]))
