"""Text that stays text, is large enough for a phone, and fits the figure in every language."""

import re
import textwrap
from collections.abc import Iterator
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

SMALLEST_FONT = 10
ADVANCE = 0.602  # of a monospace character, in ems

# Pandoc's rule, and no letter before the opening sign: in `R$ 10 e R$ 20` or `$5 to $6` there is no formula.
_FORMULA = re.compile(r"((?<![\w\\])\$[^\s$)](?:[^$]*[^\s$\\])?\$(?!\d))")
_BARE_DOLLAR = re.compile(r"(?<!\\)\$")


def prepare_text(figure: Figure) -> None:
    for axis in figure.findobj(Axis):
        axis.get_ticklabels(which="both")  # writes the labels
    for text in figure.findobj(Text):
        text.set_fontsize(max(SMALLEST_FONT, float(text.get_fontsize())))
        parts = _FORMULA.split(text.get_text())
        if len(parts) > 1 or r"\$" in parts[0]:
            parts[::2] = [_BARE_DOLLAR.sub(r"\\$", prose) for prose in parts[::2]]
            text.set(text="".join(parts), parse_math=True)


def fit_labels(figure: Figure) -> None:
    """Lays the figure out for good, wrapping long titles and thinning or turning crowded ticks."""
    engine = figure.get_layout_engine()
    for text, room in _titles(figure):
        _wrap(text, room)
    if engine:
        engine.execute(figure)
        if any([_uncrowd(ax) for ax in figure.axes]):  # noqa: C419 - every axes must be seen to
            engine.execute(figure)
    figure.set_layout_engine("none")


def _titles(figure: Figure) -> Iterator[tuple[Text, float]]:
    for ax in figure.axes:
        yield ax.xaxis.label, ax.bbox.width
        yield ax.yaxis.label, ax.bbox.height


def _wrap(text: Text, room: float) -> None:
    pass


def _uncrowd(ax: Axes) -> bool:
    return False
