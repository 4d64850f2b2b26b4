"""Cells and diagrams in a language that is not run here: their code shows, unless it was to be hidden."""

import re

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.attributes import labelled
from sitegen.markdown.shared.code_blocks import code_block
from sitegen.markdown.shared.frames import Frame, framed_kind
from sitegen.markdown.shared.matching import warns
from sitegen.markdown.snippets import Snippet

_CELL = regex(r"\{([A-Za-z]\w*)(?![\w=-])[\s,]*(?:([\w-]++)(?!\s*=))?(.*)\}|(mermaid)")
_OPTION_LINES = regex(r"(?:[ \t]*(?:(?:#|//|%%|--)[ \t]?\|.*)?\n)*")
_OPTION = regex(r"""([\w.-]++)\s*[:=][ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|(\w+(?=,)|.*))""")
_INLINE = regex(r"`(?:\{(r|ojs|julia|python)\}|(r)) [^`]")
_DIAGRAMS = ("mermaid", "dot")
_ELSEWHERE = "in an included file or in an output is not run; move it to the page"
_LEXERS = {"ojs": "javascript"}


def cell(page: Context, block: Block) -> str | None:
    found = _CELL.fullmatch(block.info)
    if not found:
        return None
    source, language = block.source, (found[1] or found[4]).lower()
    head = _OPTION_LINES.match(source.text)
    assert head
    options = {
        name.replace(".", "-"): "".join(values).strip()
        for name, *values in _OPTION.findall(f"{found[3] or ''}\n{head[0]}")
    }
    off = {name for name, value in (page.cell_defaults | options).items() if value.lower() in ("false", "f")}
    if language in _DIAGRAMS:
        page.finding(
            source.line - 1,
            f"a {language} diagram shows as code; save it as SVG, and write ![Caption](diagram.svg)",
        )
    elif found[1] == "python":
        page.finding(source.line - 1, f"a cell {_ELSEWHERE}")
    elif "eval" not in off:
        page.finding(
            source.line - 1,
            f"{{{found[1]}}} cells are not run, so no output shows; use {{python}} or ```{language}",
        )
    shown = language in _DIAGRAMS or not off & {"echo", "include"}
    html = code_block(page, _LEXERS.get(language, language), source.text[head.end() :]) if shown else ""
    label = options.get("label") or found[2] or ""
    if not (kind := framed_kind(label)):
        return html
    caption = Snippet(options.get(f"{label[:3]}-cap", ""), source.line)
    return Frame(page, kind, labelled(label, source)).html(kind, html, page.inline(caption))


@warns(_INLINE)
def inline(state: InlineState, found: re.Match[str]) -> str:
    language = found[1] or found[2]
    if language == "python":
        return f"an expression {_ELSEWHERE}"
    return f"{language} code is not run, and shows as typed; write `{{python}} x`, or the value"
