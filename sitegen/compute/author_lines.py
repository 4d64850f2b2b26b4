"""Finding the author's own line behind a call, an exception or a crash."""

import inspect
import os
import re
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path

from sitegen.diagnostics import Fault, FaultError, InputError, display_path

MAX_MESSAGE = 2000
SITEGEN = str(Path(__file__).parent.parent) + os.sep

Place = tuple[str, int]

_DUMPED_FRAME = re.compile(r'^  File "(.*)", line (\d+) in ', re.MULTILINE)
_NOT_AUTHORED = (SITEGEN, os.path.dirname(os.__file__) + os.sep, os.path.join(sys.base_prefix, "DLLs", ""))
_INSTALLED = re.compile(r"[/\\](site|dist)-packages[/\\]")


def is_authored(file: str) -> bool:
    """Whether it is the author's, rather than Python's, a library's or sitegen's."""
    return os.path.isabs(file) and not file.startswith(_NOT_AUTHORED) and not _INSTALLED.search(file)


def caller(root: Path) -> Place:
    """The innermost line of the author's that is running now."""
    frames = (
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_stack(inspect.currentframe())
    )
    file, line = next((place for place in frames if is_authored(place[0])), ("compute.py", 0))
    return display_path(Path(file), root), line


def exception_faults(error: BaseException, script: Path, root: Path) -> list[Fault]:
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    column = 0
    if isinstance(error, SyntaxError) and is_authored(error.filename or ""):
        frames.append((error.filename or "", error.lineno or 0))
        message, column = f"{type(error).__name__}: {error.msg}", max(error.offset or 0, 0)
    elif isinstance(error, SystemExit):
        message = f"the computation called exit({error.code!r}); let compute(article) return instead"
    elif isinstance(error, InputError):
        message = str(error)
    elif isinstance(error, FaultError):
        if not any(is_authored(file) for file, _ in frames):
            return list(error.faults)
        message = "; ".join(map(str, error.faults))
    else:
        # With the traceback at hand, Python 3.12 and later add "Did you mean".
        report = traceback.TracebackException.from_exception(error, lookup_lines=False)
        message = "".join(report.format_exception_only()).strip()
    if isinstance(error, ModuleNotFoundError):
        message += "; install it in the environment that runs sitegen, or put it beside compute.py"
    return [_fault(reversed(frames), message, script, root, column)]


def dump_fault(dump: str, message: str, sources: Iterable[str], script: Path, root: Path) -> Fault:
    """`dump` is what faulthandler wrote: a stack for each thread, innermost first, in escaped ASCII."""
    unescaped = {file.encode("ascii", "backslashreplace").decode(): file for file in sources}
    stacks = dump[max(dump.find("Current thread"), 0) :]
    frames = [(unescaped.get(file, ""), int(line)) for file, line in _DUMPED_FRAME.findall(stacks)]
    return _fault(frames, message, script, root)


def _fault(frames: Iterable[Place], message: str, script: Path, root: Path, column: int = 0) -> Fault:
    """`frames` start with the innermost."""
    own = [(Path(file), line) for file, line in frames if is_authored(file)]
    file, line = own[0] if own else (script, 0)
    message = message.encode("utf-8", "backslashreplace").decode()
    if len(message) > MAX_MESSAGE:
        message = message[:MAX_MESSAGE] + "…"
    if file != script and (call := next((line for file, line in own if file == script), 0)):
        message += f" (reached from {display_path(script, root)}:{call})"
    return Fault(display_path(file, root), line, message, column)
