"""Small aids for handing results to a page, and the words that several articles use."""

from typing import TypeVar

from matplotlib.axes import Axes

from sitegen.api import Article

Result = TypeVar("Result")

RECALL = {"en": "Recall", "pt": "Sensibilidade"}
PRECISION = {"en": "Precision", "pt": "Precisão"}
AVERAGE_PRECISION = {"en": "Average precision", "pt": "Precisão média"}
VALIDATION = {"en": "Validation", "pt": "Validação"}
TEST = {"en": "Test", "pt": "Teste"}
INTERVAL = {"en": "95% interval", "pt": "Intervalo de 95%"}


def values(article: Article, **named: object) -> None:
    for name, value in named.items():
        article.value(name, value)


def legend_above(ax: Axes, columns: int = 3) -> None:
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1.02), ncols=columns, fontsize="small")


def note(ax: Axes, text: str, point: tuple[float, float], offset: tuple[float, float], align: str) -> None:
    """A small label, `offset` typographic points away from a point of the data."""
    ax.annotate(text, point, offset, textcoords="offset points", ha=align, va="center", fontsize="small")


def defined(result: Result | None) -> Result:
    """For a result that the prose relies on, such as a precision, which is None when nothing is flagged."""
    if result is None:
        raise ValueError("the article relies on this result, and these scores leave it undefined")
    return result
