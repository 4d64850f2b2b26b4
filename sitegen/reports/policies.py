"""What the recommended policy costs, beside the others that a report can show."""

import math

import numpy as np

from sitegen.thresholds import Decision, row_costs, row_thresholds
from sitegen.thresholds.array_checks import Booleans
from sitegen.thresholds.intervals import Estimate
from sitegen.thresholds.money import Policy, extra_cost
from sitegen.thresholds.privacy import are_private, watched


def policy_cost(decision: Decision) -> float:
    """The total of what is recommended, reviews included."""
    assert decision.money
    return decision.review.outcome.total_cost if decision.review else decision.money.total.value


def roughly(decision: Decision, cost: float) -> float:
    """For a total that, beside those shown, would tell of a few rows: to two digits, and no finer than what
    one miss costs."""
    assert decision.money
    if not cost:
        return cost
    miss = decision.money.flag_none / decision.reporting.unweighted_at([0]).positives
    first = math.floor(math.log10(cost))
    return round(cost, -first if miss > 10 ** (first - 1) else 1 - first)


def compared(decision: Decision, cuts: list[float], min_rows: int) -> dict[str, Estimate]:
    """The total of the recommended policy, as "chosen"; and how much more each other one costs.

    One that differs from another in only a few rows is left out: their totals would tell of those rows.
    So is one that is the same as the recommended.
    """
    rows, costs, money = decision.rows, decision.costs, decision.money
    if not (costs and money):
        return {}
    flags = {"one": rows.flags(decision.threshold)}
    if money.at_half is not None and 0.5 in cuts:
        flags["half"] = rows.flags(0.5)
    flags |= {"none": np.zeros_like(rows.labels), "all": np.ones_like(rows.labels)}

    def are_many(differing: Booleans) -> bool:
        cases = np.bincount(rows.labels, differing * rows.per_row("cases"), 2)
        return bool(are_private(cases @ watched(rows), min_rows))

    if money.per_row:
        each = rows.flags(row_thresholds(rows, costs))
        if all(are_many(each != other) for other in flags.values()):
            flags["per_row"] = each
    chosen = decision.policy
    spent = row_costs(rows, costs, *chosen)
    return {"chosen": extra_cost(rows, costs, chosen)} | {
        name: extra_cost(rows, costs, Policy(each), chosen)
        for name, each in flags.items()
        if (row_costs(rows, costs, each) != spent).any()
    }
