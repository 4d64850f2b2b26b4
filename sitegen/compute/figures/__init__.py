"""One plotting function as one language's SVG. Only workers import this: matplotlib is slow to load."""

import io
import numbers
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import matplotlib
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from sitegen.compute.figures.backdrops import settle_colours
from sitegen.compute.figures.labels import fit_labels, prepare_text
from sitegen.compute.figures.style import STYLE
from sitegen.compute.figures.svg import inline
from sitegen.compute.figures.ticks import localise_ticks
from sitegen.diagnostics import InputError
from sitegen.i18n import Language

WIDEST = 5.0  # inches: any wider, and its text is too small on a phone
FLATTEST = 2.6
TALLEST = 30
PICTURE_DPI = 144

T = TypeVar("T")


def draw(
    plot: Callable[[Any, T], object],
    words: T,
    language: Language,
    size: tuple[float, float],
    rows: int,
    columns: int,
) -> str:
    with _styled_figure(_fitted(size)) as figure:
        plot(figure.subplots(rows, columns), words)
        if not figure.texts and not any(ax.has_data() or ax.texts or ax.tables for ax in figure.axes):
            raise InputError("this figure is empty; draw on the `ax` that its function is given")
        canvas = FigureCanvasSVG(figure)
        localise_ticks(figure, language)
        prepare_text(figure)
        fit_labels(figure)
        settle_colours(figure)
        figure.set_dpi(PICTURE_DPI)
        drawn = io.StringIO()
        canvas.print_svg(drawn)  # type: ignore[no-untyped-call]
    return inline(drawn.getvalue())


def warm_up(languages: list[Language]) -> None:
    """Loads the fonts and the locale data, so that forked workers find them loaded."""
    for language in languages:
        draw(lambda ax, _: ax.plot([0, 1]), None, language, (WIDEST, FLATTEST), 1, 1)


@contextmanager
def _styled_figure(size: tuple[float, float]) -> Iterator[Figure]:
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)
        # The reader's browser draws the text, in fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        if pandas := sys.modules.get("pandas"):
            pandas.plotting.plot_params["x_compat"] = True  # or its dates would stay English
        # For an author who uses pyplot, `plt.xlabel` and the like must reach this figure.
        pyplot = sys.modules.get("matplotlib.pyplot")
        yield (pyplot.figure if pyplot else Figure)(figsize=size, layout="constrained")
        if pyplot:
            pyplot.close("all")


def _fitted(size: Any) -> tuple[float, float]:
    match size:
        case (numbers.Real(), numbers.Real()) if all(1 <= side <= TALLEST for side in size):
            width, height = map(float, size)
            shrink = min(1, WIDEST / width)
            return width * shrink, max(height * shrink, min(height, FLATTEST))
    raise InputError(f"size is a width and a height from 1 to {TALLEST} inches, such as (5, 3.4)")
