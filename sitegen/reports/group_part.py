"""The part of a report on groups."""

from sitegen.reports.evidence import Evidence
from sitegen.reports.phrasing import Blocks, Phrasing, as_text, bullets
from sitegen.thresholds import Group, group_title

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
    policy = words.plain(
        f"groups.{'band' if decision.band_ends else 'one'}", threshold=words.typed(evidence.threshold)
    )
    yield words("groups.uneven" if gaps else "groups.even", policy=policy, **fields)
    if gaps:
        yield bullets(_gap(words, *each) for each in gaps[:MAX_GAPS])
        yield words("groups.meaning")
    rows = [
        [f"{as_text(group_name(words, group))}<br><small>{words.whole(group.size)}</small>"]
        + [
            words.with_interval(share.share, share.interval(), metric in clear_gaps(group))
            for metric, share in group.shares.items()
        ]
        for group in shown
    ]
    caption = words("groups.table") + words.with_review() + words.which_rows()
    caption += f" {words('groups.pooled')}" * (shown[-1].name is None)
    yield words.table("groups", ["group", *shown[0].shares], rows, caption)


def group_name(words: Phrasing, group: Group) -> str:
    return words.plain("groups.others") if group.name is None else group_title(group, words.lang)


def clear_gaps(group: Group) -> list[str]:
    return [metric for metric, gap in group.gaps.items() if gap.exceeds_chance]


def _gap(words: Phrasing, group: Group, metric: str) -> str:
    own = group.shares[metric].share
    shares = {"own": words.share(own), "others": words.share(own - group.gaps[metric].value)}
    return words(f"groups.gap.{metric}", group=group_name(words, group), **shares)
