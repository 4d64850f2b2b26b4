"""Which parts an explorer has, and what its script is told."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from sitegen.diagnostics import InputError
from sitegen.i18n.language import Language
from sitegen.widgets.threshold_explorer import options as known
from sitegen.widgets.threshold_explorer.rooms import rooms
from sitegen.widgets.threshold_explorer.scale import ScoreScale

MANY_ROWS = 100_000  # from here the matrix needs smaller figures


class MarkButton(NamedTuple):
    threshold: float
    text: str
    label: str
    model: str | None  # the one model that it belongs to


@dataclass(frozen=True)
class ExplorerLayout:
    views: list[str]
    panels: list[str]
    open: list[str]
    splits: list[str]
    marks: list[MarkButton]
    features: set[str]  # what the data allows; see `_features`
    min_rows: int
    digits: int  # the characters of the longest threshold
    rooms: dict[str, list[str]]
    script: dict[str, Any]  # `Settings` in the page's types.js
    rules = known.RULES  # each with its limit, if it has one


def lay_out(data: Mapping[str, Any], options: Mapping[str, str], language: Language) -> ExplorerLayout:
    models = {model["key"]: model for model in data["models"]}
    model = models[known.one_of("model", options.get("model", next(iter(models))), list(models))]
    scale, splits = ScoreScale(model["cuts"], model["ruler"]), list(model["splits"])
    reported = model["splits"][splits[-1]]
    rows = round(sum(reported["positives"]) + sum(reported["negatives"]))
    features = _features(data, rows)

    possible = [view for view in known.VIEWS if view != "calibration" or "calibration" in features]
    views = known.some_of("views", options.get("views", ""), possible) or possible
    panels = known.some_of("panels", options.get("panels", " ".join(known.PANELS)), known.PANELS)
    unfolded = known.some_of("open", options.get("open", ""), panels)
    groups = {
        key: language.text(f"explorer.groups.{kind}") if kind else key
        for key, kind in data.get("groups", {}).items()
    }
    choices = {
        **dict.fromkeys(known.SWITCHES, known.SWITCH),
        "published": known.SWITCH if "published" in features else ["off"],
        "rule": list(known.RULES),
        "view": views,
        "model": list(models),
        "split": splits,
        "group": ["", *groups],
    }
    usual = known.USUAL | data["opening"] | {"view": views[0], "model": model["key"], "split": splits[-1]}
    opening = known.opening_state(options, usual, choices, scale.limits)
    # In the order of the page, where an open prevalence panel comes first.
    opening["open"] = ",".join(sorted(unfolded, key=lambda name: (name != "prevalence", panels.index(name))))

    if currency := options.get("currency", data.get("currency")):
        language.money(0, currency)  # refuses an unknown one
    titles = {key: _title(model, language) for key, model in models.items()}
    nouns = {
        f"{name}s": known.read_noun(name, options.get(name) or language.text(f"explorer.nouns.{name}"))
        for name in known.NOUNS
    }
    words = dict(language.section("explorer.script"))
    if opening["within"]:
        words["rule.cost"] = language.text("explorer.within.rule")
    script = {
        "language": language.tag,
        "opening": opening,
        "choices": choices | {"open": panels},
        "limits": known.LIMITS,
        "titles": titles,
        "groups": groups,
        "currency": currency,
        "amounts": {
            error: column or language.text("explorer.costs.amount")
            for error, column in data.get("amounts", {}).items()
        },
        "nouns": nouns,
        "words": words,
        "reversed": {} if data["lower"] is False else language.section("explorer.reversed"),
    }
    own_label = language.text("explorer.given" if data.get("given") else "explorer.recommended")
    marks = _marks(options.get("marks", ""), models, own_label, scale, language)
    texts = rooms(script, rows, splits[0], features, language)
    longest = max((cut for each in models.values() for cut in each["cuts"]), key=lambda cut: len(repr(cut)))
    digits = len(scale.text(longest, language))
    return ExplorerLayout(
        views, panels, unfolded, splits, marks, features, data["min_rows"], digits, texts, script
    )


def _features(data: Mapping[str, Any], rows: int) -> set[str]:
    models = data["models"]
    probabilities = any(model["probabilities"] for model in models)
    statistics = "band" in models[0]
    holds = {
        "probabilities": probabilities,
        "statistics": statistics,
        "calibration": probabilities and statistics,
        "bayes": probabilities and not data.get("amounts"),
        "published": data.get("published"),
        "review": any(model.get("review") for model in models),
        "negative scores": any(model["ruler"]["ticks"][0] < 0 for model in models),
        "many rows": rows >= MANY_ROWS,
    }
    return {name for name, present in holds.items() if present}


def _title(model: Mapping[str, Any], language: Language) -> str:
    title = model["title"]
    if isinstance(title, dict) and language.code not in title:
        raise InputError(
            f"the model '{model['key']}' has no title in '{language.code}'; "
            "add one to explorer_payload's titles"
        )
    return str(title[language.code] if isinstance(title, dict) else title)


def _marks(
    text: str, models: Mapping[str, Any], own_label: str, scale: ScoreScale, language: Language
) -> list[MarkButton]:
    """The author's, each on its nearest cut, and each model's own threshold."""
    labels = {
        scale.cuts[scale.step_near(threshold)]: label
        for threshold, label in known.read_marks(text, scale.limits).items()
    }
    marks = [(threshold, label, None) for threshold, label in labels.items()] + [
        (own, own_label, key)
        for key, model in models.items()
        if (own := model.get("recommended")) is not None and own not in labels
    ]
    return [
        MarkButton(threshold, scale.text(threshold, language, short=True), label, key)
        for threshold, label, key in sorted(marks, key=lambda mark: mark[0])
    ]
