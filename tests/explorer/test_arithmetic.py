"""The browser's arithmetic against Python's, at every step."""

import json
from fractions import Fraction

import numpy as np
import pytest

from lending import lender
from sitegen.diagnostics import InputError
from sitegen.i18n.catalogues import load_language
from sitegen.thresholds import (
    LeastCost,
    MaxF1,
    MaxFlagged,
    MinPrecision,
    MinRecall,
    bayes_threshold,
    choose,
    explorer_payload,
    implied_cost_ratio,
    project,
    read_scores,
    shift_odds,
    sweep,
)
from sites import REPOSITORY

METRICS = {"precision": "precision", "recall": "recall", "f1": "f1", "flagged": "share_flagged"}
STATE = {"prevalence": None, "cost-fp": 1, "cost-fn": 1, "within": []}


@pytest.fixture(scope="module")
def run(browser, host):
    """run("math.f(input)", input) evaluates an expression with the explorer's DOM-free modules."""
    page = browser.new_page()
    page.goto(host(REPOSITORY / "static" / "widgets" / "explorer"))

    def evaluate(expression, input=None):
        script = f"""async (text) => {{
            const [math, {{ Words }}, {{ Scene }}, {{ costSteps }}] = await Promise.all(
                ["arithmetic", "words", "scene", "costs"].map((name) => import(`./${{name}}.js`)));
            const input = JSON.parse(text);
            return JSON.stringify({expression});
        }}"""
        return json.loads(page.evaluate(script, json.dumps(input, allow_nan=False)))

    yield evaluate
    page.close()


def payload_of(rows):
    return explorer_payload({"all": rows}, min_rows=1, resamples=5)


def model_of(rows):
    return payload_of(rows)["models"][0]


def tied(seed):
    """A few rows with heavy ties, many of them on the grid's own steps."""
    random = np.random.default_rng(seed)
    size = random.integers(2, 40)
    labels = np.append(random.random(size) < 0.4, [True, False])
    return sweep(labels, random.integers(0, 11, size + 2) / 10)


def samples():
    real = read_scores(REPOSITORY / "content/_shared/scores.csv", "default", "xgboost", "split")["test"]
    steps = np.arange(1001) / 1000
    return {
        "real": real.sweep,
        "tied": tied(1),
        "float32": sweep(np.arange(1001) % 3 == 0, steps.astype(np.float32)),
        "log-odds": sweep(real.labels, np.log(real.scores / (1 - real.scores)).round(2)),
        "lender": lender()["test"].sweep,
        "sampled by score": sweep(real.labels, real.scores, weights=np.where(real.scores > 0.6, 1, 50)),
    }


@pytest.mark.parametrize("name", ["real", "tied", "float32", "log-odds", "lender", "sampled by score"])
def test_counts_metrics_and_intervals_agree_at_every_step(run, name):
    rows = samples()[name]
    found = run(
        """((counts) => counts.tp.map((_, step) => [
            input.cuts[step], math.outcome(counts, step, null), math.intervals(counts, step, null),
        ]))(math.tally(input.splits.all))""",
        model_of(rows),
    )
    assert len(found) > 400
    for threshold, outcome, intervals in found:
        expected = rows.at(threshold)
        assert threshold == round(threshold, 3)
        for cell in ("tp", "fp", "fn", "tn", "fpr"):
            assert outcome[cell] == pytest.approx(getattr(expected, cell), rel=1e-9, abs=1e-6)
        for ours, theirs in METRICS.items():
            assert outcome[ours] == pytest.approx(getattr(expected, theirs), abs=1e-9)
            interval = expected.interval(theirs)
            assert intervals.get(ours) == (interval and pytest.approx(list(interval), abs=1e-8))
        assert 3 * outcome["alarms"] + 7 * outcome["misses"] == pytest.approx(expected.total_cost(3, 7))


@pytest.mark.parametrize("prevalence", [0.0001, 0.02, 0.5])
def test_another_prevalence_agrees_at_every_step(run, prevalence):
    rows = samples()["real"]
    found = run(
        """((counts) => counts.tp.map((_, step) =>
            [math.outcome(counts, step, input.prevalence), math.intervals(counts, step, input.prevalence)]
        ))(math.tally(input.split))""",
        {"split": model_of(rows)["splits"]["all"], "prevalence": prevalence},
    )
    for step, (outcome, intervals) in enumerate(found):
        observed = rows.at(step / 1000)
        expected = project(observed, prevalence)
        assert (outcome["recall"], outcome["fpr"]) == (observed.recall, observed.fpr)
        for ours, theirs in {**METRICS, "tp": "tp", "fp": "fp", "fn": "fn", "tn": "tn"}.items():
            assert outcome[ours] == pytest.approx(getattr(expected, theirs), abs=1e-9)
        if observed.flagged:
            ends = [shift_odds(end, rows.prevalence, prevalence) for end in observed.interval("precision")]
            assert intervals["precision"] == pytest.approx(ends, abs=1e-9)


def test_every_rule_chooses_what_python_chooses(run):
    rules = [("f1", {}, MaxF1())]
    for fp, fn in [(1, 1), (0.1, 0.3), (0.7, 0.1), (0, 1), (1, 0), (1500, 1e4), (1e-7, 3e-7)]:
        rules.append(("cost", {"cost-fp": fp, "cost-fn": fn}, LeastCost(fp, fn)))
    for limit in (0.1, 0.3, 0.5, 0.6, 0.75, 1):
        rules.append(("precision", {"min-precision": limit}, MinPrecision(limit)))
        rules.append(("recall", {"min-recall": limit}, MinRecall(limit)))
        rules.append(("capacity", {"max-flagged": limit}, MaxFlagged(limit)))
        both = {"min-precision": limit, "min-recall": 0.4}
        limits = (MinPrecision(limit), MinRecall(0.4))
        rules.append(("cost", both | {"within": list(both)}, LeastCost(1, 1, limits=limits)))
    sweeps = [samples()["real"], *map(tied, range(20))]
    found = run(
        """input.splits.map(math.tally).map((counts) =>
            input.rules.map(([rule, state]) => math.choose(counts, rule, state)))""",
        {
            "splits": [model_of(rows)["splits"]["all"] for rows in sweeps],
            "rules": [[name, STATE | state] for name, state, _ in rules],
        },
    )

    def step(rows, rule):
        try:
            return round(choose(rows, rule, decimals=3).threshold * 1000)
        except InputError:
            return None

    assert found == [[step(rows, rule) for *_, rule in rules] for rows in sweeps]
    assert any(None in steps for steps in found)


def test_rules_agree_with_weights_amounts_and_low_scores_flagged(run):
    rows = samples()["lender"]
    model = model_of(rows)
    rules = [
        ("f1", {}, MaxF1()),
        ("cost", {"cost-fp": 300, "cost-fn": 0.6}, LeastCost(300, 0.6)),
        ("precision", {"min-precision": 0.4}, MinPrecision(0.4)),
        ("recall", {"min-recall": 0.9}, MinRecall(0.9)),
        ("capacity", {"max-flagged": 0.1}, MaxFlagged(0.1)),
    ]
    steps = run(
        "input.rules.map(([rule, state]) => math.choose(math.tally(input.split), rule, state))",
        {"split": model["splits"]["all"], "rules": [[name, STATE | state] for name, state, _ in rules]},
    )
    assert [model["cuts"][step] for step in steps] == [choose(rows, rule).threshold for *_, rule in rules]


def test_among_equal_f1_the_highest_threshold_wins(run):
    model = model_of(sweep([1, 0, 0, 1], [0.9, 0.7, 0.5, 0.3]))
    assert run("math.choose(math.tally(input.splits.all), 'f1', {prevalence: null})", model) == 900


def test_rules_follow_the_prevalence_with_exact_ties(run):
    for rows in map(tied, range(8)):
        counts = rows.grid(3)
        tp = [Fraction(int(n), rows.positives) * Fraction(1, 10) for n in counts.tp]
        fp = [Fraction(int(n), rows.negatives) * Fraction(9, 10) for n in counts.fp]
        merits = [lambda i: tp[i] / (tp[i] + fp[i] + Fraction(1, 10)), lambda i: 9 * tp[i] - fp[i]]  # noqa: B023
        found = run(
            "['f1', 'cost'].map((rule) => math.choose(math.tally(input.split), rule, input.state))",
            {
                "split": model_of(rows)["splits"]["all"],
                "state": STATE | {"prevalence": 0.1, "cost-fp": 0.1, "cost-fn": 0.9},
            },
        )
        assert found == [max(reversed(range(1001)), key=merit) for merit in merits]


@pytest.mark.parametrize("lower", [False, True])
def test_costs_and_thresholds_convert_both_ways(run, lower):
    labels, scores = [0] * 8 + [1] * 2, np.arange(10) / 10
    rows = sweep(labels, 1 - scores if lower else scores, lower_is_positive=lower)
    ratios, (observed, rare, free) = run(
        """((scene) => [
            scene({}).model.cuts.map((_, step) => scene({}).ratios(step).raw),
            [[1, 9, null], [1, 9, 0.02], [0, 0, null]].map(([fp, fn, prevalence]) =>
                costSteps(scene({"cost-fp": fp, "cost-fn": fn, prevalence}), 0).bayes),
        ])((state) =>
            new Scene(input, {model: "model", split: "all", prevalence: null, within: [], ...state}))""",
        payload_of(rows),
    )
    assert ratios == [pytest.approx(implied_cost_ratio(step / 1000)) for step in range(1001)]
    assert observed / 1000 == bayes_threshold(1, 9)
    assert shift_odds(rare / 1000, 0.2, 0.02) == pytest.approx(0.1, abs=0.001)
    assert free is None


def test_the_sentences_counts_add_up_and_hide_no_flagged_case(run):
    rows = samples()["real"]
    found = run(
        """((counts) => counts.tp.map((_, step) => math.inWholeCases(math.outcome(counts, step, null)))
        )(math.tally(input))""",
        model_of(rows)["splits"]["all"],
    )
    for step, cases in enumerate(found):
        exact = rows.at(step / 1000)
        assert cases["tp"] + cases["fp"] == cases["flagged"]
        for cell in ("tp", "fp", "fn"):
            assert abs(cases[cell] - getattr(exact, cell) * cases["base"] / exact.rows) <= 1
            assert cell == "fn" or (cases[cell] > 0) == (getattr(exact, cell) > 0), (step, cell)


@pytest.mark.parametrize("code", ["en", "pt"])
def test_numbers_are_rounded_and_spelt_as_in_python(run, code):
    language = load_language(code)
    numbers = [
        0.125,
        0.135,
        1.005,
        2.5,
        -0.125,
        -0.001,
        1234.565,
        1e6,
        None,
        *(np.arange(1, 400) / 400).tolist(),
    ]
    found = run(
        """((words) => input.numbers.map((n) => [words.fixed(n, 2), words.fixed(n), words.percent(n)])
        )(new Words(input))""",
        {"language": language.tag, "numbers": numbers},
    )
    for number, (places, whole, percent) in zip(numbers, found, strict=True):
        assert (places, whole) == (language.fixed(number, 2), language.integer(number))
        if number and 0.01 <= number <= 0.99:
            assert percent == language.percent(number, 1)


def test_a_share_never_rounds_to_none_or_all(run):
    shown = run(
        "input.map((share) => new Words({language: 'en'}).percent(share))", [0, 0.00413, 2e-5, 0.99996, 1]
    )
    assert shown == ["0.0%", "0.41%", "0.0020%", "99.996%", "100.0%"]


@pytest.mark.parametrize(
    ("tag", "typed"),
    [
        (
            "pt-BR",
            {"0,24": 0.24, "0.24": 0.24, "0.240": 0.24, ",5": 0.5, "1.500": 1500, "R$ 1.500,5": 1500.5},
        ),
        (
            "en",
            {"0,24": 0.24, " 1,500 ": 1500, "1.500": 1.5, "−2.5": -2.5, "20 %": 20, "1,234,567.5": 1234567.5},
        ),
        ("en", dict.fromkeys(["", "abc", "1e9", "0x10", "Infinity", "1.2.3", "1,23,4", "-"])),
    ],
)
def test_typed_numbers(run, tag, typed):
    found = run(
        "input.typed.map((text) => new Words(input).parse(text))", {"language": tag, "typed": list(typed)}
    )
    assert dict(zip(typed, found, strict=True)) == typed
