"""Which piece of one text answers to which of another, judged by their kinds and lengths."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf, log

Shape = tuple[str, int]  # a piece's kind and length

# Past this many combinations between two headings, pieces are paired in order.
MAX_COMBINATIONS = 40_000
_PENALTIES = {(1, 1): 0.0, (1, 0): 1.0, (0, 1): 1.0, (1, 2): 0.7, (2, 1): 0.7}
_PROSE = frozenset("pi")


def pair(left: Sequence[Shape], right: Sequence[Shape], *, joins: bool) -> Iterator[tuple[int, int]]:
    """Positions that answer to each other, in order. With `joins`, one piece may answer to two."""
    cuts = [[n for n, (kind, _) in enumerate(side) if kind == "h"] for side in (left, right)]
    if len(cuts[0]) != len(cuts[1]):
        cuts = [[], []]
    stretches = pairwise([0, *cuts[0], len(left)]), pairwise([0, *cuts[1], len(right)])
    for (start, end), (other_start, other_end) in zip(*stretches, strict=True):
        for one, other in _pair_stretch(left[start:end], right[other_start:other_end], joins):
            yield start + one, other_start + other


def _pair_stretch(left: Sequence[Shape], right: Sequence[Shape], joins: bool) -> list[tuple[int, int]]:
    if [kind for kind, _ in left] == [kind for kind, _ in right] or len(left) * len(right) > MAX_COMBINATIONS:
        return [(n, n) for n in range(min(len(left), len(right)))]
    steps = [step for step in _PENALTIES if joins or sum(step) < 3]
    best = {(0, 0): (0.0, 0, 0)}  # the least cost of reaching each place, and the place before
    for i in range(len(left) + 1):
        for j in range(not i, len(right) + 1):
            best[i, j] = min(
                (best[i - a, j - b][0] + _cost(left[i - a : i], right[j - b : j]), i - a, j - b)
                for a, b in steps
                if a <= i and b <= j
            )
    pairs: list[tuple[int, int]] = []
    i, j = len(left), len(right)
    while i or j:
        _, before, other_before = best[i, j]
        pairs[:0] = [(a, b) for a in range(before, i) for b in range(other_before, j)]
        i, j = before, other_before
    return pairs


def _cost(left: Sequence[Shape], right: Sequence[Shape]) -> float:
    penalty = _PENALTIES[len(left), len(right)]
    if not (left and right):
        return penalty
    kinds = {kind for kind, _ in (*left, *right)}
    if not kinds <= _PROSE and (len(kinds) > 1 or penalty):
        return inf
    lengths = [sum(length for _, length in side) + 20 for side in (left, right)]
    return penalty + 0.3 * (len(kinds) - 1) + min(1.5, 2 * abs(log(lengths[0] / lengths[1])))
