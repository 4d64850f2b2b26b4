"""Checking the author's options."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from sitegen.diagnostics import InputError, suggestion

VIEWS = ("curves", "scores", "roc", "pr", "cost", "calibration")
PANELS = ("costs", "rules", "prevalence", "metrics", "table")
RULE_LIMITS = {"precision": "min-precision", "recall": "min-recall", "capacity": "max-flagged"}
RULES = {"none": None, "f1": None, "cost": None, **RULE_LIMITS}
NOUNS = ("item", "positive", "negative")
SWITCHES = ("log", "band", "published", "counts", "calibrators")
SWITCH = ("on", "off")
LAYOUT = ("views", "panels", "open", "marks", "currency", "own-scores", *NOUNS)
LIMITS = {
    "cost-fp": (0, 1e12),
    "cost-fn": (0, 1e12),
    "min-precision": (0, 1),
    "min-recall": (0, 1),
    "max-flagged": (0, 1),
    "prevalence": (0.0001, 0.9999),
}
USUAL = {
    "rule": "none",
    "cost-fp": 1,
    "cost-fn": 5,
    "min-precision": 0.6,
    "min-recall": 0.8,
    "max-flagged": 0.2,
    "within": (),
    "prevalence": None,
    "group": "",
    **dict.fromkeys(SWITCHES, False),
}


def one_of(name: str, value: str, known: Sequence[str]) -> str:
    if value not in known:
        raise InputError(f"the explorer's {name} cannot be '{value}'{_hint(value, known)}")
    return value


def some_of(name: str, text: str, known: Sequence[str]) -> list[str]:
    return [one_of(name, value, known) for value in dict.fromkeys(text.replace(",", " ").split())]


def opening_state(
    options: Mapping[str, str],
    usual: Mapping[str, Any],
    choices: Mapping[str, Sequence[str]],
    scores: tuple[float, float],
) -> dict[str, Any]:
    state, limits = dict(usual), {"threshold": scores, **LIMITS}
    for name, text in options.items():
        if name in LAYOUT:
            continue
        if name in choices:
            value = one_of(name, text, choices[name])
            state[name] = value == "on" if name in SWITCHES else value
        elif name == "within":
            state[name] = some_of(name, text, list(RULE_LIMITS.values()))
        elif name in limits:
            observed = (name, text) == ("prevalence", "observed")
            state[name] = None if observed else _within(name, text, *limits[name])
        else:
            names = [*choices, *limits, "within", *LAYOUT]
            raise InputError(f"unknown explorer option '{name}'{_hint(name, names)}")
    if "threshold" in options and state["rule"] != "none":
        raise InputError("the explorer has both a threshold and a rule that chooses one; keep one of the two")
    if not (state["cost-fp"] or state["cost-fn"]):
        raise InputError("both of the explorer's costs are zero; give one error a cost")
    return state


def read_marks(text: str, scores: tuple[float, float]) -> dict[float, str]:
    """From "0.24: published; 0.5: usual" or "0.24 0.5", each threshold's label."""
    entries = (entry.partition(":") for entry in text.split(";"))
    return {
        _within("mark", number.strip(","), *scores): label.strip()
        for numbers, _, label in entries
        for number in numbers.split()
    }


def read_noun(name: str, text: str) -> list[str]:
    forms = [form.strip() for form in text.split("/")]
    if len(forms) > 2 or "" in forms:
        raise InputError(f"write the explorer's {name} as singular/plural, such as client/clients")
    return forms


def _within(name: str, text: str, low: float, high: float) -> float:
    try:
        number = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        number = math.nan
    if not low <= number <= high:
        raise InputError(f"the explorer's {name} must be a number from {low:g} to {high:g}, not '{text}'")
    return number


def _hint(value: str, known: Sequence[str]) -> str:
    return suggestion(value, known) or f"; choose from {', '.join(filter(None, known)) or 'none'}"
