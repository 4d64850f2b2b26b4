"""Author–year citations, as Pandoc writes them, and the list of references."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from unicodedata import normalize

from sitegen.markdown.citations.bibliography import Work
from sitegen.markdown.citations.entries import cited_names, entry_html, year
from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.markup import escape
from sitegen.markdown.shared import crossrefs
from sitegen.markdown.shared.attributes import (
    split_attributes,
)
from sitegen.markdown.shared.containers import Div
from sitegen.markdown.shared.frames import letter
from sitegen.markdown.shared.outline import Outline, Section

MAX_CITATION = 2_000

_KEY = r"@(?:\{([^{}\s]{1,200})\}|(\w++(?:[:.#$%&+?<>~/-]\w++)*+))"
# After anything else, as in an e-mail address or precision@k, @ is only a character.
_MAY_PRECEDE = r"(?<![^\s(\[*_\"“‘;,—–~])"
_IN_TEXT = re.compile(_MAY_PRECEDE + _KEY)
# After other punctuation, as in Eq.@eq-a or medium.com/@ana, it depends on the name.
_AFTER_PUNCTUATION = re.compile(r"(?<![\w@\\])" + _KEY)
_ITEM = re.compile(rf"{_MAY_PRECEDE}(-?){_KEY}")
_BRACKETS = re.compile(rf"\[([^\[\]]{{1,{MAX_CITATION}}}+)\]")
_LOCATOR = re.compile(r" ?\[([^\[\]@^]{1,200})\](?![(\[])")


@dataclass
class Cited:
    years: dict[str, str] = field(default_factory=dict)  # by key, as shown, which may be with a letter
    heading_id: str = "references"


def in_text(state: InlineState, silent: bool) -> bool:
    if silent:
        return False
    sure = _IN_TEXT.match(state.src, state.pos, state.posMax)
    found = sure or _AFTER_PUNCTUATION.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    page, (key, end) = state.page, _key(state.page, found)
    entries = page.bibliography.entries
    if key in entries:
        locator = _LOCATOR.match(state.src, end, state.posMax)
        after = f", {page.inline(state.source.part(*locator.span(1)))}" if locator else ""
        state.tokens.append(_cite(state, key, found.start(), "{names} ({year}{after})", after))
        state.pos = locator.end() if locator else end
        return True
    may_be_misspelt = sure and entries and not state.linkLevel and not key[0].isdigit()
    if not (may_be_misspelt or crossrefs.LABEL_PREFIX.match(key)):
        return False
    link = not state.linkLevel
    state.tokens.append(crossrefs.reference(page, key, "@", state.source, state.pos, link=link))
    state.pos = end
    return True


def _key(page: Context, found: re.Match[str]) -> tuple[str, int]:
    """The key and its end: in `_@smith_` the last underscore is emphasis."""
    key = found[found.lastindex or 0]
    bare = key if key in page.bibliography.entries else key.rstrip("_") or key
    return bare, found.end() - (len(key) - len(bare))


def bracketed(state: InlineState, silent: bool) -> bool:
    found = not silent and _BRACKETS.match(state.src, state.pos, state.posMax)
    if not found or "@" not in found[1] or "`" in found[1]:
        return False
    items = []
    start = found.start(1)
    for part in re.split(r";(?=[^;]*@)", found[1]):
        item = _ITEM.search(state.src, start, start + len(part))
        if not item:
            return False
        items.append((start, item, start + len(part)))
        start += len(part) + 1
    html = "; ".join([_item(state, *item) for item in items])
    cites = any(_key(state.page, item)[0] in state.page.bibliography.entries for _, item, _ in items)
    state.tokens.append(f"({html})" if cites else html)
    state.pos = found.end()
    return True


def _item(state: InlineState, start: int, found: re.Match[str], end: int) -> str:
    page = state.page
    key, key_end = _key(page, found)
    before = page.inline(state.source.part(start, found.start())).lstrip() if found.start() > start else ""
    after = page.inline(state.source.part(key_end, end)).rstrip() if key_end < end else ""
    if key in page.bibliography.entries:
        return before + _cite(state, key, found.start(), "{year}" if found[1] else "{names}, {year}") + after
    style = "ref" if found[1] and crossrefs.LABEL_PREFIX.match(key) else "@"
    link = not state.linkLevel
    return before + crossrefs.reference(page, key, style, state.source, found.start(), link=link) + after


def _cite(state: InlineState, key: str, offset: int, form: str, after: str = "") -> str:
    page = state.page
    entry = page.bibliography.entries[key]
    page.memory(Cited).years[key] = year(page.language, entry)
    if page.marks:
        page.marks.add("citation", key, f"@{key}", state.source.line_at(offset))
    link = not state.linkLevel and "<a " not in after

    def html() -> str:
        names = escape(cited_names(page.language, entry))
        text = form.format(names=names, year=escape(page.memory(Cited).years[key]), after=after)
        return f'<a class="citation" href="#ref-{escape(key)}">{text}</a>' if link else text

    return page.later(html)


def take_heading(page: Context, blocks: list[Block]) -> None:
    """Removes a last heading that only announces the references, as Pandoc authors write."""
    end = len(blocks)
    if end and isinstance(last := blocks[-1], Div) and last.attributes.id == "refs" and not last.blocks:
        end -= 1
    if end and blocks[end - 1].type == "heading":
        title, attributes = split_attributes(blocks[end - 1].source)
        if title.text.casefold() == page.language.text("citations.title").casefold():
            del blocks[end - 1 :]
            page.memory(Cited).heading_id = attributes.id or "references"


def section(page: Context) -> str:
    id, years = page.memory(Cited).heading_id, page.memory(Cited).years
    if not years:
        return ""
    entries = page.bibliography.entries
    keys = sorted(years, key=lambda key: _order(page, entries[key]))
    _tell_apart(page, keys, years)
    items = []
    for key in keys:
        page.claim_own_id(f"ref-{key}", "a reference")
        items.append(
            f'<li id="ref-{escape(key)}">{entry_html(page.language, entries[key], years[key])}</li>\n'
        )
    page.claim_own_id(id, "the references")
    title = escape(page.language.text("citations.title"))
    page.memory(Outline).sections.append(Section(2, id, "", title, listed=True))
    return (
        f'<section class="references"><h2 id="{id}">{title}</h2>\n<ul>\n{"".join(items)}</ul>\n</section>\n'
    )


def _order(page: Context, entry: Work) -> tuple[str, str, str]:
    names = " ".join(name.family for name in entry.authors) or cited_names(page.language, entry)
    return normalize("NFKD", names).casefold(), entry.year, entry.title


def _tell_apart(page: Context, keys: list[str], years: dict[str, str]) -> None:
    """Works that would be cited alike become 2014a and 2014b."""
    entries = page.bibliography.entries
    shown = {key: (cited_names(page.language, entries[key]), years[key]) for key in keys}
    for _, group in groupby(sorted(keys, key=shown.__getitem__), shown.__getitem__):
        alike = list(group)
        for index, key in enumerate(alike if len(alike) > 1 else []):
            years[key] += letter(index)
