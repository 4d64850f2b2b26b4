"""Keeping text and lines legible on what lies under them.

A colormap means the same in every theme, so it keeps its colours, and so does what is drawn on it.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.text import Text

from sitegen.figures.colours import LINE_CONTRAST, TEXT_CONTRAST, contrast, for_both_papers
from sitegen.figures.paint import Paint
from sitegen.figures.svg import HALOED, PINNED

SPECK = 20  # the area of a marker that an outline would hide, in square points
MOST_SHAPES = 2000  # past this, a picture is smaller and quicker to show


def settle_colours(figure: Figure, panels: list[Axes]) -> None:
    """The figure must be laid out already."""
    for ax in panels:
        _rasterise_crowds(ax)
        mapped = [artist for artist in (*ax.images, *ax.collections) if _is_mapped(artist)]
        for artist in mapped:
            artist.set_gid(PINNED)
            if isinstance(artist, PathCollection) and np.all(artist.get_sizes() > SPECK):
                artist.set(edgecolor="#808080", linewidth=0.5)  # each end of a colormap is some theme's paper
            elif isinstance(artist, ContourSet) and artist.get_alpha() is None:
                artist.set(edgecolor="face", linewidth=0.4)  # or the paper shows in the seams
        if areas := [artist for artist in mapped if not isinstance(artist, PathCollection)]:
            _settle_on_colormap(ax, Paint(figure, areas))
        else:
            bars = [patch for patch in ax.patches if to_rgba(patch.get_facecolor())[3] > 0.3]
            paint = Paint(figure, bars)
            for text in filter(_is_bare, ax.texts):
                if not (bars and _stand_out(text, paint)):
                    text.set_gid(HALOED)


def _settle_on_colormap(ax: Axes, paint: Paint) -> None:
    if backdrop := paint.colour(ax.bbox):
        for artist in (*ax.lines, *ax.patches, *ax.collections):
            artist.set_gid(PINNED)
        for line in ax.lines:
            colour = to_rgb(line.get_color())
            if contrast(colour, backdrop) < LINE_CONTRAST:
                line.set_path_effects(
                    [withStroke(foreground=_opposite(colour), linewidth=line.get_linewidth() + 2)]
                )
    if (legend := ax.get_legend()) and paint.colour(legend.get_window_extent()):
        legend.set(gid=PINNED, frame_on=True)
        legend.get_frame().set(facecolor="white", edgecolor="none", alpha=0.9)
    for text in filter(_is_bare, ax.texts):
        if _stand_out(text, paint):
            text.set_gid(PINNED)


def _is_bare(text: Text) -> bool:
    return text.get_visible() and not text.get_bbox_patch()


def _stand_out(text: Text, paint: Paint) -> bool:
    """Whether the text lies on paint, where it becomes black or white unless it is legible as it is."""
    text.get_window_extent()  # places an annotation, whose own extent takes in its arrow
    backdrop = paint.colour(Text.get_window_extent(text))
    if backdrop and contrast(to_rgb(text.get_color()), backdrop) < TEXT_CONTRAST:
        text.set_color(_opposite(backdrop))
    return bool(backdrop)


def _opposite(colour: Sequence[float]) -> str:
    return max("black", "white", key=lambda name: contrast(to_rgb(name), colour))


def _is_mapped(artist: Any) -> bool:
    # Contour lines are lines like any other: they must stand out from the paper.
    return artist.get_array() is not None and (not isinstance(artist, ContourSet) or artist.filled)


def _rasterise_crowds(ax: Any) -> None:
    """A picture cannot follow the theme, so it is given colours that show in all of them."""
    for line in ax.lines:
        if line.get_marker() not in ("None", "none", "") and len(line.get_xydata()) > MOST_SHAPES:
            line.set_rasterized(True)
        if line.get_rasterized():
            line.set_color(for_both_papers(line.get_color()))
    for shapes in ax.collections:
        if max(len(shapes.get_offsets()), np.size(shapes.get_array())) > MOST_SHAPES:
            shapes.set_rasterized(True)
        if shapes.get_rasterized() and shapes.get_array() is None and len(shapes.get_facecolor()) == 1:
            shapes.set_color(for_both_papers(shapes.get_facecolor()[0]))
