"""Where a model's cuts lie along the axis of scores, as the page's `Scale` has them."""

import math
from collections.abc import Mapping
from typing import Any

from sitegen.i18n.language import Language


class ScoreScale:
    def __init__(self, cuts: list[float], ruler: Mapping[str, Any]) -> None:
        self.cuts, self.ticks, self.log, self.places = cuts, ruler["ticks"], ruler["log"], ruler["places"]
        self.low, self.high = self.ticks[0], self.ticks[-1]
        self.limits = (0, 1) if self.log else (min(self.low, *cuts), max(self.high, *cuts))
        self._cut_places = [self.place(cut) for cut in cuts]

    def place(self, score: float) -> float:
        """From 0 to 1."""
        ends = (self.low, min(self.high, max(self.low, score)), self.high)
        low, own, high = (math.log(end / (1 - end)) if self.log else end for end in ends)
        return float((own - low) / (high - low))

    def step_near(self, score: float) -> int:
        """Halfway between two steps, the one that flags fewer."""
        if score in self.cuts:
            return self.cuts.index(score)
        place = self.place(score)
        gaps = [round(abs(own - place), 12) for own in self._cut_places]
        return len(gaps) - 1 - gaps[::-1].index(min(gaps))

    def text(self, score: float, language: Language, *, short: bool = False) -> str:
        """With every digit; `short` may drop a last zero."""
        digits = len(language.number(score, 17).partition(language.decimal_mark)[2])
        return language.fixed(score, max(digits, self.places - short))
