"""Where links and images lead, as the site around the page says."""

from urllib.parse import unquote

from sitegen.diagnostics import InputError, suggestion
from sitegen.markdown.engine.context import Context
from sitegen.markdown.snippets import Snippet
from sitegen.model import Target


class Fragments(list[tuple[str, Snippet, int]]):
    """The links within the page, which are checked once it has all its ids."""


def destination(page: Context, href: str, source: Snippet, offset: int) -> Target:
    if href.startswith("#"):
        page.memory(Fragments).append((unquote(href[1:]), source, offset))
    elif href:
        try:
            return page.host.link(href, page.file_line(source.line_at(offset)))
        except InputError as error:
            page.fault(source, offset, str(error))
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
