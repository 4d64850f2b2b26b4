"""A fault in a notebook names a cell and a line of it, for no author sees the Markdown that it became."""

import re
from collections.abc import Iterable

from sitegen.diagnostics import Fault
from sitegen.model import Source


def in_cells(faults: Iterable[Fault], sources: Iterable[Source]) -> list[Fault]:
    """In the order of their lines, which 'cell 10' and 'cell 9' would not keep."""
    notebooks = {source.path: source for source in sources if source.is_notebook}
    return [
        _in_cell(fault, notebooks[fault.path]) if fault.line and fault.path in notebooks else fault
        for fault in sorted(set(faults))
    ]


def _in_cell(fault: Fault, source: Source) -> Fault:
    from sitegen.load.notebooks import read_notebook

    places = read_notebook(source).places

    def place(line: int) -> str:
        return "cell {}, line {}".format(*places[min(line, len(places)) - 1])

    message = re.sub(r"(?<= on )line (\d+)", lambda other: place(int(other[1])), fault.message)
    message = re.sub(rf"{re.escape(fault.path)}:(\d+)", lambda other: place(int(other[1])), message)
    return Fault(fault.path, 0, f"{place(fault.line)}: {message}")
