"""A fault in a notebook names a cell and a line of it, for no author sees the Markdown that it became."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from sitegen.diagnostics import Fault
from sitegen.model import Source

Places = list[tuple[int, int]]


def places_of(notebook: Source) -> Places:
    from sitegen.load.notebooks import read_notebook

    return read_notebook(notebook).places


def in_cells(faults: Iterable[Fault], notebooks: dict[str, Callable[[], Places]]) -> list[Fault]:
    """In the order of their lines, which 'cell 10' and 'cell 9' would not keep."""
    ordered = sorted(set(faults))
    return [_in_cells(fault, notebooks) for fault in ordered] if notebooks else ordered


def _in_cells(fault: Fault, notebooks: dict[str, Callable[[], Places]]) -> Fault:
    """A translation's fault may name a line of the notebook that it translates."""

    def named(found: re.Match[str]) -> str:
        if not (
            path := next((path for path in notebooks if found.string.endswith(path, 0, found.start())), None)
        ):
            return found[0]
        return f", {_place(notebooks[path], int(found[1]))}"

    message = re.sub(r"(?<=\.ipynb):(\d+)", named, fault.message)
    if not (fault.line and fault.path in notebooks):
        return replace(fault, message=message)
    place = partial(_place, notebooks[fault.path])
    message = message.replace(f"{fault.path}, cell", "cell")
    message = re.sub(r"(?<= on )line (\d+)", lambda other: place(int(other[1])), message)
    return Fault(fault.path, 0, f"{place(fault.line)}: {message}")


def _place(read: Callable[[], Places], line: int) -> str:
    places = read()
    return "cell {}, line {}".format(*places[min(line, len(places)) - 1])
