"""A formula on a line of its own, with its numbers and labels."""

import re

from sitegen.markdown.engine.context import Label
from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.markup import escape
from sitegen.markdown.math.delimiters import Formula
from sitegen.markdown.math.equations import Number, with_row_numbers
from sitegen.markdown.math.macros import TexError
from sitegen.markdown.shared import numbering


def push_display(
    state: InlineState, found: Formula, mathml: str, numbers: list[Number], label: tuple[str, int] | None
) -> None:
    if label:
        if any(number.labels for number in numbers):
            raise TexError(f"this equation has both \\label and {{#{label[0]}}}; keep one", "\\label")
        tag = next((number for number in numbers if number.tag is not None), Number())
        numbers = [Number(True, [label[0]], tag.tag, tag.bare)]
    made = [_number(state, found, number, label[1] if label else None) for number in numbers]
    id, shown, kind = "", "", "equation"
    if len(made) == 1:
        id, shown = made[0]
    elif any(shown for _, shown in made):
        cells = [f'<mtd class="row-number"{id}><mtext>{shown}</mtext></mtd>' for id, shown in made]
        mathml = with_row_numbers(mathml, cells)
        kind = "equation equation-rows"
    mathml = numbering.take_anchor(state.page) + mathml
    block, span = (
        f'<{tag} class="{kind}"{id}><{tag} class="equation-body" tabindex="0">{mathml}</{tag}>{shown}</{tag}>'
        for tag in ("div", "span")
    )
    state.push_block(block + "\n", span if state.page.site else mathml.replace(' display="block"', "", 1))


def _number(state: InlineState, found: Formula, number: Number, place: int | None) -> tuple[str, str]:
    """The id attribute and the HTML of one equation number."""
    page = state.page
    if not number.is_shown:
        return "", ""
    if number.tag is None:
        text = numbering.next_number(page)
    elif re.search(r"[$\\]", number.tag):
        tex = number.tag if number.tag[0] == "\\" else f"\\text{{{number.tag}}}"
        text = page.typesetter.convert(page.typesetter.expand(tex)[0], False)
    else:
        text = escape(number.tag)
    shown = text if number.bare else f"({text})"
    if not number.labels:
        return "", f'<span class="equation-number">{shown}</span>'
    name = number.labels[0]
    if place is None:
        find = state.src.rfind if name in page.ids else state.src.find
        place = max(found.start, find(f"\\label{{{name}}}", found.start, found.end))
    page.claim_id(name, state.source, place)
    page.labels[name] = Label("equation", text)
    return f' id="{escape(name)}"', f'<a class="equation-number" href="#{escape(name)}">{shown}</a>'
