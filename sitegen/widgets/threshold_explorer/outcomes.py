"""What each cut gives in the opening state. Plain Python, so that making a page imports no NumPy."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from sitegen.widgets.threshold_explorer.options import RULE_LIMITS
from sitegen.widgets.threshold_explorer.scale import ScoreScale

FEW_ROWS = 30


class AtCut(NamedTuple):
    threshold: float
    tp: float
    fp: float
    fn: float
    tn: float
    cases: int  # the rows of the file that are flagged
    alarms: float  # the false positives, each times its amount
    misses: float

    @property
    def rows(self) -> float:
        return self.tp + self.fp + self.fn + self.tn

    @property
    def precision(self) -> float | None:
        return _share(self.tp, self.fp)

    @property
    def recall(self) -> float | None:
        return _share(self.tp, self.fn)

    @property
    def fpr(self) -> float | None:
        return _share(self.fp, self.tn)

    @property
    def f1(self) -> float | None:
        return _share(2 * self.tp, self.fp + self.fn)

    @property
    def rests_on_few(self) -> bool:
        return 0 < self.cases < FEW_ROWS

    def in_whole_cases(self, weighted: bool) -> tuple[float, int, int, int]:
        """A number of cases, and the TP, FP and FN among them: the page's `inWholeCases`."""
        base: float = 1000

        def hides() -> bool:
            return any(0 < count * base < self.rows for count in (self.tp, self.fp))

        while 0 < base * (self.tp + self.fn) < 10 * self.rows or (weighted and hides()):
            base *= 10
        if not weighted and (base > self.rows or hides()):
            base = self.rows
        flagged, tp, positives = (
            int(count * base / self.rows + 0.5) if count else 0
            for count in (self.tp + self.fp, self.tp, self.tp + self.fn)
        )
        return base, tp, flagged - tp, positives - tp


class OpeningScene:
    def __init__(self, data: Mapping[str, Any], state: Mapping[str, Any]) -> None:
        self.state, self.lower = state, data["lower"]
        self.model = next(model for model in data["models"] if model["key"] == state["model"])
        cuts, splits = self.model["cuts"], self.model["splits"]
        choosing = next(iter(splits.values()))
        if state["group"]:
            groups = self.model["groups"]
            cuts, splits = [cuts[step] for step in groups["steps"]], groups["splits"][state["group"]]
            choosing = groups["choosing"]
            # The share under review can be told only between two of the group's own cuts.
            if not set(self.model.get("review") or ()) <= set(cuts):
                self.model = {**self.model, "review": None}
        self.scale, self.split = ScoreScale(cuts, self.model["ruler"]), splits[state["split"]]
        self.outcomes = _outcomes(cuts, self.split, state["prevalence"])
        chosen = None
        if state["rule"] != "none":
            chosen = _choice(_outcomes(cuts, choosing, state["prevalence"]), state)
        self.step = (
            self.scale.step_near(state.get("threshold", self.model["start"])) if chosen is None else chosen
        )

    def cost(self, at: AtCut) -> float:
        """Per 1,000 rows."""
        return float(
            1000 * (at.alarms * self.state["cost-fp"] + at.misses * self.state["cost-fn"]) / (at.rows or 1)
        )


def _outcomes(cuts: list[float], split: Mapping[str, Any], prevalence: float | None) -> list[AtCut]:
    (tp, fp), cases, (caught, alarms) = (
        [list(accumulate(reversed(bands[name])))[::-1] for name in ("positives", "negatives")]
        for bands in (split, split.get("cases", split), split.get("amounts", split))
    )
    up = down = 1.0
    if prevalence is not None and tp[0] and fp[0]:
        up, down = (tp[0] + fp[0]) * prevalence / tp[0], (tp[0] + fp[0]) * (1 - prevalence) / fp[0]
    return [
        AtCut(
            cut,
            tp[step] * up,
            fp[step] * down,
            (tp[0] - tp[step]) * up,
            (fp[0] - fp[step]) * down,
            cases[0][step] + cases[1][step],
            alarms[step] * down,
            (caught[0] - caught[step]) * up,
        )
        for step, cut in enumerate(cuts)
    ]


def _choice(outcomes: list[AtCut], state: Mapping[str, Any]) -> int | None:
    import numpy as np

    from sitegen.thresholds import Counts, LeastCost, MaxF1, MaxFlagged, MinPrecision, MinRecall, Rule

    cuts, tp, fp, _, _, _, alarms, misses = np.array(outcomes).T
    limits: dict[str, type[MinPrecision | MinRecall | MaxFlagged]]
    limits = {"min-precision": MinPrecision, "min-recall": MinRecall, "max-flagged": MaxFlagged}
    rule: Rule = MaxF1()
    if state["rule"] == "cost":
        within = tuple(limits[name](state[name]) for name in state["within"])
        rule = LeastCost(state["cost-fp"], state["cost-fn"], limits=within)
    elif name := RULE_LIMITS.get(state["rule"]):
        rule = limits[name](state[name])
    amounts = Counts(cuts, misses[-1] - misses, alarms, misses[-1], alarms[0])
    step, met = rule.best(Counts(cuts, tp, fp, tp[0], fp[0], measured={"amounts": amounts}.get))
    return int(step) if met else None


def _share(part: float, rest: float) -> float | None:
    return part / (part + rest) if part + rest else None
