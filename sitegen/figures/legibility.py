"""What would mislead a reader of a finished figure, and has more than one remedy."""

import re
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.transforms import Bbox

from sitegen.figures.lettering import Wording
from sitegen.figures.paint import Paint
from sitegen.figures.panels import legends_of

# Not `1.500`, which is how Portuguese writes a whole number.
_DECIMAL_POINT = re.compile(r"[-−+]?(?![1-9]\d{0,2}\.\d{3}$)\d+\.\d+%?")


def find_flaws(figure: Figure, panels: list[Axes], words: Wording) -> Iterator[str]:
    """The figure must have been printed: only that puts a legend's entries in their places."""
    for legend in legends_of(figure):
        if not legend.get_frame_on() and _hides_data(figure, legend):
            yield (
                "this figure's legend lies over its data; move it, as with "
                'legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2), or keep it there with frameon=True'
            )
    labels = (text.get_text() for ax in panels for text in ax.texts)
    number = next((each for each in labels if _DECIMAL_POINT.fullmatch(each) and each not in words.given), "")
    if number and words.language.decimal_mark != ".":
        yield (
            f"the label '{number}' keeps its decimal point in '{words.language.code}'; write a number with "
            "t.language.fixed(x, 2), as in bar_label(fmt=t.language.fixed), and a name with t(…)"
        )


def _hides_data(figure: Figure, legend: Legend) -> bool:
    frame = legend.get_frame().get_window_extent()
    under = [ax for ax in figure.axes if frame.overlaps(ax.bbox)]
    layers = [layer for ax in under for layer in (ax.lines, ax.patches, ax.collections, ax.images, ax.texts)]
    paint = Paint(figure, (artist for layer in layers for artist in layer))
    with_key = np.array([[legend.handlelength * legend.prop.get_size_in_points(), 0], [0, 0]])
    entries = (Bbox(text.get_window_extent().get_points() - with_key) for text in legend.get_texts())
    return bool(under) and any(map(paint.touches, entries))
