"""Text that stays text, is large enough for a phone, and fits the figure in every language."""

import functools
import re
import textwrap
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.patheffects import Normal
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator

from sitegen.figures.legends import clear_data, prepare_legends
from sitegen.figures.ticks import Localised, Named

SMALLEST_FONT = 10
MOST_NAMES = 30  # side by side on a phone, even on end
LABEL_GAP = 1.1  # characters: any closer, and two labels read as two words of one
ADVANCE = 0.602  # of a monospace character, in ems

# Pandoc's rule, and no letter before the opening sign: in `R$ 10 e R$ 20` or `$5 to $6` there is no formula.
_FORMULA = re.compile(r"((?<![\w\\])\$[^\s$)](?:[^$]*[^\s$\\])?\$(?!\d))")
# These need glyphs that only matplotlib's own fonts have.
_NEEDS_OUTLINES = re.compile(r"\\(sqrt|sum|prod|i*int|left|wide|math(cal|frak|scr))")
_BARE_DOLLAR = re.compile(r"(?<!\\)\$")


def prepare_text(figure: Figure) -> None:
    for axis in figure.findobj(Axis):
        axis.get_ticklabels(which="both")  # writes the labels
    for text in figure.findobj(Text):
        text.set_fontsize(max(SMALLEST_FONT, float(text.get_fontsize())))
        parts = _FORMULA.split(text.get_text())
        if len(parts) > 1 or r"\$" in parts[0]:
            parts[::2] = [_BARE_DOLLAR.sub(r"\\$", prose) for prose in parts[::2]]
            text.set(text="".join(parts), parse_math=True)
        if any(map(_NEEDS_OUTLINES.search, parts[1::2])):
            text.set(math_fontfamily="dejavusans", path_effects=[Normal()])


def fit_labels(figure: Figure) -> None:
    """Lays the figure out for good. Words that fit in one language may need folding in another."""
    prepare_legends(figure)
    for ax in figure.axes:
        for line in ax.lines:
            if not len(line.get_path()):
                line.set_in_layout(False)  # or room is made for a point at the figure's corner
        _level(ax)
        _wrap_rows(ax, figure.bbox.width * 0.38)
    for text in figure.texts:
        _wrap(text, figure.bbox.width)
    if figure.get_layout_engine():
        _lay_out(figure)
        if sum(_wrap_titles(ax) + _uncrowd(ax) for ax in figure.axes):
            _lay_out(figure)
        if clear_data(figure):
            _lay_out(figure)
    figure.set_layout_engine("none")


def _lay_out(figure: Any) -> None:
    figure.get_layout_engine().execute(figure)
    for ax in figure.axes:
        if not ax.get_axes_locator():
            ax.apply_aspect()  # or a square plot would seem as wide as its room until it is drawn


def _level(ax: Axes) -> None:
    """pandas slants dates and stands names on end, whether or not they would fit."""
    for label in ax.get_xticklabels():
        if label.get_rotation() == 90 or (label.get_rotation() and "\n" in label.get_text()):
            ax.tick_params(axis="x", labelrotation=0)
            for each in ax.get_xticklabels():
                each.set_horizontalalignment("center")
            return


def _wrap_rows(ax: Axes, room: float) -> None:
    """Long names beside horizontal bars would leave the bars no room."""
    if isinstance(ax.yaxis.get_major_formatter(), Named) and (labels := ax.get_yticklabels()):
        has_two_lines = ax.bbox.height / len(labels) > 2.2 * float(labels[0].get_fontsize())
        if has_two_lines and sum(_wrap(label, room) for label in labels):
            ax.set_yticks(ax.get_yticks(), [label.get_text() for label in labels], linespacing=1)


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
    low, high = sorted(ax.get_xlim())
    slack = (high - low) * 1e-9
    labels = [
        label for label in ax.get_xticklabels() if low - slack <= label.get_position()[0] <= high + slack
    ]
    if ax.name != "rectilinear" or not ax.axison or len(labels) < 2 or labels[0].get_rotation():
        return False
    ticks = [label.get_position()[0] for label in labels]
    places = [ax.get_xaxis_transform().transform((tick, 0))[0] for tick in ticks]
    widths = [max(map(len, label.get_text().split("\n"))) + LABEL_GAP for label in labels]
    em = float(labels[0].get_fontsize()) * ADVANCE

    def fits(step: int) -> bool:
        pairs = pairwise(list(zip(places, widths, strict=True))[::step])
        return all(abs(right - left) >= em * (one + other) / 2 for (left, one), (right, other) in pairs)

    if fits(1) or any(label.get_parse_math() for label in labels):
        return False
    formatter = ax.xaxis.get_major_formatter()
    are_names = isinstance(formatter, Named) and len(labels) <= MOST_NAMES
    if isinstance(formatter, Localised) and not are_names:
        step = next(step for step in range(2, len(ticks) + 1) if fits(step))
        ax.xaxis.set_major_locator(FixedLocator(ticks[ticks.index(0) % step if 0 in ticks else 0 :: step]))
        return True
    room = _characters(labels[0], min(abs(right - left) for left, right in pairwise(places))) - 1
    names = [label.get_text() for label in labels]
    if all(len(word) <= room for name in names for word in name.split()):
        ax.set_xticks(ticks, [_wrapped(name, room) for name in names])
    else:
        ax.set_xticks(
            ticks, names, rotation=40 if room > 1 else 90, ha="right", va="center", rotation_mode="anchor"
        )
    return True
