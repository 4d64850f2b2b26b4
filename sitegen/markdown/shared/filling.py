"""What the page fills into a formula: values, references and expressions."""

import re

from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.markup import escape
from sitegen.markdown.math.delimiters import EXPRESSION, Formula
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import computed, crossrefs
from sitegen.markdown.shared.expressions import evaluated
from sitegen.markdown.shared.slots import slot

FROM_PAGE = regex(f"{computed.TEX_VALUE.pattern}|{crossrefs.TEX_REFERENCE.pattern}")
_NUMERAL = regex(r"−?\d[\d.,]*%?")
# Text from outside TeX passes through math-core as one private character, so nothing in it is read as TeX.
_STAND_IN = 0x100000


def converted(state: InlineState, found: Formula, tex: str) -> tuple[str, dict[str, list[str]]]:
    r"""The MathML of a formula that may hold `\val{…}` or `\eqref{…}`, and the texts of each value."""
    page = state.page
    filled: dict[str, list[str]] = {}
    stand_ins: dict[int, str] = {}
    numbers: dict[str, str] = {}  # those that follow a slider, and the element that each replaces

    def replace(command: re.Match[str]) -> str:
        place = state.src.find(command[0], found.start, found.end)
        place = found.start if place < 0 else place + command[0].index("{") + 1
        code = _STAND_IN + len(stand_ins)
        if command[1] is None:
            html = crossrefs.reference(page, command[3], command[2], state.source, place)
        else:
            texts = filled[command[1]] = computed.formatted(page, command[1], state.source, place)
            text, attribute = slot(page, [each.replace(" ", "\u00a0") for each in texts])
            html = f"<span{attribute}>{escape(text)}</span>" if attribute else escape(text)
            if _NUMERAL.fullmatch(text):
                if not attribute:
                    return _as_tex(text)
                numbers[f"<mtext>{chr(code)}</mtext>"] = f"<mn{attribute}>{text}</mn>"
        stand_ins[code] = html
        return f"\\text{{{chr(code)}}}"

    mathml = page.typesetter.convert(FROM_PAGE.sub(replace, tex), found.display)
    for element, number in numbers.items():
        mathml = mathml.replace(element, number)
    return mathml.translate(stand_ins) if stand_ins else mathml, filled


def with_values(typed: str, filled: dict[str, list[str]]) -> list[str]:
    """The formula's TeX: once, or for each state of a slider."""

    def in_state(index: int) -> str:
        tex = {name: _as_tex(texts[index % len(texts)]) for name, texts in filled.items()}
        return computed.TEX_VALUE.sub(lambda value: tex.get(value[1], value[0]), typed)

    return list(map(in_state, range(max(map(len, filled.values()))))) if filled else [typed]


def with_expressions(state: InlineState, found: Formula, typed: str) -> str:
    def value_of(code: re.Match[str]) -> str:
        value = evaluated(state.page, code, state.source.line_at(found.start + code.start()))
        return value.text if value.kind == "markdown" else _as_tex(value.text)

    return EXPRESSION.sub(value_of, typed)


def _as_tex(text: str) -> str:
    if _NUMERAL.fullmatch(text):
        return "{" + text.replace(",", "{,}").replace("%", "\\%") + "}"
    return "\\text{" + re.sub(r"[$%&#_{}]", r"\\\g<0>", text) + "}"
