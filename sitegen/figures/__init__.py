"""One plotting function as one language's SVG. Only workers import this: matplotlib is slow to load."""

import io
import numbers
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from sitegen.compute.words import Words
from sitegen.diagnostics import InputError
from sitegen.figures.adaptation import adapted
from sitegen.figures.backdrops import settle_colours
from sitegen.figures.numerals import Numerals
from sitegen.figures.panels import fit_width
from sitegen.figures.style import SIZE, STYLE
from sitegen.figures.svg import inline
from sitegen.figures.text_fitting import fit_labels, prepare_text
from sitegen.figures.ticks import localise_ticks

LONGEST_SIDE = 30
PICTURE_DPI = 144

Plot = Callable[[Any, Words], object]


def draw(plot: Plot, words: Words, size: tuple[float, float], rows: int, columns: int) -> str:
    with _style():
        figure = _plotted(plot, words, _checked(size), rows, columns)
        canvas = FigureCanvasSVG(figure)
        figure.set_dpi(STYLE["figure.dpi"])
        fit_width(figure)
        numerals = Numerals(words.language, words.given)
        localise_ticks(figure, numerals)
        numerals.localise_texts(figure)
        prepare_text(figure)
        fit_labels(figure)
        settle_colours(figure)
        figure.set_dpi(PICTURE_DPI)
        drawn = io.StringIO()
        canvas.print_svg(drawn)  # type: ignore[no-untyped-call]
    return inline(drawn.getvalue())


def warm_up(words: Words) -> None:
    """Loads the fonts and the locale data, so that forked workers find them loaded."""
    draw(lambda ax, _: ax.plot([0, 1]), words, SIZE, 1, 1)


@contextmanager
def _style() -> Iterator[None]:
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)
        # The reader's browser draws the text, in fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        warnings.filterwarnings("ignore", "FigureCanvas.* is non-interactive")
        yield


def _plotted(plot: Plot, words: Words, size: tuple[float, float], rows: int, columns: int) -> Figure:
    """The figure that the function drew on: the one that it was given, or one of its own."""
    if pandas := sys.modules.get("pandas"):
        pandas.plotting.plot_params["x_compat"] = True  # or its dates would stay English
    # For an author who uses pyplot, `plt.xlabel` and the like must reach this figure.
    pyplot = sys.modules.get("matplotlib.pyplot")
    with adapted() as figures:
        given = (pyplot.figure if pyplot else Figure)(figsize=size)
        plot(given.subplots(rows, columns), words)
    if loaded := sys.modules.get("matplotlib.pyplot"):
        loaded.close("all")
        if not pyplot:  # the function imported it, too late for it to know of the given figure
            return _plotted(plot, words, size, rows, columns)
    match [figure for figure in figures if _has_drawing(figure)]:
        case [figure]:
            return figure
        case []:
            raise InputError("this figure is empty; draw on the `ax` that its function is given")
    raise InputError(
        "this function draws on more than one figure; pass `ax=ax` to each plotting call, "
        "or give each figure a function of its own"
    )


def _has_drawing(figure: Figure) -> bool:
    return bool(figure.texts) or any(ax.has_data() or ax.texts or ax.tables for ax in figure.axes)


def _checked(size: Any) -> tuple[float, float]:
    match size:
        case (numbers.Real(), numbers.Real()) if all(1 <= side <= LONGEST_SIDE for side in size):
            return float(size[0]), float(size[1])
    raise InputError(f"size is a width and a height from 1 to {LONGEST_SIDE} inches, such as {SIZE}")
