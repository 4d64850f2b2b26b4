"""The scripts of an exported page and the files that they ask for, as the one stream that loader.js reads."""

import gzip
import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import quote

from sitegen.export.published import Published, media_type, path_of

_IMPORT = re.compile(r"""(\b(?:from|import)\s*\(?\s*["'`])(\.\.?/[^"'`\n]+)""")
_NAMED_FILE = re.compile(r"""(?:^|["'`])([\w./%~@+-]{1,500}\.\w{1,8})(?=[?#"'`]|$)""")
# In quotes it is a word of a message, and may not hold quotes of its own.
_OWN_ADDRESS = re.compile(r"""(?<!["'`])\bimport\.meta\.url\b""")


@dataclass
class Package:
    site: Published
    page: str  # its output path
    files: dict[str, bytes] = field(default_factory=dict)  # by output path

    def add(self, path: str, data: bytes | None = None) -> None:
        """With all that it names. `data` is for a script that has no file."""
        if path in self.files or path == self.page:
            return
        data = self.files[path] = self.site.read(path) if data is None else data
        if _is_script(path):
            text = data.decode(errors="replace")
            self.add_named(text, path)
            self.add_named(text, self.page)
            self.files[path] = self._relocated(text, path).encode()
        elif path.endswith(".json"):
            self.add_named(data.decode(errors="replace"), self.page)

    def add_named(self, text: str, referrer: str) -> None:
        for name in dict.fromkeys(_NAMED_FILE.findall(text)):
            if (path := path_of(name, referrer)) in self.site.paths:
                self.add(path)

    def data_texts(self) -> Iterator[str]:
        return (data.decode(errors="ignore") for path, data in self.files.items() if not _is_script(path))

    def html(self) -> str:
        files = [(self._from_page(p), module_name(p), media_type(p), len(d)) for p, d in self.files.items()]
        stream = b64encode(gzip.compress(b"".join(self.files.values()), mtime=0)).decode()
        packed = json.dumps({"files": files, "stream": stream})
        return f'<script type="application/json" id="site-packed">{packed}</script>\n'

    def _relocated(self, script: str, path: str) -> str:
        """A module in a blob has no address to resolve others from, so it names them in full."""

        def by_name(found: re.Match[str]) -> str:
            target = path_of(found[2], path)
            return found[1] + module_name(target) if target in self.files else found[0]

        address = f"(new URL({json.dumps(self._from_page(path))},document.baseURI).href)"
        return _IMPORT.sub(by_name, _OWN_ADDRESS.sub(lambda _: address, script))

    def _from_page(self, path: str) -> str:
        return quote(posixpath.relpath(f"/{path}", posixpath.dirname(f"/{self.page}")))


def module_name(path: str) -> str:
    """Its key in the import map."""
    return f"sitegen/{quote(path)}"


def _is_script(path: str) -> bool:
    return media_type(path) == "text/javascript"
