"""Results that outlast an edit to the prose, with their places moved along with the cells."""

from msgspec.structs import replace

from sitegen.diagnostics import Fault
from sitegen.model import Code, Results


def relocated(results: Results, then: list[Code], now: list[Code]) -> Results:
    """`then` and `now` are the same code, as it stood for the run and as it stands."""
    moves = {
        (old.path, old.line + offset): (new.path, new.line + offset)
        for old, new in zip(then, now, strict=False)
        if (old.path, old.line) != (new.path, new.line)
        for offset in range(old.text.count("\n") + 1)
    }
    if not moves:
        return results

    def moved(fault: Fault) -> Fault:
        place = fault.path, fault.line
        return Fault(*moves.get(place, place), fault.message, fault.column)

    return replace(
        results,
        origins={name: moves.get(place, place) for name, place in results.origins.items()},
        faults=list(map(moved, results.faults)),
        findings=list(map(moved, results.findings)),
    )
