"""Finding the articles under content/."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from sitegen.diagnostics import Fault, FaultError
from sitegen.disk.files import list_folder
from sitegen.model import Source

_PAGE_NAME = re.compile(r"index(?:[._-]([\w-]+))?\.(md|markdown|qmd)(\.txt)?", re.IGNORECASE)
_TAKEN_NAMES = ("index.html", "feed.xml")


@dataclass
class Content:
    sources: list[Source] = field(default_factory=list)
    scripts: dict[str, Path] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    findings: list[Fault] = field(default_factory=list)


def find_content(root: Path, languages: list[str]) -> Content:
    content = Content()
    slugs: dict[str, str] = {}
    for entry in list_folder(str(root / "content"), root):
        path = f"content/{entry.name}"
        if entry.name[0] == "_":
            continue
        if not entry.is_dir():
            if _is_text(entry.name):
                content.findings.append(_misplaced(path))
            content.findings += _unread_bibliography(root, path)
            continue
        slug = normalize("NFC", entry.name)
        if slugs.setdefault(slug.casefold(), path) != path:
            message = f"differs from {slugs[slug.casefold()]} only in case or accent form; rename one"
            content.faults.append(Fault(path, 0, message))
            continue
        if slug.lower() in _TAKEN_NAMES:
            content.faults.append(Fault(path, 0, f"the site has its own {slug}; rename this folder"))
            continue
        try:
            _read_folder(root, content, slug, path, list_folder(entry.path, root), languages)
        except FaultError as error:
            content.faults += error.faults
    return content


def _read_folder(
    root: Path,
    content: Content,
    slug: str,
    folder: str,
    entries: list[os.DirEntry[str]],
    languages: list[str],
) -> None:
    found: dict[str, Source] = {}
    for entry in entries:
        path, lower_name = f"{folder}/{entry.name}", entry.name.lower()
        if entry.is_dir():
            nested = (f"index.{code}.md" for code in languages if entry.name[0] != "_")
            content.findings += [
                _misplaced(f"{path}/{n}") for n in nested if os.path.exists(f"{entry.path}/{n}")
            ]
        elif lower_name == "compute.py":
            content.scripts[slug] = Path(entry.path)
        elif name := _PAGE_NAME.fullmatch(lower_name):
            code = name[1] or languages[0]
            if lower_name != f"index.{code}.md":
                content.faults.append(
                    Fault(path, 0, f"an article's file is named index.{code}.md; rename it")
                )
            elif code not in languages:
                message = f"is not built: the languages in content/site.yaml are {', '.join(languages)}"
                content.findings.append(Fault(path, 0, message))
            elif code in found:
                content.faults.append(
                    Fault(path, 0, f"differs from {found[code].path} only in case; keep one")
                )
            else:
                found[code] = Source(slug, code, path, entry.path)
        elif lower_name.endswith(".bib"):
            content.findings += _unread_bibliography(root, path)
    if not found:
        names = (entry.name for entry in entries if not _PAGE_NAME.fullmatch(entry.name))
        content.findings += [_misplaced(f"{folder}/{name}") for name in names if _is_text(name)]
    content.sources += [found[code] for code in languages if code in found]


def _is_text(name: str) -> bool:
    return name.lower().endswith((".md", ".qmd", ".rmd")) and name.lower() != "readme.md"


def _unread_bibliography(root: Path, path: str) -> list[Fault]:
    """With no bibliography, each @key would pass for plain text."""
    if not path.lower().endswith(".bib") or (root / "content" / "references.bib").exists():
        return []
    return [Fault(path, 0, "is not read: citations come from content/references.bib")]


def _misplaced(path: str) -> Fault:
    return Fault(path, 0, "is not built: an article is content/SLUG/index.LANGUAGE.md")
