"""Raw HTML, which passes as it is, but for its links, ids, formulas and values."""

import re
from html import unescape

from sitegen.markdown.engine.context import Context
from sitegen.markdown.markup import escape
from sitegen.markdown.math.delimiters import Scanner
from sitegen.markdown.shared import addresses, computed
from sitegen.markdown.snippets import Snippet

DIFFERS = re.compile(r"<!--\s*differs\b[^<>]*-->")
_TAG = re.compile(
    r"""<!--.*?(?:-->|\Z)|</[a-z][\w-]*+>|<([a-z][\w-]*+)((?:[^<>"']|"[^"]*+"|'[^']*+')*+)>""",
    re.DOTALL | re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s"']+))?""")
_RAW_TEXT = ("script", "style", "textarea")
_LITERAL = (*_RAW_TEXT, "pre", "code", "kbd", "samp", "math", "svg")
_MARKDOWN = re.compile(r"\[@\w|(?<!\w)@(?:eq|fig|tbl|sec)-|\*\*[^\W\d][^*\n]*+\*\*|\]\([^\s()]{0,300}\.\w+\)")


def checked(page: Context, source: Snippet, *, typeset: bool) -> str:
    """With `typeset`, formulas and values in the text between the tags are filled in."""
    html = source.text
    if found := DIFFERS.match(html.lstrip()):
        if page.marks:
            page.marks.excuse_next_block(page.lines, page.passage.line, source.line)
        rest = html.lstrip()[found.end() :].strip()
        return rest and page.paragraph(Snippet(rest, source.line))
    done: list[str] = []
    position = literal_end = 0
    while tag := _TAG.search(html, position):
        is_prose = typeset and position >= literal_end
        done.append(_text(page, source, position, tag.start()) if is_prose else html[position : tag.start()])
        name = (tag[1] or "").lower()
        done.append(_opening_tag(page, source, name, tag) if name else tag[0])
        position = tag.end()
        if name in _LITERAL and position > literal_end:
            closer = re.compile(f"</{name}", re.IGNORECASE).search(html, position)
            literal_end = closer.end() if closer else len(html) + 1
            if name in _RAW_TEXT:
                done.append(html[position:literal_end])
                position = literal_end
    is_prose = typeset and position >= literal_end
    return "".join(done) + (_text(page, source, position, len(html)) if is_prose else html[position:])


def _text(page: Context, source: Snippet, start: int, end: int) -> str:
    text = source.text[start:end]

    def words(first: int, last: int) -> str:
        if page.marks and "&#" not in text[first:last]:
            page.marks.add_numbers(source, start + first, start + last)
        return text[first:last]

    if markdown := _MARKDOWN.search(text):
        message = "Markdown right under an HTML tag shows as typed; leave a blank line after the tag"
        page.finding(source.line_at(start + markdown.start()), message)
    scanner, done = Scanner(text), []
    copied = position = 0
    while position < len(text):
        at, position, is_formula = scanner.step(position, len(text), len(text))
        if is_formula or computed.VALUE.fullmatch(text, at, position):
            done += [words(copied, at), page.inline(source.part(start + at, start + position))]
            copied = position
    return "".join(done) + words(copied, len(text))


def _opening_tag(page: Context, source: Snippet, name: str, tag: re.Match[str]) -> str:
    html = source.text
    attributes = list(_ATTRIBUTE.finditer(html, *tag.span(2)))
    if name == "img" and not any(attribute[1].lower() == "alt" for attribute in attributes):
        page.finding(source.line_at(tag.start()), 'this image has no text alternative; add alt="…"')
    page.document.has_math |= name == "math"
    done, copied = [], tag.start()
    for attribute in attributes:
        value = unescape((attribute[2] or "").strip("\"'")).strip()
        if value and (url := _followed(page, name, attribute, value, source)) != value:
            done += [html[copied : attribute.start(2)], f'"{escape(url)}"']
            copied = attribute.end(2)
    return "".join(done) + html[copied : tag.end()]


def _followed(page: Context, element: str, attribute: re.Match[str], value: str, source: Snippet) -> str:
    """The attribute's value, with any addresses in it resolved. An id is recorded."""
    name, place = attribute[1].lower(), attribute.start(2)
    if name == "id" or (name == "name" and element == "a" and value not in page.ids):
        page.claim_id(value, source, place)
    elif name == "src" and element == "img":
        return addresses.picture(page, value, source, place).url
    elif name in ("href", "src", "poster") or (name == "data" and element == "object"):
        return addresses.destination(page, value, source, place).url
    elif name == "srcset" and "data:" not in value:
        candidates = [candidate.split() for candidate in value.split(",") if candidate.strip()]
        return ", ".join(
            " ".join([addresses.picture(page, u, source, place).url, *size]) for u, *size in candidates
        )
    return value
