"""IPython, with no kernel: it runs a cell at its line in the page, and hands on what it shows."""

import ast
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from sitegen.model import Output

ByLanguage = dict[str, Output]

_OURS = "application/x-sitegen"


class Display(NamedTuple):
    bundle: dict[str, Any]
    metadata: dict[str, Any]
    id: str | None = None

    @property
    def converted(self) -> ByLanguage | None:
        return self.bundle.get(_OURS)


class _Compiler(CachingCompiler):
    """Code bears the page's name and lines, so that faults, stack dumps and `inspect` need no mapping."""

    file, line = "", 1

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._lines: dict[int, str] = {}

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        return self.file

    def cache(self, transformed_code: str, number: int = 0, raw_code: str | None = None) -> str:
        self._lines.update(enumerate(transformed_code.splitlines(), self.line))
        page = "\n".join(self._lines.get(line, "") for line in range(1, max(self._lines, default=0) + 1))
        return super().cache(page, number, raw_code)

    def ast_parse(self, source: str, filename: str = "<unknown>", symbol: str = "exec") -> ast.AST:
        return super().ast_parse("\n" * (self.line - 1) * (filename == self.file) + source, filename, symbol)


class _Formatter(DisplayFormatter):
    convert: Callable[[object], ByLanguage | None]

    def format(self, obj: object, include: Any = None, exclude: Any = None) -> Any:
        if (converted := self.convert(obj)) is not None:
            return {_OURS: converted}, {}
        return super().format(obj, include, exclude)  # type: ignore[no-untyped-call]


class _LastExpression(DisplayHook):
    shell: "CellShell"

    def start_displayhook(self) -> None:
        pass

    finish_displayhook = write_output_prompt = start_displayhook

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.display_pub.publish(format_dict, md_dict)

    def log_output(self, format_dict: Any) -> None:
        pass


class _Publisher(DisplayPublisher):
    shell: "CellShell"

    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        display = Display(data, metadata or {}, (options.get("transient") or {}).get("display_id"))
        shown = self.shell.shown
        if not options.get("update"):
            shown.append(display)
        else:
            shown[:] = [display if getattr(each, "id", None) == display.id else each for each in shown]

    def clear_output(self, wait: bool = False) -> None:
        self.shell.shown.clear()


class CellShell(InteractiveShell):
    compile: _Compiler
    shown: list[Any]  # the displays of the cell that is running, among what it has printed
    _failure: BaseException | None = None

    @classmethod
    def start(cls, folder: Path, convert: Callable[[object], ByLanguage | None]) -> "CellShell":
        """`folder` is for IPython's own files. `convert` has the first say on whatever is displayed."""
        folder.mkdir(parents=True, exist_ok=True)
        shell: CellShell = cls.instance(
            config=Config(HistoryManager={"enabled": False}),
            ipython_dir=str(folder),
            compiler_class=_Compiler,
            displayhook_class=_LastExpression,
            display_pub_class=_Publisher,
        )
        shell.shown = []
        shell.display_formatter = formatter = _Formatter(parent=shell)
        formatter.convert = convert
        return shell

    def run_at(self, code: str, file: str, line: int) -> BaseException | None:
        """Gives what the code raised, or what an object raised as it was displayed."""
        self.compile.file, self.compile.line, self._failure = file, line, None
        result = self.run_cell(code, store_history=True)  # type: ignore[no-untyped-call]
        return result.error_before_exec or result.error_in_exec or self._failure

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        self._failure = self._failure or (exc_tuple or sys.exc_info())[1]

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    def showindentationerror(self) -> None:
        self.showtraceback()

    def init_virtualenv(self) -> None:
        """Cells run in the environment that runs sitegen, whichever is active."""

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def enable_matplotlib(self, gui: Any = None) -> tuple[str, str]:
        """Figures are always inline."""
        return "inline", "inline"
