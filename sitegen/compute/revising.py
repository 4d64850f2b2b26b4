"""Inside a worker that stays: running again only the cells and figure functions that were edited.

Each runs among the variables that it first had. What it changed in place stays changed, so the result is
a first look, which a fresh run must confirm.
"""

import __future__

import ast
import inspect
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sitegen.api import Article
from sitegen.compute.author_lines import Place
from sitegen.compute.jobs import Job
from sitegen.compute.program import Program
from sitegen.compute.seeding import bookmark
from sitegen.disk.textfiles import read_text
from sitegen.model import Code

SLOW_CELL_SECONDS = 2  # running such a cell twice would only delay the fresh run


class _Moment:
    """The variables and the random generators, as they stood."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self._variables, self._rewind = dict(variables), bookmark(variables.values())

    def restored(self) -> dict[str, Any]:
        self._rewind()
        return dict(self._variables)


@dataclass
class _Decoration:
    """A `def` under one of the article's decorators, as it ran once."""

    line: int
    moment: _Moment
    made: list[str] = field(default_factory=list)  # keys of `Results.origins`


class _RememberingArticle(Article):
    decorations: list[_Decoration]

    def _register(self, kind: str, name: object, place: Place) -> str:
        registered = super()._register(kind, name, place)
        for frame, line in traceback.walk_stack(inspect.currentframe()):
            if frame.f_globals.get("__name__") == "compute":
                moment = _Moment({**frame.f_globals, **frame.f_locals})
                self.decorations.append(_Decoration(line, moment, [f"{kind}:{registered}"]))
                break
        return registered


class _Outline(ast.NodeTransformer):
    """A script as its decorated functions, and the rest."""

    def __init__(self, job: Job) -> None:
        self.functions: list[ast.FunctionDef] = []
        source = read_text(job.script, job.main_path) if job.script else ""
        self.rest = ast.dump(self.visit(ast.parse(source, job.main_file)))

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if not node.decorator_list:
            return self.generic_visit(node)
        self.functions.append(node)
        return ast.Pass()


class LiveProgram(Program):
    """After its first run, an edit that needs a fresh one gives results that are `failed` with no fault."""

    article_class = _RememberingArticle
    article: _RememberingArticle

    def __init__(self, job: Job, depend: Callable[[str], None]) -> None:
        super().__init__(job, depend)
        self.article.decorations = []
        self._outline: _Outline | None = None
        self._decorations: list[list[_Decoration]] = []  # for each function of the outline
        self._code: list[Any] = []  # as the cells last ran
        self._cells: list[tuple[_Moment, float]] = []  # what stood before each, and how long it took

    def run(self, job: Job) -> None:
        if self._outline:
            self.article.results.faults = []
            self.article.results.failed = not self._revise(job, self._outline)
            return
        self._code = list(job.code)
        try:
            self._outline = _Outline(job)
        finally:  # which gives any fault in the script its place
            super().run(job)
        self._decorations = [
            [each for each in self.article.decorations if f.decorator_list[0].lineno <= each.line < f.lineno]
            for f in self._outline.functions
        ]

    def run_cell(self, index: int, cell: Code) -> None:
        moment, started = _Moment(self.cell_runner.namespace), time.monotonic()
        super().run_cell(index, cell)
        self._cells.append((moment, time.monotonic() - started))

    def _revise(self, job: Job, before: _Outline) -> bool:
        now = _Outline(job)
        if now.rest != before.rest or len(now.functions) != len(before.functions):
            return False
        if len(job.cells) != len(self._cells):
            return False
        functions = [n for n, f in enumerate(now.functions) if ast.dump(f) != ast.dump(before.functions[n])]
        cells = [n for n, code in enumerate(job.code) if code != self._code[n]]
        if not all(self._decorations[n] for n in functions):
            return False
        if any(self._cells[n][1] > SLOW_CELL_SECONDS for n in cells):
            return False
        for n in functions:
            before.functions[n] = now.functions[n]
            self._redefine(now.functions[n], self._decorations[n], str(job.script))
        for n in cells:
            self._code[n] = job.code[n]
            self.cell_runner.namespace.update(self._cells[n][0].restored())
            self.cell_runner.run(n, job.cells[n])
        return True

    def _redefine(self, function: ast.FunctionDef, decorations: list[_Decoration], file: str) -> None:
        code = compile(ast.Module([function], []), file, "exec", __future__.annotations.compiler_flag)
        origins = self.article.results.origins
        for key in (key for decoration in decorations for key in decoration.made):
            origins.pop(key, None)
        for decoration in decorations:
            # One decorator may have registered several names, and an earlier turn has made them all.
            if not any(key in origins for key in decoration.made):
                known = set(origins)
                try:
                    exec(code, decoration.moment.restored())
                finally:
                    decoration.made = [key for key in origins if key not in known]
