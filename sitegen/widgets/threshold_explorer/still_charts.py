"""The opening view as a picture that needs no script. Places are shares of the chart, from its lower left."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from babel.numbers import format_compact_decimal

from sitegen.i18n.language import Language
from sitegen.widgets.threshold_explorer.outcomes import AtCut, OpeningScene

POINTS = 100  # on a curve, about
BARS = 50

Place = tuple[float | None, float | None]
Ticks = list[tuple[float, str]]


@dataclass(frozen=True)
class StillChart:
    x_title: str  # keys of the script's words
    y_title: str
    x_ticks: Ticks
    y_ticks: Ticks
    paths: list[tuple[str, str]]  # a style, and an outline in a box of 1,000 by 1,000
    dots: list[Place] = field(default_factory=list)
    traced: bool = False  # the threshold is a point on the curve, not a place on the x axis


def still_chart(scene: OpeningScene, marked: list[int], language: Language) -> StillChart:
    scale, view = scene.scale, scene.state["view"]
    last = len(scale.cuts) - 1
    shown = [scene.outcomes[step] for step in sorted({*range(0, last, last // POINTS or 1), last, *marked})]
    shares = [(share / 4, language.percent(share / 4)) for share in range(5)]
    gap = math.ceil((len(scale.ticks) - 1) / (4 if scale.log else 5))
    scores = [(scale.place(tick), language.number(tick, 15)) for tick in scale.ticks[::gap]]

    def curve(style: str, locate: Callable[[AtCut], Place]) -> list[tuple[str, str]]:
        if style != "precision":
            return [(style, _outline(map(locate, shown)))]
        firm = sum(at.cases > 0 and not at.rests_on_few for at in shown)
        parts = {style: shown[:firm], f"{style} few": shown[max(0, firm - 1) :]}
        return [(name, _outline(map(locate, part))) for name, part in parts.items()]

    def against_scores(name: str) -> list[tuple[str, str]]:
        return curve(name, lambda at: (scale.place(at.threshold), getattr(at, name)))

    at, base = scene.outcomes[scene.step], scene.outcomes[0].precision
    if view == "roc":
        paths = [("chance", _outline([(0, 0), (1, 1)])), *curve("main", lambda at: (at.fpr, at.recall))]
        return StillChart("axis.fpr", "recall", shares, shares, paths, [(at.fpr, at.recall)], traced=True)
    if view == "pr":
        paths = [("chance", _outline([(0, base), (1, base)]))]
        paths += curve("precision", lambda at: (at.recall, at.precision))
        return StillChart(
            "recall", "precision", shares, shares, paths, [(at.recall, at.precision)], traced=True
        )
    if view == "cost":
        top = _round_up(max(map(scene.cost, scene.outcomes)))
        ticks = [(share, _compact(share * top, language)) for share, _ in shares]
        paths = curve("main", lambda at: (scale.place(at.threshold), scene.cost(at) / top))
        return StillChart("axis.threshold", "axis.cost", scores, ticks, paths)
    if view == "scores":
        return _histograms(scene, scores, language)
    if view == "calibration":
        ideal = [(scale.place(at.threshold), abs(scene.lower - at.threshold)) for at in shown]
        bins = _bins(scene)
        rates: list[Place] = [(x, rate) for x, rate, _, _ in bins]
        whiskers = "".join(_outline([(x, low), (x, high)]) for x, _, low, high in bins)
        paths = [("chance", _outline(ideal)), ("whiskers", whiskers), ("main", _outline(rates))]
        return StillChart("axis.score", "axis.rate", scores, shares, paths, rates)
    paths = [path for name in ("f1", "recall", "precision") for path in against_scores(name)]
    return StillChart("axis.threshold", "", scores, shares, paths)


def _histograms(scene: OpeningScene, scores: Ticks, language: Language) -> StillChart:
    scale, end = scene.scale, float(not scene.lower)
    bars: dict[int, tuple[float, float, float]] = {}  # each starts at its first cut
    for at in scene.outcomes:
        if (place := scale.place(at.threshold)) != end or not bars:
            bars.setdefault(int((1 - abs(end - place)) * BARS + 1e-9), (place, at.recall or 0, at.fpr or 0))
    heights = [
        (own[0], next[0], [(own[i] - next[i]) / max(0.5, abs(next[0] - own[0]) * BARS) for i in (1, 2)])
        for own, next in pairwise([*bars.values(), (end, 0, 0)])
    ]
    top = _round_up(max(height for *_, both in heights for height in both))
    paths = []
    for side, (style, sign) in enumerate({"positives": 1, "negatives": -1}.items()):
        levels = [(left, right, 0.5 + sign * both[side] / top / 2) for left, right, both in heights]
        corners = (point for a, b, y in levels for point in ((a, 0.5), (a, y), (b, y), (b, 0.5)))
        paths.append((style, _outline(corners)))
    ticks = [(tick / 4, language.percent(abs(tick - 2) / 2 * top)) for tick in range(5)]
    return StillChart("axis.score", "axis.rows", scores, ticks, paths)


def _bins(scene: OpeningScene) -> list[list[float]]:
    """Each bin's place, and its share of positives with that share's interval, at the opening prevalence."""
    everything, split = scene.outcomes[0], scene.split
    up, down = everything.tp * sum(split["negatives"]), everything.fp * sum(split["positives"])
    return [
        [scene.scale.place(each["score"])]
        + [share * up / (share * up + (1 - share) * down) for share in (each["rate"], *each["interval"])]
        for each in split.get("bins", [])
    ]


def _compact(number: float, language: Language) -> str:
    if number < 10_000:
        return language.number(number)
    return format_compact_decimal(number, locale=language.locale, fraction_digits=1)


def _round_up(number: float) -> float:
    """To a number whose quarters are round."""
    power = 10.0 ** math.floor(math.log10(number or 1))
    return next(times * power for times in (1, 1.2, 1.6, 2, 4, 6, 8, 10) if times * power >= number)


def _outline(places: Iterable[Place]) -> str:
    points = [f"{1000 * x:.0f} {1000 - 1000 * y:.0f}" for x, y in places if x is not None and y is not None]
    return f"M{' '.join(points)}" if points else ""
