"""`{{< include _part.qmd >}}`, and `{{< include compute:NAME >}}` for Markdown that the code wrote."""

from sitegen.diagnostics import InputError
from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import BlockState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import computed
from sitegen.markdown.snippets import Snippet

_INCLUDE = regex(r"""\{\{<\s*include\s+"?([^\s"]+?)"?\s*>\}\}\s*""")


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
    name, source = block.info.removeprefix("compute:"), block.source
    if not page.is_typed(source.line):
        page.fault(source, 0, f"included or computed Markdown cannot include '{name}'; join the two")
        return ""
    text = _from_file(page, name, source) if name == block.info else _from_code(page, name, source)
    return page.inserted(text, source.line)


def _from_file(page: Context, path: str, source: Snippet) -> str:
    try:
        return page.host.included(path)
    except InputError as error:
        page.slip(source, 0, str(error))
        return ""


def _from_code(page: Context, name: str, source: Snippet) -> str:
    known = page.results.markdown
    if page.marks:
        page.marks.add("include", name, source.text, source.line)
    is_known = computed.is_computed(page, "markdown", name, known, source, source.text.index(":") + 1)
    return known[name][page.language.code] if is_known else ""
