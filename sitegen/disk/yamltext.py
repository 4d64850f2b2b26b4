"""YAML read as the author typed it: every scalar stays text and keeps its line."""

import re
from dataclasses import dataclass

import yaml

from sitegen.diagnostics import Fault, FaultError

MAX_DEPTH = 20
MAX_ALIASED_VALUES = 1000

# In double quotes YAML turns the start of \tau, \beta or \frac into a control character.
_TEX_ESCAPE = re.compile(r'(?<!\\)(?:\\\\)*(\\(?!x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})[^"\\\n ])')
_TRAILING_COMMENT = re.compile(r"[ \t]+#")
_KEY_AND_TEXT = re.compile(r"\s*(?:- )?([\w-]+):\s+(.{1,500})")
# What comes before a value. Pasted text has no-break spaces there, which YAML takes for letters.
_STRUCTURE = re.compile(r"^[ \xa0-]*(?:[\w-]+:[ \xa0]+)?", re.MULTILINE)
_TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep"


@dataclass(slots=True)
class YamlNode:
    value: "str | list[YamlNode] | dict[str, YamlNode]"
    path: str
    line: int
    key_line: int = 0
    comment: str = ""  # what followed an unquoted scalar on its line: spaces, "#" and the rest
    size: int = 1


def parse_yaml(text: str, path: str, first_line: int = 1) -> YamlNode:
    """Raises FaultError. An empty document is an empty mapping."""
    if "\xa0" in text:
        text = _STRUCTURE.sub(lambda start: start[0].replace("\xa0", " "), text)
    return _Reader(text, path, first_line).document()


class _Reader:
    """Builds nodes from the parser's events, which bounds depth and aliases before they cost anything."""

    def __init__(self, text: str, path: str, first_line: int) -> None:
        self.text, self.path, self.first_line = text, path, first_line
        self.lines = text.split("\n")
        self.events = yaml.parse(text, yaml.CBaseLoader)
        self.anchors: dict[str, YamlNode] = {}
        self.aliased = 0

    def document(self) -> YamlNode:
        try:
            roots = [self.node(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent)]
        except yaml.MarkedYAMLError as error:
            raise self.syntax_fault(error) from None
        except yaml.reader.ReaderError as error:
            line = self.text.encode()[: error.position].count(b"\n")
            message = f"this line has the invisible control character U+{error.character:04X}; delete it"
            raise self.fault(line, message) from None
        if len(roots) > 1:
            raise self.fault(
                roots[1].line - self.first_line, "a second YAML document; remove the '---' above"
            )
        return roots[0] if roots else YamlNode({}, self.path, self.first_line)

    def node(self, event: yaml.Event, depth: int) -> YamlNode:
        assert isinstance(event, yaml.NodeEvent) and event.start_mark
        line = event.start_mark.line
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), line)
        if depth > MAX_DEPTH:
            raise self.fault(line, _TOO_DEEP)
        if getattr(event, "tag", None):
            raise self.fault(line, "YAML drops a word that starts with '!'; put the text in single quotes")
        if isinstance(event, yaml.ScalarEvent):
            if event.anchor and f"*{event.anchor}" not in self.text:
                raise self.fault(
                    line, "YAML drops a word that starts with '&'; put the text in single quotes"
                )
            node = self.scalar(event)
        else:
            children = []
            while not isinstance(child := next(self.events), yaml.CollectionEndEvent):
                children.append(self.node(child, depth + 1))
            value = children if isinstance(event, yaml.SequenceStartEvent) else self.mapping(children)
            node = YamlNode(value, self.path, self.first_line + line, size=1 + sum(c.size for c in children))
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def scalar(self, event: yaml.ScalarEvent) -> YamlNode:
        start, end = event.start_mark, event.end_mark
        assert start and end
        node = YamlNode(event.value, self.path, self.first_line + start.line + (event.style in ("|", ">")))
        if event.style == '"' and (escape := _TEX_ESCAPE.search(self.text, start.index, end.index)):
            raise self.fault(start.line, _escape_advice(escape[1]), start.column + 1)
        if not event.style and _TRAILING_COMMENT.match(self.text, end.index):
            node.comment = self.text[end.index :].partition("\n")[0]
        return node

    def mapping(self, children: list[YamlNode]) -> dict[str, YamlNode]:
        entries: dict[str, YamlNode] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            line = key.line - self.first_line
            if not isinstance(key.value, str):
                raise self.fault(
                    line, "YAML reads '{' as the start of a mapping; put the text in single quotes"
                )
            if key.value in entries:
                first = entries[key.value].key_line
                raise self.fault(line, f"'{key.value}' is already set on line {first}; keep one of the two")
            value.key_line = key.line
            entries[key.value] = value
        return entries

    def alias(self, name: str, line: int) -> YamlNode:
        if name not in self.anchors:
            raise self.fault(line, "YAML reads '*' as an alias; put the text in single quotes")
        original = self.anchors[name]
        self.aliased += original.size
        if self.aliased > MAX_ALIASED_VALUES:
            raise self.fault(line, f"aliases repeat more than {MAX_ALIASED_VALUES} values; write them out")
        return YamlNode(original.value, self.path, original.line, size=original.size)

    def syntax_fault(self, error: yaml.MarkedYAMLError) -> FaultError:
        # An unclosed bracket or quote is noticed later than the line that opened it.
        unclosed = error.context_mark and re.search("flow|quoted|simple key", error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        assert mark
        last = len(self.text.rstrip().split("\n")) - 1
        line = min(mark.line, last)
        advice = ""
        if "escape" in (error.problem or "") or "hexdecimal" in (error.problem or ""):
            advice = f"; {_escape_advice('a backslash')}"
        elif "\t" in self.lines[line]:
            advice = "; indent with spaces, not tabs"
        elif self.lines[line].startswith("```"):
            advice = "; remove the ``` lines around it"
        elif "nesting depth" in (error.problem or ""):
            return self.fault(line, _TOO_DEEP)
        elif entry := _KEY_AND_TEXT.fullmatch(self.lines[line]):
            quoted = entry[2].strip().replace("'", "''")
            advice = f"; if this is text, put it in single quotes: {entry[1]}: '{quoted}'"
        return self.fault(
            line, f"invalid YAML ({error.problem}){advice}", mark.column + 1 if line == mark.line else 0
        )

    def fault(self, line: int, message: str, column: int = 0) -> FaultError:
        return FaultError(Fault(self.path, self.first_line + line, message, column))


def _escape_advice(escape: str) -> str:
    return f"in double quotes YAML reads {escape} as an escape code; use single quotes around this text"
