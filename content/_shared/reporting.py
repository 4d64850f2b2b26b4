"""Small aids for handing results to a page, and the words that several articles use."""

from typing import TypeVar

from sitegen.api import Article

Result = TypeVar("Result")

RECALL = {"en": "Recall", "pt": "Sensibilidade"}
PRECISION = {"en": "Precision", "pt": "Precisão"}
AVERAGE_PRECISION = {"en": "Average precision", "pt": "Precisão média"}
FLAGGED = {"en": "Flagged", "pt": "Sinalizados"}
VALIDATION = {"en": "Validation", "pt": "Validação"}
TEST = {"en": "Test", "pt": "Teste"}
INTERVAL = {"en": "95% interval", "pt": "Intervalo de 95%"}


def values(article: Article, **named: object) -> None:
    for name, value in named.items():
        article.value(name, value)


def defined(result: Result | None) -> Result:
    """For a result that the prose relies on, such as a precision, which is None when nothing is flagged."""
    if result is None:
        raise ValueError("the article relies on this result, and these scores leave it undefined")
    return result
