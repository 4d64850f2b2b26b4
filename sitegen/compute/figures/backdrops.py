"""Keeping text and lines legible on what lies under them.

A colormap means the same in every theme, so it keeps its colours, and so does what is drawn on it.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import BboxBase

from sitegen.compute.figures.colours import TEXT_CONTRAST, contrast, for_both_papers
from sitegen.compute.figures.svg import PINNED

SPECK = 20  # the area of a marker that an outline would hide, in square points
MOST_SHAPES = 2000  # past this, a picture is smaller and quicker to show


def settle_colours(figure: Figure) -> None:
    """The figure must be laid out already."""
    for ax in figure.findobj(Axes):
        _rasterise_crowds(ax)
        mapped = [artist for artist in (*ax.images, *ax.collections) if _is_mapped(artist)]
        for artist in mapped:
            artist.set_gid(PINNED)
            if isinstance(artist, PathCollection) and np.all(artist.get_sizes() > SPECK):
                artist.set(edgecolor="#808080", linewidth=0.5)  # each end of a colormap is some theme's paper
        if areas := [artist for artist in mapped if not isinstance(artist, PathCollection)]:
            _settle_on_colormap(ax, _painted(figure, areas))
        elif ax.texts and ax.patches:
            pixels = _painted(figure, ax.patches)
            for text in ax.texts:
                _stand_out(text, pixels)


def _settle_on_colormap(ax: Axes, pixels: np.ndarray) -> None:
    texts = list(ax.texts)
    if _backdrop(pixels, ax.bbox) is not None:
        for artist in (*ax.lines, *ax.patches, *ax.collections):
            artist.set_gid(PINNED)
    if (legend := ax.get_legend()) and _backdrop(pixels, legend.get_window_extent()) is not None:
        legend.set_gid(PINNED)
        if not legend.get_frame_on():
            legend.draw(_renderer(ax))  # only this puts its words in their places
            texts += [*legend.get_texts(), legend.get_title()]
    for text in texts:
        if _stand_out(text, pixels):
            text.set_gid(PINNED)


def _stand_out(text: Text, pixels: np.ndarray) -> bool:
    """Whether the text lies on paint, where it becomes black or white unless it is legible as it is."""
    if not text.get_visible() or text.get_bbox_patch():
        return False
    text.get_window_extent()  # places an annotation, whose own extent takes in its arrow
    backdrop = _backdrop(pixels, Text.get_window_extent(text))
    if backdrop is not None and contrast(to_rgb(text.get_color()), backdrop) < TEXT_CONTRAST:
        text.set_color(max("black", "white", key=lambda name: contrast(to_rgb(name), backdrop)))
    return backdrop is not None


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


def _renderer(artist: Any) -> Any:
    figure = artist.get_figure(root=True)
    return RendererAgg(int(figure.bbox.width), int(figure.bbox.height), figure.dpi)  # type: ignore[no-untyped-call]


def _painted(figure: Figure, artists: Iterable[Any]) -> np.ndarray:
    """RGBA from 0 to 1, by y and x in the figure's own coordinates."""
    renderer = _renderer(figure)
    for artist in sorted(artists, key=lambda artist: artist.get_zorder()):
        artist.draw(renderer)
    return np.asarray(renderer.buffer_rgba(), float)[::-1] / 255


def _backdrop(pixels: np.ndarray, box: BboxBase) -> list[float] | None:
    """The mean colour under a box, unless it is mostly paper."""
    if not np.isfinite(box.extents).all():
        return None
    left, bottom, right, top = np.maximum(box.extents, 0).astype(int)
    under = pixels[bottom : top + 1, left : right + 1].reshape(-1, 4)
    if not under.size or under[:, 3].mean() < 0.65:
        return None
    return list(np.average(under[:, :3], axis=0, weights=under[:, 3]))
