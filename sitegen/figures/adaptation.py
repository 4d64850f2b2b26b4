"""What changes in matplotlib while a plotting function runs, so that a notebook's habits suit a page."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from sitegen.figures.colours import SERIES
from sitegen.figures.style import DASHES


@contextmanager
def adapted() -> Iterator[list[Figure]]:
    """Gives the list of the figures that are made meanwhile."""
    figures: list[Figure] = []

    def note_figure(make: Callable[..., None], figure: Figure, *arguments: Any, **options: Any) -> None:
        make(figure, *arguments, **options)
        figures.append(figure)

    changes = [
        (Figure, "__init__", note_figure),
        (Figure, "tight_layout", _leave_layout),
        (Figure, "subplots_adjust", _leave_layout),
        (Axes, "plot", _plot_with_dashes),
        (Axes, "twinx", functools.partial(_distinct_twin, "right")),
        (Axes, "twiny", functools.partial(_distinct_twin, "top")),
    ]
    originals = [getattr(owner, name) for owner, name, _ in changes]
    for (owner, name, change), original in zip(changes, originals, strict=True):
        setattr(owner, name, _around(original, change))
    try:
        yield figures
    finally:
        for (owner, name, _), original in zip(changes, originals, strict=True):
            setattr(owner, name, original)


def _around(original: Callable[..., Any], change: Any) -> Callable[..., Any]:
    return functools.wraps(original)(lambda *arguments, **options: change(original, *arguments, **options))


def _leave_layout(*_: object, **__: object) -> None:
    """Margins that suit one language and size would not suit the next; the layout engine finds them."""


def _plot_with_dashes(plot: Any, ax: Axes, *arguments: Any, **options: Any) -> list[Line2D]:
    """Colour is never the only cue. In the property cycle, dashes would fall on error bars and guides too."""
    lines: list[Line2D] = plot(ax, *arguments, **options)
    has_format = any(isinstance(each, str) and "-" in each for each in arguments)
    if has_format or options.keys() & {"linestyle", "ls", "dashes"}:
        return lines
    panel = [other for other in ax.figure.axes if other.bbox.bounds == ax.bbox.bounds] or [ax]
    drawn = (line for each in panel for line in each.lines if line.get_linestyle() != "None")
    first = next((index for index in map(_series, drawn) if index is not None), None)
    for line in lines:
        if line.get_linestyle() == "-" and (index := _series(line)) and index != first:
            line.set_linestyle((0, DASHES[index - 1]))
    return lines


def _series(line: Line2D) -> int | None:
    colour = to_hex(line.get_color())
    return SERIES.index(colour) if colour in SERIES else None


def _distinct_twin(side: str, make: Any, ax: Axes, *arguments: Any, **options: Any) -> Axes:
    """A twin would start again from the first colour."""
    twin: Axes = make(ax, *arguments, **options)
    taken = (len(ax.lines) + len(ax.containers) or len(SERIES) // 2) % len(SERIES)
    twin.set_prop_cycle(color=SERIES[taken:] + SERIES[:taken])
    twin.spines[side].set_visible(True)
    return twin
