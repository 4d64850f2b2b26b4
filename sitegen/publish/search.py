"""The search index of a site's articles: one for each language, made by Pagefind."""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from sitegen.diagnostics import InputError

# Parts of a page that would read as noise in an excerpt.
_UNINDEXED = (
    ".equation, .widget > :not(figcaption), .plot, .numeric, "
    ".section-number, .footnote-ref, a[href^='#fnref']"
)
_FORMULA = re.compile(rb"<math\b.*?</math>", re.DOTALL)
_STACKED = re.compile(rb"<m(?:frac|sqrt|root|sub|sup|under|over|table|multiscripts)")
_TAG = re.compile(rb"<[^>]*>")
# Pagefind's own interfaces, which the theme's dialog replaces.
_UNUSED = re.compile(r"pagefind-(?:[\w-]*ui|highlight)\.")


def build_index(pages: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    """From the (output path, HTML) of each article, the files of the index by output path."""
    from pagefind_bin import get_executable

    with tempfile.TemporaryDirectory(prefix="sitegen-search-") as folder:
        site = Path(folder)
        for path, html in pages:
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            (site / path).write_bytes(_FORMULA.sub(_as_words, html))
        if not any(site.iterdir()):
            return {}
        command = [get_executable(), "--site", ".", "--silent", "--exclude-selectors", _UNINDEXED]
        run = subprocess.run(command, cwd=site, capture_output=True, encoding="utf-8", errors="replace")
        if run.returncode:
            raise InputError(
                f"Pagefind could not index the site; mend this or set `search: false`: {run.stderr.strip()}"
            )
        files = {
            file.relative_to(site).as_posix(): file.read_bytes()
            for file in sorted((site / "pagefind").rglob("*"))
            if file.is_file() and not _UNUSED.match(file.name)
        }
    # Pagefind lists the languages in a different order on each run.
    entry = "pagefind/pagefind-entry.json"
    files[entry] = json.dumps(json.loads(files[entry]), sort_keys=True).encode()
    return files


def _as_words(formula: re.Match[bytes]) -> bytes:
    """A formula that stays on its line, such as τ = 0.24, reads as text; any other leaves an ellipsis."""
    return "…".encode() if _STACKED.search(formula[0]) else _TAG.sub(b"", formula[0])
