"""What the preview says in the browser: a page's faults and warnings, and that it is computing."""

import posixpath
import time
from collections import defaultdict
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from sitegen.diagnostics import Fault, count, describe
from sitegen.pipeline.assembly import Site

MAX_SHOWN = 50
EVERY_PAGE = "/"  # which no output path is


@dataclass(frozen=True)
class Overlay:
    """Each part is by output path."""

    root: Path
    faults: dict[str, list[Fault]] = field(default_factory=dict)
    warnings: dict[str, list[Fault]] = field(default_factory=dict)
    computing: dict[str, tuple[str, float]] = field(default_factory=dict)  # the slug, and since when

    @classmethod
    def of(cls, site: Site, behind: dict[str, float], root: Path) -> "Overlay":
        computing = {
            page.output: (page.source.slug, since)
            for page in site.built
            if (since := behind.get(page.source.slug))
        }
        return cls(root, _by_page(site.faults, site), _by_page(site.findings, site), computing)

    def faults_of(self, output: str) -> list[Fault]:
        return _of_page(self.faults, output)

    def html(self, output: str) -> str:
        faults, warnings = self.faults_of(output), _of_page(self.warnings, output)
        return self._status(output) + (self._panel(faults, warnings) if faults or warnings else "")

    def _status(self, output: str) -> str:
        if output not in self.computing:
            return ""
        slug, since = self.computing[output]
        return (
            f'<p id="sitegen-computing">Computing <b>{escape(slug)}</b> for {time.monotonic() - since:.0f} s.'
            " What you see may change.</p>"
        )

    def _panel(self, faults: list[Fault], warnings: list[Fault]) -> str:
        kinds = {"fault": faults, "warning": warnings}
        summary = ", ".join(count(len(found), kind) for kind, found in kinds.items() if found)
        items = ""
        for kind, found in kinds.items():
            for text in describe(found[:MAX_SHOWN], self.root):
                message, _, excerpt = text.partition("\n")
                items += f'<li class="sitegen-{kind}">{escape(message)}'
                items += f"<pre>{escape(excerpt)}</pre></li>" if excerpt else "</li>"
        grave = "sitegen-fault" if faults else "sitegen-warning"
        return (
            f'<button id="sitegen-recall" class="{grave}" hidden>{summary}</button>'
            f'<section id="sitegen-faults" class="{grave}" role="alert">'
            f"<header><b>{summary}</b><button>Dismiss</button></header><ul>{items}</ul></section>"
        )


def _of_page(by_page: dict[str, list[Fault]], output: str) -> list[Fault]:
    return [*by_page.get(output, ()), *by_page.get(EVERY_PAGE, ())]


def _by_page(faults: list[Fault], site: Site) -> dict[str, list[Fault]]:
    """A fault concerns the page that it is in, or those that met it, or the article whose folder it is in."""
    if not faults:
        return {}
    concerned: dict[Fault | str, list[str]] = defaultdict(list)
    for page in site.built:
        results = site.results.get(page.source.slug)
        met = {*page.faults, *page.findings, *([*results.faults, *results.findings] if results else ())}
        for key in (*met, page.source.path, posixpath.dirname(page.source.path)):
            concerned[key].append(page.output)
    by_page = defaultdict(list)
    for fault in faults:
        keys: tuple[Fault | str, ...] = (fault, fault.path, posixpath.dirname(fault.path))
        for output in next((concerned[key] for key in keys if key in concerned), [EVERY_PAGE]):
            by_page[output].append(fault)
    return by_page
