"""Bringing a figure of any size to the width of a phone, and placing its panels."""

import math

import numpy as np
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from sitegen.figures.style import FONT_SIZE
from sitegen.model import FIGURE_SIZE

WIDEST = FIGURE_SIZE[0]  # inches: any wider, and its text is too small on a phone
FLATTEST = 2.6
NARROWEST_PANEL = 2.2
PANEL_HEIGHT = 2.3
MARGIN = 3  # points
MOST_OVERHANG = 30  # points on the right: anything wider, such as a legend, moves with the panel


def fit_width(figure: Figure) -> None:
    width, height = figure.get_size_inches()
    if width <= WIDEST:
        return
    shrink = WIDEST / width
    for text in figure.findobj(Text):
        if (size := float(text.get_fontsize())) > FONT_SIZE:
            text.set_fontsize(max(FONT_SIZE, size * shrink))
    rows = _stack_panels(figure, width)
    lowest = PANEL_HEIGHT * rows if rows > 1 else min(height, FLATTEST)
    figure.set_size_inches(WIDEST, max(height * shrink, lowest))


def _stack_panels(figure: Figure, width: float) -> int:
    """Deals a single row of panels that would be too narrow into rows, and gives how many there are."""
    panels = {ax: spec for ax in figure.axes if (spec := ax.get_subplotspec())}
    grids = {spec.get_gridspec() for spec in panels.values()}
    if len(grids) != 1:
        return 1
    rows, count = grids.pop().get_geometry()
    if rows > 1 or not WIDEST / count < NARROWEST_PANEL <= width / count:
        return len({spec.rowspan.start for spec in panels.values()})
    columns = 1 if count == 3 else 2
    rows = math.ceil(count / columns)
    grid = figure.add_gridspec(rows, columns)
    for ax, spec in panels.items():
        ax.set_subplotspec(grid[spec.num1])
        if spec.num1 % columns == 0 and ax.yaxis.get_ticks_position() != "right":
            ax.tick_params(labelleft=True)  # a shared axis was labelled in the first panel alone
    return rows


def legends_of(figure: Figure) -> list[Legend]:
    of_panels = (child for ax in figure.axes for child in ax.get_children() if isinstance(child, Legend))
    return [legend for legend in (*figure.legends, *of_panels) if legend.get_visible()]


def lay_out(figure: Figure) -> None:
    """Margins that suit one language and size would not suit the next, so they are always found anew."""
    if _place_alone(figure):
        return
    _place_within(figure, Bbox.unit())
    for legend in figure.legends:
        _make_room(figure, legend)
    for ax in figure.axes:
        locator: object = ax.get_axes_locator()
        if locator is None:
            ax.apply_aspect()  # or a square plot would seem as wide as its room until it is drawn


def _place_alone(figure: Figure) -> bool:
    """The usual figure, one panel with labels of a fixed size round it, needs measuring only once."""
    if len(figure.axes) != 1 or figure.legends or figure.texts or figure.axes[0].get_aspect() != "auto":
        return False
    ax = figure.axes[0]
    for spine in ax.spines.values():
        spine.set_in_layout(False)
    outer = ax.get_tightbbox(for_layout_only=True) or ax.bbox
    overhang = np.subtract(outer.padded(MARGIN).extents, ax.bbox.extents)
    place = Bbox.from_extents(*figure.bbox.extents - overhang)
    if overhang[2] > MOST_OVERHANG or min(np.divide(place.size, figure.bbox.size)) < 0.4:
        return False
    ax.set_position(place.transformed(figure.transFigure.inverted()))
    ax.set_in_layout(True)
    return True


def _place_within(figure: Figure, space: Bbox) -> None:
    specs = [spec for ax in figure.axes if (spec := ax.get_subplotspec())]
    # A colour bar that was made with no engine has a grid inside its panel's, which only this one can place.
    if not isinstance(figure.get_layout_engine(), ConstrainedLayoutEngine) and any(
        spec.get_topmost_subplotspec() != spec for spec in specs
    ):
        TightLayoutEngine(pad=0.25, h_pad=1, w_pad=1, rect=space.extents).execute(figure)
    elif specs:
        ConstrainedLayoutEngine(rect=space.bounds).execute(figure)


def _make_room(figure: Figure, legend: Legend) -> None:
    """A figure's legend keeps its side, within the edge, and the panels take the largest space beside it."""
    box = legend.get_window_extent()
    shift = (figure.bbox.p0 - box.p0).clip(min=0) + (figure.bbox.p1 - box.p1).clip(max=0)
    anchor, box = legend.get_bbox_to_anchor().translated(*shift), box.translated(*shift)
    legend.set_bbox_to_anchor(anchor.transformed(figure.transFigure.inverted()))
    if any(box.overlaps(ax.get_tightbbox() or ax.bbox) for ax in figure.axes):
        left, bottom, right, top = np.clip(box.transformed(figure.transFigure.inverted()).extents, 0, 1)
        spaces = [(0, 0, left, 1), (right, 0, 1, 1), (0, 0, 1, bottom), (0, top, 1, 1)]
        _place_within(
            figure, max((Bbox.from_extents(*each) for each in spaces), key=lambda box: box.width * box.height)
        )
