"""A page with all that it loads inside it."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from urllib.parse import quote, urljoin, urlsplit

from sitegen.export.faces import characters_in, subset, with_needed_faces
from sitegen.export.package import Package, module_name
from sitegen.export.published import Published, media_type, path_of
from sitegen.export.tags import Tag, rewrite_tags

# Whatever was missed below, the browser still asks no server for it.
POLICY = "default-src data: blob: 'unsafe-inline' 'unsafe-eval'"

_HERE = Path(__file__).parent
_IN_STYLES = re.compile(r"""/\*.*?\*/|url\(\s*(["']?)(.*?)\1\s*\)|(?<=@import )(["'])(.*?)\3""", re.DOTALL)
_OPENING = re.compile(r"(?:\s*<(?:!doctype|html|head|meta charset)\b[^>]*>)*\n?", re.IGNORECASE)
_LOADING = ("src", "poster", "data", "href", "xlink:href")
_MEDIA = ("img", "source", "video", "audio", "track", "embed", "object", "input", "image", "use", "link")


@dataclass
class Inliner:
    site: Published
    page: str  # its output path
    remote: list[str] = field(default_factory=list)  # what it would load from other hosts
    unlinked: list[str] = field(default_factory=list)  # the output paths that it cannot link to
    framed_by: tuple[str, ...] = ()
    _placed: set[str] = field(default_factory=set)
    _styles: list[tuple[str, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._package = Package(self.site, self.page)

    def html(self, own_files: Iterable[str] = ()) -> str:
        """Those of `own_files` that no element names are there for the page's scripts to fetch."""
        self._placed.add(self.page)
        source = self.site.text(self.page)
        html = rewrite_tags(source, self._element)
        for path in own_files:
            if path not in self._placed and not re.match("image/(?!svg)|font/", media_type(path)):
                self._package.add(path)
        # Data holds words that are shown later; a library's own tables of characters do not count.
        characters = characters_in([source, *(css for css, _ in self._styles), *self._package.data_texts()])
        for number, (css, path) in enumerate(self._styles):
            html = html.replace(
                _style_slot(number), self._css(css, path, characters).replace("</", "<\\/"), 1
            )
        loader = (_HERE / "loader.js").read_text(encoding="utf-8")
        head = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n<script>{loader}</script>\n'
        styles = f"<style>{(_HERE / 'export.css').read_text(encoding='utf-8')}</style>"
        start = _OPENING.match(html)
        assert start
        html = f"{html[: start.end()]}{head}{styles}{html[start.end() :]}"
        before, closing, after = html.rpartition("</body>") if "</body>" in html else (html, "", "")
        return f"{before}{self._package.html()}{closing}{after}"

    def _element(self, tag: Tag) -> None:
        attributes = tag.attributes
        if tag.name == "script":
            self._script(tag)
        elif tag.name == "style" or (tag.name == "link" and attributes.get("rel") == "stylesheet"):
            self._style_sheet(tag)
        elif tag.name == "link" and "icon" not in attributes.get("rel", ""):
            tag.is_removed = attributes.get("rel") not in ("canonical", "alternate") or "type" in attributes
        elif tag.name in ("a", "area") and "href" in attributes:
            self._link(attributes)
        elif tag.name == "iframe" and "src" in attributes:
            self._frame(attributes)
        elif tag.name in _MEDIA:
            if sources := attributes.pop("srcset", "").split():
                attributes.setdefault("src" if tag.name == "img" else "srcset", sources[0].rstrip(","))
            for name in attributes.keys() & {*_LOADING, "srcset"}:
                attributes[name] = self._embedded(attributes[name], self.page)
        if "url(" in attributes.get("style", ""):
            attributes["style"] = self._with_files(attributes["style"], self.page)
        for name, value in attributes.items():
            if name.startswith(("data-", "on")):
                self._package.add_named(value, self.page)

    def _frame(self, attributes: dict[str, str]) -> None:
        url = attributes.pop("src")
        path, around = self._find(url, self.page), (*self.framed_by, self.page)
        address = urljoin(f"{self.site.base_url or ''}{quote(self.page)}", url)
        if not path and urlsplit(address).netloc:
            attributes["srcdoc"] = f'<a href="{escape(address)}" target="_blank">{escape(address)}</a>'
        elif path and media_type(path) != "text/html":
            attributes["src"] = self._data_url(path)
        elif path and path not in around:
            inner = Inliner(self.site, path, self.remote, self.unlinked, around)
            attributes["srcdoc"] = inner.html()
            self._placed |= inner._placed | inner._package.files.keys()

    def _link(self, attributes: dict[str, str]) -> None:
        href = attributes["href"]
        parts = urlsplit(href)
        if parts.scheme or parts.netloc or not parts.path:
            return
        path = path_of(href, self.page)
        path += "index.html" * (not path or path.endswith("/"))
        self._placed.add(path)
        if path == self.page and not parts.query:
            attributes["href"] = f"#{parts.fragment}"
        elif self.site.base_url and path not in self.site.offline:
            attributes["href"] = urljoin(self.site.base_url + quote(self.page), href)
        elif path in self.site.paths and media_type(path) != "text/html":
            attributes |= {"href": self._data_url(path), "download": posixpath.basename(path)}
        else:
            self.unlinked.append(path)
            del attributes["href"]

    def _script(self, tag: Tag) -> None:
        attributes = tag.attributes
        kind, path = attributes.get("type", ""), None
        if "src" in attributes:
            path = self._find(attributes["src"], self.page)
            tag.is_removed = not path and not attributes["src"].startswith("data:")
        elif kind == "module":
            path = f"{self.page}.{len(self._package.files)}.js"
            self._package.add(path, tag.text.encode())
        else:
            self._package.add_named(tag.text, self.page)
        if path and (kind == "module" or "defer" in attributes or "async" in attributes):
            self._package.add(path)
            tag.attributes = {"type": "text/plain", "data-packed": module_name(path), "data-type": kind}
            tag.text = ""
        elif path:  # later scripts count on its having run
            self._package.add_named(self.site.text(path), self.page)
            attributes["src"] = self._data_url(path)

    def _style_sheet(self, tag: Tag) -> None:
        """Leaves a slot, since which fonts it needs is known only once the whole page is read."""
        css, path = tag.text, self.page
        if tag.name == "link":
            if not (found := self._find(tag.attributes.get("href", ""), self.page)):
                tag.is_removed = True
                return
            self._placed.add(found)
            css, path = self.site.text(found), found
            tag.name = "style"
            tag.attributes = {key: value for key, value in tag.attributes.items() if key in ("media", "id")}
        tag.text = _style_slot(len(self._styles))
        self._styles.append((css, path))

    def _css(self, css: str, path: str, characters: set[int]) -> str:
        def embed(rule: str, needed: set[int] | None) -> str:
            rule = self._with_files(rule, path, needed)
            return "" if ';base64,")' in rule else rule

        return self._with_files(with_needed_faces(css, characters, embed), path)

    def _with_files(self, css: str, path: str, characters: set[int] | None = None) -> str:
        def embedded(found: re.Match[str]) -> str:
            url = found[2] or found[4]
            if not url or url.startswith(("data:", "#")):
                return "" if found[0].startswith("/*") else found[0]
            return f'url("{self._embedded(url, path, characters)}")'

        return _IN_STYLES.sub(embedded, css)

    def _embedded(self, url: str, referrer: str, characters: set[int] | None = None) -> str:
        if url.startswith(("data:", "#")):
            return url
        if not (path := self._find(url, referrer)):
            return "data:,"
        fragment = urlsplit(url).fragment
        return self._data_url(path, characters) + (fragment and f"#{fragment}")

    def _data_url(self, path: str, characters: set[int] | None = None) -> str:
        data, is_first = self.site.read(path), path not in self._placed
        self._placed.add(path)
        if characters:
            data = subset(data, characters)
        elif path.endswith(".css"):  # once, so that sheets that import each other come to an end
            data = self._with_files(data.decode(errors="replace"), path).encode() if is_first else b""
        charset = ";charset=utf-8" * media_type(path).startswith("text/")
        return f"data:{media_type(path)}{charset};base64,{b64encode(data).decode()}"

    def _find(self, url: str, referrer: str) -> str | None:
        if self.site.base_url and url.startswith(self.site.base_url):
            url, referrer = url.removeprefix(self.site.base_url), ""
        if urlsplit(url).netloc:
            self.remote.append(url)
        path = path_of(url, referrer)
        return path if path in self.site.paths and not urlsplit(url).netloc else None


def _style_slot(number: int) -> str:
    return f"\0{number}\0"
