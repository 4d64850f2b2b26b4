"""The sections of a page."""

from dataclasses import dataclass, field

from sitegen.markdown.patterns import regex

_LINK_TAG = regex(r'<sup class="footnote-ref">.*?</sup>|</?a\b[^<>]*>| id="[^"]*"')


@dataclass
class Section:
    level: int
    id: str  # empty until `name_sections`, unless the author gave one
    number: str
    html: str
    listed: bool
    aliases: str = ""  # empty elements with the other ids that links know it by


@dataclass
class Outline:
    sections: list[Section] = field(default_factory=list)
    counts: list[list[int]] = field(default_factory=list)  # the level and count of each open section
    typed_from: int = 7  # the highest level at which the author has typed numbers
    has_inner_links: bool = False


def without_links(html: str) -> str:
    """A title as it can stand inside a link to it."""
    return _LINK_TAG.sub("", html) if "<" in html else html
