"""Headings: their numbers, ids and place in the contents."""

import re
from unicodedata import normalize

from sitegen.markdown.engine.context import LATER, Context, Label
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.markup import escape, plain_text
from sitegen.markdown.shared.attributes import (
    split_attributes,
)
from sitegen.markdown.shared.outline import Outline, Section, without_links
from sitegen.model import Heading, RichText

_ACCENT = re.compile("[\u0300-\u036f'’]")
_WORD = re.compile(r"[^\W_]+")


def render(page: Context, block: Block) -> str:
    level, source, is_section = int(block.tag[1]), block.source, not page.asides
    title, attributes = split_attributes(source)
    attributes.allow(page, ())
    attributes.claim_id(page)
    is_numbered = is_section and page.number_sections and "unnumbered" not in attributes.classes
    number = _next_number(page, level) if is_numbered else ""
    if page.marks and is_section:
        page.marks.add_section(f"{level}{'' if number else '-'}", f"{'#' * level} {title.text}", source.line)
    html = page.inline(title).strip()
    section = Section(level, attributes.id, number, html, is_section and "unlisted" not in attributes.classes)
    page.memory(Outline).sections.append(section)
    if section.id:
        page.labels[section.id] = Label("section", number or html, bool(number))
    id = escape(section.id) or page.later(lambda: section.id)
    classes = " ".join(name for name in attributes.classes if name not in ("unnumbered", "unlisted"))
    classes = classes and f' class="{classes}"'
    link = number and f'<a class="section-number" href="#{id}">§{number}</a> '
    return f'<h{level} id="{id}"{classes}>{link}{html}</h{level}>\n'


def _next_number(page: Context, level: int) -> str:
    """Counts by nesting, so that a page may start at any level or skip one."""
    outline = page.memory(Outline).counts
    count = 0
    while outline and outline[-1][0] >= level:
        count = outline.pop()[1]
    outline.append([level, count + 1])
    return ".".join([str(count) for _, count in outline])


def name_sections(page: Context) -> None:
    """Gives ids to the headings that have none, once all other ids are known, and lists the contents."""
    repeats: dict[str, int] = {}
    for section in page.memory(Outline).sections:
        html = without_links(page.resolve(section.html) if LATER in section.html else section.html)
        plain = plain_text(html)
        if not section.id:
            stem = section.id = _slug(plain)
            while section.id in page.ids:
                repeats[stem] = repeats.get(stem, 0) + 1
                section.id = f"{stem}-{repeats[stem]}"
            page.ids[section.id] = 0
        if section.listed:
            title = RichText(html, plain)
            page.document.headings.append(Heading(section.level, section.id, section.number, title))


def _slug(title: str) -> str:
    bare = _ACCENT.sub("", normalize("NFKD", title)).lower()
    slug = "-".join(_WORD.findall(normalize("NFC", bare))) or "section"
    return f"sec-{slug}" if slug == "site" or slug.startswith("site-") else slug
