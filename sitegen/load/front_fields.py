"""The fields of an article's front matter, under the names and in the forms that other generators have."""

import datetime
import posixpath
import re
from collections import Counter
from collections.abc import Collection
from unicodedata import normalize
from urllib.parse import unquote

from sitegen.diagnostics import Fault, InputError, suggestion
from sitegen.disk.litter import is_litter
from sitegen.disk.yamltext import YamlNode
from sitegen.load.dates import read_date
from sitegen.load.execution import EXECUTION_KEYS
from sitegen.load.fields import Fields
from sitegen.model import Passage, Settings, Source, is_for_quarto

UPDATED = ("updated", "date-modified", "lastmod", "last_modified_at")
KEYS = (
    *("title", "subtitle", "description", "abstract", "image", "lang"),
    *("date", *UPDATED),
    *("authors", "author", "tags", "categories", "order", "draft", "published"),
    *("layout", "slug", "aliases", "redirect_from"),
    *("toc", "number-sections", "bibliography", "macros", "format", *EXECUTION_KEYS),
)
_SAME_THING = (UPDATED, ("authors", "author"), ("draft", "published"))
# To pass these over would publish what its author has hidden.
_HIDING_KEYS = ("headless", "build", "_build", "expirydate", "hide", "hidden", "private")
# A build does not look at the clock, and runs no R.
_MOVING_DATE = re.compile(r"today|now|last-modified|`r .*`", re.IGNORECASE)
_NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]|[. ]$|^$|.{200}')
_OWN_FOLDERS = ("assets", "files", "pagefind")


class FrontFields(Fields):
    def __init__(self, mappings: list[YamlNode], source: Source, settings: Settings) -> None:
        """A later mapping overrides an earlier, and within each `format: html` overrides the rest."""
        self.source, self.settings = source, settings
        self.passed_over: list[str] = []
        self.findings: list[Fault] = []
        super().__init__(YamlNode({}, source.path, 1), KEYS)
        for mapping in mappings:
            self._override(mapping)

    def _override(self, mapping: YamlNode) -> None:
        own = self._known(mapping, KEYS)
        for names in _SAME_THING:
            if own.keys() & names:
                self.nodes = {key: node for key, node in self.nodes.items() if key not in names}
        # In R Markdown, `output` is what Quarto calls `format`.
        if (output := own.get("output")) and (isinstance(output.value, dict) or "_document" in output.value):
            self.passed_over.append("output")
            del own["output"]
        self.nodes |= own
        self.lift("execute", EXECUTION_KEYS[1:])
        formats = self.nodes.pop("format", None)
        html = formats.value.get("html") if formats and isinstance(formats.value, dict) else None
        if html and isinstance(html.value, dict):
            self._override(html)

    def unknown(self, key: str, node: YamlNode, known: Collection[str], hint: str = "") -> None:
        from sitegen.load.foreign_keys import FOREIGN_KEYS

        hides_nothing = key.lower() in _HIDING_KEYS and str(node.value).lower() == "false"
        if key.lower() in FOREIGN_KEYS or hides_nothing:
            self.passed_over.append(key)
        elif key.lower() in _HIDING_KEYS:
            super().unknown(key, node, known, "; to keep the article private write 'draft: true'")
        else:
            hint = (
                suggestion(key, known) or suggestion(key, FOREIGN_KEYS) or "; remove it, or put # before it"
            )
            if is_for_quarto(self.source.path) and not any(
                _is_misspelling(key.lower(), name) for name in known
            ):
                # Quarto takes any key, for a template or a listing to use.
                self.findings.append(Fault(node.path, node.key_line, f"the key '{key}' does nothing{hint}"))
            else:
                super().unknown(key, node, known, hint)

    def language(self) -> str:
        """The file's name, else `lang`, else the site's first. `pt-BR` finds `pt`."""
        languages, named = self.settings.languages, self.source.language
        tag = (self.scalar("lang") or "").lower().replace("_", "-")
        stated = next((code for code in (tag, tag.partition("-")[0]) if code in languages), None)
        if tag and not stated:
            self.fail(self.nodes["lang"], f"the languages in content/site.yaml are {', '.join(languages)}")
        elif stated and named not in ("", stated):
            self.fail(self.nodes["lang"], f"the file's name says '{named}'; make the two agree")
        return named or stated or languages[0]

    def date(self, language: str, *keys: str) -> datetime.date | None:
        """`keys` are names for one thing."""
        key, *others = [key for key in keys if key in self.nodes] or keys[:1]
        for other in others:
            self.fail(
                self.nodes[other], f"'{key}' on line {self.nodes[key].key_line} says this too; keep one"
            )
        if not (text := self.scalar(key)):
            return None
        if _MOVING_DATE.fullmatch(text):
            self.passed_over.append(f"{key}: {text}")
            return None
        # Quarto reads 03/04/2026 month first, which only a writer of English would mean.
        month_first = language == "en" and is_for_quarto(self.source.path)
        try:
            return read_date(text, (language, "en"), month_first)
        except InputError as error:
            self.fail(self.nodes[key], str(error))
            return None

    def draft(self) -> Passage | None:
        """The word "true" or "false", and where it is said; None if it is not."""
        said = {}
        for key, hiding in (("published", "false"), ("draft", "true")):
            if word := self.choice(key):
                said[word == hiding] = Passage(
                    str(word == hiding).lower(), self.source.path, self.nodes[key].line
                )
        return said.get(True) or said.get(False)

    def is_standalone(self) -> bool:
        layout = (self.scalar("layout") or "").lower()
        if layout not in ("", "page"):
            if hint := suggestion(layout, ["page"]):
                self.fail(self.nodes["layout"], f"unknown layout '{layout}'{hint}")
            self.passed_over.append(f"layout: {layout}")
        return layout == "page"

    def slug(self) -> Passage | None:
        slug = self.prose("slug")
        if slug and _is_unfit(slug.text):
            self.fail(
                self.nodes["slug"], "'slug' is the last part of an address, such as 'sobre', with no '/'"
            )
            return None
        return slug

    def aliases(self) -> list[Passage]:
        """As paths from the top of the site: "old/post/" or "old/post.html"."""
        found = []
        for node in self.items("aliases") + self.items("redirect_from"):
            written = self.scalar("aliases", node) or ""
            path = unquote(written.removeprefix(self.settings.base_url or "").partition("#")[0])
            path = posixpath.normpath(
                f"{self.source.slug}/{path}" if path.startswith(".") else path.lstrip("/")
            )
            names = path.split("/")
            if any(map(_is_unfit, names)) or names[0].lower() in _OWN_FOLDERS:
                self.fail(
                    node, f"no page can be at '{written}'; write a path of this site, such as /old/post/"
                )
            else:
                path += "" if path.lower().endswith((".html", ".htm")) else "/"
                found.append(Passage(re.sub(r"(^|/)index\.html$", r"\1", path), node.path, node.line))
        return found

    def bibliographies(self) -> list[Passage]:
        """As paths from the site's root."""
        found = []
        for node in self.items("bibliography"):
            name = self.scalar("bibliography", node) or ""
            if name.lower().endswith((".bib", ".bibtex")):
                folder = "content" if name.startswith("/") else posixpath.dirname(node.path)
                found.append(
                    Passage(normalize("NFC", posixpath.normpath(f"{folder}/{name}")), node.path, node.line)
                )
            else:
                self.fail(node, f"'{name}' is not BibTeX; export the references as a .bib file")
        return found


def _is_unfit(name: str) -> bool:
    """As the name of a folder on any system."""
    return bool(_NOT_IN_A_NAME.search(name)) or is_litter(name)


def _is_misspelling(key: str, name: str) -> bool:
    """Alike, with letters swapped or at most two added or lost; or holding the word that hides a page."""
    typed, meant = Counter(key), Counter(name)
    is_near = ((typed - meant) + (meant - typed)).total() <= 2 and bool(suggestion(key, [name]))
    return is_near or (name == "draft" and name in key)
