"""Static files. Styles, scripts and fonts get content-hashed addresses; all else keeps its own."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from msgspec import Struct

from sitegen.diagnostics import Fault, FaultError, InputError, display_path, suggestion
from sitegen.disk.blobs import Blobs
from sitegen.disk.files import NAME_HASH_LENGTH, digest_file, fingerprint, hashed_name
from sitegen.disk.textfiles import read_text
from sitegen.disk.web_references import IN_SCRIPTS, IN_STYLES
from sitegen.model import Blob
from sitegen.render.theme import default_theme

SCRIPTS = (".js", ".mjs")
HASHED = (".css", ".woff2")


class Assets(Struct):
    outputs: dict[str, str]  # name under static/ -> output path
    files: dict[str, Blob]  # by output path
    faults: list[Fault]


def build_assets(files: dict[str, str], root: Path, blobs: Blobs) -> Assets:
    # The default theme's scripts import only each other, and are too many to search in every new site.
    shipped = str(default_theme() / "static")
    texts = {
        name: read_text(file, display_path(Path(file), root))
        for name, file in files.items()
        if name.endswith(".css") or (name.endswith(SCRIPTS) and not file.startswith(shipped))
    }
    references = {name: list(_references(name, text)) for name, text in texts.items()}
    digests = {name: digest_file(file) for name, file in files.items()}
    assets = Assets({name: name for name in files}, {}, [])

    def version(names: Iterable[str]) -> str:
        """It changes with anything that these files refer to, however indirectly."""
        return fingerprint([(name, digests.get(name)) for name in sorted(_reachable(names, references))])

    # Scripts share one folder, named for them all, so they reach each other as written, in a worker too.
    scripts = version(name for name in files if name.endswith(SCRIPTS))
    for name in files:
        if name.endswith(SCRIPTS):
            assets.outputs[name] = f"assets/{scripts[:NAME_HASH_LENGTH]}/{name}"
        elif name.endswith(HASHED):
            assets.outputs[name] = hashed_name(name, version([name]))
    for name, file in files.items():
        path = display_path(Path(file), root)
        if name in texts:
            blob = blobs.write(_rewrite(name, path, texts[name], references[name], assets).encode())
        else:
            try:
                blob = blobs.publishable(file)
            except InputError as error:
                raise FaultError(Fault(path, 0, str(error))) from None
        assets.files[assets.outputs[name]] = blob
    return assets


def _references(name: str, text: str) -> Iterator[tuple[str, re.Match[str]]]:
    for match in (IN_SCRIPTS if name.endswith(SCRIPTS) else IN_STYLES).finditer(text):
        if written := (match["name"] or "").strip():
            yield posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(written))), match


def _reachable(names: Iterable[str], references: dict[str, list[tuple[str, re.Match[str]]]]) -> set[str]:
    reached, waiting = set(), list(names)
    while waiting:
        if (current := waiting.pop()) not in reached:
            reached.add(current)
            waiting += [target for target, _ in references.get(current, [])]
    return reached


def _rewrite(
    name: str, path: str, text: str, references: list[tuple[str, re.Match[str]]], assets: Assets
) -> str:
    pieces, done = [], 0
    for target, match in references:
        start, end = match.span("name")
        if target not in assets.outputs:
            message = f"there is no file static/{target}{suggestion(target, assets.outputs)}"
            assets.faults.append(Fault(path, text.count("\n", 0, start) + 1, message))
            continue
        relative = posixpath.relpath(
            f"/{assets.outputs[target]}", posixpath.dirname(f"/{assets.outputs[name]}")
        )
        pieces += [text[done:start], quote(relative if relative.startswith("../") else f"./{relative}")]
        done = end
    return "".join(pieces) + text[done:]
