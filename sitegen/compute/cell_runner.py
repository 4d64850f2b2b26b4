"""Runs an article's cells once, and keeps what they show in each language."""

import ast
import importlib.util
import io
import os
import re
import sys
import warnings
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from itertools import groupby
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from msgspec.structs import replace

from sitegen import figures
from sitegen.api import Article
from sitegen.compute.author_lines import exception_faults
from sitegen.compute.cell_frames import frame_outputs
from sitegen.compute.cell_shell import ByLanguage, CellShell, Display
from sitegen.compute.cell_text import Rewriter
from sitegen.compute.cell_words import AllWords, ColumnGuard
from sitegen.compute.chart_json import as_chart
from sitegen.compute.plain_values import to_value
from sitegen.compute.seeding import point_out_unseeded
from sitegen.compute.tabulation import YEARS
from sitegen.compute.words import Words
from sitegen.diagnostics import Fault, FaultError, InputError
from sitegen.model import Code, Output, OutputKind
from sitegen.outputs.bundles import from_bundle
from sitegen.outputs.streams import without_frames

MAX_PRINTED = 20_000_000
INLINE_DIGITS = 12  # all that an author rounded to, and none of a float's noise

_IMPORTS_PANDAS = re.compile(r"\b(?:import|from)\b.*\bpandas\b")


class _Stream(io.TextIOBase):
    """It outlives a cell, for a logger may keep it."""

    encoding = "utf-8"

    def __init__(self, kind: OutputKind, shell: CellShell) -> None:
        self.kind, self.shell, self.written = kind, shell, 0

    def write(self, text: str) -> int:
        if not isinstance(text, str):  # click and others try bytes to learn what a stream takes
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self.written += len(text)
        if self.written > MAX_PRINTED:
            raise InputError(f"this cell prints more than {MAX_PRINTED:,} characters; print less")
        self.shell.shown.append(Output(self.kind, text))
        return len(text)

    def writable(self) -> bool:
        return True


class CellRunner:
    def __init__(self, article: Article, root: Path) -> None:
        self._results, self._translator, self._root = article.results, article.translator, root
        self._codes = [language.code for language in self._translator.languages]
        self._shell = CellShell.start(root / ".cache" / "ipython", self._converted)
        self._streams = _Stream("text", self._shell), _Stream("warning", self._shell)
        self._rewriter = Rewriter(self._translator.phrases, root)
        self._guard = ColumnGuard(self._translator.phrases)
        self._shell.ast_transformers.append(self._guard)
        self._made: dict[int, list[str]] = {}  # the names that each cell registered
        self._flaws: list[str] = []
        self._is_hidden = False
        self._terminal = sys.stderr
        self.namespace: dict[str, Any] = self._shell.user_ns
        self.namespace.update(article=article, t=AllWords(self._translator))
        # For the rest of the worker's life, so that an author's own settings last from cell to cell.
        self._style = ExitStack()
        self._style.enter_context(figures.styled())
        matplotlib.use("module://sitegen.compute.cell_backend")
        warnings.showwarning = self._show_warning
        os.environ["PLOTLY_RENDERER"] = "plotly_mimetype"
        if plotly := sys.modules.get("plotly.io"):  # compute.py has imported it, perhaps with its settings
            plotly.renderers.default = "plotly_mimetype"

    def run(self, index: int, code: Code) -> None:
        """Raises FaultError. Running an index again replaces all that it made."""
        results, file = self._results, str(self._root / code.path)
        for name in self._made.pop(index, []):
            results.origins.pop(name, None)
        known = set(results.origins)
        self.namespace[ColumnGuard.NAME] = self._guard
        try:
            shown = [self._value(code, file)] if code.inline else self._cell(code, file)
            outputs = {
                key: [self._rewriter.rewritten(each[key], key) for each in shown] for key in self._codes
            }
        except Exception as error:
            # A figure is drawn, and words are put in, after the author's last line has run.
            faults = exception_faults(error, Path(file), self._root)
            raise FaultError(*(replace(each, line=each.line or code.line) for each in faults)) from None
        finally:
            self._made[index] = [name for name in results.origins if name not in known]
        results.outputs[index : index + 1] = [outputs]

    def _cell(self, code: Code, file: str) -> list[ByLanguage]:
        # The cell that imports pandas may also plot with it, so it is imported and set up beforehand.
        if _IMPORTS_PANDAS.search(code.text) and importlib.util.find_spec("pandas"):
            importlib.import_module("pandas")
        figures.keep_dates()
        shell, (stdout, stderr) = self._shell, self._streams
        shell.shown, self._flaws, stdout.written, stderr.written = [], [], 0, 0
        self._is_hidden = code.hides == "all"
        with redirect_stdout(stdout), redirect_stderr(stderr):
            error = shell.run_at(code.text, file, code.line)
            if error and not (code.may_fail and isinstance(error, Exception)):
                raise error
            if error:
                why = error.msg if isinstance(error, SyntaxError) else error
                shell.shown.append(Output("error", f"{type(error).__name__}: {why}"))
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                shell.shown += [self._drawn(pyplot.figure(number)) for number in pyplot.get_fignums()]
        if "default_rng" in code.text and not error:
            python = shell.transform_cell(code.text)  # type: ignore[no-untyped-call]
            point_out_unseeded(shell.compile.ast_parse(python, file), code.path)
        self._results.findings += [Fault(code.path, code.line, flaw) for flaw in self._flaws]
        return [] if self._is_hidden else self._gathered(code)

    def _gathered(self, code: Code) -> list[ByLanguage]:
        """What the cell showed, with each run of writes to one stream as one output."""
        outputs = []
        for kind, run in groupby(self._shell.shown, lambda each: isinstance(each, Output) and each.kind):
            if kind == "warning" and code.hides:
                continue
            if kind:
                text = "".join(each.text for each in run)
                text = without_frames(text) if kind == "warning" else text
                outputs.append(self._in_each_language(Output(kind, text) if text.strip() else None))
            else:
                outputs += [self._displayed(each) if isinstance(each, Display) else each for each in run]
        return list(filter(None, outputs))

    def _value(self, code: Code, file: str) -> ByLanguage:
        tree = self._guard.visit(ast.parse("\n" * (code.line - 1) + code.text, file, "eval"))
        thing = eval(compile(tree, file, "eval"), self.namespace)
        if hasattr(thing, "_repr_markdown_"):
            return self._in_each_language(Output("markdown", thing._repr_markdown_()))
        try:
            value = to_value(thing, self._translator)
        except InputError:
            value = to_value(str(thing), self._translator)
        filter = "plain" if type(value) is int and value in YEARS else ""
        filter = f"number({INLINE_DIGITS})" if type(value) is float else filter
        return {each.code: Output("value", each.format(value, filter)) for each in self._translator.languages}

    def _converted(self, thing: object) -> ByLanguage | None:
        """At once, for the cell may go on to change the thing."""
        if isinstance(thing, Figure):
            return self._drawn(thing)
        if self._is_hidden:
            return {}
        if chart := as_chart(thing):
            return self._in_each_language(chart)
        return frame_outputs(thing, self._translator)

    def _drawn(self, figure: Figure) -> ByLanguage:
        languages = [Words(language, self._translator) for language in self._translator.languages]
        with redirect_stderr(self._terminal):  # what goes amiss in our own drawing is not for readers
            drawing = figures.render(figure, [] if self._is_hidden else languages)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(figure)
        self._flaws += drawing.findings
        return {code: Output("plot", svg) for code, svg in drawing.svgs.items()}

    def _displayed(self, display: Display) -> ByLanguage:
        if display.converted is not None:
            return display.converted
        return self._in_each_language(from_bundle(display.bundle, display.metadata))

    def _in_each_language(self, output: Output | None) -> ByLanguage:
        return dict.fromkeys(self._codes, output) if output else {}

    def _show_warning(
        self, message: Warning | str, category: type[Warning], *_: object, **__: object
    ) -> None:
        """Without the path and the line that Python adds, which may be hidden code."""
        print(f"{category.__name__}: {message}", file=sys.stderr)
