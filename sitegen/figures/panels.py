"""Bringing a figure of any size to the width of a phone."""

import math

from matplotlib.figure import Figure
from matplotlib.text import Text

from sitegen.figures.style import FONT_SIZE, SIZE

WIDEST = SIZE[0]  # inches: any wider, and its text is too small on a phone
FLATTEST = 2.6
NARROWEST_PANEL = 2.2
PANEL_HEIGHT = 2.3


def fit_width(figure: Figure) -> None:
    width, height = figure.get_size_inches()
    if width <= WIDEST:
        return
    shrink = WIDEST / width
    for text in figure.findobj(Text):
        if (size := float(text.get_fontsize())) > FONT_SIZE:
            text.set_fontsize(max(FONT_SIZE, size * shrink))
    rows = _stack_panels(figure, width)
    lowest = min(height, max(FLATTEST, PANEL_HEIGHT * rows))
    figure.set_size_inches(WIDEST, PANEL_HEIGHT * rows if rows > 1 else max(height * shrink, lowest))


def _stack_panels(figure: Figure, width: float) -> int:
    """Deals a single row of panels that would be too narrow into rows, and gives how many there are."""
    panels = {ax: spec for ax in figure.axes if (spec := ax.get_subplotspec())}
    grids = {spec.get_gridspec() for spec in panels.values()}
    if len(grids) != 1:
        return 1
    rows, count = grids.pop().get_geometry()
    if rows > 1 or not WIDEST / count < NARROWEST_PANEL <= width / count:
        return rows
    columns = 1 if count == 3 else 2
    rows = math.ceil(count / columns)
    grid = figure.add_gridspec(rows, columns)
    for ax, spec in panels.items():
        ax.set_subplotspec(grid[spec.num1])
        if spec.num1 % columns == 0 and ax.yaxis.get_ticks_position() != "right":
            ax.tick_params(labelleft=True)  # a shared axis was labelled in the first panel alone
    return rows
