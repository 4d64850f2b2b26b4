"""What lies under a box of a figure that is laid out."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.transforms import BboxBase

FAINT = 90  # of 255: a band or a cloud that is paler hides nothing


class Paint:
    def __init__(self, figure: Figure, artists: Iterable[Any]) -> None:
        self._figure = figure
        self._artists = sorted(artists, key=lambda artist: artist.get_zorder())

    @cached_property
    def _pixels(self) -> Any:
        box = self._figure.bbox
        renderer: Any = RendererAgg(int(box.width), int(box.height), self._figure.dpi)  # type: ignore[no-untyped-call]
        for artist in self._artists:
            artist.draw(renderer)
        return np.array(renderer.buffer_rgba())[::-1]

    def touches(self, box: BboxBase) -> bool:
        return bool((self._under(box)[:, 3] > FAINT).sum() > 2)

    def colour(self, box: BboxBase) -> list[float] | None:
        """The mean colour under a box, unless it is mostly paper."""
        under = self._under(box) / 255
        if not under.size or under[:, 3].mean() < 0.65:
            return None
        return list(np.average(under[:, :3], axis=0, weights=under[:, 3]))

    def _under(self, box: BboxBase) -> Any:
        left, bottom, right, top = np.nan_to_num(box.extents).clip(0, 1e6).astype(int)
        return self._pixels[bottom:top, left:right].reshape(-1, 4)
