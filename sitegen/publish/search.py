"""The search index of a site's articles, made by Pagefind.

Each language is indexed apart, and a long one in several parts, so that an edit redoes little. The first
part of every language is in pagefind/, the second in pagefind/1/, and so on; the page merges them.
"""

import json
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from msgspec import Struct

from sitegen.diagnostics import InputError
from sitegen.disk.blobs import Blobs
from sitegen.disk.files import walk, with_folder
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
    rb"<(?:(svg|script|nav|footer|template)[\s>].*?</\1>|(?:link|meta)\b(?![^>]*data-pagefind)[^>]*>)",
    re.DOTALL,
)
_CODE = re.compile(rb"(<pre\b[^>]*>)(.*?)(?=</pre>)", re.DOTALL)
_FORMULA = re.compile(rb"<math\b.*?</math>", re.DOTALL)
_STACKED = re.compile(rb"<m(?:frac|sqrt|root|sub|sup|under|over|table|multiscripts)")
_TAG = re.compile(rb"<[^>]*>")
# Pagefind's own interfaces, which the theme's dialog replaces.
_UNUSED = re.compile(r"pagefind-(?:[\w-]*ui|highlight)\.")
_NO_WORDS = "Pagefind was not able to build an index"


class IndexPart(Struct, frozen=True):
    entry: bytes  # Pagefind's table of contents, which is published merged with the others'
    files: Files  # by their names in Pagefind's folder; none if the pages have no words


def split(pages: Files) -> Iterator[Files]:
    """Pages by output path, as parts of one language each."""
    for _, group in groupby(sorted(pages), lambda output: output.partition("/")[0]):
        outputs = list(group)
        parts = min(MAX_PARTS, -(-len(outputs) // PAGES_PER_PART))
        for number in range(parts):
            own = outputs[number * len(outputs) // parts : (number + 1) * len(outputs) // parts]
            yield {output: pages[output] for output in own}


def index_part(pages: Files, blobs: Blobs) -> IndexPart:
    from pagefind_bin import get_executable

    with tempfile.TemporaryDirectory(prefix="sitegen-search-") as folder:
        for output, blob in pages.items():
            with open(with_folder(f"{folder}/{output}"), "wb") as page:
                page.write(_bare(blobs.read(blob)))
        command = [get_executable(), "--site", ".", "--silent", "--exclude-selectors", _UNINDEXED]
        run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
        if run.returncode and _NO_WORDS in run.stderr:
            return IndexPart(b"", {})
        if run.returncode:
            raise InputError(
                f"Pagefind could not index the site; mend this or set `search: false`: {run.stderr.strip()}"
            )
        made = dict(walk(f"{folder}/pagefind", Path(folder)))
        entry = Path(made.pop(ENTRY)).read_bytes()
        files = {
            name: blobs.write(Path(file).read_bytes())
            for name, file in made.items()
            if not _UNUSED.match(name)
        }
        return IndexPart(entry, files)


def join(parts: Iterable[IndexPart], blobs: Blobs) -> Files:
    """By output path. The top entry also tells the page each language's `parts`, and a file to `probe`."""
    files: Files = {}
    entries: dict[str, Any] = {}
    counts: Counter[str] = Counter()
    for part in (part for part in parts if part.files):
        entry = json.loads(part.entry)
        tag = next(iter(entry["languages"]))
        folder = f"pagefind/{counts[tag]}/" if counts[tag] else "pagefind/"
        own = (name for name in part.files if not (counts[tag] and name.endswith((".js", ".pagefind"))))
        files |= {folder + name: part.files[name] for name in own}
        entries.setdefault(folder, entry)["languages"] |= entry["languages"]
        counts[tag] += 1
        top = entries["pagefind/"]["languages"][tag]
        top["parts"] = counts[tag]
        top.setdefault("probe", next(name for name in part.files if name.startswith("index/")))
    texts = {folder + ENTRY: json.dumps(entry, sort_keys=True) for folder, entry in entries.items()}
    return files | {output: blobs.write(text.encode()) for output, text in texts.items()}


def _bare(html: bytes) -> bytes:
    html = _FORMULA.sub(_as_words, _PASSED_OVER.sub(b"", html))
    return _CODE.sub(lambda code: code[1] + _TAG.sub(b"", code[2]), html)


def _as_words(formula: re.Match[bytes]) -> bytes:
    """A formula that stays on its line, such as τ = 0.24, reads as text; any other leaves an ellipsis."""
    return "…".encode() if _STACKED.search(formula[0]) else _TAG.sub(b"", formula[0])
