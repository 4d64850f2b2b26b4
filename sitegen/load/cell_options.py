"""A cell's `#|` options, apart from its code."""

import re

from msgspec import Struct

from sitegen.diagnostics import Fault, FaultError, suggestion
from sitegen.disk.yamltext import YamlNode, parse_yaml
from sitegen.load.execution import CELL_DEFAULTS
from sitegen.load.fields import Fields
from sitegen.model import CellText, Passage, is_for_quarto

CHOICES = {name: words for name, words in CELL_DEFAULTS.items() if name != "enabled"}
CAPTIONS = ("fig-cap", "fig-subcap", "fig-alt", "tbl-cap", "tbl-subcap", "code-summary")
OPTIONS = ("label", "filename", "layout-ncol", *CHOICES, *CAPTIONS)
# Quarto's and knitr's, for matters that the theme settles, and what `quarto convert` keeps of a notebook.
_PASSED_OVER = frozenset(
    """
    fig-align fig-asp fig-cap-location fig-dpi fig-env fig-format fig-height fig-link fig-pos fig-responsive
    fig-scap fig-show fig-width out-height out-width tbl-cap-location tbl-colwidths cap-location lst-cap
    lst-label code-annotations code-block-bg code-block-border-left
    code-copy code-line-numbers code-overflow source-line-numbers layout
    layout-align layout-nrow layout-valign column fig-column tbl-column class classes class-output
    class-source attr-output attr-source output-location panel cache collapse comment context df-print dpi
    message results tidy html-table-processing lightbox renderings title padding id tags colab outputid
    execution executioninfo executetime jupyter vscode pycharm scrolled trusted editable slideshow
    """.split()  # noqa: SIM905
)
_OPTION_LINE = re.compile(r"\s*#[ \t]?\|[ \xa0]?(.*)")
_HIDING_OPTION = re.compile(r"#[ \t]?\|\s*(?:echo|include|output):\s*false")
_IN_FENCE = re.compile(r"""([\w.-]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s,}]+))?""")
# nbdev's and fastpages', which have no value, and the options that they stand for.
_DIRECTIVE = re.compile(r"\s*#(?:[ \t]?\|[ \t]*(\w+)(?:[ \t][^:]*)?|[ \t]*((?:hide|collapse)[\w-]*)[ \t]*)")
_DIRECTIVES = {
    "hide": {"include": "false"},
    "hide_input": {"echo": "false"},
    "hide_output": {"output": "false"},
    "collapse": {"code-fold": "true"},
    "collapse_hide": {"code-fold": "true"},
    "collapse_show": {"code-fold": "show"},
    **{name: {} for name in ("collapse_output", "export", "exports", "exporti", "default_exp")},
}


class Cell(Struct):
    text: CellText
    code: str
    line: int  # where the code starts
    options: dict[str, str] = {}
    captions: dict[str, list[Passage]] = {}
    faults: list[Fault] = []
    findings: list[Fault] = []

    @property
    def inline(self) -> bool:
        return not self.text.info


def read_cell(text: CellText, path: str) -> Cell:
    if not text.info:
        return Cell(text, text.text.strip(), text.line)
    lines, yaml = text.text.rstrip().split("\n"), []
    implied: dict[str, str] = {}
    magic = lines[:1] if lines[0].startswith("%%") else []  # which must stay first
    yaml += [""] * len(magic)
    for line in lines[len(magic) :]:
        directive, option = _DIRECTIVE.fullmatch(line), _OPTION_LINE.fullmatch(line)
        word = (directive[1] or directive[2]).replace("-", "_") if directive else ""
        if word in _DIRECTIVES or not line.strip():
            implied |= _DIRECTIVES.get(word, {})
            yaml.append("")
        elif option:
            yaml.append(option[1])
        else:
            break
    cell = Cell(text, "\n".join(magic + lines[len(yaml) :]), text.line + 1 + len(yaml) - len(magic), implied)
    for number, line in enumerate(lines[len(yaml) :], text.line + 1 + len(yaml)):
        if _HIDING_OPTION.match(line):
            message = "this option hides nothing, for code or a comment is above it; move it to the top"
            cell.findings.append(Fault(path, number, message))
    try:
        _read_options(cell, parse_yaml("\n".join(yaml), path, text.line + 1))
    except FaultError as error:
        cell.faults += error.faults
    return cell


def _read_options(cell: Cell, mapping: YamlNode) -> None:
    if not isinstance(mapping.value, dict):
        message = "write each option as '#| name: value', with a space after the colon"
        raise FaultError(Fault(mapping.path, mapping.line, message))
    written = {**_in_fence(cell.text, mapping.path), **mapping.value}
    nodes = {name.lower().replace(".", "-"): node for name, node in written.items()}
    for name, node in nodes.items():
        if name not in OPTIONS and name not in _PASSED_OVER:
            near = suggestion(name, OPTIONS)
            hint = near or f"; the options are {', '.join(OPTIONS)}"
            # Quarto takes any name, so in its files only what looks misspelt stops a build.
            reports = cell.faults if near or not is_for_quarto(node.path) else cell.findings
            reports.append(Fault(node.path, node.key_line, f"unknown option '{name}'{hint}"))
    mapping.value = {name: node for name, node in nodes.items() if name in OPTIONS}
    fields = Fields(mapping, OPTIONS)
    found = {name: fields.choice(name, words) for name, words in CHOICES.items()}
    found |= {name: fields.scalar(name) for name in ("label", "filename")}
    found["layout-ncol"] = str(max(0, fields.integer("layout-ncol") or 0) or "")
    cell.options |= {name: value for name, value in found.items() if value}
    for name in CAPTIONS:
        if passages := [passage for item in fields.items(name) if (passage := fields.prose(name, item))]:
            cell.captions[name] = passages
    cell.faults += fields.faults


def _in_fence(text: CellText, path: str) -> dict[str, YamlNode]:
    """knitr's way: {python a-label, echo=FALSE}."""
    nodes = {}
    for name, value in _IN_FENCE.findall(text.info.removeprefix("{python")):
        if value or not name.startswith("."):
            plain = {"T": "true", "F": "false"}.get(value, value.strip("\"'")) if value else name
            nodes[name if value else "label"] = YamlNode(plain, path, text.line, text.line)
    return nodes
