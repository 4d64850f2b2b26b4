"""Headings: their numbers, ids and place in the contents."""

from unicodedata import normalize

from sitegen.markdown.engine.context import LATER, Context, Label
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.markup import escape, plain_text, unaccented
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.addresses import Fragments
from sitegen.markdown.shared.attributes import split_attributes
from sitegen.markdown.shared.outline import Outline, Section, without_links
from sitegen.model import Heading, RichText

_APOSTROPHE = regex("['’]")
_TYPED_NUMBER = regex(r"[*_`]*(?:\d\d?(?:\.\d\d?)*+[\\`]?[.)][*_`]*\s|\d(?:\.\d\d?)*+\s+[-–A-ZÀ-Ý*])")
_INNER_LINK = regex("#(?<=[(\"'=]#)")
_WORD = regex(r"[^\W_]+")


def survey(page: Context, blocks: list[Block]) -> None:
    """Where the author has typed numbers, that level and those below it get none of ours."""
    outline = page.memory(Outline)
    typed = [
        int(block.tag[1])
        for block in blocks
        if block.type == "heading" and _TYPED_NUMBER.match(block.source.text)
    ]
    outline.typed_from = min(typed, default=outline.typed_from)
    outline.has_inner_links = bool(_INNER_LINK.search(page.text))


def render(page: Context, block: Block) -> str:
    level, source, is_section = int(block.tag[1]), block.source, not page.asides
    title, attributes = split_attributes(source)
    attributes.claim_id(page)
    unnumbered, unlisted = attributes.take_class(["unnumbered"]), attributes.take_class(["unlisted"])
    is_numbered = (
        is_section and page.number_sections and not unnumbered and level < page.memory(Outline).typed_from
    )
    number = _next_number(page, level) if is_numbered else ""
    if page.marks and is_section:
        page.marks.add_section(f"{level}{'' if number else '-'}", f"{'#' * level} {title.text}", source.line)
    html = page.inline(title).strip()
    section = Section(level, attributes.id, number, html, is_section and not unlisted)
    page.memory(Outline).sections.append(section)
    if section.id:
        page.labels[section.id] = Label("section", number or html, bool(number))
    id = escape(section.id) or page.later(lambda: section.id)
    link = number and f'<a class="section-number" href="#{id}">§{number}</a> '
    aliases = page.later(lambda: section.aliases) if page.memory(Outline).has_inner_links else ""
    return f'<h{level} id="{id}"{attributes.html(page)}>{aliases}{link}{html}</h{level}>\n'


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


def answer_to_other_names(page: Context) -> None:
    """Jupyter, Pandoc and GitHub each make a heading's id their own way, and links were written for those."""
    wanted = {name for name, _, _ in page.memory(Fragments) if name and name not in page.ids}
    sections = page.memory(Outline).sections if wanted and page.memory(Outline).has_inner_links else []
    by_letters = {_letters(section.id): section for section in reversed(sections)}
    for name in sorted(wanted):
        if section := by_letters.get(_letters(name)):
            section.aliases += f'<span id="{escape(name)}"></span>'
            page.ids[name] = 0


def _letters(name: str) -> str:
    return _slug(name).replace("-", "").lstrip("0123456789") or name


def _slug(title: str) -> str:
    bare = _APOSTROPHE.sub("", unaccented(title)).lower()
    slug = "-".join(_WORD.findall(normalize("NFC", bare))) or "section"
    return f"sec-{slug}" if slug == "site" or slug.startswith("site-") else slug
