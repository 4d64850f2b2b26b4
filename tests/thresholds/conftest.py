import numpy as np
import pytest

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
