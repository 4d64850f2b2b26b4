"""Measuring and printing a figure whose text the reader's browser will set, in a monospace font."""

import io
from typing import Any

import matplotlib
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Bbox

from sitegen.figures.style import ADVANCE
from sitegen.figures.svg import inline

POINTS_PER_INCH = 72
PICTURE_DPI = 144
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


class _Monospace(RendererSVG):
    def __init__(self, figure: Figure, file: io.StringIO) -> None:
        super().__init__(*figure.bbox.size, file, image_dpi=PICTURE_DPI, metadata=_NO_METADATA)  # type: ignore[no-untyped-call]

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        if ismath:
            return super().get_text_width_height_descent(s, prop, ismath)  # type: ignore[no-untyped-call]
        em = prop.get_size_in_points()
        return len(s) * ADVANCE * em, 0.96 * em, 0.2 * em


class PageCanvas(FigureCanvasSVG):
    def __init__(self, figure: Figure) -> None:
        super().__init__(figure)
        figure.set_dpi(POINTS_PER_INCH)
        self._ruler = _Monospace(figure, io.StringIO())

    def get_renderer(self) -> RendererSVG:
        """What matplotlib asks a canvas for when it measures."""
        return self._ruler

    def inline_svg(self) -> str:
        figure, file = self.figure, io.StringIO()
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "sitegen"}):
            width, height = figure.get_size_inches()
            renderer: Any = MixedModeRenderer(  # type: ignore[no-untyped-call]
                figure, width, height, PICTURE_DPI, _Monospace(figure, file)
            )
            figure.draw(renderer)
            renderer.finalize()
        # A notebook shows a title or a note that stands past the figure's edge.
        extras = [each for each in figure.texts if each.get_visible()]
        view = Bbox.union([figure.bbox, *(each.get_window_extent(self._ruler) for each in extras)])
        return inline(file.getvalue(), (view.x0, figure.bbox.height - view.y1, view.width, view.height))
