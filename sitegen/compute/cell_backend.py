"""matplotlib's backend in cells: `plt.show()` displays the open figures there and then."""

from IPython.display import display
from matplotlib import pyplot
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg


class FigureManager(FigureManagerBase):
    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        for number in pyplot.get_fignums():
            display(pyplot.figure(number))  # type: ignore[no-untyped-call]


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
