"""Author–year citations, as Pandoc writes them, and the list of references."""

import re
from dataclasses import dataclass, field

from sitegen.markdown.citations.entries import cited_names, entry_html, first_name, year
from sitegen.markdown.citations.works import Work
from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.markup import escape, unaccented
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import crossrefs
from sitegen.markdown.shared.attributes import split_attributes
from sitegen.markdown.shared.containers import Div
from sitegen.markdown.shared.frames import letter
from sitegen.markdown.shared.outline import Outline, Section
from sitegen.markdown.snippets import Snippet

MAX_CITATION = 2_000

_KEY = r"@(?:\{([^{}\s]{1,200})\}|(\w++(?:[:.#$%&+?<>~/-]\w++)*+))"
# After anything else, as in an e-mail address or precision@k, @ is only a character.
_MAY_PRECEDE = r"(?<![^\s(\[*_\"“‘;,—–~])"
_IN_TEXT = regex(_MAY_PRECEDE + _KEY)
# After other punctuation, as in Eq.@eq-a or medium.com/@ana, it depends on the name.
_AFTER_PUNCTUATION = regex(r"(?<![\w@\\])" + _KEY)
_ITEM = regex(rf"{_MAY_PRECEDE}(-?){_KEY}")
_BRACKETS = regex(rf"\[([^\[\]]{{1,{MAX_CITATION}}}+)\]")
_LOCATOR = regex(r" ?\[([^\[\]@^]{1,200})\](?![(\[])")


@dataclass
class Cited:
    years: dict[str, str] = field(default_factory=dict)  # by key, as shown, which may be with a letter
    given: dict[str, str] = field(default_factory=dict)  # by key, what tells namesakes apart
    heading_id: str = "references"
    title: Snippet | None = None  # the author's own
    sections_above: int | None = None  # if the author placed the list before the end
    html: str = ""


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
    cited = page.memory(Cited)
    cited.years[key] = year(page.language, entry)
    if entry.fault:
        is_slip = page.is_quarto and entry.title  # Quarto publishes with a key that two whole entries share
        (page.document.findings if is_slip else page.document.faults).append(entry.fault)
    if page.marks:
        page.marks.add("citation", key, f"@{key}", state.source.line_at(offset))
    link = not state.linkLevel and "<a " not in after

    def html() -> str:
        names = escape(cited_names(page.language, entry, cited.given.get(key, "")))
        text = form.format(names=names, year=escape(cited.years[key]), after=after)
        return f'<a class="citation" href="#ref-{escape(key)}">{text}</a>' if link else text

    return page.later(html)


def take_heading(page: Context, blocks: list[Block]) -> None:
    """A heading that is last or above `::: {#refs}` is theirs if it names them. To Quarto, any is."""
    end = next((n for n, block in enumerate(blocks) if _asks_for_list(block)), len(blocks))
    if end and blocks[end - 1].type == "heading":
        title, attributes = split_attributes(blocks[end - 1].source)
        keys = (_key(page, found)[0] for found in _ITEM.finditer(page.text))
        cites = page.is_quarto and any(key in page.bibliography.entries for key in keys)
        if cites or title.text.casefold() == page.language.text("citations.title").casefold():
            below = blocks[end + 1 :]
            blocks[end - 1 :] = below and [Block("references"), *below]
            page.memory(Cited).heading_id, page.memory(Cited).title = attributes.id or "references", title


def _asks_for_list(block: Block) -> bool:
    return isinstance(block, Div) and block.attributes.id == "refs" and not block.blocks


def keep_place(page: Context, block: Block) -> str:
    """For the references, which are known only at the end of the page."""
    cited = page.memory(Cited)
    cited.sections_above = len(page.memory(Outline).sections)
    return page.later(lambda: cited.html)


def section(page: Context) -> str:
    cited, entries = page.memory(Cited), page.bibliography.entries
    if not cited.years:
        return ""
    keys = sorted(cited.years, key=lambda key: _order(page, entries[key]))
    _tell_apart(page, keys)
    items = []
    for key in keys:
        page.claim_own_id(f"ref-{key}", "a reference")
        in_full = len(cited.given.get(key, "").rstrip(".")) > 1
        html = entry_html(page.language, entries[key], cited.years[key], in_full=in_full)
        items.append(f'<li id="ref-{escape(key)}">{html}</li>\n')
    id = cited.heading_id
    title = page.inline(cited.title) if cited.title else escape(page.language.text("citations.title"))
    page.claim_own_id(id, "the references")
    sections, above = page.memory(Outline).sections, cited.sections_above
    sections.insert(len(sections) if above is None else above, Section(2, id, "", title, listed=True))
    cited.html = (
        f'<section class="references"><h2 id="{id}">{title}</h2>\n<ul>\n{"".join(items)}</ul>\n</section>\n'
    )
    return cited.html if above is None else ""


def _order(page: Context, entry: Work) -> tuple[str, str, str]:
    names = ", ".join(f"{name.family}, {name.given[:1]}" for name in entry.authors) or cited_names(
        page.language, entry
    )
    return _bare(names), entry.year, entry.title


def _bare(name: str) -> str:
    return unaccented(name).casefold()


def _tell_apart(page: Context, keys: list[str]) -> None:
    """Namesakes in one year become A. Costa, or else Ana Costa; one author's works, 2014a and 2014b."""
    cited, entries = page.memory(Cited), page.bibliography.entries

    def alike() -> list[list[str]]:
        groups: dict[tuple[str, str], list[str]] = {}
        for key in keys:
            names = cited_names(page.language, entries[key], cited.given.get(key, ""))
            groups.setdefault((names, cited.years[key]), []).append(key)
        return [group for group in groups.values() if len(group) > 1]

    for group in alike():
        firsts = {key: name for key in group if (name := first_name(entries[key]))}
        if len({_bare(name[0]) for name in firsts.values()}) > 1:
            cited.given |= {key: f"{name[0]}." for key, name in firsts.items()}
    for group in alike():
        firsts = {key: name for key in group if len(name := first_name(entries[key])) > 1}
        if len({_bare(name) for name in firsts.values()}) > 1:
            cited.given |= firsts
    for group in alike():
        for index, key in enumerate(group):
            cited.years[key] += letter(index)
