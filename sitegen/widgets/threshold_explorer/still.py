"""The opening state in words, a chart and a table: for print, for no script, and for data that fails."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from sitegen.i18n.language import Language
from sitegen.widgets.threshold_explorer.layout import ExplorerLayout
from sitegen.widgets.threshold_explorer.outcomes import AtCut, OpeningScene
from sitegen.widgets.threshold_explorer.still_charts import still_chart

CROWDED = 0.12  # of the axis: a mark nearer than this to a labelled one gets no label


class StillRow(NamedTuple):
    cells: list[str]  # the threshold, precision, recall, F1, TP, FP, FN and TN
    current: bool


@dataclass(frozen=True)
class Still:
    threshold: str
    sentences: list[str]
    notes: list[str]
    chart: dict[str, Any]  # places are percentages from the upper left, ready for SVG
    rows: list[StillRow]
    starred: bool  # some precision rests on few rows


def still(data: Mapping[str, Any], layout: ExplorerLayout, language: Language) -> Still:
    scene = OpeningScene(data, layout.script["opening"])
    scale, state, words = scene.scale, scene.state, _Wording(layout, language)
    marks = [mark.threshold for mark in layout.marks if mark.model in (None, state["model"])]
    marked = sorted({scene.step, *map(scale.step_near, marks)})
    listed = sorted({*marked, *map(scale.step_near, scale.ticks[1:-1])}, key=scale.cuts.__getitem__)
    rows = [StillRow(_cells(scene, scene.outcomes[step], language), step == scene.step) for step in listed]
    return Still(
        scale.text(scale.cuts[scene.step], language),
        _sentences(scene, words),
        _notes(scene, words),
        _drawn(scene, marked, words),
        rows,
        any(scene.outcomes[step].rests_on_few for step in listed),
    )


class _Wording:
    def __init__(self, layout: ExplorerLayout, language: Language) -> None:
        self.script, self.language = layout.script, language

    def say(self, key: str, **fields: str) -> str:
        nouns = {name: forms[-1] for name, forms in self.script["nouns"].items()}
        return self.language.text(f"explorer.script.{key}", **nouns | fields)

    def counted(self, count: float, noun: str) -> str:
        return f"{self.language.integer(count)}\xa0{self.script['nouns'][noun][0 if count == 1 else -1]}"


def _sentences(scene: OpeningScene, words: _Wording) -> list[str]:
    at, language, state = scene.outcomes[scene.step], words.language, scene.state
    base, tp, fp, fn = at.in_whole_cases(weighted="cases" in scene.split)
    whole = words.counted(base, "items")
    fields = {
        "base": whole if base == at.rows else words.say("sentence.every", base=whole),
        "count": language.integer(tp + fp),
        "tp": words.counted(tp, "positives"),
        "fp": words.counted(fp, "negatives"),
        "fn": words.counted(fn or 1, "positives"),
        "precision": language.percent(at.precision, 1),
        "recall": language.percent(at.recall, 1),
        "split": words.say(f"split.{state['split']}"),
    }
    keys = [
        f"sentence.{['none', 'one', 'many'][min(tp + fp, 2)]}",
        f"sentence.{'missed' if fn else 'rarely' if at.fn else 'caught'}",
        *(["decision.result"] if at.cases else []),
    ]
    sentences = [words.say(key, **fields) for key in keys]
    if state["view"] == "cost":
        cost, currency = scene.cost(at), words.script["currency"]
        text = (
            language.money(cost, currency, 2 if cost < 1000 else 0) if currency else language.number(cost, 3)
        )
        sentences.append(words.say("view.cost", cost=text))
    return sentences


def _notes(scene: OpeningScene, words: _Wording) -> list[str]:
    language, state, titles = words.language, scene.state, words.script["titles"]
    title = titles[state["model"]]
    source = [
        title if len(titles) > 1 or title != state["model"] else "",
        words.script["groups"].get(state["group"]),
        words.say(f"split.{state['split']}"),
    ]
    positives, negatives = sum(scene.split["positives"]), sum(scene.split["negatives"])
    notes = [
        language.text(
            "explorer.static.caption",
            source=", ".join(filter(None, source)),
            count=words.counted(positives + negatives, "items"),
            positive_count=words.counted(positives, "positives"),
        )
    ]
    if state["prevalence"] is not None:
        notes.append(words.say("notice.projected", share=f"{language.number(100 * state['prevalence'])}%"))
    if "cases" in scene.split:
        notes.append(words.say("decision.weighted"))
    if review := scene.model.get("review"):
        low, high = (scene.scale.text(end, language) for end in review)
        first, second = (scene.outcomes[scene.scale.step_near(end)] for end in review)
        share = abs(first.tp + first.fp - second.tp - second.fp) / (first.rows or 1)
        notes.append(words.say("review", low=low, high=high, share=language.percent(share, 1)))
    return notes


def _cells(scene: OpeningScene, at: AtCut, language: Language) -> list[str]:
    return [
        scene.scale.text(at.threshold, language),
        "*" * at.rests_on_few + language.percent(at.precision, 1),
        language.percent(at.recall, 1),
        language.fixed(at.f1, 3),
        *map(language.integer, (at.tp, at.fp, at.fn, at.tn)),
    ]


def _drawn(scene: OpeningScene, marked: list[int], words: _Wording) -> dict[str, Any]:
    chart, scale = still_chart(scene, marked, words.language), scene.scale
    lines, labelled = [], list[float]()
    for step in [] if chart.traced else dict.fromkeys([scene.step, *marked]):
        place, label = scale.place(scale.cuts[step]), ""
        if all(abs(place - other) >= CROWDED for other in labelled):
            labelled.append(place)
            label = scale.text(scale.cuts[step], words.language, short=True)
        lines.append(("cursor" if step == scene.step else "mark", _percent(place), label))
    low, high = map(scale.place, scene.model.get("review") or (0, 0))
    log = f" ({words.say('axis.log')})" if scale.log and not chart.traced else ""
    return {
        "x_title": words.say(chart.x_title) + log,
        "y_title": chart.y_title and words.say(chart.y_title),
        "x_ticks": [(_percent(place), label) for place, label in chart.x_ticks],
        "y_ticks": [(_percent(1 - place), label) for place, label in chart.y_ticks],
        "paths": [(style, outline) for style, outline in chart.paths if outline],
        "dots": [(_percent(x), _percent(1 - y)) for x, y in chart.dots if x is not None and y is not None],
        "lines": lines,
        "review": (_percent(low), _percent(high - low)) if high > low and not chart.traced else None,
    }


def _percent(share: float) -> str:
    return f"{round(100 * share, 2):g}%"
