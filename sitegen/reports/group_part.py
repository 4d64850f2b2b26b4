"""The part of a report on groups."""

from sitegen.reports.evidence import METRICS, Evidence
from sitegen.reports.phrasing import Blocks, Phrasing, as_text, bullets
from sitegen.thresholds import Group, group_title
from sitegen.thresholds.counts import Metric

MAX_GAPS = 6


def groups(words: Phrasing, evidence: Evidence) -> Blocks:
    decision, shown = evidence.decision, evidence.groups
    if not decision.rows.groups:
        return
    yield words.heading("groups")
    fields = {"by": decision.scores.columns["by"]}
    if not shown:
        yield words("groups.withheld", **fields)
        return
    # Of two groups, the second's gaps mirror the first's.
    gaps = [(group, metric) for group in (shown if shown[2:] else shown[:1]) for metric in clear_gaps(group)]
    gaps.sort(key=lambda each: -abs(each[0].gaps[each[1]].value))
    finding = words(
        "groups.uneven" if gaps else "groups.even", threshold=words.typed(evidence.threshold), **fields
    )
    yield words.without_review() + finding
    if gaps:
        yield bullets(_gap(words, *each) for each in gaps[:MAX_GAPS])
        yield words("groups.meaning")
    rows = [
        [f"{as_text(group_name(words, group))}<br><small>{words.whole(group.size)}</small>"]
        + [words.with_interval(group.counts, metric, metric in clear_gaps(group)) for metric in METRICS]
        for group in shown
    ]
    caption = words("groups.table") + words.which_rows()
    caption += f" {words('groups.pooled')}" * (shown[-1].name is None)
    yield words.table("groups", ["group", *METRICS], rows, caption)


def group_name(words: Phrasing, group: Group) -> str:
    return words.plain("groups.others") if group.name is None else group_title(group, words.lang)


def clear_gaps(group: Group) -> list[Metric]:
    return [metric for metric, gap in group.gaps.items() if gap.exceeds_chance]


def _gap(words: Phrasing, group: Group, metric: Metric) -> str:
    own = getattr(group.counts, metric)
    shares = {"own": words.share(own), "others": words.share(own - group.gaps[metric].value)}
    return words(f"groups.gap.{metric}", group=group_name(words, group), **shares)
