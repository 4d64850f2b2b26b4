"""Links, which the site around the page checks and rewrites."""

from sitegen.markdown.engine import commonmark
from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import BlockState, InlineState
from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import addresses
from sitegen.markdown.shared.attributes import Attributes, read_attributes, split_attributes

# Plain words, and an address with no scheme to refuse and nothing to escape.
_USUAL = regex(r"\[([^\n\[\]]++)\]\(((?:https?:)?[a-zA-Z0-9_./#?=+,@~-]++)\)")
# Brackets belong to it only in pairs, and the punctuation at its end to the sentence.
_BARE = regex(r"(?<![\w/=])https?://(?:[\w./:#?=&+,;@~%!-]|\\[_#&~]|\([\w.,%-]*+\))+(?<![.,:;?!_~])")
_DEFINED = regex(r"\[([^\[\]]++)\]:")


def definition(state: BlockState, first: int, end: int, silent: bool) -> bool:
    source = state.source(first)
    label = _DEFINED.match(source.text)
    text, attributes = split_attributes(source) if label else (source, None)
    found = commonmark.link_definition(state, first, end, len(source.text) - len(text.text))
    if found and label and attributes and text is not source:
        known = state.page.memory(addresses.DefinedAttributes)
        known.setdefault(commonmark.link_label(label[1]), (source, attributes.start))
    return found


def link(state: InlineState, silent: bool) -> bool:
    start, first = state.pos, len(state.tokens)
    if (
        not silent
        and (usual := _USUAL.match(state.src, start, state.posMax))
        and not state.markup.search(usual[1])
    ):
        state.pos = usual.end()
        opening, closing = _tags(state, usual[2], "", usual.start(2))
        state.tokens.append(opening + usual[1] + closing)
        if state.page.marks:
            state.page.marks.add_numbers(state.source, *usual.span(1))
        return True
    if not silent and (spaced := addresses.spaced_link(state, start)):
        opening, closing = _tags(state, spaced[1], "", start)
        state.tokens.append(opening + state.page.inline(spaced[0]) + closing)
        return True
    if not commonmark.link(state, silent):
        return False
    if not silent:
        place = max(start, state.src.rfind("](", start, state.pos) + 2)
        _complete(state, first, place, addresses.defined_attributes(state, start))
    return True


def autolink(state: InlineState, silent: bool) -> bool:
    start, first = state.pos, len(state.tokens)
    if not commonmark.autolink(state, silent):
        return False
    if not silent:
        _complete(state, first, start + 1)
    return True


def bare_address(state: InlineState, silent: bool) -> bool:
    """A link, as in Jupyter, unless it is the text of one."""
    in_link = state.linkLevel or state.page.memory(addresses.RawLink).is_open
    if silent or in_link or not (found := _BARE.match(state.src, state.pos, state.posMax)):
        return False
    state.pos, url = found.end(), commonmark.unescaped(found[0])
    opening, closing = _tags(state, url, "", found.start())
    state.tokens.append(opening + escape(url) + closing)
    return True


def _complete(state: InlineState, first: int, offset: int, own: Attributes | None = None) -> None:
    opening, closing = state.tokens[first], state.tokens[-1]
    href, title = opening.attrs["href"], opening.attrs.get("title", "")
    opening.content, closing.content = _tags(state, href, title, offset, own)


def _tags(
    state: InlineState, href: str, title: str, offset: int, own: Attributes | None = None
) -> tuple[str, str]:
    target = addresses.destination(state.page, href, state.source, offset, needed=False)
    attributes, note = title and f' title="{escape(title)}"', ""
    if state.src.startswith("{", state.pos) and (beside := read_attributes(state.source, state.pos)):
        own, state.pos = beside, beside.end
    if own:
        attributes += own.claim_id(state.page) + own.html(state.page)
    if href and not target.url:
        return "<span>", "</span>"
    if target.language:
        attributes += f' hreflang="{escape(target.language)}"'
        note = f' <span class="link-language">({escape(_in_language(state.page, target.language))})</span>'
    return f'<a href="{escape(target.url)}"{attributes}>', f"</a>{note}"


def _in_language(page: Context, code: str) -> str:
    name = page.language.locale.languages.get(code.partition("-")[0], code)
    return page.language.text("reference.other_language", language=name)
