"""Ticks that are chosen and labelled once, where layout and drawing would ask for both a dozen times."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, Tick, XAxis
from matplotlib.text import Text
from matplotlib.ticker import EngFormatter, FixedLocator, Formatter
from matplotlib.transforms import Bbox

from sitegen.figures.lettering import Wording
from sitegen.figures.spelling import Spelling, in_view


def label_ticks(panels: list[Axes], words: Wording) -> None:
    for ax in panels:
        ax.apply_aspect()  # which also gives a secondary axis its limits
        for axis in (child for child in ax.get_children() if isinstance(child, Axis)):
            for which, places in (("major", axis.get_majorticklocs()), ("minor", axis.get_minorticklocs())):
                # Twins and shared axes have one formatter.
                if len(places) and not isinstance(getattr(axis, which).formatter, Labels):
                    getattr(axis, f"set_{which}_formatter")(Labels(axis, which, list(places), words))
            axis.get_majorticklabels()  # puts each label in its Text


class Labels(Formatter):
    def __init__(self, axis: Any, which: str, places: list[float], words: Wording) -> None:
        self._original, locator = getattr(axis, which).formatter, getattr(axis, which).locator
        self._spell = Spelling(self._original, locator, axis, words.language).speller()
        self._place_ticks, self._words = getattr(axis, f"set_{which}_locator"), words
        self.are_names = self._spell is None
        self.texts: dict[float, str] = (
            dict(zip(places, self._original.format_ticks(places), strict=True)) if self.are_names else {}
        )
        ax, ticks = axis.axes, getattr(axis, f"{which}Ticks")
        is_shared = any(ax in group for group in (ax.get_shared_x_axes(), ax.get_shared_y_axes()))
        is_plain = ax.name == "rectilinear" and ax.axison and axis.get_visible() and not is_shared
        # A second Tick exists only if the author has reached for it, perhaps to style it.
        self._stamp = _Stamp(axis, ticks[0]) if is_plain and len(ticks) == 1 and not self.are_names else None
        self.keep(places)

    def keep(self, places: list[float]) -> None:
        """Numbers are spelt anew: fewer may need fewer digits, and fewer dates another year under them."""
        texts = self._spell(places) if self._spell else [str(self.texts[place]) for place in places]
        self.texts = dict(zip(places, map(self._words.reword, texts), strict=True))
        self._place_ticks(FixedLocator(self._stamp.take(self.texts) if self._stamp else places))

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self.texts.get(x, "")

    def get_offset(self) -> str:
        """Our numbers are in full, so that there is no offset to miss."""
        has_offset = self.are_names or isinstance(self._original, EngFormatter)
        return str(self._original.get_offset()) if has_offset else ""


class _Stamp(Artist):
    """Draws a row of ticks by moving one Tick along it. Making and measuring each is a third of the work."""

    def __init__(self, axis: Axis, tick: Tick) -> None:
        super().__init__()
        self.set(zorder=axis.get_zorder(), clip_on=False)
        axis.axes.add_artist(self)
        self._axis, self._tick, self._is_level = axis, tick, isinstance(axis, XAxis)
        self._texts: dict[float, str] = {}

    def take(self, texts: dict[float, str]) -> list[float]:
        """Leaves the axis its largest label, which is all that it needs to place its title."""
        shown = in_view(self._axis, list(texts))
        largest = sorted(shown, key=lambda place: (texts[place].count("\n"), len(texts[place])))[-1:]
        self._texts = {place: text for place, text in texts.items() if place not in largest}
        return largest

    def draw(self, renderer: Any) -> None:
        places, tick = in_view(self._axis, list(self._texts)), self._tick
        renderer.open_group("matplotlib.axis")
        for place in places if tick.gridline.get_visible() else ():
            tick.update_position(place)
            tick.gridline.draw(renderer)
        for marks in (tick.tick1line, tick.tick2line):
            x, y = marks.get_data()
            marks.set_data(*np.broadcast_arrays(*((places, y) if self._is_level else (x, places))))
            marks.draw(renderer)
            marks.set_data(x, y)
        for label in self._labels(places):
            label.draw(renderer)
        renderer.close_group("matplotlib.axis")

    def get_tightbbox(self, renderer: Any = None) -> Bbox | None:
        places = sorted(in_view(self._axis, list(self._texts)))
        boxes = [label.get_window_extent(renderer) for label in self._labels(places[:1] + places[-1:])]
        return Bbox.union(boxes) if boxes else None

    def _labels(self, places: list[float]) -> Iterator[Text]:
        for label in filter(Text.get_visible, (self._tick.label1, self._tick.label2)):
            for place in filter(self._texts.get, places):
                (label.set_x if self._is_level else label.set_y)(place)
                label.set_text(self._texts[place])
                yield label
