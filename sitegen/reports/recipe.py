"""report.yaml: the one place that says which file a report reads, and with which options."""

import os
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

import yaml

from sitegen.diagnostics import Fault, FaultError, InputError, suggestion
from sitegen.disk.textfiles import read_text
from sitegen.disk.yamltext import YamlNode, parse_yaml
from sitegen.reports.parts import PARTS
from sitegen.thresholds import DecisionOptions
from sitegen.thresholds.decision_words import ScoreError
from sitegen.thresholds.privacy import MIN_ROWS

RECIPE = "report.yaml"
VERSION = "1"

_HEADER = """\
# The file of scores, from this folder, and the options of 'sitegen threshold'.
# Change either, and the whole report follows.
"""


@dataclass(frozen=True)
class Recipe:
    file: str
    options: DecisionOptions
    min_rows: int = MIN_ROWS
    leave_out: tuple[str, ...] = ()

    def as_yaml(self) -> str:
        keys = {name.replace("_", "-"): value for name, value in self.options.as_data().items()}
        data = {"version": int(VERSION), "file": self.file, **keys, "min-rows": self.min_rows}
        return _HEADER + yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=1000)


def read_recipe(path: Path) -> Recipe:
    name = _from_site(path)
    document = parse_yaml(read_text(path, name), name)
    if not isinstance(document.value, dict) or "file" not in document.value:
        raise FaultError(Fault(name, 1, "name the scores on a line such as 'file: ../../data/scores.csv'"))
    nodes = {key.replace("_", "-"): node for key, node in document.value.items()}
    if (version := nodes.pop("version", None)) and version.value != VERSION:
        raise _fault(version, "a later sitegen wrote this report; upgrade sitegen")
    source = nodes.pop("file")
    file = PureWindowsPath(" ".join(_texts(source))).as_posix()
    if not (path.parent / file).exists():
        raise _fault(
            source, f"there is no file {file}, and no frozen results stand for it; bring it or name another"
        )
    min_rows = MIN_ROWS
    if floor := nodes.pop("min-rows", None):
        if not (isinstance(floor.value, str) and floor.value.isdecimal() and int(floor.value)):
            raise _fault(floor, "min-rows must be a whole number from 1")
        min_rows = int(floor.value)
    leave_out = _texts(parts) if (parts := nodes.pop("leave-out", None)) else []
    if parts and (unknown := next((part for part in leave_out if part not in PARTS), None)):
        hint = suggestion(unknown, PARTS) or f"; the parts are {', '.join(PARTS)}"
        raise _fault(parts, f"a report has no part '{unknown}'{hint}")
    return Recipe(file, _options(nodes), min_rows, tuple(leave_out))


def refuse_published(file: Path, min_rows: int) -> None:
    """All of static/ is published, whether or not a page links to it."""
    for folder in [*Path(os.path.abspath(file)).parents, *file.resolve().parents] if min_rows > 1 else ():
        if folder.name.lower() == "static" and (folder.parent / "content" / "site.yaml").exists():
            raise InputError(
                f"{file.name} is under static/, where every build publishes all its rows; move it out, as to "
                "data/ beside content/. If the rows are public, set min-rows to 1"
            )


def in_a_recipe(error: ScoreError, lang: str) -> str:
    return f". In {RECIPE}, an option such as --weight COL is the line 'weight: COL'" * (
        "--" in error.text(lang)
    )


def _options(nodes: dict[str, YamlNode]) -> DecisionOptions:
    data = [(key, node.value if isinstance(node.value, str) else _texts(node)) for key, node in nodes.items()]
    try:
        return DecisionOptions.from_data(dict(data))
    except InputError as error:
        # The line at fault is the first that brings this error about.
        for count, node in enumerate(nodes.values(), 1):
            try:
                DecisionOptions.from_data(dict(data[:count]))
            except InputError as early:
                if str(early) == str(error):
                    raise _fault(node, str(error)) from None
        raise


def _texts(node: YamlNode) -> list[str]:
    texts = [item.value for item in (node.value if isinstance(node.value, list) else [node])]
    if not all(isinstance(text, str) for text in texts):
        raise _fault(node, "write text here, or a list such as [a, b]")
    return list(map(str, texts))


def _fault(node: YamlNode, message: str) -> FaultError:
    return FaultError(Fault(node.path, node.line, message))


def _from_site(path: Path) -> str:
    return "content/" + path.as_posix().rpartition("/content/")[2]
