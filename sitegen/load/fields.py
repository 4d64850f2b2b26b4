"""Typed fields out of a YAML mapping, with a fault for each one that is wrong."""

import re
from collections.abc import Collection

from sitegen.diagnostics import Fault, suggestion
from sitegen.disk.yamltext import YamlNode
from sitegen.model import Macro, Passage

_FLAGS = {
    "true": True,
    "yes": True,
    "on": True,
    "sim": True,
    "false": False,
    "no": False,
    "off": False,
    "não": False,
}
# "# to revise" is a remark, unlike "#2" and "#hashtag". In a sentence it may be "the # of cases",
# unless it is set off by more than one space.
_SENTENCES = ("title", "subtitle", "description", "abstract")
_REMARK = re.compile(r"#+\s+[^\d\s]")
# Unlike "Silva, Ana" or "Ana Silva, Jr.", these may be several people.
_FULL_NAMES = re.compile(r"[^,\s]+ [^,]+, ?[^,\s]+ .+")
_NAME_PARTS = ("given", "dropping-particle", "non-dropping-particle", "family")
_MACRO_NAME = re.compile(r"\\?([A-Za-z]+)")


class Fields:
    def __init__(self, mapping: YamlNode, known: Collection[str]) -> None:
        self.faults: list[Fault] = []
        self.nodes = self._known(mapping, known)

    def lift(self, key: str, known: Collection[str]) -> None:
        """Takes the keys under `key` in place of any that stand beside it."""
        if node := self.nodes.pop(key, None):
            self.nodes |= self._known(node, known)

    def _known(self, mapping: YamlNode, known: Collection[str]) -> dict[str, YamlNode]:
        nodes: dict[str, YamlNode] = {}
        if not isinstance(mapping.value, dict):
            self.fail(mapping, "expected lines of the form 'key: value', with a space after the colon")
            return nodes
        for key, node in mapping.value.items():
            name = key.lower()
            if name not in known:
                self.unknown(key, node, known)
            elif name in nodes:
                self.fail(
                    node, f"'{name}' is already set on line {nodes[name].key_line}; keep one of the two"
                )
            elif node.value != "" or node.comment:
                nodes[name] = node
        return nodes

    def unknown(self, key: str, node: YamlNode, known: Collection[str], hint: str = "") -> None:
        hint = hint or suggestion(key, known) or f"; the keys are {', '.join(known)}"
        self.faults.append(Fault(node.path, node.key_line, f"unknown key '{key}'{hint}"))

    def fail(self, node: YamlNode, message: str) -> None:
        self.faults.append(Fault(node.path, node.line, message))

    def scalar(self, key: str, node: YamlNode | None = None) -> str | None:
        node = node or self.nodes.get(key)
        if node is None:
            return None
        if isinstance(node.value, str):
            return node.value.strip()
        self.fail(
            node, f"'{key}' must be one piece of text; if it has '[', '{{' or ': ', put it in single quotes"
        )
        return None

    def prose(self, key: str, node: YamlNode | None = None) -> Passage | None:
        """Text for readers, of which YAML must not have cut anything off."""
        node = node or self.nodes.get(key)
        text = self.scalar(key, node)
        if node is None or text is None:
            return None
        comment = node.comment.lstrip()
        in_sentence = key in _SENTENCES and node.comment.startswith(" #")
        if comment and (in_sentence or not _REMARK.match(comment)):
            whole = f"{text} {comment}".strip().replace("'", "''")
            self.fail(
                node,
                f"YAML drops '{comment}' as a comment; to keep it, write '{whole}' in single quotes",
            )
        return Passage(" ".join(text.split()), node.path, node.line)

    def items(self, key: str) -> list[YamlNode]:
        """Those of a list, or the one that stands in its place."""
        node = self.nodes.get(key)
        return [] if node is None else node.value if isinstance(node.value, list) else [node]

    def texts(self, key: str, separator: str = ",") -> list[str]:
        """A list, or one line of items."""
        node = self.nodes.get(key)
        if node is None:
            return []
        if isinstance(node.value, list):
            items = [passage.text for item in node.value if (passage := self.prose(key, item))]
        else:
            items = passage.text.split(separator) if (passage := self.prose(key)) else []
        return list(dict.fromkeys(item.strip() for item in items if item.strip()))

    def authors(self, key: str = "authors") -> list[str]:
        """Names, or Quarto's maps. Under `author`, as in Quarto, a line with commas is one name."""
        node = self.nodes.get(key)
        if not (node and isinstance(node.value, str)):
            return list(dict.fromkeys(filter(None, (self._name(key, item) for item in self.items(key)))))
        names = self.texts(key, separator=";")
        if key == "authors" and len(names) == 1 and _FULL_NAMES.fullmatch(names[0]):
            self.fail(node, f"write several authors as [{names[0]}], or one as ['{names[0]}']")
        return names

    def _name(self, key: str, node: YamlNode) -> str:
        if not isinstance(node.value, dict):
            return passage.text if (passage := self.prose(key, node)) else ""
        whole = node.value.get("name") or node.value.get("literal")
        parts = [whole] if whole else [node.value[part] for part in _NAME_PARTS if part in node.value]
        if not parts:
            self.fail(node, "an author needs a line 'name: …'")
        return " ".join(self._name(key, part) for part in parts)

    def choice(self, key: str, words: tuple[str, ...] = ()) -> str | None:
        """One of "true", "false" and `words`; None if it is not set."""
        text = self.scalar(key)
        if text is None:
            return None
        if (word := text.lower()) in _FLAGS:
            return str(_FLAGS[word]).lower()
        if word in words:
            return word
        self.fail(self.nodes[key], f"'{key}' must be {' or '.join(['true', 'false', *words])}, not '{text}'")
        return None

    def flag(self, key: str, default: bool) -> bool:
        word = self.choice(key)
        return default if word is None else word == "true"

    def integer(self, key: str) -> int | None:
        text = self.scalar(key)
        if text is not None and not re.fullmatch(r"[-+]?[0-9]{1,9}", text):
            self.fail(self.nodes[key], f"'{key}' must be a whole number, not '{text}'")
            return None
        return None if text is None else int(text)

    def macros(self) -> list[Macro]:
        node = self.nodes.get("macros")
        if node is None:
            return []
        if not isinstance(node.value, dict):
            self.fail(node, r"give each macro a line of its own, such as  R: '\mathbb{R}'")
            return []
        macros = []
        for key, definition in node.value.items():
            if not (name := _MACRO_NAME.fullmatch(key)):
                self.fail(definition, f"a macro's name is made of letters only, unlike '{key}'")
            elif body := self.prose(key, definition):
                macros.append(Macro(name[1], body))
        return macros
