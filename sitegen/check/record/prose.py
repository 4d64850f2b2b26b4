"""An article's source, cut into the pieces that a translator keeps in step.

Records are stored for years, so this reads lines by rules of its own that do not move with the parser's.
"""

import re
from collections.abc import Iterator
from zlib import crc32

from msgspec import Struct

from sitegen.model import FrontMatter, Passage

KINDS = {
    "t": "title",
    "d": "description",
    "h": "heading",
    "p": "paragraph",
    "i": "list item",
    "c": "caption",
    "r": "table row",
    "n": "footnote",
}
_START = re.compile(
    r"(?:(?:[-*+]|\d{1,9}[.)]) +)?(?P<fence>`{3,}(?=[^`]*$)|~{3,})"
    r"|(?P<div>:{3,})|(?P<h>#{1,6}(?=\s))|(?P<rule>(?:[-*_=] *){3,}$)"
    r"|(?P<i>[-*+]|\d{1,9}[.)])(?:\s|$)|(?P<n>\[\^[^\]]+\]:)|(?P<link>\[[^\]]+\]:\s*\S+(?:\s+[\"'(].*)?$)"
    r"|(?P<c>:\s)|(?P<delimiter>(?=.*\|)[-:| ]*-[-:| ]*$)"
)
_SIGNS = frozenset("`~:#-*_=+[|0123456789")
_WORDED = r"(?:(?:fig|tbl|lst)-(?:cap|subcap|alt)|code-summary)"
_CAPTION = re.compile(rf"(?:#|//|%%) ?\|\s*{_WORDED}\s*:(.*)")
# In a code span, or after a backslash, <!-- starts no comment.
_COMMENT = re.compile(r"\\.|(`++).*?(?<!`)\1(?!`)|(?P<comment><!--.*?(?:-->|(?P<unclosed>\Z)))")
_DIFFERS = re.compile(r"<!--\s*differs\b")
_QUOTED = re.compile(rf"""(?<![\w-])(?:title|name|{_WORDED})=("(?:\\.|[^"\\])*"|'[^']*'|[^\s}}]+)""")
_CALL = re.compile(r"\[\^[^\][]+")
_SPACES = re.compile(r"[ \t]+")
_BAR = re.compile(r"\s*\|\s*")


class Piece(Struct):
    kind: str  # a key of KINDS
    text: str  # with single spaces, and without block markers or comments
    line: int
    heading: int  # the line of the heading that it is read under, or 0
    differs: bool


def digest(text: str) -> int:
    return crc32(text.encode())


def pieces(front: FrontMatter | None, body: Passage) -> list[Piece]:
    found: list[Piece] = []
    heading, marked, free_level = 0, False, 0
    calls: dict[str, int] = {}  # by a footnote's label, the heading that it is first called under
    heads = (("t", front.title), ("d", front.subtitle), ("d", front.description)) if front else ()
    blocks = [*((kind, head.line, head.text) for kind, head in heads if head), *_blocks(body)]
    for kind, line, text in blocks:
        if "<!--" in text:
            marked |= any(_DIFFERS.match(each[0]) for each in _COMMENT.finditer(text))
            text = _COMMENT.sub(lambda each: " " if each.lastgroup and not _is_open(each) else each[0], text)
        label, _, text = text.partition("]:") if kind == "n" else ("", "", text)
        text = (_BAR.sub("|", text).strip("|") if kind == "r" else text).strip()
        if "  " in text or "\t" in text:
            text = _SPACES.sub(" ", text)
        if not text:
            continue
        if kind == "h":
            heading, level = line, len(text) - len(text.lstrip("#"))
            if not free_level or level <= free_level:
                free_level = level * marked
        # The mark on a heading covers its section, and on a table's first row the table.
        marked |= bool(free_level) or (kind == "r" and bool(found) and _is_marked_row(found[-1], line))
        for called in _CALL.findall(text):
            calls.setdefault(called, heading)
        found.append(Piece(kind, text, line, calls.get(label, heading), marked))
        marked = False
    return found


def _is_marked_row(piece: Piece, next_line: int) -> bool:
    return piece.kind == "r" and piece.differs and next_line - piece.line <= 2


def _blocks(body: Passage) -> Iterator[tuple[str, int, str]]:
    """The kind, first line and text of each.

    Of fenced code, only the captions count. Indented lines all do, as much prose is indented too.
    """
    kind, first, text = "", 0, ""
    fence, in_list, in_comment = "", False, False
    last_comment_end = body.line + body.text.count("\n", 0, body.text.rfind("-->") + 1)
    for number, typed in enumerate(body.text.split("\n"), body.line):
        line = typed.lstrip(" \t>")
        if kind and "<!--" in text and number <= last_comment_end and (in_comment or _ends_in_comment(text)):
            text, in_comment = f"{text} {line}", "-->" not in line
            continue
        if fence:
            if kind and line.startswith("#|  "):
                text += line[2:]
                continue
            new, line = ("c", caption[1]) if (caption := _CAPTION.match(line)) else ("", line)
            if not new and line.startswith(fence) and not line.strip(f"{fence[0]} \t"):
                fence = ""
        elif not line:
            new = ""
        elif (start := line[0] in _SIGNS and _START.match(line)) and _interrupts(start, kind, text, in_list):
            new, line = start.lastgroup or "", line if start["h"] or start["n"] else line[start.end() :]
            in_list = new in ("i", "n") or (in_list and typed[0] in " \t")
            if new in ("fence", "div"):
                fence = start["fence"] or ""
                yield from [(kind, first, text)] if kind else []
                kind, first, text = "c", number, " ".join(_QUOTED.findall(line))
            elif new == "delimiter":
                kind, new = "r", "r"
        elif kind == "r":
            new = "r"
        elif kind and kind != "h":
            text += f" {line}"
            continue
        else:
            new, in_list = "c" if line.startswith("![") else "p", in_list and typed[0] in " \t"
        if kind:
            yield kind, first, text
        kind, first, text = new if new in KINDS else "", number, line
    if kind:
        yield kind, first, text


def _is_open(found: re.Match[str]) -> bool:
    return found["unclosed"] is not None


def _ends_in_comment(text: str) -> bool:
    return any(map(_is_open, _COMMENT.finditer(text)))


def _interrupts(start: re.Match[str], kind: str, text: str, in_list: bool) -> bool:
    """A line that only looks like a new block, as after rewrapping or in a formula, goes on with the last."""
    if not kind or kind in "hr":
        return True
    if text.count("$$") % 2 or text.count("\\begin{") > text.count("\\end{") or start["link"]:
        return False
    return in_list or not start["i"] or start["i"] in ("-", "*", "+", "1.", "1)")
