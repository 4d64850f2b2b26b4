"""Seeded scores as businesses have them."""

import numpy as np

from sitegen.thresholds import Split

RARE_THRESHOLD = 0.01109


def lender(rows=3000):
    """Credit points, where higher is safer; good payers are sampled, and a miss loses part of a balance."""
    splits = {}
    for seed, name in enumerate(("validation", "test")):
        random = np.random.default_rng(seed)
        points = random.normal(650, 60, rows).round()
        labels = random.random(rows) < 1 / (1 + np.exp((points - 600) / 40))
        regions = random.choice(["North", "South", "<i>East</i>", "Isles"], rows, p=[0.5, 0.3, 0.196, 0.004])
        splits[name] = Split(
            labels,
            points,
            name,
            weights=np.where(labels, 1, random.uniform(2, 9, rows)),
            fn_amounts=random.lognormal(8, 0.7, rows).round(2),
            lower_is_positive=True,
            groups=regions,
        )
    return splits


def rare_events(rows=10_000):
    splits = {}
    for seed, name in enumerate(("validation", "test")):
        random = np.random.default_rng(seed)
        scores = 1 / (1 + np.exp(-random.normal(-5.4, 1.3, rows)))
        splits[name] = Split(random.random(rows) < scores, scores, name)
    return splits
