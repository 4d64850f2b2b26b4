"""One run for all of an article's languages: which code runs, and which outputs each page's cells show."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from sitegen.diagnostics import Fault, FaultError, InputError, suggestion
from sitegen.load.cell_options import Cell, read_cell
from sitegen.load.manuscripts import Manuscript
from sitegen.load.notebooks import read_notebook
from sitegen.model import CellText, Code, PagePlan, Passage, PlannedCell, Source

_USE_T = 'the code runs once for all languages, so write words that differ as t(en="…", pt="…")'


class ArticlePlan(Struct):
    program: list[Code] = []
    pages: dict[str, PagePlan] = {}  # by path


Planned = list[tuple[Cell, PlannedCell]]


def cell_key(text: CellText) -> str:
    return f"{text.line} {'' if text.info else text.text}"


def plan_article(pages: list[tuple[Manuscript, list[CellText]]]) -> ArticlePlan:
    """The original is the notebook, or else the first language to have code."""
    read = [(each, [read_cell(text, each.source.path) for text in texts]) for each, texts in pages]
    original, cells = max(read, key=lambda page: (page[0].source.is_notebook, *_has_code(page[1])))
    plan = ArticlePlan()
    originals = _own_cells(original, cells, plan.program)
    for manuscript, cells in read:
        keeps_own = manuscript.source.is_notebook and not plan.program
        holder = manuscript if keeps_own else original
        page = plan.pages[manuscript.source.path] = PagePlan()
        if holder.source.is_notebook:
            page.notebook, page.notebook_key = holder.source, holder.key
        if manuscript.source.is_notebook and manuscript.front.has_cells:
            page.findings += read_notebook(manuscript.source).findings
        page.findings += [finding for cell in cells for finding in cell.findings]
        page.faults += [fault for cell in cells for fault in cell.faults]
        if manuscript is original and not page.faults:
            page.faults += _faults_of_original(original.source, cells, plan.program)
        if manuscript is original:
            planned = originals
        elif keeps_own:
            planned = _own_cells(manuscript, cells, None)
        else:
            planned = _Translation(original, originals, manuscript, page).planned(cells)
        # A cell whose options cannot be read shows nothing, for they may have been meant to hide it.
        page.cells = {cell_key(cell.text): None for cell in cells}
        page.cells |= {cell_key(cell.text): each for cell, each in planned if not cell.faults}
    plan.program = list(_with_what_is_hidden(plan))
    return plan


def _with_what_is_hidden(plan: ArticlePlan) -> Iterator[Code]:
    """An output that no page shows is not kept, for it would be frozen."""
    shown = [
        cell
        for page in plan.pages.values()
        for cell in page.cells.values()
        if cell and "false" not in (cell.options.get("include"), cell.options.get("output"))
    ]
    with_outputs = {cell.run for cell in shown}
    with_warnings = {cell.run for cell in shown if cell.options.get("warning") != "false"}
    for index, code in enumerate(plan.program):
        is_whole = code.inline or index in with_warnings
        yield code if is_whole else replace(code, hides="warnings" if index in with_outputs else "all")


def _has_code(cells: list[Cell]) -> tuple[bool, bool]:
    return any(cell.code and not cell.inline for cell in cells), any(cell.code for cell in cells)


def _faults_of_original(source: Source, cells: list[Cell], program: list[Code]) -> Iterator[Fault]:
    if program and source.is_notebook and (syntax := read_notebook(source).syntax) != "python":
        program.clear()
        yield Fault(source.path, 0, f"only Python is run, and this notebook is in {syntax}; remove 'enabled'")
    lines: dict[str, int] = {}
    for cell in cells:
        label, line = cell.options.get("label"), cell.text.line
        if label and lines.setdefault(label, line) != line:
            yield Fault(source.path, line, f"the label '{label}' is also on line {lines[label]}; rename one")
        elif label and not any(each.code for each in cells) and not source.is_notebook:
            hint = "to show a notebook's outputs here, put its language in its name, as in index.en.ipynb"
            yield Fault(
                source.path, line, f"no published page of this article has code for '{label}'; {hint}"
            )


def _runs(manuscript: Manuscript, options: dict[str, str]) -> bool:
    enabled = manuscript.front.execute.get("enabled", str(not manuscript.source.is_notebook).lower())
    return enabled == "true" and options.get("eval") != "false"


def _own_cells(manuscript: Manuscript, cells: list[Cell], program: list[Code] | None) -> Planned:
    """Adds to `program` those that are to run."""
    source, defaults = manuscript.source, manuscript.front.execute
    notebook = read_notebook(source) if source.is_notebook and cells else None
    # Half a program would fail for no reason of its own.
    can_run = not any(cell.faults for cell in cells) and not manuscript.front.faults
    planned = []
    for cell in cells:
        saved = notebook.code.get(cell.text.line) if notebook and not cell.inline else None
        options = defaults | (saved.options if saved else {}) | cell.options
        run = None
        if program is not None and cell.code and can_run and _runs(manuscript, options):
            run = len(program)
            program.append(
                Code(cell.code, source.path, cell.line, cell.inline, options.get("error") == "true")
            )
        shows_saved = saved and run is None and (program is None or not _runs(manuscript, defaults))
        each = PlannedCell(cell.code, options, cell.captions, run, cell.text.line if shows_saved else None)
        planned.append((cell, each))
    return planned


class _Translation:
    """Finds each cell's original: by label, by code, or by place if the two pages have as many cells."""

    def __init__(self, original: Manuscript, originals: Planned, own: Manuscript, page: PagePlan) -> None:
        self.original, self.originals, self.own, self.page = original, originals, own, page
        self.labels = {cell.options.get("label", ""): index for index, (cell, _) in enumerate(originals)}
        self.labels.pop("", None)
        self.alike: dict[str, list[int]] = defaultdict(list)
        self.own_alike: dict[str, list[CellText]] = defaultdict(list)
        for index, (cell, _) in enumerate(originals):
            self.alike[_identity(cell)].append(index)
        self.placed: set[int] = set()
        # What either page hides stays hidden, unless the translation's cell itself says otherwise.
        theirs = original.front.execute
        hidden = {name: word for name, word in theirs.items() if word == "false" and name != "code-fold"}
        self.defaults = theirs | own.front.execute | hidden

    def planned(self, cells: list[Cell]) -> Planned:
        theirs = [index for index, (cell, _) in enumerate(self.originals) if not cell.inline]
        ours = [cell.text.line for cell in cells if not cell.inline]
        opposites = dict(zip(ours, theirs, strict=True)) if len(ours) == len(theirs) else {}
        for cell in cells:
            self.own_alike[_identity(cell)].append(cell.text)
        planned = []
        for cell in cells:
            try:
                planned.append((cell, self._planned(cell, opposites.get(cell.text.line))))
            except InputError as error:
                self.page.faults.append(Fault(self.own.source.path, cell.text.line, str(error)))
            except FaultError as error:
                self.page.faults += error.faults
        self.page.findings += self._lacking()
        return planned

    def _lacking(self) -> Iterator[Fault]:
        for label, index in self.labels.items():
            is_shown = self.originals[index][1].options.get("include") != "false"
            if label.startswith(("fig-", "tbl-")) and is_shown and index not in self.placed:
                message = f"lacks '{label}' of {self.original.source.path}; add a cell with that label"
                yield Fault(self.own.source.path, 0, message)

    def _planned(self, cell: Cell, opposite: int | None) -> PlannedCell:
        index = self._find(cell, opposite)
        if index is None:
            options = self.defaults | cell.options
            if cell.code and (options.get("eval") == "false" or options.get("enabled") == "false"):
                return PlannedCell(cell.code, options, cell.captions)
            raise InputError(self._unmatched(cell))
        self.placed.add(index)
        theirs, each = self.originals[index]
        if cell.code and _lines(cell.code) != _lines(theirs.code) and (each.run is not None or each.saved):
            pairs = zip(_lines(cell.code), _lines(theirs.code), strict=False)
            offset = next((offset for offset, (one, other) in enumerate(pairs) if one != other), 0)
            message = f"this code differs from the same cell's in {self.original.source.path}; {_USE_T}"
            raise FaultError(Fault(self.own.source.path, cell.line + offset, message))
        own_options = {
            name: word
            for name, word in each.options.items()
            if name in theirs.options or word != self.original.front.execute.get(name)
        }
        options = self.defaults | own_options | cell.options
        captions = self._inherited(cell, theirs, options) | cell.captions
        return PlannedCell(cell.code or theirs.code, options, captions, each.run, each.saved)

    def _find(self, cell: Cell, opposite: int | None) -> int | None:
        """Raises InputError if it could be several."""
        label = cell.options.get("label", "")
        if label in self.labels:
            return self.labels[label]
        if not cell.code:
            return None if label else opposite
        theirs, ours = self.alike[_identity(cell)], self.own_alike[_identity(cell)]
        if len(theirs) == len(ours):
            return theirs[ours.index(cell.text)]
        # The same code gives something else once a cell has run in between.
        if theirs and not all(each.inline for each, _ in self.originals[theirs[0] : theirs[-1]]):
            advice = "use it as often, or call article.value" if cell.inline else "give both cells a label"
            raise InputError(f"{self.original.source.path} has this code in {len(theirs)} places; {advice}")
        return theirs[0] if theirs else None

    def _inherited(self, cell: Cell, theirs: Cell, options: dict[str, str]) -> dict[str, list[Passage]]:
        path, line = self.own.source.path, cell.text.line
        lacking = {name: texts for name, texts in theirs.captions.items() if name not in cell.captions}
        if lacking and options.get("include") != "false":
            message = f"this cell shows the original's {' and '.join(lacking)}; give it its own"
            self.page.findings.append(Fault(path, line, message))
        return {name: [Passage(each.text, path, line) for each in texts] for name, texts in lacking.items()}

    def _unmatched(self, cell: Cell) -> str:
        path = self.original.source.path
        if cell.code:
            return f"{path} has no {'such expression' if cell.inline else 'cell with this code'}; {_USE_T}"
        if not (label := cell.options.get("label")):
            return f"this cell has no code; give it the label of a cell in {path}"
        return f"no cell in {path} has the label '{label}'{suggestion(label, self.labels)}"


def _identity(cell: Cell) -> str:
    return "\n".join([str(cell.inline), *_lines(cell.code)])


def _lines(code: str) -> list[str]:
    return [line.rstrip() for line in code.splitlines()]
