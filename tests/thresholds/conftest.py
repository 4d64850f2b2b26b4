import numpy as np
import pytest

from sitegen.thresholds import Split

KINDS = {
    "continuous": lambda random, rows: random.random(rows),
    "ties": lambda random, rows: random.integers(0, 11, rows) / 10,
    "two values": lambda random, rows: random.integers(0, 2, rows).astype(float),
    "margins": lambda random, rows: random.normal(0, 3, rows).round(1),
}


@pytest.fixture(scope="session")
def samples():
    """Seeded (labels, scores) with both classes: tiny and larger, with heavy ties and negative scores."""
    random = np.random.default_rng(7)
    found = []
    for rows in (2, 2, 3, 3, 4, 5, 6, 8, 13, 30, 30, 120):
        for draw in KINDS.values():
            scores = draw(random, rows)
            labels = random.random(rows) < 0.15 + 0.5 * (scores > np.median(scores))
            labels[:2] = [True, False]
            found.append((labels, scores))
    return found


@pytest.fixture(scope="session")
def calibrated():
    """calibrated(rows) gives labels and the true probabilities that they were drawn from."""

    def draw(rows, seed=0):
        random = np.random.default_rng(seed)
        scores = random.beta(1.2, 3, rows)
        return random.random(rows) < scores, scores

    return draw


@pytest.fixture(scope="session")
def weighed(samples):
    """The samples as Splits, with each kind of weight, with and without amounts, in either direction."""
    random = np.random.default_rng(11)
    found = []
    for number, (labels, scores) in enumerate(samples[8:]):
        rows = len(labels)
        kind = ("sampling", "frequency", "sampling")[number % 3]
        weights = (random.integers(0, 30, rows) / 10, random.integers(0, 5, rows), None)[number % 3]
        if weights is not None:
            weights[:2] += 1
        amounts = [random.integers(0, 9, rows) / 10 if random.random() < 0.5 else None for _ in range(2)]
        options = {"fp_amounts": amounts[0], "fn_amounts": amounts[1], "lower_is_positive": number % 5 < 2}
        found.append(Split(labels, scores, weights=weights, weight_kind=kind, **options))
    return found
