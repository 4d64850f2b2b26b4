"""Drawing one plotting function as one language's SVG. Only workers import this: matplotlib is slow to load."""

import io
import numbers
import warnings
from collections.abc import Callable
from typing import Any, TypeVar

import matplotlib
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from sitegen.compute.figures.colormaps import pin_colours
from sitegen.compute.figures.labels import fit_labels, prepare_text
from sitegen.compute.figures.style import STYLE
from sitegen.compute.figures.svg import inline
from sitegen.compute.figures.ticks import localise_ticks
from sitegen.diagnostics import InputError
from sitegen.i18n import Language

WIDEST = 5.0  # inches: any wider, and its text is too small on a phone
FLATTEST = 2.6
TALLEST = 30

T = TypeVar("T")


def draw(
    plot: Callable[[Any, T], object],
    words: T,
    language: Language,
    size: tuple[float, float],
    rows: int,
    columns: int,
) -> str:
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)
        # The reader's browser draws the text, in fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure(figsize=_fitted(size), layout="constrained")
        canvas = FigureCanvasSVG(figure)
        plot(figure.subplots(rows, columns), words)
        if not figure.texts and not any(ax.has_data() or ax.texts or ax.tables for ax in figure.axes):
            raise InputError(
                "this figure is empty; draw on the `ax` that its function is given, not with pyplot"
            )
        localise_ticks(figure, language)
        prepare_text(figure)
        fit_labels(figure)
        pin_colours(figure)
        drawn = io.StringIO()
        canvas.print_svg(drawn, metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return inline(drawn.getvalue())


def _fitted(size: Any) -> tuple[float, float]:
    match size:
        case (numbers.Real(), numbers.Real()) if all(1 <= side <= TALLEST for side in size):
            width, height = map(float, size)
            shrink = min(1, WIDEST / width)
            return width * shrink, max(height * shrink, min(height, FLATTEST))
    raise InputError(f"size is a width and a height from 1 to {TALLEST} inches, such as (5, 3.4)")
