"""A path that a cell shows starts at the site, so that it tells nothing of the author's machine."""

import os
import re
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from sitegen.model import Output, Table


def without_root(output: Output, root: Path) -> Output:
    # On Windows, repr() doubles the backslashes of a string, and turns those of a Path forward.
    spellings = {f"{root}{os.sep}", repr(f"{root}{os.sep}")[1:-1], f"{root.as_posix()}/"}
    shorten = partial(re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, spellings))})").sub, "")
    if table := output.table:
        header, *rows = [list(map(shorten, row)) for row in (table.header, *table.rows)]
        return replace(output, table=Table(header, rows, table.numeric))
    is_plain = output.kind in ("text", "warning", "error", "value")
    return replace(output, text=shorten(output.text)) if is_plain else output
