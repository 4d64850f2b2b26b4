"""A page as machines read it: JSON-LD for crawlers and BibTeX for reference managers."""

import re
import unicodedata
from dataclasses import dataclass

import msgspec
from markupsafe import Markup

from sitegen.i18n.language import Language
from sitegen.model import Page, Settings

_TEX_SPECIAL = re.compile(r"[#$%&_\\^{}~@<>]")
_TEX_SPELLING = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "@": "{@}",  # would start an entry
}
_NOT_IN_KEY = re.compile(r"[^A-Za-z0-9-]")


@dataclass(frozen=True)
class Metadata:
    settings: Settings
    language: Language

    @property
    def locale(self) -> str:
        """With a territory, as Open Graph asks: en_US for en."""
        from babel.core import get_global, parse_locale

        language, territory, *_ = parse_locale(self.language.tag, sep="-")
        territory = territory or parse_locale(get_global("likely_subtags").get(language, language))[1]
        return f"{language}_{territory}" if territory else language

    def site(self, path: str) -> Markup:
        code = self.language.code
        facts = {"name": self.settings.title[code], "description": self.settings.description[code]}
        return self._linked_data("WebSite", {**facts, "url": self._address(path)})

    def article(self, page: Page, image: str) -> Markup:
        site = self.settings.title[page.language]
        facts: dict[str, object] = {
            "headline": page.title.plain,
            "description": page.description.plain,
            "author": [
                {"@type": "Organization" if _is_group(name, site) else "Person", "name": name}
                for name in page.authors or [site]
            ],
            "datePublished": page.date,
            "dateModified": page.updated,
            "keywords": page.tags,
            "url": self._address(page.path),
            "image": self._address(image),
        }
        return self._linked_data("Article", facts)

    def bibtex(self, page: Page) -> str:
        site = self.settings.title[page.language]
        # Without braces BibTeX would split or reorder a group's name, and lower the case of a title.
        names = [f"{{{_tex(n)}}}" if _is_group(n, site) else _tex(n) for n in page.authors or [site]]
        fields = {
            "title": f"{{{_tex(page.title.plain)}}}",
            "author": " and ".join(names),
            "howpublished": _tex(site),
            "year": page.date and page.date.year,
            "url": self._address(page.path),
        }
        key = _NOT_IN_KEY.sub("", unicodedata.normalize("NFKD", page.slug))
        lines = "".join([f"  {name} = {{{value}}},\n" for name, value in fields.items() if value])
        return f"@misc{{{key}-{page.language},\n{lines}}}"

    def _address(self, path: str) -> str | None:
        return self.settings.base_url and full_address(self.settings.base_url, path)

    def _linked_data(self, kind: str, facts: dict[str, object]) -> Markup:
        known = {"@context": "https://schema.org", "@type": kind, "inLanguage": self.language.tag}
        text = msgspec.json.encode(known | {name: fact for name, fact in facts.items() if fact}).decode()
        return Markup(text.replace("<", r"\u003c"))  # nothing in it can then end the <script>


def full_address(base_url: str, path: str) -> str:
    return path if path.startswith(("https://", "http://")) else base_url + path


def _is_group(name: str, site_title: str) -> bool:
    """A person's name ends in a word with a capital letter."""
    return " and " in name or name.rpartition(" ")[2].islower() or name == site_title


def _tex(text: str) -> str:
    return _TEX_SPECIAL.sub(lambda special: _TEX_SPELLING.get(special[0], f"\\{special[0]}"), text)
