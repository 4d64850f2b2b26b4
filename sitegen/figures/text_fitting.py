"""Text that fits the figure in every language."""

import functools
import textwrap
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text

from sitegen.figures.panels import lay_out, legends_of
from sitegen.figures.spelling import in_view
from sitegen.figures.style import ADVANCE
from sitegen.figures.ticks import Labels

MOST_NAMES = 30  # side by side on a phone, even on end
LABEL_GAP = 1.1  # characters: any closer, and two labels read as two words of one
WIDEST_LEGEND = 0.95  # of the figure
SMALLEST_KEY = 12  # the area of a marker in a legend, in square points


def fit_labels(figure: Figure) -> None:
    """Lays the figure out for good. Words that fit in one language may need folding in another."""
    for legend in legends_of(figure):
        _fit_legend(legend, figure.bbox.width * WIDEST_LEGEND)
    for ax in figure.axes:
        for line in ax.lines:
            if not len(line.get_path()):
                line.set_in_layout(False)  # or room is made for a point at the figure's corner
        _level(ax)
        _wrap_rows(ax, figure.bbox.width * 0.38)
    for text in figure.texts:
        _wrap(text, figure.bbox.width)
    lay_out(figure)
    if sum(_wrap_titles(ax) + _uncrowd(ax) for ax in figure.axes):
        lay_out(figure)
    figure.set_layout_engine("none")


def _fit_legend(legend: Legend, room: float) -> None:
    """Its place and its columns are the author's, so only its words can give way."""
    labels = {text: text.get_text() for text in legend.get_texts() if not text.get_parse_math()}
    for width in range(max(map(len, labels.values()), default=0) - 1, 0, -1):
        if legend.get_window_extent().width <= room:
            break
        for text, label in labels.items():
            text.set_text(_wrapped(label, width))
    for handle in legend.legend_handles:
        if isinstance(handle, PathCollection) and len(handle.get_sizes()):
            handle.set_alpha(1)  # one of a cloud's faint specks would not show by itself
            handle.set_sizes(handle.get_sizes().clip(SMALLEST_KEY))


def _level(ax: Axes) -> None:
    """pandas slants dates and stands names on end, whether or not they would fit."""
    labels = ax.get_xticklabels()
    if any(each.get_rotation() == 90 or (each.get_rotation() and "\n" in each.get_text()) for each in labels):
        for label in labels:
            label.set(rotation=0, horizontalalignment="center")


def _wrap_rows(ax: Axes, room: float) -> None:
    """Long names beside horizontal bars would leave the bars no room."""
    rows = ax.yaxis.get_major_formatter()
    if isinstance(rows, Labels) and rows.are_names and (labels := ax.get_yticklabels()):
        has_two_lines = ax.bbox.height / len(labels) > 2.2 * float(labels[0].get_fontsize())
        if has_two_lines and sum(_wrap(label, room) for label in labels):
            rows.texts |= {label.get_position()[1]: label.get_text() for label in labels}
            for label in labels:
                label.set_linespacing(1)


def _wrap_titles(ax: Axes) -> bool:
    # A title may run on into the margin, or into the gap before the next panel.
    spec = ax.get_subplotspec()
    rows, columns = spec.get_gridspec().get_geometry() if spec else (1, 1)
    width, height = ax.bbox.width + 14 / columns, ax.bbox.height + 14 / rows
    room = ax.get_position(original=True).width / ax.get_position().width  # beside a square plot
    titles = [child for child in ax.get_children() if isinstance(child, Text) and child not in ax.texts]
    wrapped = [_wrap(text, max(width * (1 + room) / 2, 100)) for text in titles]
    wrapped.append(_wrap(ax.xaxis.label, max(width * room, 100)))
    return _wrap(ax.yaxis.label, max(height, 100)) or any(wrapped)


def _wrap(text: Text, room: float) -> bool:
    whole = text.get_text()
    if not text.get_parse_math():
        text.set_text(_wrapped(whole, _characters(text, room)))
    return text.get_text() != whole


def _wrapped(words: str, width: int) -> str:
    return "\n".join(line if len(line) <= width else _balanced(line, width) for line in words.split("\n"))


def _balanced(line: str, width: int) -> str:
    """In the fewest lines, and those as even as they can be, so that no word is left alone."""
    fill = functools.partial(textwrap.fill, line, break_long_words=False)
    breaks = fill(width).count("\n")
    return next(text for text in map(fill, range(1, width + 1)) if text.count("\n") <= breaks)


def _characters(text: Text, room: float) -> int:
    return max(1, int(room / (float(text.get_fontsize()) * ADVANCE)))


def _uncrowd(ax: Axes) -> bool:
    """Where the labels of the x axis would touch: fewer numbers, or names on two lines or at a slant."""
    formatter = ax.xaxis.get_major_formatter()
    if ax.name != "rectilinear" or not ax.axison or not isinstance(formatter, Labels):
        return False
    ticks, labels = in_view(ax.xaxis, list(formatter.texts)), ax.get_xticklabels()
    if len(ticks) < 2 or not labels or labels[0].get_rotation():
        return False
    names = [formatter.texts[tick] for tick in ticks]
    places = ax.get_xaxis_transform().transform([(tick, 0) for tick in ticks])[:, 0]
    widths = [max(map(len, name.split("\n"))) + LABEL_GAP for name in names]
    em = float(labels[0].get_fontsize()) * ADVANCE

    def fits(step: int) -> bool:
        pairs = pairwise(list(zip(places, widths, strict=True))[::step])
        return all(abs(right - left) >= em * (one + other) / 2 for (left, one), (right, other) in pairs)

    if fits(1) or any(label.get_parse_math() for label in labels):
        return False
    if not formatter.are_names or len(ticks) > MOST_NAMES:
        step = next(step for step in range(2, len(ticks) + 1) if fits(step))
        formatter.keep(ticks[ticks.index(0) % step if 0 in ticks else 0 :: step])
        return True
    room = _characters(labels[0], min(abs(right - left) for left, right in pairwise(places))) - 1
    if all(len(word) <= room for name in names for word in name.split()):
        formatter.texts |= {tick: _wrapped(name, room) for tick, name in zip(ticks, names, strict=True)}
    else:
        for label in labels:
            label.set(rotation=40 if room > 1 else 90, ha="right", va="center", rotation_mode="anchor")
    return True
