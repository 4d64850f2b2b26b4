"""Where links and images lead, as the site around the page says."""

from urllib.parse import unquote

from sitegen.diagnostics import InputError, suggestion
from sitegen.markdown.engine import commonmark
from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.attributes import Attributes, read_attributes
from sitegen.markdown.snippets import Snippet
from sitegen.model import Target

# Pandoc takes a file's name with spaces for an address, and CommonMark leaves it as text.
SPACED_ADDRESS = regex(r"\]\((?=[^()\s]++ )([^()<>\"'\n]{1,300}\.[A-Za-z]{2,5}\d?) *\)")
_SPACED_LINK = regex(r"\[[^\[\]]*+(?=\]\()")
_REFERENCE = regex(r"\[([^\[\]]++)\](?:\[\])?\Z")


class DefinedAttributes(dict[str, tuple[Snippet, int]]):
    """Where they stand in Pandoc's `[label]: a.png {#fig-a}`, by label."""


def defined_attributes(state: InlineState, start: int) -> Attributes | None:
    """Those of the link or image that has just been read, from `start`."""
    known = state.page.memory(DefinedAttributes)
    label = _REFERENCE.search(state.src, start, state.pos) if known else None
    place = known.get(commonmark.link_label(label[1])) if label else None
    return read_attributes(*place) if place else None


def spaced_link(state: InlineState, start: int) -> tuple[Snippet, str] | None:
    """In Quarto's files, reads `[text](a b.png)` from `start`, and gives its text and its address."""
    text = state.page.is_quarto and _SPACED_LINK.match(state.src, start, state.posMax)
    if not text or not (address := SPACED_ADDRESS.match(state.src, text.end(), state.posMax)):
        return None
    state.pos = address.end()
    return state.source.part(start + 1, text.end()), address[1].replace(" ", "%20")


class RawLink:
    """Whether the text being read is that of an <a href> in raw HTML."""

    is_open = False


class Fragments(list[tuple[str, Snippet, int]]):
    """The links within the page, which are checked once it has all its ids."""


def destination(page: Context, href: str, source: Snippet, offset: int, *, needed: bool = True) -> Target:
    """An address that is not `needed` and cannot be published is a slip, and leads nowhere."""
    if href.startswith("#"):
        page.memory(Fragments).append((unquote(href[1:]), source, offset))
    elif href:
        try:
            return page.host.link(href, page.file_line(source.line_at(offset)))
        except InputError as error:
            (page.fault if needed else page.slip)(source, offset, str(error))
            return Target("")
    return Target(href)


def check_fragments(page: Context) -> None:
    for name, source, offset in page.memory(Fragments):
        if name not in page.ids and name not in ("", "top") and not name.startswith("site-"):
            page.slip(source, offset, f"this page has no anchor '{name}'{suggestion(name, page.ids)}")


def picture(page: Context, src: str, source: Snippet, offset: int) -> Target:
    try:
        return page.host.image(src)
    except InputError as error:
        page.fault(source, offset, str(error))
        return Target(src)
