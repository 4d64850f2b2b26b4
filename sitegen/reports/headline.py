"""A report's first screen: all that a manager needs."""

import datetime
import math
from collections.abc import Iterator

from sitegen.reports.evidence import Evidence, marks_of
from sitegen.reports.group_part import clear_gaps, group_name
from sitegen.reports.phrasing import Blocks, Phrasing, bullets
from sitegen.reports.policies import policy_cost, roughly
from sitegen.thresholds.groups import COMPARED

MAX_GROUPS_NAMED = 3


def summary(words: Phrasing, evidence: Evidence) -> str:
    """The decision, in plain text."""
    decision = evidence.analysis.decision
    fields = {"score": decision.scores.columns["score"], "threshold": words.typed(decision.short_threshold)}
    if band := decision.band_ends:
        kind = "band" if math.isfinite(band[1]) else "review_only"
        fields |= dict(zip(("review", "flag"), map(words.typed, marks_of(decision)), strict=False))
    elif decision.rule and not decision.choosing.at(decision.threshold).flagged:
        return words.plain("summary.none", **fields)
    else:
        kind = "flag" if decision.rule else "given"
    return words.plain(f"summary.{kind}.{'low' if decision.rows.lower_is_positive else 'high'}", **fields)


def headline(words: Phrasing, evidence: Evidence) -> Blocks:
    if evidence.is_moved:
        yield " ".join(_moved(words, evidence))
    yield bullets(
        [_effect(words, evidence), *_saving(words, evidence), *_groups(words, evidence), *words.verdicts()]
    )
    if cautions := words.found("cautions"):
        yield "::: {.callout-warning}\n" + "\n\n".join(cautions) + "\n:::"
    yield " ".join([*words.found("rule"), *_review_terms(words, evidence), *_on_new_cases(words, evidence)])
    yield _source(words, evidence)


def _moved(words: Phrasing, evidence: Evidence) -> Iterator[str]:
    stated, cuts = evidence.analysis.decision, words.plain("and").join(map(words.typed, evidence.marks))
    yield words("decision.moved", cuts=cuts, share=words.share_acted_on())
    if stated.money:
        yield words("decision.stated_cost", total=words.amount(roughly(stated, policy_cost(stated))))


def _effect(words: Phrasing, evidence: Evidence) -> str:
    decision = evidence.decision
    if decision.band_ends and decision.review:
        outcome = decision.review.outcome
        effect = words(
            "decision.band" if outcome.flagged.rows else "decision.review_only",
            flagged=words.share(outcome.outright.share_flagged),
            reviewed=words.share(outcome.share_reviewed),
            recall=words.share(outcome.seen.recall),
        )
        cap = evidence.analysis.options.max_reviewed or 1
        is_over = decision.has_test and outcome.share_reviewed > cap
        return effect + f" {words('decision.over_cap', cap=words.share(cap))}" * is_over
    shares = {name: words.share(getattr(decision.counts, name)) for name in COMPARED}
    key = "decision.effect" if decision.counts.flagged else "decision.no_effect"
    return words(key, prevalence=words.share(decision.reporting.prevalence), **shares)


def _saving(words: Phrasing, evidence: Evidence) -> Iterator[str]:
    decision, policies = evidence.decision, evidence.policies
    if decision.money:
        key = "decision.band_cost" if decision.band_ends else "decision.cost"
        total, cases = policies["chosen"].value, words.whole(decision.reporting.rows)
        sentences = [words(key, total=words.amount(total), cases=cases)]
        for name in ("none", "half"):
            if name in policies and (saving := policies[name].value):
                key = f"decision.{'less' if saving > 0 else 'more'}_than_{name}"
                sentences.append(words(key, amount=words.amount(abs(saving))))
        if decision.money.at_half is not None and 0.5 not in evidence.cuts:
            sentences.append(
                words("decision.rough_half", total=words.amount(roughly(decision, decision.money.at_half)))
            )
        yield " ".join(sentences)


def _review_terms(words: Phrasing, evidence: Evidence) -> Iterator[str]:
    decision = evidence.analysis.decision
    if review := decision.review:
        cap = review.band.max_reviewed
        yield words("decision.review", cost=words.price(review.band.cost_review))
        if cap is not None:
            yield words("decision.cap", cap=words.share(cap))
        if not decision.band_ends:
            yield words("decision.no_review")


def _groups(words: Phrasing, evidence: Evidence) -> Iterator[str]:
    if groups := evidence.groups:
        uneven = [group_name(words, group) for group in groups if clear_gaps(group)]
        are_few = len(uneven) <= MAX_GROUPS_NAMED and len(uneven) < len(groups)
        key = "even" if not uneven else "uneven" if are_few else "widely_uneven"
        yield words(f"decision.{key}", by=evidence.decision.scores.columns["by"], groups=", ".join(uneven))


def _on_new_cases(words: Phrasing, evidence: Evidence) -> Iterator[str]:
    if fairer := evidence.decision.cross_validated:
        yield words("decision.in_sample")
        if evidence.decision is evidence.analysis.decision and not evidence.decision.band_ends:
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
