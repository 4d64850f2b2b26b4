"""Legends that fit the figure and hide no data, though its text is larger than their author expected."""

from typing import Any

from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.legend import Legend

from sitegen.figures.paint import Paint

SMALLEST_KEY = 12  # the area of a marker in a legend, in square points
WIDEST = 0.86  # of the figure
MOST_HEADROOM = 0.4  # of a panel


def prepare_legends(figure: Figure) -> None:
    # The layout engine makes room for a figure's legend only if its place is called "outside".
    if len(figure.legends) == 1 and not getattr(figure.legends[0], "_outside_loc", None):
        _move_below(figure, figure.legends[0])
    for legend in figure.findobj(Legend):
        _fit(figure, legend)


def clear_data(figure: Figure) -> bool:
    """Moves legends off the data of a figure that is laid out. True if it must be laid out again."""
    legends = [legend for ax in figure.axes if (legend := ax.get_legend()) and legend.get_visible()]
    if not legends:
        return False
    layers = [(ax.lines, ax.patches, ax.collections, ax.images, ax.texts) for ax in figure.axes]
    paint = Paint(figure, (artist for lists in layers for artists in lists for artist in artists))
    crowded = []
    for legend in legends:
        if not legend.get_frame_on() and _covers(legend, paint):
            legend.set_bbox_to_anchor(None)
            legend.set_loc("best")
            # Under several panels, one of several legends would not say which it belongs to.
            if _covers(legend, paint) and len(legends) == 1 and not figure.legends:
                _move_below(figure, legend)
                return True
            if _covers(legend, paint):
                crowded.append(legend)
    return sum(map(_make_headroom, crowded)) > 0


def _make_headroom(legend: Legend) -> bool:
    """Extends the y axis, if its author left it free, so that the legend stands above the data."""
    ax = legend.axes
    share = legend.get_window_extent().height / ax.bbox.height + 0.03
    if not ax.get_autoscaley_on() or ax.name != "rectilinear" or ax.images or share > MOST_HEADROOM:
        return False
    legend.set_loc("upper right")
    _, top = (ax.transAxes - ax.transData).transform((0, 1 / (1 - share)))
    ax.set_ylim(top=top)
    return True


def _covers(legend: Legend, paint: Paint) -> bool:
    legend.draw(paint.renderer)  # only this puts its entries in their places
    parts = (*_entries(legend), legend.get_title())
    return any(paint.touches(part.get_window_extent(paint.renderer)) for part in parts)


def _move_below(figure: Figure, legend: Legend) -> None:
    """Only a figure's own legend can stand there, so this makes one with the same entries."""
    labels = [text.get_text() for text in legend.get_texts()]
    if not labels:
        return
    title = legend.get_title().get_text()
    below = figure.legend(
        [figure.patch] * len(labels),
        labels,
        loc="outside upper center" if figure.get_supxlabel() else "outside lower center",
        ncols=len(labels),
        title=title and f"{title.removesuffix(':')}:",  # or it would pass for the label of the x axis
        alignment="left",
    )
    below.legend_handles, below.texts = legend.legend_handles, legend.texts
    for column, entry in zip(_columns(below), _entries(legend), strict=True):
        column.get_children()[:] = [entry]
    legend.remove()
    _fit(figure, below)
    figure.set_figheight(figure.get_figheight() + below.get_window_extent().height / figure.dpi)


def _fit(figure: Figure, legend: Legend) -> None:
    """Deals the entries into fewer columns until they fit."""
    columns = _columns(legend)
    while (
        len(columns) > 1 and legend.get_children()[0].get_window_extent().width > figure.bbox.width * WIDEST
    ):
        entries = _entries(legend)
        height = len(columns[0].get_children()) + 1
        del columns[-(-len(entries) // height) :]
        for index, column in enumerate(columns):
            column.get_children()[:] = entries[index * height : (index + 1) * height]
    for handle in legend.legend_handles:
        if isinstance(handle, PathCollection) and len(handle.get_sizes()):
            handle.set_alpha(1)  # one of a cloud's faint specks would not show by itself
            handle.set_sizes(handle.get_sizes().clip(SMALLEST_KEY))


def _entries(legend: Legend) -> list[Any]:
    return [entry for column in _columns(legend) for entry in column.get_children()]


def _columns(legend: Any) -> Any:
    """The boxes that hold its entries, as the list that the legend itself draws from."""
    return legend.get_children()[0].get_children()[1].get_children()
