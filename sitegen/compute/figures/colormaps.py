"""A colormap means the same in every theme, so it keeps its colours, and so does what is drawn on it."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import BboxBase

from sitegen.compute.figures.colours import TEXT_CONTRAST, contrast
from sitegen.compute.figures.svg import PINNED


def pin_colours(figure: Figure) -> None:
    """The figure must be laid out already."""
    mapped = [artist for ax in figure.findobj(_has_images) for artist in _mapped(ax)]
    if not mapped:
        return
    width, height = figure.bbox.size
    renderer = RendererAgg(int(width), int(height), figure.dpi)
    for artist in mapped:
        artist.set_gid(PINNED)
        if isinstance(artist, PathCollection):
            if artist.get_sizes().size and len(artist.get_edgecolor()):
                # Either end of a colormap vanishes on one of the papers.
                artist.set(edgecolor="#808080", linewidth=0.5)
        else:
            artist.draw(renderer)
    pixels = np.asarray(renderer.buffer_rgba())[::-1] / 255
    for ax in {artist.axes for artist in mapped}:
        if _backdrop(pixels, ax.bbox) is not None:
            for artist in (*ax.lines, *ax.patches, *ax.collections, *filter(None, [ax.get_legend()])):
                artist.set_gid(PINNED)
    for text in figure.findobj(Text):
        if not text.get_visible() or not text.get_text() or text.get_bbox_patch():
            continue
        if (backdrop := _backdrop(pixels, text.get_window_extent())) is not None:
            text.set_gid(PINNED)
            if contrast(to_rgb(text.get_color()), backdrop) < TEXT_CONTRAST:
                text.set_color(max("black", "white", key=lambda name: contrast(to_rgb(name), backdrop)))


def _has_images(artist: Artist) -> bool:
    return hasattr(artist, "get_images")


def _mapped(ax: Any) -> list[Any]:
    # Contour lines are lines like any other: they must stand out from the paper.
    areas = [each for each in ax.collections if not isinstance(each, ContourSet) or each.filled]
    return [artist for artist in (*ax.images, *areas) if artist.get_array() is not None]


def _backdrop(pixels: np.ndarray, box: BboxBase) -> list[float] | None:
    """The mean colour under a box, unless it is mostly paper."""
    if not np.isfinite(box.extents).all():
        return None
    left, bottom, right, top = np.maximum(box.extents, 0).astype(int)
    under = pixels[bottom : top + 1, left : right + 1].reshape(-1, 4)
    if not under.size or under[:, 3].mean() < 0.65:
        return None
    return list(np.average(under[:, :3], axis=0, weights=under[:, 3]))
