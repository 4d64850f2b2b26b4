"""Round thresholds across a range of scores, and the axis that they are drawn on."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from sitegen.diagnostics import InputError
from sitegen.thresholds.sweeping import Sweep

MAX_STEPS = 1000
TICK_STEPS = 100  # an even ruler is a whole number of these
MAX_PLACES = 15
NEAR_AN_END = 0.02  # closer than this to 0 or 1, a step of 0.001 moves the odds by over 5%
DECADES_BEYOND = 3  # on a log axis, scores further out than this from a threshold are drawn together
MAX_DECADES = 12


class Ruler(NamedTuple):
    steps: list[float]  # rising; one end flags every row
    ticks: list[float]  # some of the steps, from one end of the axis to the other
    places: int  # the decimals that a threshold shows at least
    log: bool = False  # drawn by log-odds


def even_ruler(splits: Sequence[Sweep]) -> Ruler:
    """Thousandths for probabilities; else the finest round steps that reach past the scores."""
    if all(rows.is_probability for rows in splits):
        return _even(0, 1, 3, MAX_STEPS)
    sign = splits[0].direction
    low = min(sign * Fraction(float(rows.thresholds[0])) for rows in splits)
    high = max(sign * Fraction(float(rows.thresholds[-1])) for rows in splits)
    finest = (high - low or 1) / Fraction(MAX_STEPS)
    for power in range(-MAX_PLACES, MAX_PLACES):
        for digit in (1, 2, 5):
            tick = digit * Fraction(10) ** power * TICK_STEPS
            first, last = sorted((sign * math.floor(low / tick), sign * (math.floor(high / tick) + 1)))
            stride, steps = digit * 10 ** max(0, power), (last - first) * TICK_STEPS
            exact = max(-first, last) * TICK_STEPS * stride < 10**MAX_PLACES
            if tick >= finest * TICK_STEPS and steps <= MAX_STEPS and exact:
                return _even(first * TICK_STEPS * stride, stride, max(0, -power), steps)
    raise InputError(f"the explorer takes scores below 1e{MAX_PLACES - 1} in size; rescale these")


def _even(first: int, stride: int, places: int, count: int) -> Ruler:
    steps = [(first + step * stride) / 10**places for step in range(count + 1)]
    return Ruler(steps, steps[::TICK_STEPS], places)


def is_near_an_end(threshold: float) -> bool:
    return 0 < min(threshold, 1 - threshold) < NEAR_AN_END


def log_ruler(splits: Sequence[Sweep], around: Sequence[float]) -> Ruler:
    """Two digits of a probability's distance from 0 or 1, in the decades that hold scores or `around`."""
    inside = [threshold for threshold in around if 0 < threshold < 1]
    scores = [*inside, *(float(rows.thresholds[end]) for rows in splits for end in (0, -1))]

    def decades(margin: float) -> int:
        return min(MAX_DECADES, math.ceil(-math.log10(max(margin, 10**-MAX_DECADES))))

    def side(scores: list[float], thresholds: list[float]) -> list[Fraction]:
        """Distances from one end, up to a half."""
        beyond = decades(min(thresholds)) + DECADES_BEYOND if thresholds else 2 * DECADES_BEYOND
        depth = max(1, min(decades(min(scores)), beyond))
        every = (
            Fraction(digits, 10 ** (power + 1)) for power in range(depth, 0, -1) for digits in range(10, 100)
        )
        return [distance for distance in every if distance <= Fraction(1, 2)]

    lows, highs = side(scores, inside), side([1 - each for each in scores], [1 - each for each in inside])
    steps = sorted({*map(float, lows), *(float(1 - distance) for distance in highs)})
    powers = [Fraction(1, 10**power) for power in range(1, MAX_DECADES + 1)]
    ticks = {0.5, *map(float, powers), *(float(1 - power) for power in powers)}
    return Ruler([0.0, *steps, 1.0], [step for step in steps if step in ticks], 0, log=True)
