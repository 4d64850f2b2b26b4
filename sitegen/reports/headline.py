"""A report's first screen: all that a manager needs."""

import datetime
import math
from collections.abc import Iterator

from sitegen.reports.evidence import METRICS, Evidence, policy_cost
from sitegen.reports.group_part import clear_gaps, group_name
from sitegen.reports.phrasing import Blocks, Phrasing, bullets

MAX_GROUPS_NAMED = 3


def summary(words: Phrasing, evidence: Evidence) -> str:
    """The decision, in plain text."""
    decision = evidence.decision
    fields = {"score": decision.scores.columns["score"], "threshold": words.typed(decision.short_threshold)}
    if band := evidence.band:
        kind = "band" if math.isfinite(band[1]) else "review_only"
        fields |= dict(zip(("review", "flag"), map(words.typed, evidence.marks), strict=False))
    elif decision.rule and not decision.choosing.at(decision.threshold).flagged:
        return words.plain("summary.none", **fields)
    else:
        kind = "flag" if decision.rule else "given"
    return words.plain(f"summary.{kind}.{'low' if decision.rows.lower_is_positive else 'high'}", **fields)


def headline(words: Phrasing, evidence: Evidence) -> Blocks:
    facts, outlook = [words("decision.withheld", min_rows=evidence.min_rows)], []
    if evidence.threshold is not None:
        facts = [_effect(words, evidence), *_saving(words, evidence), *_groups(words, evidence)]
        outlook = list(_on_new_cases(words, evidence))
    for each in evidence.analysis.comparisons:
        facts.append(words(f"decision.{each.verdict}", rival=each.rival, current=each.current))
    yield bullets(facts)
    if cautions := words.found("cautions"):
        yield "::: {.callout-warning}\n" + "\n\n".join(cautions) + "\n:::"
    yield " ".join([*words.found("rule"), *outlook])
    yield _source(words, evidence)


def _effect(words: Phrasing, evidence: Evidence) -> str:
    decision = evidence.decision
    if evidence.band and decision.review:
        outcome = decision.review.outcome
        effect = words(
            "decision.merged_band" if evidence.hides_flagged else "decision.band",
            acted=words.share(1 - outcome.passed.rows / outcome.rows),
            min_rows=evidence.min_rows,
            flagged=words.share(outcome.flagged.rows / outcome.rows),
            reviewed=words.share(outcome.share_reviewed),
            recall=words.share(1 - outcome.passed.positives / decision.reporting.positives),
        )
        cap = evidence.analysis.options.max_reviewed or 1
        is_over = decision.has_test and outcome.share_reviewed > cap
        return effect + f" {words('decision.over_cap', cap=words.share(cap))}" * is_over
    shares = {name: words.share(getattr(decision.counts, name)) for name in METRICS}
    key = "decision.effect" if decision.counts.flagged else "decision.no_effect"
    return words(key, prevalence=words.share(decision.reporting.prevalence), **shares)


def _saving(words: Phrasing, evidence: Evidence) -> Iterator[str]:
    decision = evidence.decision
    if money := decision.money:
        total, cases = policy_cost(decision), words.whole(decision.reporting.rows)
        key = "decision.band_cost" if evidence.band else "decision.cost"
        sentences = [words(key, total=words.amount(total), cases=cases)]
        for name, other in ("none", money.flag_none), ("half", money.at_half):
            if other is not None and not math.isclose(other, total):
                key = f"decision.{'less' if other > total else 'more'}_than_{name}"
                sentences.append(words(key, amount=words.amount(abs(other - total))))
        yield " ".join(sentences)


def _groups(words: Phrasing, evidence: Evidence) -> Iterator[str]:
    if groups := evidence.groups:
        uneven = [group_name(words, group) for group in groups if clear_gaps(group)]
        are_few = len(uneven) <= MAX_GROUPS_NAMED and len(uneven) < len(groups)
        key = "even" if not uneven else "uneven" if are_few else "widely_uneven"
        yield words(f"decision.{key}", by=evidence.decision.scores.columns["by"], groups=", ".join(uneven))


def _on_new_cases(words: Phrasing, evidence: Evidence) -> Iterator[str]:
    if fairer := evidence.decision.cross_validated:
        yield words("decision.in_sample")
        if not evidence.band:
            yield words(
                "decision.expect",
                flagged=words.share(fairer.share_flagged),
                recall=words.share(fairer.recall),
            )


def _source(words: Phrasing, evidence: Evidence) -> str:
    scores, (name, saved) = evidence.decision.scores, evidence.origin
    return words(
        "decision.source" if saved else "decision.piped",
        file=name,
        rows=words.whole(sum(len(split.labels) for split in scores.values())),
        saved=saved and words.language.date(saved),
        today=words.language.date(datetime.date.today()),
        label=scores.columns["label"],
        positive=scores.positive,
    )
