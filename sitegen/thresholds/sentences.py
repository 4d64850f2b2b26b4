"""What an analysis found, in plain sentences. The command and the report both say these."""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal

from sitegen.thresholds.analysis import Analysis
from sitegen.thresholds.choosing import Limit
from sitegen.thresholds.decision import Decision
from sitegen.thresholds.decision_options import Price
from sitegen.thresholds.decision_words import listed, say
from sitegen.thresholds.groups import SMALL_GROUP, Group
from sitegen.thresholds.intervals import Estimate, Interval
from sitegen.thresholds.number_style import NumberStyle
from sitegen.thresholds.rivals import Comparison

TOPICS = (
    *("threshold", "rule", "columns", "weights", "design", "stability", "cautions"),
    *("money", "review", "groups", "verdicts", "rankings", "rival_rules", "ranking", "calibration"),
)
MAX_GROUPS_NAMED = 5


def findings(analysis: Analysis, lang: str = "en", *, typeset: bool = False) -> dict[str, list[str]]:
    """By topic, in plain text that holds the user's own names of columns and groups. `typeset` is for
    a page, with curly quotes and ≥, and cautions that do not name themselves."""
    narrator = _Narrator(analysis, lang, typeset)
    return {topic: list(getattr(narrator, topic)()) for topic in TOPICS}


def group_title(group: Group, lang: str = "en") -> str:
    return group.name or say(lang, "groups.pool" if group.name is None else "groups.blank")


def _size_of(change: Estimate) -> Estimate:
    """For a sentence whose verb carries the sign."""
    return change.times(-1) if change.value < 0 else change


def _rounded_outwards(interval: Interval) -> list[float] | None:
    """To two digits of its width, since each end is some row's own score. None if it has no width."""
    ends = [Decimal(repr(end)) for end in interval]
    if not (width := ends[1] - ends[0]):
        return None
    return [
        float(Context(max(2, end.adjusted() - width.adjusted() + 2), rounding).plus(end))
        for end, rounding in zip(ends, (ROUND_FLOOR, ROUND_CEILING), strict=True)
    ]


class _Narrator(NumberStyle):
    def __init__(self, analysis: Analysis, lang: str, typeset: bool) -> None:
        super().__init__(lang, analysis.options.currency)
        self.analysis, self.decision = analysis, analysis.decision
        self.names, self.typeset = analysis.scores.columns, typeset

    def quoted(self, names: Sequence[str]) -> str:
        return ", ".join(f"“{name}”" for name in names) if self.typeset else listed(names, len(names))

    def bound(self, limit: Limit) -> str:
        return self.typed(float(100 * Decimal(repr(limit.bound)))) + "%"

    def condition(self, decision: Decision, threshold: float) -> str:
        sign = (("≥", "≤") if self.typeset else (">=", "<="))[decision.rows.lower_is_positive]
        return f"{decision.scores.columns['score']} {sign} {self.typed(threshold)}"

    def estimate(self, estimate: Estimate, shown: Callable[[float], str]) -> dict[str, str]:
        low, high = map(shown, estimate.interval)
        return {"value": shown(estimate.value), "range": self.word("range", low=low, high=high)}

    def threshold(self) -> Iterator[str]:
        short = self.decision.short_threshold
        yield self.word(
            "threshold", threshold=self.typed(short), condition=self.condition(self.decision, short)
        )

    def rule(self) -> Iterator[str]:
        rule, prices = self.decision.rule, self.analysis.options.prices
        costs = dict(zip(("cost_fp", "cost_fn"), map(self.priced, prices), strict=True)) if prices else {}
        if isinstance(rule, Limit):
            yield self.word(f"rules.{rule.name}", bound=self.bound(rule))
            return
        yield self.word(f"rules.{rule.name if rule else 'at_with_costs' if costs else 'at'}", **costs)
        for limit in self.analysis.options.limits:
            yield self.word(f"limits.{limit.name}", bound=self.bound(limit))
        if self.decision.review and rule != self.decision.costs:
            yield self.word("limits.band_only")

    def priced(self, price: Price) -> str:
        if price.column is None:
            return self.price(price.factor)
        column = self.quoted([price.column])
        return (
            self.word("its_column", column=column)
            if price.factor == 1
            else f"{self.typed(price.factor)} × {column}"
        )

    def columns(self) -> Iterator[str]:
        scores, options = self.analysis.scores, self.analysis.options
        yield self.word("positive", label=self.names["label"], value=scores.positive)
        roles = {role: [name] for role, name in self.names.items()} | {"score": list(self.analysis.models)}
        used = (f"{self.quoted(names)} ({self.word(f'roles.{role}')})" for role, names in roles.items())
        yield self.word("used", columns=", ".join(used))
        if scores.left_out:
            yield self.word("left_out", columns=self.quoted(scores.left_out))
        if options.only:
            yield self.word("only", only=options.only)

    def weights(self) -> Iterator[str]:
        if "weight" in self.names:
            rows = self.decision.rows
            sizes = {"rows": self.count(len(rows.labels)), "total": self.count(rows.sweep.rows)}
            yield self.word(
                f"weights.{rows.weight_kind}", column=self.quoted([self.names["weight"]]), **sizes
            )

    def design(self) -> Iterator[str]:
        decision = self.decision
        key = ("chosen" if decision.rule else "given") + "_with_test" * decision.has_test
        splits = (decision.scores[rows.split or "all"] for rows in (decision.choosing, decision.reporting))
        choosing, reporting = (self.count(len(split.labels)) for split in splits)
        yield self.word(key, choosing=choosing, reporting=reporting)
        for name, rows in decision.set_aside.items():
            yield self.word("set_aside", split=self.quoted([name]), rows=self.count(rows))

    def stability(self) -> Iterator[str]:
        decision = self.decision
        if not (decision.bootstrap and (interval := decision.interval)):
            return
        low, high = map(self.typed, _rounded_outwards(interval) or [decision.short_threshold] * 2)
        if decision.rule in decision.quantiles:
            yield self.word("order_statistics", low=low, high=high)
        else:
            yield self.word(
                "bootstrap", low=low, high=high, resamples=self.count(len(decision.bootstrap.thresholds))
            )
            if decision.bootstrap.unmet:
                yield self.word("unmet", resamples=self.count(decision.bootstrap.unmet))
        if decision.bounds and decision.bounds.is_open:
            yield self.word("open_interval")

    def cautions(self) -> Iterator[str]:
        models = {name: decision.cautions for name, decision in self.analysis.models.items()}
        for caution in dict.fromkeys(caution for cautions in models.values() for caution in cautions):
            names = [name for name, cautions in models.items() if caution in cautions]
            text = self.word(f"cautions.{caution}")
            if len(names) < len(models):
                text = self.word("caution_for", names=self.quoted(names), text=text)
            yield text[0].upper() + text[1:] if self.typeset else f"{self.word('caution')} {text}"

    def money(self) -> Iterator[str]:
        decision, amount = self.decision, self.amount
        if not (decision.costs and (money := decision.money)):
            return
        rows, costs = decision.reporting, (decision.costs.cost_fp, decision.costs.cost_fn)
        yield self.word("money.total", **self.estimate(money.total, amount), rows=self.count(rows.rows))
        yield self.saving("none", money.saving_on_none, money.flag_none)
        if money.saving_on_half and money.at_half is not None and decision.at_half:
            yield self.saving("half", money.saving_on_half, money.at_half)
        if decision.cross_validated:
            yield self.word(
                "money.cross_validated", total=amount(decision.cross_validated.total_cost(*costs))
            )
        yield self.word(
            "cross_validated_cost" if decision.cross_validated else "cost",
            cost=amount(decision.expected.cost(*costs)),
            none=amount(money.flag_none / rows.rows),
            all=amount(money.flag_all / rows.rows),
        )
        if (bayes := decision.bayes_threshold) is not None:
            yield self.word(
                "bayes", threshold=self.language.number(bayes), cost=amount(rows.at(bayes).cost(*costs))
            )
        if each := money.per_row:
            saving = self.estimate(each.saving, amount)
            key = "money.per_row" + "_without_limits" * bool(decision.costs.limits)
            yield self.word(key, **saving, total=amount(each.total), flagged=self.share(each.share_flagged))
        elif decision.rows.has_amounts and not decision.is_calibrated:
            yield self.word("money.uncalibrated")

    def saving(self, against: str, saving: Estimate, total: float) -> str:
        fields = self.estimate(_size_of(saving), self.amount)
        key = "money.loss" if saving.value < 0 else "money.saving"
        return self.word(key, **fields, other=self.word(f"money.{against}"), total=self.amount(total))

    def review(self) -> Iterator[str]:
        decision, amount = self.decision, self.amount
        if not (review := decision.review):
            return
        band, outcome = review.band, review.outcome
        terms = self.word("review.terms", cost=self.price(band.cost_review))
        if band.max_reviewed is not None:
            terms = self.word("review.capped", terms=terms, cap=self.share(band.max_reviewed))
        if not decision.band_ends:
            yield self.word("review.none", terms=terms)
            return
        yield self.word("review.band", terms=terms, band=self.band(decision))
        shares = {
            name: self.share(getattr(outcome, name).rows / outcome.rows)
            for name in ("passed", "reviewed", "flagged")
        }
        yield self.word("review.shares", **shares, reviews=self.count(outcome.reviewed.rows))
        yield self.word(
            "review.saving", total=amount(outcome.total_cost), **self.estimate(review.saving, amount)
        )
        if review.cross_validated:
            yield self.word("review.cross_validated", total=amount(review.cross_validated.total_cost))

    def band(self, decision: Decision) -> str:
        """What to do with a row under this model, with a review band if it has one."""
        if not (ends := decision.band_ends):
            return self.word("review.flag", flag=self.condition(decision, decision.short_threshold))
        review, flag = (self.condition(decision, end) if math.isfinite(end) else "" for end in ends)
        return self.word("review.both" if flag else "review.review", review=review, flag=flag)

    def groups(self) -> Iterator[str]:
        if not (groups := self.decision.policy_groups):
            return
        column = self.quoted([self.names["by"]])
        if self.decision.band_ends:
            yield self.word("groups.band")
        if not any(group.gaps for group in groups):
            yield self.word("groups.too_few", column=column)
        elif differences := [
            text for metric in groups[0].shares if (text := self.differences(groups, metric))
        ]:
            yield self.word("groups.some", column=column)
            yield from differences
        else:
            yield self.word("groups.none", column=column)
        if groups[-1].name is None:
            title = self.quoted([group_title(groups[-1], self.lang)])
            yield self.word(
                "groups.pooled", count=self.count(len(groups[-1].values)), least=SMALL_GROUP, title=title
            )

    def differences(self, groups: list[Group], metric: str) -> str | None:
        clear = [group for group in groups if metric in group.gaps and group.gaps[metric].exceeds_chance]
        clear.sort(key=lambda group: -abs(group.gaps[metric].value))
        sides = []
        for side, sign in (("higher", 1), ("lower", -1)):
            named = [
                f"{self.quoted([group_title(group, self.lang)])} ({self.share(group.shares[metric].share)})"
                for group in clear
                if sign * group.gaps[metric].value > 0
            ]
            if more := named[MAX_GROUPS_NAMED:]:
                named[MAX_GROUPS_NAMED:] = [self.word("groups.more", count=len(more))]
            if named:
                sides.append(self.word(f"groups.{side}", groups=", ".join(named)))
        if not sides:
            return None
        shares = [group.shares[metric] for group in groups]
        overall = sum(each.part for each in shares) / sum(each.whole for each in shares)
        return self.word(f"groups.{metric}", overall=self.share(overall), sides="; ".join(sides))

    def verdicts(self) -> Iterator[str]:
        for each in self.analysis.comparisons:
            names = self.pair(each)
            objective = self.word(f"models.objectives.{each.objective}")
            shown = {"cost": self.amount, "f1": self.decimals}.get(each.objective, self.points)
            if math.isnan(each.gap.value):
                yield self.word("models.undefined", **names, objective=objective)
            else:
                change = self.change(each.gap, objective, shown)
                yield self.word(f"models.{each.verdict}", **names, change=change)

    def rankings(self) -> Iterator[str]:
        for each in self.analysis.comparisons:
            rank = "unclear" if not each.auc.is_clear else "better" if each.auc.value > 0 else "worse"
            change = self.change(each.auc, self.word("models.objectives.auc"), self.decimals)
            yield self.word(f"models.auc_{rank}", change=change)

    def rival_rules(self) -> Iterator[str]:
        for each in self.analysis.comparisons:
            yield self.word("models.use", **self.pair(each), band=self.band(self.analysis.models[each.rival]))

    def pair(self, comparison: Comparison) -> dict[str, str]:
        return {"rival": self.quoted([comparison.rival]), "current": self.quoted([comparison.current])}

    def change(self, gap: Estimate, objective: str, shown: Callable[[float], str]) -> str:
        unit = self.word("models.points") if shown == self.points else ""
        key = "models.lowers" if gap.value < 0 else "models.raises"
        return self.word(key, objective=objective, unit=unit, **self.estimate(_size_of(gap), shown))

    def decimals(self, value: float) -> str:
        return self.language.fixed(value, 4)

    def points(self, share: float) -> str:
        return self.language.fixed(100 * share, 1)

    def ranking(self) -> Iterator[str]:
        rows = self.decision.reporting
        auc, precision = self.decimals(rows.roc_auc), self.decimals(rows.average_precision)
        yield self.word("ranking", auc=auc, precision=precision, prevalence=self.share(rows.prevalence))

    def calibration(self) -> Iterator[str]:
        if not (found := self.decision.calibration):
            yield self.word("not_probabilities")
            return
        if found.cost_ratio is not None and not self.decision.rows.has_amounts:
            ratio, calibrated = (
                self.language.number(n, 3) for n in (found.cost_ratio, found.calibrated_cost_ratio)
            )
            yield self.word("cost_ratio", ratio=ratio, calibrated=calibrated)
        yield self.word(
            "calibration", **{n: self.decimals(getattr(found, n)) for n in ("brier", "log_loss", "ece")}
        )
        if self.decision.rows.lower_is_positive:
            yield self.word("mirrored")
        if not self.decision.is_calibrated:
            yield self.word("poor_calibration")
