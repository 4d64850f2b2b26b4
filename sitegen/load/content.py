"""Finding the articles under content/."""

import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from sitegen.diagnostics import Fault, FaultError, InputError, suggestion
from sitegen.disk.files import list_folder
from sitegen.model import PAGE_NAME, RECORD, Defaults, FrontMatter, Source

_NEARLY_A_PAGE = re.compile(r"index(?:[._-]([\w-]+))?\.(?:(q?md)|markdown)(?:\.txt)?")
_DEFAULTS = ("_metadata.yml", "_metadata.yaml")
_LIBRARIES = ("node_modules", "site-packages")
BIBLIOGRAPHY = "content/references.bib"


@dataclass
class Content:
    sources: list[Source] = field(default_factory=list)
    scripts: dict[str, Path] = field(default_factory=dict)
    records: dict[str, str] = field(default_factory=dict)  # the file of each translation record, by slug
    faults: list[Fault] = field(default_factory=list)
    findings: list[Fault] = field(default_factory=list)
    bibliographies: list[str] = field(default_factory=list)

    def unread_bibliographies(self, fronts: Iterable[FrontMatter]) -> list[Fault]:
        """With no bibliography, each @key would pass for plain text."""
        if not self.bibliographies or BIBLIOGRAPHY in self.bibliographies:
            return []
        named = {passage.text for front in fronts for passage in front.bibliographies}
        message = f"is not read: name it under 'bibliography' in an article, or make it {BIBLIOGRAPHY}"
        return [Fault(path, 0, message) for path in self.bibliographies if path not in named]


def find_content(root: Path, languages: list[str]) -> Content:
    search = _ContentSearch(root, languages)
    search.visit(str(root / "content"), "content", in_article=False, defaults=())
    return search.content


def slug_of(name: str) -> str:
    """A command names an article by its slug, or by its folder as a shell completes it."""
    return normalize("NFC", Path(name).as_posix()).removeprefix("content/")


def find_slug(name: str, slugs: Collection[str]) -> str:
    if (slug := name if name in slugs else slug_of(name)) not in slugs:
        hint = suggestion(slug, slugs) or "; name its folder under content/"
        raise InputError(f"there is no article '{slug}'{hint}")
    return slug


class _ContentSearch:
    def __init__(self, root: Path, languages: list[str]) -> None:
        self.root, self.languages = root, languages
        self.content = Content()
        self.folders: dict[str, str] = {}  # by slug, in lower case

    def visit(self, folder: str, path: str, in_article: bool, defaults: Defaults) -> None:
        entries = list_folder(folder, self.root)
        files = [entry for entry in entries if not entry.is_dir()]
        defaults += tuple((f"{path}/{entry.name}", entry.path) for entry in files if entry.name in _DEFAULTS)
        is_article = path != "content" and self._article(path, files, defaults)
        for name in (entry.name for entry in files):
            if name.lower().endswith(".bib") and not in_article:
                self.content.bibliographies.append(normalize("NFC", f"{path}/{name}"))
            elif not (is_article or in_article) and _is_text(name):
                self.content.findings.append(_misplaced(f"{path}/{name}"))
        for entry in entries:
            if not entry.is_dir() or entry.name[0] == "_" or entry.name in _LIBRARIES:
                continue
            # A link to data may reach anything, and a link to a folder above would never end.
            if entry.is_symlink() and path != "content":
                if not (is_article or in_article):
                    message = "is not built: only directly under content/ is a symbolic link followed"
                    self.content.findings.append(Fault(f"{path}/{entry.name}", 0, message))
                continue
            try:
                self.visit(entry.path, f"{path}/{entry.name}", in_article or is_article, defaults)
            except FaultError as error:
                self.content.faults += error.faults

    def _article(self, folder: str, files: list[os.DirEntry[str]], defaults: Defaults) -> bool:
        """Whether the folder has a page, be it one that cannot be built."""
        slug = normalize("NFC", folder.removeprefix("content/"))
        sources, script, has_page = [], None, False
        for entry in files:
            path, name = f"{folder}/{entry.name}", entry.name.lower()
            if name == "compute.py":
                script = Path(entry.path)
            elif entry.name == RECORD:
                self.content.records[slug] = entry.path
            elif named := PAGE_NAME.fullmatch(name):
                has_page = True
                if not named[1] or named[1] in self.languages:
                    sources.append(Source(slug, named[1] or "", path, entry.path, defaults))
                elif named[2] != "ipynb":
                    known = ", ".join(self.languages)
                    message = f"is not built: the languages in content/site.yaml are {known}"
                    self.content.findings.append(Fault(path, 0, message))
            elif named := _NEARLY_A_PAGE.fullmatch(name):
                has_page = True
                proper = f"index.{named[1] or self.languages[0]}.{named[2] or 'md'}"
                self.content.faults.append(Fault(path, 0, f"an article's file is named {proper}; rename it"))
        if sources:
            self._claim(slug, folder)
            self.content.sources += _without_scratch(sources)
            if script:
                self.content.scripts[slug] = script
        return has_page

    def _claim(self, slug: str, folder: str) -> None:
        if (other := self.folders.setdefault(slug.casefold(), folder)) != folder:
            raise FaultError(
                Fault(folder, 0, f"differs from {other} only in case or accent form; rename one")
            )


def _without_scratch(sources: list[Source]) -> list[Source]:
    """Beside Markdown, a notebook is a page only if its name gives a language that the Markdown lacks."""
    written = {source.language for source in sources if not source.is_notebook}
    scratch = written and written | {""}
    return [source for source in sources if not (source.is_notebook and source.language in scratch)]


def _is_text(name: str) -> bool:
    return name.lower().endswith((".md", ".qmd", ".rmd")) and name.lower() != "readme.md" and name[0] != "_"


def _misplaced(path: str) -> Fault:
    return Fault(path, 0, "is not built: an article is content/SLUG/index.LANGUAGE.md")
