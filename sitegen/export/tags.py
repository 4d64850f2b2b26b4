"""Changing some elements of a page, and leaving every other byte as it is."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape, unescape

_ATTRIBUTE = r"""([^\s"'<>/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?"""
_ATTRIBUTES = r"""(?:[^>"']++|"[^"]*+"|'[^']*+')*+"""
_ELEMENT = re.compile(
    rf"<!--.*?-->|<(?P<raw>script|style|textarea)\b(?P<its>{_ATTRIBUTES})>(?P<text>.*?)</(?P=raw)\s*>"
    rf"|<(?P<name>[a-z][^\s/>]*+)(?P<attributes>{_ATTRIBUTES})>",
    re.DOTALL | re.IGNORECASE,
)


@dataclass
class Tag:
    name: str
    attributes: dict[str, str]
    text: str  # of a script or a style
    is_removed: bool = False


def rewrite_tags(html: str, change: Callable[[Tag], None]) -> str:
    """Comments go too: they are the author's notes."""

    def rewritten(found: re.Match[str]) -> str:
        if not (name := found["raw"] or found["name"]):
            return ""
        typed = found["its"] or found["attributes"] or ""
        attributes = {key: unescape("".join(value)) for key, *value in re.findall(_ATTRIBUTE, typed)}
        was = Tag(name.lower(), {k.lower(): value for k, value in attributes.items()}, found["text"] or "")
        change(tag := replace(was, attributes=dict(was.attributes)))
        if tag.is_removed or tag == was:
            return "" if tag.is_removed else found[0]
        # The parser gives SVG's attributes their capitals back.
        opening = "".join([tag.name, *(f' {key}="{escape(value)}"' for key, value in tag.attributes.items())])
        if tag.name in ("script", "style", "textarea"):
            return f"<{opening}>{tag.text}</{tag.name}>"
        return f"<{opening}{'/' * typed.endswith('/')}>"

    return _ELEMENT.sub(rewritten, html)
