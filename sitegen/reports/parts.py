"""The parts of a report, each a run of Markdown blocks. One that has nothing to say of a file is empty."""

from collections.abc import Callable

from sitegen.reports.evidence import Evidence, marks_of
from sitegen.reports.group_part import groups
from sitegen.reports.headline import headline
from sitegen.reports.phrasing import Blocks, Phrasing, as_text, bullets
from sitegen.reports.policies import policy_cost, roughly
from sitegen.thresholds.groups import COMPARED


def outcomes(words: Phrasing, evidence: Evidence) -> Blocks:
    decision = evidence.decision
    yield words.heading("outcomes")
    yield from _counts(words, evidence)
    if (half := decision.at_half) and 0.5 in evidence.cuts:
        yield words("outcomes.half", flagged=words.share(half.share_flagged), recall=words.share(half.recall))
    yield words("outcomes.overlap", auc=words.share(decision.reporting.roc_auc))
    yield words.figure("scores", "outcomes.figure")


def _counts(words: Phrasing, evidence: Evidence) -> Blocks:
    decision = evidence.decision
    counts = decision.reporting.at(evidence.marks[0])
    tallies = {"flagged": (counts.tp, counts.fp), "passed": (counts.fn, counts.tn)}
    if decision.band_ends and decision.review:
        tallies = {name: getattr(decision.review.outcome, name) for name in ("flagged", "reviewed", "passed")}
    cells = {name: words.whole(getattr(counts, name)) for name in ("rows", "tp", "fp", "fn")}
    yield words("outcomes.band" if decision.band_ends else "outcomes.counts", **cells)
    rows = [
        [words(f"outcomes.{name}"), *map(words.whole, (*pair, sum(pair)))] for name, pair in tallies.items()
    ]
    caption = words("outcomes.table") + words.which_rows()
    yield words.table("outcomes", ["action", "positives", "negatives", "total"], rows, caption)


def costs(words: Phrasing, evidence: Evidence) -> Blocks:
    decision, policies = evidence.decision, evidence.policies
    if not (decision.costs and decision.money):
        return
    own, threshold, rows = policies["chosen"], words.typed(evidence.threshold), []
    for name, more in policies.items():
        if name == "chosen":
            kind = "band" if decision.band_ends else "one" if decision.counts.flagged else "none"
            title = words(f"costs.policy.{kind}", threshold=threshold)
            rows.append([f"**{title}**", f"**{as_text(words.amount(own.value))}**", ""])
        else:
            ends = words.word("range", **{end: words.signed(n) for end, n in more.interval._asdict().items()})
            cells = as_text(words.amount(own.value + more.value)), as_text(words.signed(more.value))
            title = words(f"costs.policy.{name}", threshold=threshold)
            rows.append([title, cells[0], f"{cells[1]}<br><small>{as_text(ends)}</small>"])
    low, high = map(words.amount, own.interval)
    text = [words("costs.text", each=words.amount(own.value / decision.reporting.rows), low=low, high=high)]
    fairer = None
    if decision.band_ends and decision.review and decision.review.cross_validated:
        fairer = decision.review.cross_validated.total_cost
    elif decision.cross_validated and not decision.band_ends:
        fairer = decision.cross_validated.total_cost(decision.costs.cost_fp, decision.costs.cost_fn)
    if fairer:
        text.append(words("costs.cross_validated", total=words.amount(roughly(decision, fairer))))
    notes = {
        "per_row": "per_row" in policies,
        "uncalibrated": decision.rows.has_amounts and not decision.is_calibrated,
        "limits": decision.costs.limits,
    }
    caption = words("costs.table", rows=words.whole(decision.reporting.rows)) + words.which_rows()
    yield words.heading("costs")
    yield " ".join(text)
    yield words.table("costs", ["policy", "cost", "difference"], rows, caption)
    yield " ".join(words(f"costs.{note}") for note, applies in notes.items() if applies)


def models(words: Phrasing, evidence: Evidence) -> Blocks:
    if not evidence.analysis.comparisons:
        return
    rows, priced = [], bool(evidence.decision.costs)
    for column, each in evidence.shown.items():
        marks = marks_of(each)
        seen = each.reporting.at(marks[0])
        flagged = each.reporting.at((each.band_ends or marks)[-1]).share_flagged
        name = f"{as_text(column)}<br><small>{'–<wbr>'.join(map(words.typed, sorted(marks)))}</small>"
        cost = [as_text(words.amount(policy_cost(each)))] if priced else []
        auc = words.language.fixed(each.reporting.roc_auc, 3)
        rows.append([name, *cost, auc, words.share(flagged), words.share(seen.recall)])
    are_moved = any(
        marks_of(evidence.shown[name]) != marks_of(n) for name, n in evidence.analysis.models.items()
    )
    caption = words("models.with_review" if evidence.analysis.decision.review else "models.table")
    caption += words.with_review()
    caption += f" {words('models.moved')}" * are_moved
    yield words.heading("models")
    # The exact gap, beside the figures at moved thresholds, would tell of the rows between.
    verdicts = words.verdicts() if are_moved else words.found("verdicts")
    yield bullets(
        map(" ".join, zip(verdicts, words.found("rankings"), words.found("rival_rules"), strict=True))
    )
    columns = ["model", *["cost"] * priced, "auc", "share_flagged", "recall"]
    yield words.table("models", columns, rows, caption + words.which_rows())


def certainty(words: Phrasing, evidence: Evidence) -> Blocks:
    decision = evidence.decision
    chosen, reported = (rows.at(evidence.threshold) for rows in (decision.choosing, decision.reporting))
    columns = {"test": reported, "validation": chosen} if decision.has_test else {"result": reported}
    yield words.heading("certainty")
    yield " ".join(words.found("design", "weights"))
    if decision.cross_validated:
        columns = {"cross_validated": decision.cross_validated, "in_sample": chosen}
        yield words("certainty.folds")
    fairest, *beside = columns.values()
    rows = [
        [
            words(f"columns.{metric}"),
            words.with_interval(getattr(fairest, metric), decision.expected_interval(metric)),
        ]
        + [words.share(getattr(counts, metric)) for counts in beside]
        for metric in COMPARED
    ]
    caption = words.without_review() + words("certainty.table", threshold=words.typed(evidence.threshold))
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
    text = words("alternatives.text") + f" {words('costs.limits')}" * bool(prices and prices.limits)
    yield words.without_review() + text
    yield words.figure("tradeoff", "alternatives.cost" if prices else "alternatives.metrics")
    yield words.table(
        "alternatives", columns, rows, words("alternatives.table") + words.which_rows("validation")
    )
    if not prices:
        yield words("alternatives.gain")


def explorer(words: Phrasing, evidence: Evidence) -> Blocks:
    decision = evidence.decision
    yield words.heading("explorer")
    caption = words("explorer.caption")
    if decision.band_ends:
        caption += " " + words("explorer.no_review")
    yield f"::: {{.threshold-explorer data=explorer #fig-explorer}}\n{caption}\n:::"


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
    checks = [
        words("sign-off.capacity", share=words.share_acted_on()),
        words("sign-off.cases", prevalence=words.share(rows.prevalence)),
        words("sign-off.model"),
    ]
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
