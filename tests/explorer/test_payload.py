import gzip
import json

import numpy as np
import pytest
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import average_precision_score, roc_auc_score

from sitegen.diagnostics import InputError
from sitegen.thresholds import explorer_payload, sweep


def drawn(rows, seed=0):
    random = np.random.default_rng(seed)
    scores = random.beta(1, 3, rows)
    return random.random(rows) < scores, scores


def payload(models, **options):
    """As the page gets it: through JSON, which has no NaN."""
    return json.loads(
        json.dumps(explorer_payload(models, resamples=20, **{"min_rows": 1} | options), allow_nan=False)
    )


def test_its_size_does_not_grow_with_the_rows():
    small, large = (
        json.dumps(payload({"test": sweep(*drawn(rows))}), separators=(",", ":")) for rows in (5_000, 500_000)
    )
    assert small.count(",") == large.count(",")
    assert len(gzip.compress(large.encode())) < 13_000


def test_it_holds_no_rows_own_score():
    labels, scores = drawn(12)
    text = json.dumps([payload({"all": sweep(labels, values)}) for values in (scores, scores + 5)])
    assert not [score for score in [*scores, *(scores + 5)] if f"{score:.9f}"[:8] in text]


@pytest.mark.parametrize(
    "scale",
    [
        lambda s: s.round(2),
        lambda s: np.log(s / (1 - s)),
        lambda s: (300 + 550 * s).round(),
        lambda s: -s * 1e-6,
        lambda s: s * 1e12,
        lambda s: s * 0 + 7,
        lambda s: s + 1e6,
    ],
)
def test_the_grid_spans_any_scores_and_counts_them_exactly(scale):
    labels, scores = drawn(300)
    scores = scale(scores)
    (model,) = payload({"all": sweep(labels, scores)})["models"]
    steps = model["cuts"]
    assert steps[0] <= scores.min() and scores.max() <= steps[-1] and len(steps) <= 1001
    assert len(set(steps)) == len(steps)
    for name, rows in [("positives", scores[labels]), ("negatives", scores[~labels])]:
        flagged = np.cumsum(model["splits"]["all"][name][::-1])[::-1]
        assert flagged.tolist() == [(rows >= threshold).sum() for threshold in steps]


def test_scores_that_are_no_probabilities_get_no_probability_readings():
    labels, scores = drawn(300)
    (model,) = payload({"all": sweep(labels, scores * 10)})["models"]
    split = model["splits"]["all"]
    assert (model["probabilities"], "platt" in model, split["bins"], split["ece"]) == (False, False, [], None)
    assert split["auc"] == pytest.approx(roc_auc_score(labels, scores))
    assert split["average_precision"] == pytest.approx(average_precision_score(labels, scores))


def test_calibrators_are_fitted_on_validation_and_training_rows_stay_out():
    labels, scores = drawn(2000)
    splits = {
        "test": sweep(*drawn(500, 1)),
        "train": sweep(*drawn(500, 2)),
        "validation": sweep(labels, scores),
    }
    (model,) = payload(splits)["models"]
    assert list(model["splits"]) == ["validation", "test"]
    (probability,) = IsotonicRegression().fit(scores, labels).predict([0.24])
    assert model["isotonic"][240] == pytest.approx((1 - probability) / probability, rel=0.005)


def test_bins_have_edges_counts_and_intervals_and_one_falls_in_the_last():
    bins = payload({"all": sweep([0, 1, 0, 1], [0, 0.1, 0.95, 1])})["models"][0]["splits"]["all"]["bins"]
    assert [(b["from"], b["to"], b["rows"], b["rate"]) for b in bins] == [
        (0, 0.1, 1, 0),
        (0.1, 0.2, 1, 1),
        (0.9, 1, 2, 0.5),
    ]
    assert bins[-1]["interval"] == pytest.approx([0.0945, 0.9055], abs=1e-4)


def test_the_gain_from_lowering_the_threshold_follows_the_convex_hull():
    labels = [1, 1, 0, 0, 1, 1, 0, 0, 0, 1]
    rows = sweep(labels, [0.95, 0.85, 0.75, 0.65, 0.55, 0.45, 0.35, 0.25, 0.15, 0.05])
    gains = payload({"all": rows})["models"][0]["splits"]["all"]["gains"]
    assert [gains[step] for step in (1000, 900, 850, 700, 451, 450, 51, 50)] == [
        None,
        None,
        1,
        1,
        1,
        0.333,
        0.333,
        None,
    ]


ROWS = sweep([0, 1], [0.2, 0.8])


@pytest.mark.parametrize(
    ("models", "options", "message"),
    [
        (ROWS, {}, "splits by name"),
        ({"all": ([0, 1], [0.2, 0.8])}, {}, "splits by name"),
        ({"a": ROWS, "b": ROWS}, {}, "name one 'validation' or 'test'"),
        ({"a": {"test": ROWS}, "b": {"validation": ROWS, "test": ROWS}}, {}, "the same splits"),
        ({"forest": {"test": ROWS}}, {"titles": {"forrest": "Forest"}}, "did you mean 'forest'"),
        ({"all": ROWS}, {"published": {0.5: (1, 1)}}, "published_totals"),
        ({"all": ROWS}, {"published": {0.5: (11, 1)}, "published_totals": (10, 10)}, "at 0.5 has 11 TP"),
        ({"all": ROWS}, {"min_rows": 0}, "min_rows must be"),
        ({"all": ROWS}, {"review": [0.2]}, "two of them"),
        ({"all": ROWS}, {"recommended": {"modle": 0.2}}, "did you mean 'model'"),
        ({"all": sweep([0, 1], [2, 8])}, {"log_axis": True}, "from 0 to 1"),
        ({"all": sweep([0, 1], [0, 1e300])}, {}, "rescale"),
    ],
)
def test_bad_arguments_say_how_to_mend_them(models, options, message):
    with pytest.raises(InputError, match=message):
        explorer_payload(models, **options)
