"""The Python half of `::: {.threshold-explorer}`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sitegen.diagnostics import InputError
from sitegen.i18n.language import Language
from sitegen.widgets.threshold_explorer.layout import ExplorerLayout, lay_out
from sitegen.widgets.threshold_explorer.options import SWITCH, one_of
from sitegen.widgets.threshold_explorer.own_scores import ScoresForm, scores_form
from sitegen.widgets.threshold_explorer.still import Still, still


class PreparedExplorer(NamedTuple):
    layout: ExplorerLayout | None  # of the author's data, if there is any
    still: Still | None
    form: ScoresForm | None  # for a reader's own file


def prepare(data: Any, options: Mapping[str, str], language: Language) -> PreparedExplorer:
    rest = dict(options)
    takes_a_file = one_of("own-scores", rest.pop("own-scores", "off"), SWITCH) == "on"
    if takes_a_file and data is None:
        return PreparedExplorer(None, None, scores_form(rest, language))
    if not isinstance(data, dict) or not data.keys() >= {"models", "opening"}:
        raise InputError(
            "the explorer needs data=NAME, where compute.py calls article.data(NAME, explorer_payload(…)); "
            "or own-scores=on, for a reader's file"
        )
    layout = lay_out(data, rest, language)
    form = scores_form({}, language) if takes_a_file else None
    return PreparedExplorer(layout, still(data, layout, language), form)
