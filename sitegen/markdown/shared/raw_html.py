"""Raw HTML, which passes as it is, but for its comments, links, ids, formulas and values."""

import re
from html import unescape

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.tokens import paragraph_block
from sitegen.markdown.markup import COMMENT, RAW_TEXT, escape
from sitegen.markdown.math.delimiters import EXPRESSION, Scanner
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import addresses, computed
from sitegen.markdown.shared.containers import caption_of
from sitegen.markdown.snippets import Snippet

TAG = regex(r"""<!--|</[a-z][\w-]*+>|<([a-z][\w-]*+)((?:[^<>"']|"[^"]*+"|'[^']*+')*+)>""", re.IGNORECASE)
# What can only have been meant as a tag, whether or not it is whole.
TAG_WITH_QUOTE = regex(r"""<[a-zA-Z][\w-]*+\s[^<>"']{1,200}?=\s*["']""")
UNCLOSED_TAG = "this tag is never closed; check that its quotes pair up, and end it with >"
UNCLOSED_COMMENT = "this comment is never closed; end it with -->, or write \\<!-- to show it"
_ATTRIBUTE = regex(r"""([^\s=/]++)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s"']+))?""")
_LITERAL = (*RAW_TEXT, "pre", "code", "kbd", "samp", "math", "svg")
_BLOCK_START = regex(r"\n {0,3}(?:#{1,6} |[-*>] |\d+\. |\|)")
_MARKDOWN = regex(r"\[@\w|(?<!\w)@(?:eq|fig|tbl|sec)-|\*\*[^\W\d][^*\n]*+\*\*|\]\([^\s()]{0,300}\.\w+\)")


def checked(page: Context, source: Snippet, *, typeset: bool) -> str:
    """With `typeset`, formulas and values in the text between the tags are filled in."""
    html = source.text
    done: list[str] = []
    position = literal_end = 0
    while True:
        tag = TAG.search(html, position)
        stop = tag.start() if tag else len(html)
        if broken := TAG_WITH_QUOTE.search(html, position, stop):
            page.fault(source, broken.start(), UNCLOSED_TAG)
            return ""
        done.append(
            _text(page, source, position, stop)
            if typeset and position >= literal_end
            else html[position:stop]
        )
        if not tag:
            return "".join(done)
        if tag[0] == "<!--":
            if not (comment := COMMENT.match(html, stop)):
                page.fault(source, stop, UNCLOSED_COMMENT)
                return ""
            position = comment.end()
            continue
        name, position = (tag[1] or "").lower(), tag.end()
        done.append(_opening_tag(page, source, name, tag) if name else tag[0])
        if name == "a" or tag[0].lower() == "</a>":
            page.memory(addresses.RawLink).is_open = "href" in tag[0].lower()
        if name in RAW_TEXT and not (position < literal_end and tag[0].endswith("/>")):
            if not (end := element_end(html, name, position)):
                message = f"this <{name}> is never closed, and would hide the rest of the page; add </{name}>"
                page.fault(source, stop, message)
                return ""
            inside = html[position:end]
            done.append(inside if name in ("script", "style", "textarea") else COMMENT.sub("", inside))
            position = end
        elif name in _LITERAL and position > literal_end:
            literal_end = element_end(html, name, position) or len(html) + 1


def element_end(html: str, name: str, start: int) -> int:
    """Just after the next closing tag of this name, or 0."""
    closer = re.compile(rf"</{name}\s*>", re.IGNORECASE).search(html, start)
    return closer.end() if closer else 0


def _text(page: Context, source: Snippet, start: int, end: int) -> str:
    text = source.text[start:end]
    if page.is_quarto and text.strip():
        return _markdown(page, source, start, end)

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
        if is_formula or computed.VALUE.fullmatch(text, at, position) or EXPRESSION.match(text, at):
            done += [words(copied, at), page.inline(source.part(start + at, start + position))]
            copied = position
    return "".join(done) + words(copied, len(text))


def _markdown(page: Context, source: Snippet, start: int, end: int) -> str:
    """Pandoc reads the text between tags as Markdown."""
    text = source.text[start:end]
    first, last = end - len(text.lstrip()), start + len(text.rstrip())
    page.descend(source, first)
    if _BLOCK_START.search(text):
        blocks = page.engine.read_blocks(page, source.part(start, end))
    else:
        blocks = [paragraph_block(source.part(first, last))]
    html = caption_of(page, blocks)
    page.depth -= 1
    return source.text[start:first] + html + source.text[last:end]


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
