"""The built site, as an export reads it."""

import mimetypes
import posixpath
from collections.abc import Callable, Collection
from dataclasses import dataclass
from urllib.parse import quote, unquote, urljoin, urlsplit

# Python's own table, which unlike the system's is the same on every machine.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".woff2": "font/woff2",
    ".webp": "image/webp",
}


@dataclass(frozen=True)
class Published:
    """The site's files, by output path."""

    paths: Collection[str]
    read: Callable[[str], bytes]
    base_url: str | None
    offline: Collection[str] = ()  # a draft's, which are not to be found under `base_url`

    def text(self, path: str) -> str:
        return self.read(path).decode(errors="replace")


def path_of(url: str, referrer: str) -> str:
    """The output path that an address in the file `referrer` leads to."""
    return unquote(urlsplit(urljoin(f"/{quote(referrer)}", url)).path).lstrip("/")


def media_type(path: str) -> str:
    return _TYPES.get(posixpath.splitext(path)[1].lower(), "application/octet-stream")
