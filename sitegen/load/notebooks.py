"""A Jupyter notebook as the Markdown of a page, with what it has saved."""

import functools
import json
import re
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, Literal
from unicodedata import normalize
from urllib.parse import quote

import msgspec
from msgspec import Struct

from sitegen.diagnostics import Fault, FaultError
from sitegen.load.fences import outside_fences
from sitegen.model import Output, Source
from sitegen.outputs.bundles import from_bundle, joined
from sitegen.outputs.streams import as_printed, without_frames

MAX_BYTES = 100_000_000

# The tags of Quarto, Jupyter Book and nbconvert.
_TAGS = {
    "remove-cell": {"include": "false"},
    "remove-input": {"echo": "false"},
    "remove-output": {"output": "false"},
    "hide-input": {"code-fold": "true"},
    "raises-exception": {"error": "true"},
}
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=[\s#]*[\w-]+:)")
# A heading, a description as a quotation, and the other keys as a list.
_FASTPAGES = re.compile(
    r"(?=(?s:.*)\n- (?:toc|badges|categories) ?:)# .+\n+(?:>.+\n+)?(?:- [a-z_]+ ?:.*\s*)++"
)
_FASTPAGES_VIDEO = re.compile(r"^> ?youtube: *(\S+) *$")
_HEADING = re.compile(r" {0,3}#{1,6}[ \t]+(.+?)(?:[ \t]+#+|[ \t]*\{#[^{}]*\})?[ \t]*")
_HIDDEN_PROSE = re.compile(r"\s*#(?:[ \t]?\|[ \t]*)?hide[ \t]*$", re.MULTILINE)  # to nbdev and fastpages
_MODULE_NAME = re.compile(r"\s*#[ |]*default_exp [\w.]+\s*")  # a cell for nbdev alone
_TIGHT_HEADING = re.compile(r"^#{1,6}+(?=[^\s#|])")  # Colab needs no space after the hashes
_WARNING_PLACE = re.compile(r"^\S.*?:\d+: (?=\w*Warning: )", re.MULTILINE)


class _SavedOutput(Struct):
    output_type: Literal["stream", "display_data", "execute_result", "error"]
    name: str = "stdout"
    text: str | list[str] = ""
    data: dict[str, Any] = {}
    metadata: dict[str, Any] = {}
    ename: str = ""
    evalue: str = ""


class _CellMetadata(Struct):
    tags: list[str] = []
    raw_mimetype: str | None = None
    hide_input: Any = False  # the classic notebook's extension


class _SavedCell(Struct):
    cell_type: Literal["markdown", "code", "raw"]
    source: str | list[str]
    metadata: _CellMetadata = msgspec.field(default_factory=_CellMetadata)
    outputs: list[_SavedOutput] = []
    attachments: dict[str, dict[str, Any]] | None = None

    @property
    def options(self) -> dict[str, str]:
        tags = (_TAGS.get(tag.replace("_", "-"), {}) for tag in self.metadata.tags)
        hidden = {"echo": "false"} if self.metadata.hide_input is True else {}
        return hidden | {name: value for options in tags for name, value in options.items()}


class _Kernel(Struct):
    language: str = "python"


class _Metadata(Struct):
    colab: Any = None
    kernelspec: _Kernel = msgspec.field(default_factory=_Kernel)


class _File(Struct):
    """Only what a page uses. nbformat's own schema also refuses much that Jupyter and Colab open."""

    nbformat: Literal[4]
    cells: list[_SavedCell]
    metadata: _Metadata = msgspec.field(default_factory=_Metadata)


@dataclass
class Notebook:
    syntax: str  # the language of its code
    lines: list[str] = field(default_factory=list)
    places: list[tuple[int, int]] = field(default_factory=list)  # the cell of each line, and its line there
    code: dict[int, _SavedCell] = field(default_factory=dict)  # by the line of its fence
    attachments: dict[str, dict[str, Any]] = field(default_factory=dict)
    findings: list[Fault] = field(default_factory=list)

    def outputs(self, line: int) -> list[Output]:
        """What the cell whose fence is on this line showed."""
        outputs: list[Output | None] = []
        for (kind, stream), run in groupby(self.code[line].outputs, lambda o: (o.output_type, o.name)):
            if kind == "stream":
                text = as_printed("".join(joined(each.text) for each in run))
                outputs.append(Output("text", text) if stream == "stdout" else self._warning(text))
            elif kind == "error":  # the traceback is left out, for it quotes code that may be hidden
                outputs += [Output("error", as_printed(f"{each.ename}: {each.evalue}")) for each in run]
            else:
                outputs += [from_bundle(each.data, each.metadata) for each in run]
        return [output for output in outputs if output and (output.text or output.table)]

    def _warning(self, text: str) -> Output:
        """Without the author's paths, or the line of a cell that Python quotes."""
        lines = _WARNING_PLACE.sub("", without_frames(text)).split("\n")
        return Output("warning", "\n".join(line for line in lines if line not in self._as_quoted))

    @functools.cached_property
    def _as_quoted(self) -> set[str]:
        return {f"  {line.strip()}" for cell in self.code.values() for line in _text(cell).split("\n")}

    def add(self, cell: int, lines: list[str], first: int = 1) -> None:
        self.lines += lines
        self.places += [(cell, max(1, first + offset)) for offset in range(len(lines))]


def read_notebook(source: Source) -> Notebook:
    """Raises FaultError."""
    file = Path(source.file)
    try:
        if file.stat().st_size > MAX_BYTES:
            message = f"larger than the limit of {MAX_BYTES // 10**6} MB; clear its largest outputs"
            raise FaultError(Fault(source.path, 0, message))
        return _converted(file.read_bytes(), source.path)
    except OSError as error:
        raise FaultError(Fault(source.path, 0, f"cannot read this file: {error.strerror}")) from None


@functools.lru_cache(maxsize=2)
def _converted(raw: bytes, path: str) -> Notebook:
    file = _decoded(raw, path)
    notebook = Notebook(file.metadata.kernelspec.language.lower())
    cells = {number: cell for number, cell in enumerate(file.cells, 1) if _is_content(cell)}
    texts = {number: _text(cell).split("\n") for number, cell in cells.items()}
    prose = [number for number, cell in cells.items() if cell.cell_type != "code"]
    for lines in (texts[number] for number in prose if file.metadata.colab is not None):
        for place in outside_fences(lines)[0]:
            lines[place] = _TIGHT_HEADING.sub(r"\g<0> ", lines[place])
    _add_front_matter(notebook, {number: texts[number] for number in prose}, path)
    for number, cell in cells.items():
        lines = texts[number]
        if cell.cell_type == "code":
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", "\n".join(lines)))])
            notebook.code[len(notebook.lines) + 1] = cell
            notebook.add(number, [f"{fence}{{python}}", *lines, fence, ""], first=0)
        else:
            lines = _with_own_attachments(notebook, number, cell, lines)
            if unclosed := outside_fences(lines)[1]:
                message = (
                    f"this cell ends inside a block of code; close it with {unclosed} on a line of its own"
                )
                notebook.findings.append(Fault(path, len(notebook.lines) + len(lines), message))
            notebook.add(number, [*lines, unclosed, ""])
    return notebook


def _decoded(raw: bytes, path: str) -> _File:
    try:
        content = json.loads(raw)
        if isinstance(content, dict) and content.get("nbformat") == 3:
            import nbformat

            content = nbformat.reads(raw.decode("utf-8-sig"), as_version=4)  # type: ignore[no-untyped-call]
        return msgspec.convert(content, _File)
    except Exception as error:  # nbformat raises whatever a malformed file leads it to
        why = re.sub(r" - at `\$\.cells\[(\d+)\].*", lambda at: f", in cell {int(at[1]) + 1}", str(error))
        message = f"this is not a valid notebook ({why[:200]}); open it in Jupyter and save it again"
        raise FaultError(Fault(path, 0, message)) from None


def _is_content(cell: _SavedCell) -> bool:
    if _MODULE_NAME.fullmatch(_text(cell)):
        return False
    if cell.cell_type == "code":
        return bool(cell.outputs or _text(cell).strip())
    is_for_the_web = cell.metadata.raw_mimetype in (None, "", "text/markdown", "text/html")
    is_hidden = "include" in cell.options or _HIDDEN_PROSE.match(_text(cell))
    return is_for_the_web and (not is_hidden or bool(_FRONT_MATTER.match(_text(cell))))


def _text(cell: _SavedCell) -> str:
    return normalize("NFC", re.sub("\r\n?", "\n", joined(cell.source)))


def _add_front_matter(notebook: Notebook, prose: dict[int, list[str]], path: str) -> None:
    """Blanks in `prose` the lines that it takes."""
    number = next((n for n, lines in prose.items() if _FRONT_MATTER.match("\n".join(lines))), 0)
    block, start = ["---", "---"], 0
    if lines := prose.get(number, []):
        rules = [place for place, line in enumerate(lines) if line.strip() in ("---", "...")]
        if len(rules) < 2:
            raise FaultError(
                Fault(path, 0, f"cell {number}: the front matter does not end; close it with '---'")
            )
        start, end = rules[0], rules[1] + 1
        block, lines[start:end] = ["---", *lines[start + 1 : end]], [""] * (end - start)
    elif prose and _FASTPAGES.fullmatch("\n".join(lines := prose[number := min(prose)])):
        block = [*map(_from_fastpages, lines), "---"]
        block[0], lines[1:] = "---", []
        for lines in prose.values():
            lines[:] = [_FASTPAGES_VIDEO.sub(r"{{< video \1 >}}", line) for line in lines]
    notebook.add(number or 1, block[:-1], start + 1)
    if not any(line.lower().startswith("title:") for line in block):
        title, cell, line = _take_title(notebook, prose, path)
        notebook.add(cell, [f"title: {_quoted(title)}"], line)
    notebook.add(number or 1, ["---"], start + len(block))


def _from_fastpages(line: str) -> str:
    """Its `image` is named from the top of a site that is not here."""
    if line.startswith(">"):
        return f"description: {_quoted(line[1:].strip())}"
    key, _, value = line[2:].partition(":")  # unlike YAML, it needs no space after the colon
    return f"{key}: {value}" if line.startswith("- ") and key != "image" else ""


def _quoted(text: str) -> str:
    """As YAML. fastpages has its authors put a title in double quotes."""
    return "'{}'".format(re.sub(r'^"([^"]*)"$', r"\1", text).replace("'", "''"))


def _take_title(notebook: Notebook, prose: dict[int, list[str]], path: str) -> tuple[str, int, int]:
    """With its cell and line."""
    for number, lines in prose.items():
        for place in outside_fences(lines)[0]:
            if heading := _HEADING.fullmatch(lines[place]):
                lines[place] = ""
                return heading[1], number, place + 1
    message = "this notebook has no title, so its folder's name stands in; start it with '# Its title'"
    notebook.findings.append(Fault(path, 0, message))
    return re.sub("[-_]+", " ", Path(path).parent.name), 1, 1


def _with_own_attachments(notebook: Notebook, number: int, cell: _SavedCell, lines: list[str]) -> list[str]:
    """Each cell may have an image.png of its own; the later ones become 7-image.png and so on."""
    for name, bundle in (cell.attachments or {}).items():
        if notebook.attachments.setdefault(name, bundle) != bundle:
            notebook.attachments[f"{number}-{name}"] = bundle
            written = re.compile(f"(?<=attachment:)(?={re.escape(name)}|{re.escape(quote(name))})")
            lines = [written.sub(f"{number}-", line) for line in lines]
    return lines
