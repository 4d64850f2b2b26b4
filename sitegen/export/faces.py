"""Of a style sheet's fonts, what one page needs."""

import io
import re
from collections.abc import Callable, Iterable
from html import unescape

_FACE = re.compile(r"@font-face\s*\{[^{}]*\}\s*")
_DESCRIPTOR = re.compile(r"([\w-]+)\s*:\s*([^;}]+)")
_ESCAPED = re.compile(r"\\u?([0-9a-fA-F]{4})")
_RANGE = re.compile(r"U\+([0-9A-F]+)(?:-([0-9A-F]+))?", re.IGNORECASE)


def characters_in(sources: Iterable[str]) -> set[int]:
    """However HTML, JSON or CSS writes them."""
    text = unescape("".join(sources))
    return {*map(ord, set(text)), *(int(code, 16) for code in _ESCAPED.findall(text))}


def with_needed_faces(css: str, characters: set[int], embed: Callable[[str, set[int] | None], str]) -> str:
    """`embed(rule, characters)` rewrites a rule; with None it keeps the whole font.

    A face that holds ASCII stays whole, since scripts write in it. A face for rarer characters is cut
    down to those of the page that no later face of its family answers for.
    """
    unclaimed: dict[tuple[str, ...], set[int]] = {}
    for face in reversed(list(_FACE.finditer(css))):
        rule = dict(_DESCRIPTOR.findall(face[0]))
        ranges = [(int(a, 16), int(b or a, 16)) for a, b in _RANGE.findall(rule.get("unicode-range", ""))]
        family = tuple(rule.get(f"font-{name}", "") for name in ("family", "style", "weight"))
        left = unclaimed.setdefault(family, set(characters))
        own = {each for each in left if any(low <= each <= high for low, high in ranges)}
        left -= own
        if not ranges or "?" in rule["unicode-range"] or any(low <= ord("a") <= high for low, high in ranges):
            embedded = embed(face[0], None)
        else:
            embedded = embed(face[0], own) if own else ""
        # A font that is in the file is never late, and `optional` could leave it unused.
        css = (
            css[: face.start()]
            + embedded.replace("font-display: optional", "font-display: block")
            + css[face.end() :]
        )
    return css


def subset(font: bytes, characters: set[int]) -> bytes:
    """Empty if the font has none of them."""
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    opened = TTFont(io.BytesIO(font), recalcTimestamp=False)
    if not (present := characters & opened.getBestCmap().keys()):
        return b""
    subsetter = Subsetter(Options(layout_features=["*"], name_IDs=["*"]))
    subsetter.populate(unicodes=present)
    subsetter.subset(opened)
    opened.save(saved := io.BytesIO())
    return saved.getvalue()
