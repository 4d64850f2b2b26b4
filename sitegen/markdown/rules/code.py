"""Code blocks, with a file's name, line numbers and marked lines, as Quarto, Hugo or MkDocs spell them."""

from sitegen.markdown.engine import commonmark
from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import BlockState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.attributes import labelled
from sitegen.markdown.shared.code_blocks import code_block
from sitegen.markdown.shared.frames import Frame
from sitegen.markdown.snippets import Snippet

# Pandoc writes ```{.python}.
_LANGUAGE = regex(r"\{[^{}]*?(?<![^\s{])\.([\w+#-]+)|\{*\s*([A-Za-z][^\s{},=]*+)(?!=)")
_OPTION = regex(r"""([\w-]++)=(?:"([^"]*)"|'([^']*)'|(\[[^\]]*\]|[^\s,}]+))""")
_BARE_LINES = regex(r"\{([\d, -]+)\}")
_RANGE = regex(r"(\d{1,6})(?:-(\d{1,6}))?")
_LABEL = regex(r"(?<=[\s{])#(\w[\w:.-]*)")
_NUMBERED = regex(r"\b(?:numberLines|number-lines|showLineNumbers|linenos|linenums)\b(?!=.?false)")
_LIQUID = regex(r"\{%-?\s*highlight\s+(\S.*?)\s*-?%\}\s*")
_LIQUID_END = regex(r"\{%-?\s*endhighlight\s*-?%\}\s*")


class _Unended:
    """Set once a search for the end of a Liquid block has reached the end of the page."""

    liquid = False


def fence(state: BlockState, first: int, end: int, silent: bool) -> bool:
    """CommonMark lets one that is left open take the rest of the page, which Pandoc does not."""
    found = commonmark.fenced_code(state, first, end, silent)
    if found and not silent and state.page.is_quarto:
        opening, last = state.source(first), state.line - 1
        if last == first or not state.text(last).startswith(opening.text[:3]):
            state.page.finding(opening.line, f"this block is never closed; end it with {opening.text[:3]}")
    return found


def liquid(state: BlockState, first: int, end: int, silent: bool) -> bool:
    """Jekyll's `{% highlight python %}`."""
    found = _LIQUID.fullmatch(state.text(first))
    if not found or (unended := state.page.memory(_Unended)).liquid:
        return False
    last = next((line for line in range(first + 1, end) if _LIQUID_END.fullmatch(state.text(line))), None)
    unended.liquid = last is None
    if last and not silent:
        block, code = Block("code"), state.lines(first + 1, last)
        block.info, state.line = found[1], last + 1
        state.add(block, Snippet(code.text + "\n", code.line))
    return bool(last)


def render(page: Context, block: Block) -> str:
    info, code = block.info, block.source.text
    found = _LANGUAGE.match(info)
    language = (found[1] or found[2]) if found else ""
    if info == language:
        return code_block(page, language, code)
    options = {name: "".join(values) for name, *values in _OPTION.findall(info)}
    numbers = options.get("code-line-numbers", "false")
    lines = " ".join(
        [numbers, options.get("hl_lines", ""), options.get("mark_lines", ""), *_BARE_LINES.findall(info)]
    )
    count = code.count("\n")
    html = code_block(
        page,
        language,
        code,
        filename=options.get("filename") or options.get("title", ""),
        marked={
            line
            for first, last in _RANGE.findall(lines)
            for line in range(int(first), min(count, int(last or first)) + 1)
        },
        numbered=numbers != "false" or bool(_NUMBERED.search(info)),
    )
    if not (label := _LABEL.search(_OPTION.sub("", info))):
        return html
    source = Snippet(info, block.source.line - 1)
    attributes = labelled(label[1], source)
    if not attributes.id.startswith("lst-"):
        return f"<div{attributes.claim_id(page)}>{html}</div>\n"
    return Frame(page, "listing", attributes).html(
        "listing", html, page.inline(Snippet(options.get("lst-cap", ""), source.line))
    )
