"""The form for a reader's own file, and an explorer for each kind of file that it may be."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sitegen.i18n.language import Language
from sitegen.widgets.threshold_explorer.layout import ExplorerLayout, lay_out

MAX_MEGABYTES = 200
LEAST_CHANCE = 1e-6  # that a log axis tells from none
SPLITS = (["all"], ["validation", "test"])


class ScoresForm(NamedTuple):
    layouts: dict[str, ExplorerLayout]  # by "probabilities" or "scores", and the number of splits
    script: dict[str, Any]  # `FormSettings` in the page's own-scores/types.js


def scores_form(options: Mapping[str, str], language: Language) -> ScoresForm:
    from sitegen.thresholds.positive_class import MISSING, NEGATIVE, POSITIVE
    from sitegen.thresholds.reading.column_roles import OBVIOUS
    from sitegen.thresholds.rulers import log_ruler
    from sitegen.thresholds.scores import SPLIT_SPELLINGS, STAND_INS

    layouts = {
        f"{kind}-{len(splits)}": lay_out(_blank(kind == "probabilities", splits), options, language)
        for kind in ("probabilities", "scores")
        for splits in SPLITS
    }
    ruler = log_ruler([], [LEAST_CHANCE, 1 - LEAST_CHANCE])
    script = {
        "language": language.tag,
        "megabytes": MAX_MEGABYTES,
        "words": language.section("explorer.own.script"),
        "columns": {
            role: [names.replace(" ", "|") for names in OBVIOUS[role]] for role in ("label", "score")
        },
        "positive": sorted(POSITIVE),
        "negative": sorted(NEGATIVE),
        "missing": sorted(MISSING),
        "splits": SPLIT_SPELLINGS,
        "standIns": sorted(STAND_INS),
        "logRuler": {"steps": ruler.steps, "ticks": ruler.ticks},
    }
    return ScoresForm(layouts, script)


def _blank(probabilities: bool, splits: list[str]) -> dict[str, Any]:
    """The shape of what the page will count. Which way its scores run is not known yet."""
    ends = [0, 1] if probabilities else [-1e15, 1e15]
    model = {
        "key": "model",
        "title": "model",
        "cuts": [0, 0.000012],  # as long as a threshold is likely to be
        "ruler": {"log": False, "ticks": ends, "places": 0},
        "probabilities": probabilities,
        "splits": {name: {"positives": [100_000], "negatives": [0]} for name in splits},
    }
    return {"models": [model], "opening": {}, "lower": None, "min_rows": 1}
