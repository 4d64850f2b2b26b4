"""Cells through a build: found by the parser before anything runs, and given their outputs page by page."""

import base64
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import groupby
from urllib.parse import unquote

from msgspec.structs import replace

from sitegen.diagnostics import InputError, suggestion
from sitegen.disk.files import fingerprint
from sitegen.i18n.language import Language
from sitegen.load.cell_options import read_cell
from sitegen.load.cell_plans import ArticlePlan, cell_key, plan_article
from sitegen.load.front_matter import read_body
from sitegen.load.manuscripts import Manuscript
from sitegen.load.notebooks import Notebook, read_notebook
from sitegen.model import (
    CellText,
    Code,
    Host,
    Output,
    PagePlan,
    Passage,
    PlannedCell,
    Results,
    ShownCell,
    Source,
    Target,
)
from sitegen.outputs.bundles import image_in_bundle
from sitegen.pipeline.cache import Cache


def with_plans(
    manuscripts: list[Manuscript], language: Language, cache: Cache
) -> tuple[list[Manuscript], dict[str, list[Code]]]:
    """Each page with the plan of its cells, and by slug the code to run. Any `language` will do."""
    planned: list[Manuscript] = []
    programs = {}
    for slug, group in groupby(manuscripts, lambda each: each.source.slug):
        pages = list(group)
        if any(each.front.has_cells for each in pages):
            key = f"cells {fingerprint([each.key for each in pages])}"
            plan = cache.remember(key, ArticlePlan, partial(_find_and_plan, language, pages))
            plans = [plan.pages[each.source.path] for each in pages]
            pages = [
                replace(each, cells=cells, key=f"{each.key} {fingerprint(cells)}")
                for each, cells in zip(pages, plans, strict=True)
            ]
            if plan.program:
                programs[slug] = plan.program
        planned += pages
    return planned, programs


def _find_and_plan(language: Language, manuscripts: list[Manuscript]) -> ArticlePlan:
    """For one article. The parser itself finds the cells, so that none runs from a comment or an example."""
    from sitegen.markdown import Bibliography, Parser

    parser, pages = Parser(language, [], Bibliography()), []
    for manuscript in manuscripts:
        finder = _CellFinder(manuscript.source.path)
        if manuscript.front.has_cells:
            body = read_body(manuscript.source, manuscript.front)
            parser.document(body, manuscript.front.macros, Results(failed=True), finder, marks=False)
        pages.append((manuscript, sorted(finder.found.values(), key=lambda text: text.line)))
    return plan_article(pages)


@dataclass
class _CellFinder:
    """A site that has whatever a page asks for, and notes its cells."""

    path: str
    found: dict[str, CellText] = field(default_factory=dict)

    def cell(self, cell: CellText) -> ShownCell:
        self.found[cell_key(cell)] = cell
        return ShownCell("", "", {}, read_cell(cell, self.path).captions, [])  # which may hold expressions

    def link(self, href: str, line: int) -> Target:
        return Target(href)

    def image(self, src: str) -> Target:
        return Target(src)

    def included(self, path: str) -> str:
        return ""

    def need(self, name: str) -> None:
        pass

    def attach(self, name: str, data: bytes) -> str:
        return name

    def has_widget(self, name: str) -> bool:
        return False

    def widget(self, name: str, id: str, data: str | None, options: dict[str, str]) -> str:
        return ""


@dataclass
class PageCells:
    """What one page's cells show. Each method may raise InputError."""

    source: Source
    plan: PagePlan
    results: Results

    @cached_property
    def _notebook(self) -> Notebook | None:
        return read_notebook(self.plan.notebook) if self.plan.notebook else None

    def shown(self, text: CellText) -> ShownCell | None:
        if cell_key(text) not in self.plan.cells:
            raise InputError("no code runs here; call article.value in a cell, and write {{ name }}")
        if not (cell := self.plan.cells[cell_key(text)]):
            return None
        if not text.info:
            return ShownCell("", "", {}, {}, self._outputs(cell))
        options, syntax = cell.options, self._notebook.syntax if self._notebook else "python"
        if options.get("include") == "false":
            return None
        outputs = [] if options.get("output") == "false" else self._outputs(cell)
        if options.get("output") == "asis":
            outputs = [Output("markdown", each.text) if each.kind == "text" else each for each in outputs]
        if options.get("warning") == "false":
            outputs = [each for each in outputs if each.kind != "warning"]
        code, captions = "" if options.get("echo") == "false" else cell.code, cell.captions
        if code and options.get("echo") == "fenced":
            code = f"```{{{syntax}}}\n{code}\n```"
        if summary := options.get("code-summary"):
            captions = {"code-summary": [Passage(summary, self.source.path, text.line)]} | captions
        return ShownCell(code, syntax, options, captions, outputs)

    def _outputs(self, cell: PlannedCell) -> list[Output]:
        if cell.run is not None and cell.run < len(self.results.outputs):  # a run may have stopped short
            return self.results.outputs[cell.run][self.source.language]
        return self._notebook.outputs(cell.saved) if self._notebook and cell.saved else []

    def attachment(self, name: str, host: Host) -> Target:
        runs_another = self.source.is_notebook and self.plan.notebook != self.source
        notebook = read_notebook(self.source) if runs_another else self._notebook
        attachments, name = notebook.attachments if notebook else {}, unquote(name)
        if name not in attachments:
            raise InputError(f"no notebook here has the attachment '{name}'{suggestion(name, attachments)}")
        image = image_in_bundle(attachments[name], {})
        if not image or image.kind != "image":
            raise InputError(f"the attachment '{name}' is not an image that browsers show")
        url = host.attach(f"attachment{image.suffix}", base64.b64decode(image.text))
        return Target(url, "", image.width, image.height)
