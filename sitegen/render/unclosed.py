"""Markup in a template that is never closed, and so would swallow the rest of every page."""

import re

_JINJA = re.compile(r"\{#.*?#\}|\{%.*?%\}|\{\{.*?\}\}", re.DOTALL)
_OPENING = re.compile(r"<!--|<([A-Za-z][\w-]*)")
_COMMENT_MARK = re.compile(r"<!--(?!>)|-->")
_REST_OF_TAG = re.compile(r"""(?:=\s*+(?:"[^"]*+"|'[^']*+')|[^>"'])*+>""")
_RAW_TEXT = ("script", "style", "textarea", "title")


def first_unclosed(template: str) -> tuple[int, str] | None:
    """The line, and what is wrong there."""
    html = _JINJA.sub(lambda code: "_" + "\n" * code[0].count("\n"), template)
    position = 0
    while opening := _OPENING.search(html, position):
        end = _end(html, opening)
        if isinstance(end, str):
            return html.count("\n", 0, opening.start()) + 1, end
        position = end
    return None


def _end(html: str, opening: re.Match[str]) -> int | str:
    """Where it ends, or why it does not. The end of a later one of its kind does not count."""
    if not opening[1]:
        mark = _COMMENT_MARK.search(html, opening.start() + 2)
        return mark.end() if mark and mark[0] == "-->" else "this comment is never closed; add -->"
    name = opening[1].lower()
    if not (tag := _REST_OF_TAG.match(html, opening.end())):
        return f"this <{name}> has a quote that is never closed, or lacks its >"
    if name not in _RAW_TEXT:
        return tag.end()
    # After a quote, an opening tag is part of a script's string.
    mark = re.compile(rf"""(</{name}\s*>)|(?<!["'`])<{name}\b""", re.IGNORECASE).search(html, tag.end())
    return mark.end() if mark and mark[1] else f"this <{name}> is never closed; add </{name}>"
