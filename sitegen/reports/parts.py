"""The parts of a report, each a run of Markdown blocks. One that has nothing to say of a file is empty."""

from collections.abc import Callable

from sitegen.i18n.language import UNDEFINED
from sitegen.reports.evidence import METRICS, Evidence, policy_cost
from sitegen.reports.group_part import groups
from sitegen.reports.headline import headline
from sitegen.reports.phrasing import Blocks, Phrasing, as_text, bullets
from sitegen.thresholds.report_explorer import shown_cuts


def outcomes(words: Phrasing, evidence: Evidence) -> Blocks:
    decision = evidence.decision
    yield words.heading("outcomes")
    if evidence.threshold is not None:
        yield from _counts(words, evidence)
    if (half := decision.at_half) and 0.5 in evidence.cuts:
        yield words("outcomes.half", flagged=words.share(half.share_flagged), recall=words.share(half.recall))
    yield words("outcomes.overlap", auc=words.share(decision.reporting.roc_auc))
    yield words.figure("scores", "outcomes.figure")


def _counts(words: Phrasing, evidence: Evidence) -> Blocks:
    decision = evidence.decision
    counts = decision.reporting.at(evidence.marks[0])
    tallies = {
        "acted" if evidence.band else "flagged": (counts.tp, counts.fp),
        "passed": (counts.fn, counts.tn),
    }
    if evidence.band and decision.review and not evidence.hides_flagged:
        tallies = {name: getattr(decision.review.outcome, name) for name in ("flagged", "reviewed", "passed")}
    cells = {name: words.whole(getattr(counts, name)) for name in ("rows", "tp", "fp", "fn")}
    yield words("outcomes.band" if evidence.band else "outcomes.counts", **cells)
    rows = [
        [words(f"outcomes.{name}"), *map(words.whole, (*pair, sum(pair)))] for name, pair in tallies.items()
    ]
    caption = words("outcomes.table") + words.which_rows()
    yield words.table("outcomes", ["action", "positives", "negatives", "total"], rows, caption)


def costs(words: Phrasing, evidence: Evidence) -> Blocks:
    decision = evidence.decision
    if not (decision.costs and (money := decision.money)) or evidence.threshold is None:
        return
    policies = {
        "band": policy_cost(decision) if evidence.band else None,
        "own": money.total.value,
        "per_row": money.per_row.total if money.per_row else None,
        "half": money.at_half,
        "none": money.flag_none,
        "all": money.flag_all,
    }
    threshold = words.typed(decision.short_threshold)
    rows = [
        [words(f"costs.policy.{name}", threshold=threshold), as_text(words.amount(total))]
        for name, total in policies.items()
        if total is not None
    ]
    caption = words("costs.table", rows=words.whole(decision.reporting.rows)) + words.which_rows()
    caption += f" {words('costs.limits')}" * bool(decision.costs.limits)
    yield words.heading("costs")
    yield words.table("costs", ["policy", "cost"], rows, caption)
    if decision.review:
        yield "" if evidence.hides_flagged else " ".join(words.found("review"))
        yield words("costs.without_review")
    yield bullets(words.found("money"))


def models(words: Phrasing, evidence: Evidence) -> Blocks:
    if not evidence.analysis.comparisons:
        return
    rows = []
    for column, each in evidence.analysis.models.items():
        cost, shares, threshold = [UNDEFINED], [UNDEFINED] * 2, each.short_threshold
        if (shown := shown_cuts(each, evidence.min_rows).threshold) is not None:
            counts, threshold = each.reporting.at(shown), shown
            shares = [words.share(counts.share_flagged), words.share(counts.recall)]
            cost = [as_text(words.amount(policy_cost(each)))] if each.money else []
        auc = words.language.fixed(each.reporting.roc_auc, 3)
        rows.append([as_text(column), *cost * bool(each.money), auc, words.typed(threshold), *shares])
    columns = [
        "model",
        *["cost"] * bool(evidence.decision.money),
        "auc",
        "threshold",
        "share_flagged",
        "recall",
    ]
    caption = words("models.table") + f" {words('models.with_review')}" * bool(evidence.decision.review)
    yield words.heading("models")
    yield bullets(words.found("models"))
    yield words.table("models", columns, rows, caption + words.which_rows())


def certainty(words: Phrasing, evidence: Evidence) -> Blocks:
    decision = evidence.decision
    if evidence.threshold is None:
        return
    chosen, reported = (rows.at(evidence.threshold) for rows in (decision.choosing, decision.reporting))
    columns = {"test": reported, "validation": chosen} if decision.has_test else {"result": reported}
    yield words.heading("certainty")
    yield " ".join(words.found("design", "weights"))
    if decision.cross_validated:
        columns = {"cross_validated": decision.cross_validated, "in_sample": chosen}
        yield words("certainty.folds")
    fairest, *beside = columns.values()
    rows = [
        [words(f"columns.{metric}"), words.with_interval(fairest, metric)]
        + [words.share(getattr(counts, metric)) for counts in beside]
        for metric in METRICS
    ]
    caption = words("certainty.table", threshold=words.typed(evidence.threshold))
    yield words.table("certainty", ["measure", *columns], rows, caption)
    yield " ".join(words.found("stability"))


def alternatives(words: Phrasing, evidence: Evidence) -> Blocks:
    prices = evidence.decision.costs
    rows = []
    for point in evidence.alternatives:
        counts = point.counts
        worth = words.language.number(point.smoothed_gain, 2)
        if prices:
            worth = as_text(words.amount(counts.total_cost(prices.cost_fp, prices.cost_fn)))
        shares = map(words.share, (counts.share_flagged, counts.recall, counts.precision))
        cells = [words.typed(point.threshold), worth, *shares]
        rows.append([f"**{cell}**" for cell in cells] if point.threshold == evidence.threshold else cells)
    columns = ["threshold", "cost" if prices else "gain", "share_flagged", "recall", "precision"]
    if len(rows) < 2:
        return
    yield words.heading("alternatives")
    yield words("alternatives.text")
    yield words.figure("tradeoff", "alternatives.cost" if prices else "alternatives.metrics")
    yield words.table(
        "alternatives", columns, rows, words("alternatives.table") + words.which_rows("validation")
    )
    if not prices:
        yield words("alternatives.gain")


def explorer(words: Phrasing, evidence: Evidence) -> Blocks:
    yield words.heading("explorer")
    yield f"::: {{.threshold-explorer data=explorer #fig-explorer}}\n{words('explorer.caption')}\n:::"


def calibration(words: Phrasing, evidence: Evidence) -> Blocks:
    decision = evidence.decision
    yield words.heading("calibration")
    if not decision.calibration:
        yield words("calibration.ranks")
        return
    yield (
        words(f"calibration.{'fair' if decision.is_calibrated else 'poor'}") + f" {words('calibration.text')}"
    )
    if len(evidence.bins) > 1:
        yield words.figure("reliability", "calibration.figure")
    yield " ".join(words.found("calibration"))


def sign_off(words: Phrasing, evidence: Evidence) -> Blocks:
    rows = evidence.decision.reporting
    checks = [words("sign-off.cases", prevalence=words.share(rows.prevalence)), words("sign-off.model")]
    if evidence.threshold is not None:
        checks.insert(
            0, words("sign-off.capacity", share=words.share(rows.at(evidence.marks[0]).share_flagged))
        )
    yield words.heading("sign-off")
    yield bullets(checks)
    yield " ".join(words.found("columns"))


PARTS: dict[str, Callable[[Phrasing, Evidence], Blocks]] = {
    "decision": headline,
    "outcomes": outcomes,
    "costs": costs,
    "groups": groups,
    "models": models,
    "certainty": certainty,
    "alternatives": alternatives,
    "explorer": explorer,
    "calibration": calibration,
    "sign-off": sign_off,
}
