"""One language's sentences, numbers and tables, as Markdown in which the user's own words stay text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from sitegen.i18n.catalogues import load_language
from sitegen.reports.evidence import Evidence, marks_of
from sitegen.thresholds import findings
from sitegen.thresholds.intervals import Interval
from sitegen.thresholds.number_style import NumberStyle

Blocks = Iterator[str]

_MARKUP = re.compile(r"[!#$&*+:<>@\[\\\]^_`{|}~]|^[-=]|(?<=^\d)[.)]")


def as_text(text: object) -> str:
    return _MARKUP.sub(lambda sign: f"&#{ord(sign[0])};", re.sub(r"[\r\n]+", " ", str(text)).strip())


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


class Phrasing(NumberStyle):
    """A language that has no words of its own here gets English."""

    def __init__(self, code: str, evidence: Evidence) -> None:
        super().__init__(code, evidence.analysis.options.currency)
        self._catalogue = load_language(self.language.code, Path(__file__).parent)
        self._evidence, self._analysis = evidence, evidence.analysis

    def plain(self, key: str, /, **fields: object) -> str:
        return self._catalogue.text(f"report.{key}", **fields)

    def __call__(self, key: str, /, **fields: object) -> str:
        return self.plain(key, **{name: as_text(field) for name, field in fields.items()})

    @cached_property
    def _findings(self) -> dict[str, list[str]]:
        return findings(self._analysis, self.lang, typeset=True)

    def found(self, *topics: str) -> list[str]:
        """What the command says on these topics."""
        return [as_text(sentence) for topic in topics for sentence in self._findings[topic]]

    def verdicts(self) -> list[str]:
        """On each rival, with no figures."""
        return [
            self(f"decision.{n.verdict}", rival=n.rival, current=n.current)
            for n in self._analysis.comparisons
        ]

    def whole(self, cases: float) -> str:
        return self.language.integer(cases)

    def signed(self, amount: float) -> str:
        return "+" * (amount > 0) + self.amount(amount)

    def with_interval(self, share: float | None, interval: Interval | None, bold: bool = False) -> str:
        """A table's cell, narrow enough for a phone."""
        shown = self.share(share)
        below = (
            f"<br><small>{self.share(interval.low).rstrip('%')}–{self.share(interval.high)}</small>"
            if interval
            else ""
        )
        return f"**{shown}**{below}" if bold else shown + below

    def which_rows(self, split: str = "test") -> str:
        """The end of a table's caption."""
        decision = self._analysis.decision
        applies = {split: decision.has_test, "weighted": decision.rows.is_sampled}
        return "".join(f" {self(f'rows.{key}')}" for key, holds in applies.items() if holds)

    def share_acted_on(self) -> str:
        """By the rule as it is stated; in whole per cent if its rows cannot be counted exactly."""
        stated = self._analysis.decision
        share = stated.reporting.at(marks_of(stated)[0]).share_flagged
        return self.language.percent(max(share, 0.01), 0) if self._evidence.is_moved else self.share(share)

    def without_review(self) -> str:
        """The start of a part on the one threshold, in a report that recommends a band."""
        return f"{self('single')} " * bool(self._evidence.decision.band_ends)

    def with_review(self) -> str:
        """The end of the caption of a table on review bands."""
        return f" {self('caught_in_review')}" * bool(self._evidence.decision.band_ends)

    def heading(self, part: str) -> str:
        return f"## {self(f'{part}.title')} {{#sec-{part}}}"

    def table(self, name: str, columns: Sequence[str], rows: Iterable[Sequence[str]], caption: str) -> str:
        """`columns` are keys of the catalogue, and the cells are Markdown."""
        header = [self(f"columns.{column}") for column in columns]
        lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
        return "".join(f"| {' | '.join(line)} |\n" for line in lines) + f"\n: {caption} {{#tbl-{name}}}"

    def figure(self, name: str, key: str) -> str:
        return f'![{self(f"{key}.caption")}](compute:{name}){{#fig-{name} fig-alt="{self(f"{key}.alt")}"}}'
