"""The fenced examples of the manual, for the tests that run them."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt

from sites import REPOSITORY


class Example(NamedTuple):
    language: str
    file: str  # from an info string such as "python file=content/a/compute.py"
    text: str


def examples(page):
    """Every fenced block of a page such as "docs/writing.md", in order."""
    tokens = MarkdownIt().parse((REPOSITORY / page).read_text(encoding="utf-8"))
    found = []
    for fence in (token for token in tokens if token.type == "fence"):
        file = re.search(r"file=(\S+)", fence.info)
        found.append(Example(fence.info.partition(" ")[0], file[1] if file else "", fence.content))
    assert found, f"{page} has no examples"
    return found
