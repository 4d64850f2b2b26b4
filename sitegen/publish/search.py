"""The search index of a site's articles, made by Pagefind.

Each language is indexed apart, and a long one in several parts, so that an edit redoes little. The first
part of every language is in pagefind/, the second in pagefind/1/, and so on; the page merges them.
"""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from msgspec import Struct

from sitegen.diagnostics import InputError
from sitegen.disk.blobs import Blobs
from sitegen.model import Blob

PAGES_PER_PART = 150
MAX_PARTS = 4  # a search asks for a file or two of each
ENTRY = "pagefind-entry.json"

Files = dict[str, Blob]

# Parts of a page that would read as noise in an excerpt.
_UNINDEXED = (
    ".equation, .widget > :not(figcaption), .plot, .numeric, "
    ".section-number, .footnote-ref, a[href^='#fnref']"
)
# Pagefind's time grows with the elements that it is given, even those that it passes over.
_PASSED_OVER = re.compile(
    rb"<(?:(svg|script|nav|footer)\b.*?</\1>|(?:link|meta)\b(?![^>]*data-pagefind)[^>]*>)", re.DOTALL
)
_CODE = re.compile(rb"(?<=<pre)([^>]*>)(.*?)(?=</pre>)", re.DOTALL)
_FORMULA = re.compile(rb"<math\b.*?</math>", re.DOTALL)
_STACKED = re.compile(rb"<m(?:frac|sqrt|root|sub|sup|under|over|table|multiscripts)")
_TAG = re.compile(rb"<[^>]*>")
# Pagefind's own interfaces, which the theme's dialog replaces.
_UNUSED = re.compile(r"pagefind-(?:[\w-]*ui|highlight)\.")


class IndexPart(Struct, frozen=True):
    entry: bytes  # Pagefind's table of contents, which is published merged with the others'
    files: Files  # by their names in Pagefind's folder


def split(pages: Files) -> Iterator[tuple[int, Files]]:
    """Pages by output path, as parts of one language each, with each part's number in its language."""
    for _, group in groupby(sorted(pages), lambda output: output.partition("/")[0]):
        outputs = list(group)
        parts = min(MAX_PARTS, -(-len(outputs) // PAGES_PER_PART))
        for number in range(parts):
            own = outputs[number * len(outputs) // parts : (number + 1) * len(outputs) // parts]
            yield number, {output: pages[output] for output in own}


def index_part(pages: Files, blobs: Blobs) -> IndexPart:
    from pagefind_bin import get_executable

    with tempfile.TemporaryDirectory(prefix="sitegen-search-") as folder:
        site = Path(folder)
        for output, blob in pages.items():
            (site / output).parent.mkdir(parents=True, exist_ok=True)
            (site / output).write_bytes(_bare(blobs.read(blob)))
        command = [get_executable(), "--site", ".", "--silent", "--exclude-selectors", _UNINDEXED]
        run = subprocess.run(command, cwd=site, capture_output=True, encoding="utf-8", errors="replace")
        if run.returncode:
            raise InputError(
                f"Pagefind could not index the site; mend this or set `search: false`: {run.stderr.strip()}"
            )
        index = site / "pagefind"
        files = {
            file.relative_to(index).as_posix(): blobs.write(file.read_bytes())
            for file in sorted(index.rglob("*.*"))
            if file.name != ENTRY and not _UNUSED.match(file.name)
        }
        return IndexPart((index / ENTRY).read_bytes(), files)


def join(parts: Iterable[tuple[int, IndexPart]], blobs: Blobs) -> Files:
    """By output path. The top entry also tells the page each language's `parts`, and a file to `probe`."""
    files: Files = {}
    entries: dict[str, Any] = {}
    for number, part in parts:
        folder = f"pagefind/{number}/" if number else "pagefind/"
        own = (name for name in part.files if not (number and name.endswith((".js", ".pagefind"))))
        files |= {folder + name: part.files[name] for name in own}
        entry = json.loads(part.entry)
        entries.setdefault(folder, entry)["languages"] |= entry["languages"]
        for tag in entry["languages"]:
            probe = next((name for name in part.files if name.startswith("index/")), ENTRY)
            top = entries["pagefind/"]["languages"][tag]
            top |= {"parts": number + 1, "probe": top.get("probe", probe)}
    texts = {folder + ENTRY: json.dumps(entry, sort_keys=True) for folder, entry in entries.items()}
    return files | {output: blobs.write(text.encode()) for output, text in texts.items()}


def _bare(html: bytes) -> bytes:
    html = _FORMULA.sub(_as_words, _PASSED_OVER.sub(b"", html))
    return _CODE.sub(lambda code: code[1] + _TAG.sub(b"", code[2]), html)


def _as_words(formula: re.Match[bytes]) -> bytes:
    """A formula that stays on its line, such as τ = 0.24, reads as text; any other leaves an ellipsis."""
    return "…".encode() if _STACKED.search(formula[0]) else _TAG.sub(b"", formula[0])
