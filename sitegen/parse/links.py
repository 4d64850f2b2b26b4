"""Links, which the site around the page checks and rewrites."""

from urllib.parse import unquote

from markdown_it import rules_inline as stock

from sitegen.diagnostics import InputError, suggestion
from sitegen.model import Target
from sitegen.parse.context import Context, Source
from sitegen.parse.markup import escape
from sitegen.parse.states import InlineState


def may_be_link(state: InlineState) -> bool:
    """Spares a run of unclosed brackets the search for each one's end."""
    closer = "]" if "references" in state.env else "]("
    return state.html_terminator_last(closer) > state.pos


def link(state: InlineState, silent: bool) -> bool:
    start, first = state.pos, len(state.tokens)
    if not may_be_link(state) or not stock.link(state, silent):
        return False
    if not silent:
        _complete(state, first, max(start, state.src.rfind("](", start, state.pos) + 2))
    return True


def autolink(state: InlineState, silent: bool) -> bool:
    start, first = state.pos, len(state.tokens)
    if not stock.autolink(state, silent):
        return False
    if not silent:
        _complete(state, first, start + 1)
    return True


def _complete(state: InlineState, first: int, offset: int) -> None:
    page = state.page
    opening, closing = state.tokens[first], state.tokens[-1]
    target = destination(page, opening.attrs["href"], state.source, offset)
    attributes = f' title="{escape(opening.attrs["title"])}"' if "title" in opening.attrs else ""
    if target.language:
        attributes += f' hreflang="{escape(target.language)}"'
        closing.content = (
            f'</a> <span class="link-language">({escape(_in_language(page, target.language))})</span>'
        )
    opening.content = f'<a href="{escape(target.url)}"{attributes}>'


def _in_language(page: Context, code: str) -> str:
    name = page.language.locale.languages.get(code.partition("-")[0], code)
    return page.language.text("reference.other_language", language=name)


def destination(page: Context, href: str, source: Source, offset: int) -> Target:
    if href.startswith("#"):
        page.fragments.append((unquote(href[1:]), source, offset))
    elif href:
        try:
            return page.host.link(href, source.line_at(offset))
        except InputError as error:
            page.fault(source, offset, str(error))
    return Target(href)


def check_fragments(page: Context) -> None:
    for name, source, offset in page.fragments:
        if name not in page.ids and name not in ("", "top") and not name.startswith("site-"):
            page.fault(source, offset, f"this page has no anchor '{name}'{suggestion(name, page.ids)}")
