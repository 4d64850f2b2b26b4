"""`{{< include compute:NAME >}}`: Markdown that the article's code wrote."""

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import BlockState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import computed

_INCLUDE = regex(r"\{\{<\s*include\s+compute:(\S+?)\s*>\}\}\s*")


def include(state: BlockState, first: int, end: int, silent: bool) -> bool:
    source = state.source(first)
    found = _INCLUDE.fullmatch(source.text)
    if found and not silent:
        block = Block("include")
        block.info = found[1]
        state.line = first + 1
        state.add(block, source)
    return bool(found)


def render(page: Context, block: Block) -> str:
    name, source, known = block.info, block.source, page.results.markdown
    if page.file_line(source.line) != source.line:
        page.fault(source, 0, f"computed Markdown cannot include '{name}'; join the two in compute.py")
        return ""
    if page.marks:
        page.marks.add("include", name, source.text, source.line)
    if not computed.is_computed(page, "markdown", name, known, source, source.text.index(":") + 1):
        return ""
    # One piece of code wrote it for every language, so there is no translator's slip to look for.
    marks, page.marks = page.marks, None
    html = page.blocks(page.read_computed(known[name][page.language.code], source.line), aside=False)
    page.marks = marks
    return html
