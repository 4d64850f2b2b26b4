"""Raw HTML, which passes as it is, but for its links and ids."""

import re
from html import unescape

from markdown_it import rules_inline as stock

from sitegen.parse import figures, links
from sitegen.parse.context import Context, Source
from sitegen.parse.markup import escape
from sitegen.parse.states import InlineState

_DIFFERS = re.compile(r"<!--\s*differs\b[^<>]*-->")
_ELEMENT = re.compile(
    r"""<!--.*?(?:-->|\Z)|<([a-z][\w-]*+)((?:[^<>"']|"[^"]*+"|'[^']*+')*+)>""",
    re.DOTALL | re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s"']+))?""")
_RAW_TEXT = ("script", "style", "textarea")


def difference(state: InlineState, silent: bool) -> bool:
    """`<!-- differs -->` excuses the text that it stands in from the comparison of translations."""
    found = _DIFFERS.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent and state.page.marks:
        state.page.marks.excuse(state.source.line, state.source.line_at(len(state.src)))
    state.pos = found.end()
    return True


def inline(state: InlineState, silent: bool) -> bool:
    start = state.pos
    if difference(state, silent):
        return True
    if not stock.html_inline(state, silent):
        return False
    if not silent:
        state.tokens[-1] = checked(state.page, state.source.part(start, state.pos))
    return True


def checked(page: Context, source: Source) -> str:
    html = source.text
    if found := _DIFFERS.match(html.lstrip()):
        if page.marks:
            page.marks.excuse_next_block(page, source.line)
        rest = html.lstrip()[found.end() :].strip()
        return rest and page.parser.markdown.inline.render(page, Source(rest, source.line), paragraph=True)
    done: list[str] = []
    copied = position = 0
    while element := _ELEMENT.search(html, position):
        position = element.end()
        if not element[1]:
            continue
        name = element[1].lower()
        attributes = list(_ATTRIBUTE.finditer(html, *element.span(2)))
        if name == "img" and not any(attribute[1].lower() == "alt" for attribute in attributes):
            page.finding(source.line_at(element.start()), 'this image has no text alternative; add alt="…"')
        page.document.has_math |= name == "math"
        for attribute in attributes:
            if attribute[2] and (url := _followed(page, name, attribute, source)) is not None:
                done += (html[copied : attribute.start(2)], f'"{escape(url)}"')
                copied = attribute.end(2)
        if name in _RAW_TEXT:
            closer = re.compile(f"</{name}", re.IGNORECASE).search(html, position)
            position = closer.end() if closer else len(html)
    return "".join(done) + html[copied:]


def _followed(page: Context, element: str, attribute: re.Match[str], source: Source) -> str | None:
    """Records an id, or gives the new value of an attribute that holds addresses."""
    name, place = attribute[1].lower(), attribute.start(2)
    value = unescape(attribute[2].strip("\"'")).strip()
    if value and (name == "id" or (name == "name" and element == "a" and value not in page.ids)):
        page.claim_id(value, source, place)
    elif name == "src" and element == "img":
        return figures.picture(page, value, source, place).url
    elif name in ("href", "src", "poster") or (name == "data" and element == "object"):
        return links.destination(page, value, source, place).url
    elif name == "srcset" and "data:" not in value:
        candidates = [candidate.split() for candidate in value.split(",") if candidate.strip()]
        return ", ".join(
            " ".join([figures.picture(page, u, source, place).url, *size]) for u, *size in candidates
        )
    return None
