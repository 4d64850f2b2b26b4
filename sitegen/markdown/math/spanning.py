r"""`\multicolumn`, which math-core lacks: the cell is marked in the TeX, and widened in the MathML."""

import re

from sitegen.markdown.math.macros import TexError
from sitegen.markdown.patterns import regex

SPANNING = "\U0010fffc"
MULTICOLUMN = (
    r"\\multicolumn\s*\{?([1-9]\d?)\}?\s*\{([^{}]*)\}\s*(\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})"
)

_COVERED = regex(rf"<mtd[^<>]*><mtext>{SPANNING}</mtext></mtd>")
_MARKED = regex(rf'<mtd(?: style="([^"]*)")?><mtext>{SPANNING}(\d+)([lcr])(B?)</mtext>')
_OWN_STYLE = regex(r"(?:text-align|justify-items|border-right):[^;]*;")
_ALIGNMENTS = {
    "l": "text-align: left;justify-items: start;",
    "r": "text-align: right;justify-items: end;",
    "c": "",
}


def marked(found: re.Match[str]) -> str:
    """The cell, and one more for each column that it covers."""
    side = next((letter for letter in found[2] if letter in "lcr"), "l")
    mark = rf"\text{{{SPANNING}{found[1]}{side}{'B' * found[2].rstrip().endswith('|')}}}"
    return mark + found[3] + rf"&\text{{{SPANNING}}}" * (int(found[1]) - 1)


def with_spanning_cells(mathml: str) -> str:
    def widened(cell: re.Match[str]) -> str:
        border = "border-right: 0.05em solid currentcolor;" if cell[4] else ""
        style = _OWN_STYLE.sub("", cell[1] or "") + _ALIGNMENTS[cell[3]] + border
        return f'<mtd columnspan="{cell[2]}" style="{style}">'

    mathml = _MARKED.sub(widened, _COVERED.sub("", mathml))
    if SPANNING in mathml:
        raise TexError("\\multicolumn must be a whole cell of an array", "\\multicolumn")
    return mathml
