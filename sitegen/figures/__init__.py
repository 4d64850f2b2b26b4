"""A matplotlib figure as each language's SVG. Only workers import this: matplotlib is slow to load."""

import ast
import copy
import copyreg
import gc
import itertools
import numbers
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib
from matplotlib.figure import Figure

from sitegen.diagnostics import InputError
from sitegen.figures.backdrops import settle_colours
from sitegen.figures.canvas import PageCanvas
from sitegen.figures.legibility import find_flaws
from sitegen.figures.lettering import Wording, word_texts
from sitegen.figures.panels import fit_width
from sitegen.figures.plotted_data import plotted_data
from sitegen.figures.style import STYLE
from sitegen.figures.text_fitting import fit_labels
from sitegen.figures.ticks import label_ticks
from sitegen.model import FIGURE_SIZE

LONGEST_SIDE = 30

# An axis of categories holds a counter, and from Python 3.14 nothing says how to copy one.
copyreg.pickle(
    itertools.count, lambda counter: (itertools.count, ast.literal_eval(f"{repr(counter)[5:-1]},)"))
)


class Drawing(NamedTuple):
    svgs: dict[str, str]  # by language code
    findings: list[str]  # what only the author can mend; the caller knows the line


@contextmanager
def styled() -> Iterator[None]:
    """A figure that is made meanwhile has the site's look."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)
        # The reader's browser draws the text, in fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        warnings.filterwarnings("ignore", "FigureCanvas.* is non-interactive")
        yield


def keep_dates() -> None:
    """pandas would draw a regular series on an axis of its own, whose months are always English."""
    if pandas := sys.modules.get("pandas"):
        pandas.plotting.plot_params["x_compat"] = True


@contextmanager
def _collecting_once() -> Iterator[None]:
    """A figure is thousands of objects that live until it is done, so there is no garbage to look for."""
    thresholds = gc.get_threshold()
    gc.set_threshold(0)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@_collecting_once()
def render(figure: Figure, languages: Sequence[Wording]) -> Drawing:
    """A figure that was drawn once, under `styled`. It stays as it was; an empty one gives no SVGs."""
    if not _has_drawing(figure):
        return Drawing({}, [])
    with _new_figures():  # a copy of one of pyplot's figures joins them
        return _finished([(copy.deepcopy(figure), words) for words in languages])


@_collecting_once()
def draw(
    plot: Callable[[Any, Any], object],
    languages: Sequence[Wording],
    size: tuple[float, float],
    rows: int,
    columns: int,
) -> Drawing:
    """Calls `plot(ax, t)` for each language."""

    def plotted(words: Wording) -> Figure:
        return _plotted(lambda ax: plot(ax, words), _checked(size), rows, columns)

    with styled():
        figures = [(plotted(words), words) for words in languages]
        first, *others = (plotted_data(figure) for figure, _ in figures)
        # Data may follow the language, as bars sorted by their names do, but not chance.
        if any(other != first for other in others) and plotted_data(plotted(languages[0])) != first:
            raise InputError(
                "this function draws other data each time, so each language would show its own; "
                "draw the random numbers before the function, or seed their generator inside it"
            )
        return _finished(figures)


def warm_up(words: Wording) -> None:
    """Loads the fonts and the locale data, ahead of the first figure that an author waits for."""
    draw(lambda ax, _: ax.plot([0, 1]), [words], FIGURE_SIZE, 1, 1)


def _finished(figures: list[tuple[Figure, Wording]]) -> Drawing:
    svgs = {}
    findings: list[str] = []
    for figure, words in figures:
        canvas = PageCanvas(figure)
        fit_width(figure)
        panels = _with_insets(figure.axes)
        label_ticks(panels, words)
        word_texts(figure, words)
        fit_labels(figure)
        settle_colours(figure, panels)
        svgs[words.language.code] = canvas.inline_svg()
        if words.has_page:
            findings += find_flaws(figure, panels, words)
    return Drawing(svgs, list(dict.fromkeys(findings)))


def _with_insets(panels: list[Any]) -> list[Any]:
    return [each for ax in panels for each in (ax, *_with_insets(ax.child_axes))]


def _plotted(plot: Callable[[Any], object], size: tuple[float, float], rows: int, columns: int) -> Figure:
    """The figure that the function drew on: the one that it was given, or one of its own."""
    keep_dates()
    # For an author who uses pyplot, `plt.xlabel` and the like must reach this figure.
    pyplot = sys.modules.get("matplotlib.pyplot")
    with _new_figures() as made:
        given = (pyplot.figure if pyplot else Figure)(figsize=size)
        returned = plot(given.subplots(rows, columns))
    if not pyplot and "matplotlib.pyplot" in sys.modules:  # too late for it to know of the given figure
        return _plotted(plot, size, rows, columns)
    figures = {each for each in (given, *made, returned) if isinstance(each, Figure)}
    match [figure for figure in figures if _has_drawing(figure)]:
        case [figure]:
            return figure
        case []:
            raise InputError("this figure is empty; draw on the `ax` that its function is given")
    raise InputError(
        "this function draws on more than one figure; pass `ax=ax` to each plotting call, "
        "or give each figure a function of its own"
    )


@contextmanager
def _new_figures() -> Iterator[list[Figure]]:
    """Afterwards holds the figures that pyplot opened meanwhile, which it has then let go of."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    before = pyplot.get_fignums() if pyplot else []
    made: list[Figure] = []
    try:
        yield made
    finally:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            made += [pyplot.figure(number) for number in pyplot.get_fignums() if number not in before]
            for figure in made:
                pyplot.close(figure)


def _has_drawing(figure: Figure) -> bool:
    return bool(figure.texts) or any(ax.has_data() or ax.texts or ax.tables for ax in figure.axes)


def _checked(size: Any) -> tuple[float, float]:
    match size:
        case (numbers.Real(), numbers.Real()) if all(1 <= side <= LONGEST_SIDE for side in size):
            return float(size[0]), float(size[1])
    raise InputError(f"size is a width and a height from 1 to {LONGEST_SIDE} inches, such as {FIGURE_SIZE}")
