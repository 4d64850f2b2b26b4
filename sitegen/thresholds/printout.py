"""An analysis as text for a terminal: the answers first, then the tables behind them."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from sitegen.thresholds.analysis import Analysis
from sitegen.thresholds.counts import CELLS, METRICS, Confusion
from sitegen.thresholds.decision import FOLDS
from sitegen.thresholds.number_style import NumberStyle
from sitegen.thresholds.sentences import findings, group_title

WIDTH = 79
MAX_TITLE = 24


def as_text(analysis: Analysis, lang: str) -> str:
    said, tables = findings(analysis, lang), _Tables(analysis, lang)

    def on(*topics: str) -> list[str]:
        return [_wrapped(sentence) for topic in topics for sentence in said[topic]]

    sections: list[Iterable[str]] = [
        [*said["threshold"], *on("rule", "columns", "design", "weights", "stability")],
        on("cautions"),
        on("money"),
        on("review"),
        [*chain(*zip(on("verdicts"), on("rankings"), on("rival_rules"), strict=True)), *tables.models()],
        [*on("groups"), *tables.groups()],
        tables.matrix(),
        tables.metrics(),
        on("ranking"),
        [*on("calibration"), *tables.bins()],
    ]
    return "\n\n".join(filter(None, ("\n".join(lines) for lines in sections)))


class _Tables(NumberStyle):
    def __init__(self, analysis: Analysis, lang: str) -> None:
        super().__init__(lang, analysis.options.currency)
        self.analysis, self.decision = analysis, analysis.decision

    def matrix(self) -> Iterator[str]:
        counts = self.decision.counts
        cells = {name: f"{self.word(name)} {self.count(getattr(counts, name))}" for name in CELLS}
        return _table(
            [self.word(key) for key in (self.outcomes()[0][0], "flagged", "not_flagged", "total")],
            [self.word("positives"), cells["tp"], cells["fn"], self.count(counts.positives)],
            [self.word("negatives"), cells["fp"], cells["tn"], self.count(counts.negatives)],
        )

    def outcomes(self) -> list[tuple[str, Confusion]]:
        """The reported counts, then those to set beside them; each with the key of its title."""
        decision = self.decision
        if decision.has_test:
            return [("test", decision.counts), ("validation", decision.choosing.at(decision.threshold))]
        beside = [("cross_validated", decision.cross_validated)] if decision.cross_validated else []
        return [("in_sample" if decision.rule else "rows", decision.counts), *beside]

    def metrics(self) -> Iterator[str]:
        # The interval goes with the figure to trust, which comes first.
        first, *others = self.outcomes()[:: -1 if self.decision.cross_validated else 1]
        yield from _table(
            ["", self.word(first[0]), self.word("interval"), *(self.word(key) for key, _ in others)],
            *(
                [
                    self.word(f"metrics.{metric}"),
                    self.share(getattr(first[1], metric), metric),
                    self.range(self.decision.expected_interval(metric), metric),
                    *(self.share(getattr(counts, metric), metric) for _, counts in others),
                ]
                for metric in METRICS
            ),
        )
        if self.decision.cross_validated:
            yield _wrapped(self.word("folds", folds=FOLDS))
        if half := self.decision.at_half:
            shares = {metric: self.share(getattr(half, metric), metric) for metric in METRICS}
            yield _wrapped(self.word("at_half", **shares))

    def models(self) -> Iterator[str]:
        if not self.analysis.comparisons:
            return
        models = list(self.analysis.models.values())
        rows = [
            [self.word(self.outcomes()[0][0]), *map(_title, self.analysis.models)],
            [self.word("models.threshold"), *(self.typed(each.short_threshold) for each in models)],
            ["AUC", *(self.language.fixed(each.reporting.roc_auc, 4) for each in models)],
        ]
        for metric in ("share_flagged", "recall", "precision", "f1"):
            shares = (self.share(getattr(each.counts, metric), metric) for each in models)
            rows.append([self.word(f"metrics.{metric}"), *shares])
        totals = {
            "total": [each.money.total.value for each in models if each.money],
            "with_band": [each.review.outcome.total_cost for each in models if each.review],
        }
        rows += (
            [self.word(f"models.{key}"), *map(self.amount, sums)] for key, sums in totals.items() if sums
        )
        yield from _table(*rows)

    def groups(self) -> Iterator[str]:
        if not (groups := self.decision.policy_groups):
            return
        titles = (self.word(f"groups.titles.{metric}") + " " for metric in groups[0].shares)
        rows = [["", self.word("count"), *titles]]
        for group in groups:
            marks = {metric: "*" for metric, gap in group.gaps.items() if gap.exceeds_chance}
            shares = (
                self.share(each.share) + marks.get(metric, " ") for metric, each in group.shares.items()
            )
            intervals = (each.interval() for each in group.shares.values())
            ranges = ("–".join(map(self.share, ends or ())).replace("%–", "–") + " " for ends in intervals)
            rows += [
                [_title(group_title(group, self.lang)), self.count(group.size), *shares],
                ["", "", *ranges],
            ]
        yield from _table(*rows)
        yield _wrapped(self.word("groups.legend"))

    def bins(self) -> Iterator[str]:
        if not (found := self.decision.calibration):
            return
        fixed = self.language.fixed
        yield from _table(
            [self.word(key) for key in ("scores", "count", "mean_score", "rate", "interval")],
            *(
                [
                    self.word("range", low=fixed(b.low, 1), high=fixed(b.high, 1)),
                    self.count(b.count),
                    self.share(b.mean_score),
                    self.share(b.rate),
                    self.range(b.interval),
                ]
                for b in found.bins
                if b.count
            ),
        )


def _wrapped(sentence: str) -> str:
    return textwrap.fill(sentence, WIDTH, break_long_words=False, break_on_hyphens=False)


def _title(name: str) -> str:
    """A user's value on one short line. Long names tend to differ at their ends."""
    text = "".join(letter if letter.isprintable() else " " for letter in name)
    return text if len(text) <= MAX_TITLE else f"{text[: MAX_TITLE // 2]}…{text[1 - MAX_TITLE // 2 :]}"


def _table(*rows: Sequence[str]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for title, *cells in rows:
        yield "  ".join(["", title.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
