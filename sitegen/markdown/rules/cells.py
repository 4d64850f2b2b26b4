"""Code cells, ```{python}, with their outputs, and expressions in prose, `{python} x`."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.markup import escape
from sitegen.markdown.math.delimiters import EXPRESSION
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.attributes import labelled
from sitegen.markdown.shared.code_blocks import code_block
from sitegen.markdown.shared.expressions import ask_for_cell, evaluated
from sitegen.markdown.shared.frames import FRAMED, Frame
from sitegen.markdown.shared.layouts import columns
from sitegen.markdown.shared.matching import reads
from sitegen.markdown.shared.outputs import PICTURES, PRINTED, output_html
from sitegen.markdown.snippets import Snippet
from sitegen.model import CellText, Output, ShownCell

_CELL = regex(r"\{python[\s,}]")
_PREFIXES = ("fig", "tbl")


def cell(page: Context, block: Block) -> str | None:
    line = block.source.line - 1
    if not _CELL.match(block.info) or not page.is_typed(line):  # what an output holds is never run
        return None
    shown = ask_for_cell(page, CellText(block.source.text, line, block.info))
    if not shown:
        return ""
    placing = _Placing(page, shown, line)
    html = placing.code() + placing.outputs()
    if html:
        page.host.need("css/cells.css")
    return html and f'<div class="cell">\n{html}</div>\n'


def expression(state: InlineState, silent: bool) -> bool:
    is_one = state.src.startswith("`{python}", state.pos)
    return is_one and state.page.is_typed(state.source.line_at(state.pos)) and _value(state, silent)


@reads(EXPRESSION)
def _value(state: InlineState, found: re.Match[str]) -> str:
    line = state.source.line_at(state.pos)
    value = evaluated(state.page, found, line)
    if value.kind == "markdown":
        return state.page.inline(Snippet(value.text, line))
    return escape(value.text) if value.kind == "value" else f"<code>{escape(value.text)}</code>"


class _Placing:
    def __init__(self, page: Context, cell: ShownCell, line: int) -> None:
        self.page, self.cell, self.line = page, cell, line
        self.label = cell.options.get("label", "")
        self.prose = {
            name: [page.inline(Snippet(each.text, each.line)) for each in passages]
            for name, passages in cell.captions.items()
        }
        self.alts = iter(self.prose.get("fig-alt", []))
        self.alt = ""

    def code(self) -> str:
        page, cell, options = self.page, self.cell, self.cell.options
        if not cell.code:
            return ""
        html = code_block(page, cell.syntax, f"{cell.code}\n", filename=options.get("filename", ""))
        fold = options.get("code-fold", "false")
        if fold == "false":
            return html
        summary = "".join(self.prose.get("code-summary", [])) or escape(page.language.text("cells.code"))
        state = " open" if fold == "show" else ""
        return f'<details class="cell-fold"{state}><summary>{summary}</summary>\n{html}</details>\n'

    def outputs(self) -> str:
        """Those that a label or a caption is about come together, where the first of them stood."""
        outputs = self.cell.outputs
        prefix = next((each for each in _PREFIXES if self.label.startswith(f"{each}-")), "")
        numbered = bool(prefix)
        prefix = prefix or next((each for each in _PREFIXES if f"{each}-cap" in self.prose), "")
        if not (prefix or "layout-ncol" in self.cell.options):
            return self._loose(outputs)
        wanted = ("table", "html", "markdown") if prefix == "tbl" else PICTURES
        places = [place for place, each in enumerate(outputs) if each.kind in wanted]
        places = places or [place for place, each in enumerate(outputs) if each.kind not in PRINTED]
        places = places or [place for place, each in enumerate(outputs) if each.kind == "text"]
        if not (places or numbered):
            return self._loose(outputs)
        first = places[0] if places else len(outputs)
        return (
            self._loose(outputs[:first])
            + self._framed(prefix or "fig", self.label if numbered else "", [outputs[n] for n in places])
            + self._loose(
                [each for place, each in enumerate(outputs) if place > first and place not in places]
            )
        )

    def _loose(self, outputs: Sequence[Output]) -> str:
        parts = [(each, self._html(each, "")) for each in outputs]
        return "".join(
            f'<figure class="figure">{h}</figure>\n' if o.kind in PICTURES else h for o, h in parts
        )

    def _framed(self, prefix: str, label: str, outputs: list[Output]) -> str:
        """As in Quarto, several captions make as many figures, and subcaptions make the parts of one."""
        kind = FRAMED[prefix]
        captions, subcaptions = (self.prose.get(f"{prefix}-{name}", []) for name in ("cap", "subcap"))
        if len(captions) > 1:
            return self._side_by_side(self._parts(kind, label, outputs, captions))
        frame, caption = self._frame(kind, label), "".join(captions)
        if subcaptions:
            with frame.holding():
                parts = self._parts(kind, label, outputs, subcaptions, caption)
        else:
            parts = [self._html(each, caption) for each in outputs]
        return frame.html(kind, self._side_by_side(parts), caption)

    def _parts(
        self, kind: str, label: str, outputs: list[Output], captions: list[str], whole: str = ""
    ) -> list[str]:
        parts = []
        for number, (output, caption) in enumerate(zip_longest(outputs, captions), 1):
            frame = self._frame(kind, label and f"{label}-{number}")
            content = self._html(output, caption or whole) if output else ""
            parts.append(frame.html(kind, content, caption or ""))
        return parts

    def _frame(self, kind: str, label: str) -> Frame:
        return Frame(self.page, kind, labelled(label, Snippet("", self.line)))

    def _side_by_side(self, parts: list[str]) -> str:
        count = int(self.cell.options.get("layout-ncol", 1))
        return columns(self.page, count, parts) if count > 1 and len(parts) > 1 else "".join(parts)

    def _html(self, output: Output, caption: str) -> str:
        if output.kind in PICTURES:
            self.alt = next(self.alts, self.alt)
            if not (caption := self.alt or caption):
                message = "this cell's figure has no text alternative; describe it in '#| fig-alt: …'"
                self.page.finding(self.line, message)
                caption = escape(self.page.language.text("cells.figure"))
        return output_html(self.page, output, caption, self.line)
