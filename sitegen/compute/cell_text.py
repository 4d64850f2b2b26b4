"""The text of an output as a page has it: in the page's words, and with no path of the author's machine."""

import base64
import html
import json
import os
import re
from pathlib import Path
from urllib.parse import quote

from msgspec.structs import replace

from sitegen.compute.phrasebook import JSON, MARKUP, PLAIN, Notation, Phrasebook
from sitegen.model import Output, Table
from sitegen.outputs.streams import as_printed


class Rewriter:
    def __init__(self, phrases: Phrasebook, root: Path) -> None:
        self._phrases = phrases
        # On Windows, repr() doubles the backslashes of a string, and turns those of a Path forward.
        self._roots = {root.as_uri()} | {
            written
            for path in (str(root), root.as_posix())
            for written in (path, repr(path)[1:-1], json.dumps(path)[1:-1], html.escape(path), quote(path))
        }
        roots = "|".join(map(re.escape, self._roots))
        separators = "|".join(map(re.escape, (os.sep * 2, os.sep, "/")))
        self._path = re.compile(rf"(?:(?<![\w.])|(?<=\\n))(?:{roots})(?:({separators})|(?![\w.-]))")

    def rewritten(self, output: Output, code: str) -> Output:
        def text(text: str, notation: Notation = PLAIN) -> str:
            return self._shortened(self._phrases.reword(text, code, notation))

        match output:
            case Output(table=Table() as table):
                header, *rows = [list(map(text, row)) for row in (table.header, *table.rows)]
                return replace(output, table=Table(header, rows, table.numeric))
            case Output(kind="image", suffix=".svg"):
                svg = text(base64.b64decode(output.text).decode(errors="surrogateescape"), MARKUP)
                return replace(output, text=base64.b64encode(svg.encode(errors="surrogateescape")).decode())
            case Output(kind="image"):
                return output
            case Output(kind="text" | "warning" | "error"):
                return replace(output, text=as_printed(text(output.text)))
        notation = {"html": MARKUP, "plotly": JSON, "vega": JSON}.get(output.kind, PLAIN)
        return replace(output, text=text(output.text, notation))

    def _shortened(self, text: str) -> str:
        if not any(root in text for root in self._roots):  # much quicker than the pattern, on a large chart
            return text
        return self._path.sub(lambda path: "" if path[1] else ".", text)
