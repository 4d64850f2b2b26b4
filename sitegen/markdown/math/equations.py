r"""The rows of a display, and which of them carry a number, a `\label` or a `\tag`."""

import re
from dataclasses import dataclass, field

from sitegen.markdown.math.macros import GROUP, TexError
from sitegen.markdown.patterns import regex

LABEL = r"[^\s{}\\][^\n{}\\]{0,200}"
_OUTER = regex(
    r"\s*\\begin\s*\{((equation|displaymath|align|alignat|flalign|eqnarray|gather|multline)(\*?))\}"
    r"(?:(?:(?<=alignat\})|(?<=alignat\*\}))\s*\{\d+\})?(.*)\\end\s*\{\1\}([\s.,;]*)",
    re.DOTALL,
)
_INNER = regex(r"\\begin\s*\{(equation|align|gather|multline)\*?\}")
_STRUCTURE = regex(r"\\begin\b|\\end\b|\\.|[{}&]", re.DOTALL)
_NUMBERING = regex(rf"\\(label|tag\*?)\s*{GROUP}|\\(?:nonumber|notag)\b")
_TABLE_PIECE = regex(r"</?mtable|</?mtr>")


@dataclass
class Number:
    """What the author asked of one equation number."""

    wanted: bool = False
    labels: list[str] = field(default_factory=list)
    tag: str | None = None
    bare: bool = False  # \tag*, without parentheses

    @property
    def is_shown(self) -> bool:
        return self.wanted or bool(self.labels) or self.tag is not None


def label_id(label: str) -> str:
    """LaTeX allows the spaces that an id cannot have."""
    return "-".join(label.split())


def lay_out(tex: str) -> tuple[str, list[Number]]:
    """TeX with no numbering left in it, and one Number for the whole or one for each row."""
    environment, numbered = "", False
    while outer := _OUTER.fullmatch(tex):
        environment = outer[2]
        numbered = numbered or not (outer[3] or environment == "displaymath")
        tex = outer[4] + outer[5].strip()
    if inner := _INNER.search(tex):
        message = f"{inner[1]} must be the whole formula; inside one, use aligned or gathered"
        raise TexError(message, inner[0])
    rows = split_rows(tex) if "\\\\" in tex or "&" in tex else [[tex]]
    if environment == "eqnarray":
        rows = [[*row[:1], " ".join(row[1:])] for row in rows]
    width = max(map(len, rows))
    lines = ["&".join(row + [""] * (width - len(row))) for row in rows]
    if environment in ("", "equation", "displaymath", "multline"):
        lines = ["\\\\".join(lines)]
    numbers = [Number(numbered and bool(line.strip("& \t\n"))) for line in lines]  # an empty row is a gap
    tex = "\\\\".join([_take_numbering(line, number) for line, number in zip(lines, numbers, strict=True)])
    if len(rows) > 1 or (width > 1 and environment):
        table = "aligned" if width > 1 else "gathered"
        tex = f"\\begin{{{table}}}{tex}\\end{{{table}}}"
    return tex, numbers


def split_rows(tex: str) -> list[list[str]]:
    rows: list[list[str]] = [[]]
    depth = start = 0
    for token in _STRUCTURE.finditer(tex):
        sign = token[0]
        depth += (sign in ("{", "\\begin")) - (sign in ("}", "\\end"))
        if not depth and sign in ("&", "\\\\"):
            rows[-1].append(tex[start : token.start()])
            start = token.end()
            if sign == "\\\\":
                rows.append([])
    rows[-1].append(tex[start:])
    return rows[:-1] if len(rows) > 1 and not "".join(rows[-1]).strip() else rows


def _take_numbering(tex: str, number: Number) -> str:
    for found in _NUMBERING.finditer(tex):
        if found[1] == "label":
            if not re.fullmatch(LABEL, found[2]):
                raise TexError("a label is plain text, such as eq-bayes", found[0])
            number.labels.append(label_id(found[2]))
        elif not found[1]:
            number.wanted = False
        elif number.tag is None:
            number.tag, number.bare = found[2], found[1] == "tag*"
        else:
            raise TexError("an equation has one \\tag; to number each row, use align", found[0])
    if len(number.labels) > 1:
        message = "an equation has one label; to label each row, use align"
        raise TexError(message, f"\\label{{{number.labels[1]}}}")
    return _NUMBERING.sub("", tex)


def with_row_numbers(mathml: str, cells: list[str]) -> str:
    """Ends each row of the outer table with one of `cells`, and starts it with a cell for the margin."""
    depth = 0
    remaining = iter(cells)

    def piece(found: re.Match[str]) -> str:
        nonlocal depth
        depth += (found[0] == "<mtable") - (found[0] == "</mtable")
        if depth == 1 and found[0] == "<mtr>":
            return '<mtr><mtd class="row-margin"></mtd>'
        return next(remaining, "") + found[0] if depth == 1 and found[0] == "</mtr>" else found[0]

    return _TABLE_PIECE.sub(piece, mathml)
