"""Pandoc's attributes: `{#id .class key=value key="some words"}`."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from sitegen.diagnostics import suggestion
from sitegen.markdown.engine.context import Context
from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex
from sitegen.markdown.snippets import Snippet

NAME = r"\w(?:[\w:.-]*+)"
_VALUE = r""""((?:[^"\\]|\\.)*+)"|'([^']*+)'|“([^“”]*+)”|([^\s"'{}]++)"""
_ITEM = rf"\#({NAME})|\.({NAME})|({NAME})=(?:{_VALUE})|(-)"
_ONE = regex(_ITEM, re.DOTALL)
_ALL = regex(rf"\{{\s*+(?:(?:{_ITEM})(?:\s++|(?=\}})))++\}}", re.DOTALL)
_OPENING = regex(r"\{\s*(?:[#.]\w|-[\s}]|[\w-]{1,40}=)")
_OF_HTML = regex(r"class|style|lang|dir|title|role|target|rel|download|translate|(?:aria|data)-[\w-]+")
# Quarto's options for paper and for its own themes, which change nothing that a page says.
_OF_OTHER_DESIGNS = (
    *("appearance", "icon", "group", "fig-pos", "fig-env", "fig-scap", "tbl-pos", "tbl-colwidths"),
    *("cap-location", "fig-cap-location", "tbl-cap-location", "layout-align", "layout-valign"),
)


@dataclass
class Attributes:
    source: Snippet
    start: int
    end: int
    id: str = ""
    classes: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    places: dict[str, int] = field(default_factory=dict)  # of each option's value, and of "#"

    def claim_id(self, page: Context) -> str:
        """Takes the id for the page and gives its HTML attribute."""
        if not self.id:
            return ""
        page.claim_id(self.id, self.source, self.places["#"])
        return f' id="{escape(self.id)}"'

    def allow(self, page: Context, known: Collection[str]) -> None:
        for name in self.options:
            if name not in known and name not in _OF_OTHER_DESIGNS:
                hint = suggestion(name, known) or (f"; here you can set {', '.join(known)}" if known else "")
                page.finding(
                    self.source.line_at(self.places[name]), f"the option '{name}' does nothing{hint}"
                )

    def html(self, page: Context, used: Collection[str] = ()) -> str:
        """The classes, and the options that HTML has too, but for those that the caller has `used`."""
        if not (self.classes or self.options):
            return ""
        own = {key: text for key, text in self.options.items() if key not in used and _OF_HTML.fullmatch(key)}
        self.allow(page, [*used, *own])
        if self.classes:
            own["class"] = " ".join(filter(None, [*self.classes, own.get("class")]))
        return "".join([f' {key}="{escape(text)}"' for key, text in own.items()])

    def take_class(self, names: Collection[str]) -> str:
        """Removes and gives the first class that is one of `names`."""
        name = next((name for name in self.classes if name in names), "")
        if name:
            self.classes.remove(name)
        return name

    def inline(self, page: Context, name: str) -> str:
        """An option's value, read as Markdown."""
        if name not in self.options:
            return ""
        return page.inline(Snippet(self.options[name], self.source.line_at(self.places[name])))


def labelled(label: str, source: Snippet) -> Attributes:
    """For a label that was not written in braces."""
    return Attributes(source, 0, 0, label, places={"#": 0})


def read_attributes(source: Snippet, start: int) -> Attributes | None:
    whole = _ALL.match(source.text, start)
    if not whole:
        return None
    found = Attributes(source, start, whole.end())
    for item in _ONE.finditer(source.text, start, whole.end()):
        if item[1]:
            if found.id:
                return None
            found.id, found.places["#"] = item[1], item.start()
        elif item[3]:
            value = item[4] or item[5] or item[6] or item[7] or ""
            found.options[item[3]] = value.replace('\\"', '"')
            found.places[item[3]] = item.end(3) + 1
        else:
            found.classes.append(item[2] or "unnumbered")
    return found


def split_attributes(source: Snippet) -> tuple[Snippet, Attributes]:
    """Text, such as a heading's, and the attributes at its end, which may be none."""
    text = source.text
    if text.endswith("}"):
        for opening in _OPENING.finditer(text, max(0, len(text) - 1000)):
            start = opening.start()
            found = None if text[start - 1 : start] == "\\" else read_attributes(source, start)
            if found and found.end == len(text):
                return Snippet(text[:start].rstrip(), source.line, source.column), found
    return source, Attributes(source, len(text), len(text))


def looks_like_attributes(text: str, start: int) -> bool:
    return bool(_OPENING.match(text, start))


UNREADABLE = 'cannot read these attributes; write them as {#label .class key=value key="some words"}'
