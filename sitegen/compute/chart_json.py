"""A Plotly or Altair chart as JSON, without importing either."""

import json
import sys
from collections.abc import Callable, Mapping
from typing import Any

from sitegen.compute.phrasebook import JSON
from sitegen.compute.plain_values import Translator
from sitegen.compute.words import Words
from sitegen.diagnostics import InputError
from sitegen.model import Figure, Output
from sitegen.outputs.charts import chart_output

Plotting = Callable[[Any, Words], object]


class ChartReturned(Exception):
    """A figure's function gave a chart, so matplotlib has nothing to draw."""


def not_charting(plot: Plotting) -> Plotting:
    def checked(ax: object, words: Words) -> object:
        if as_chart(returned := plot(ax, words)):
            raise ChartReturned
        return returned

    return checked


def chart_figures(plot: Plotting, alts: Mapping[str, str], translator: Translator) -> dict[str, Figure]:
    figures = {}
    for language in translator.languages:
        words = Words(language, translator)
        if not (chart := as_chart(plot(None, words))):
            raise InputError(f"this function returns a chart, but not for '{language.code}'")
        reworded = Output(chart.kind, translator.phrases.reword(chart.text, language.code, JSON))
        figures[language.code] = Figure("", alts.get(language.code, ""), reworded)
    return figures


def as_chart(thing: Any) -> Output | None:
    plotly, altair = sys.modules.get("plotly.basedatatypes"), sys.modules.get("altair")
    if plotly and isinstance(thing, plotly.BaseFigure):
        return chart_output("plotly", json.loads(thing.to_json()))
    if altair and isinstance(thing, altair.TopLevelMixin):
        return chart_output("vega", thing.to_dict())
    return None
