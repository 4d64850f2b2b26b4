"""Loading a compute.py and calling its function."""

import ast
import importlib.util
import inspect
import io
import sys
from pathlib import Path

from sitegen.api import Article
from sitegen.compute.seeding import point_out_unseeded
from sitegen.diagnostics import Fault, FaultError, display_path
from sitegen.disk.textfiles import read_text


def run_script(script: Path, folders: list[Path], root: Path, article: Article) -> None:
    name = display_path(script, root)
    tree = ast.parse(read_text(script, name), script)
    point_out_unseeded(tree, name)
    if hidden := _hidden_helpers(tree, folders):
        message = "'{}' is a library's name, which hides {}; rename that file"
        raise FaultError(
            *(Fault(name, line, message.format(file.stem, display_path(file, root))) for line, file in hidden)
        )
    # As a package, so that `from .helper import …` works too.
    spec = importlib.util.spec_from_file_location(
        "compute", script, submodule_search_locations=[str(script.parent)]
    )
    assert spec and spec.loader
    module = sys.modules["compute"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    compute = getattr(module, "compute", None)
    if not callable(compute):
        raise FaultError(Fault(name, 1, "there is no function to run; define `def compute(article):`"))
    if not _is_plain(compute):
        line = compute.__code__.co_firstlineno
        raise FaultError(Fault(name, line, "write `def compute(article):`, with no `async` or `yield`"))
    compute(article)
    # The worker ends without tidying up, which would lose what these hold.
    for stream in list(vars(module).values()):
        if isinstance(stream, io.IOBase) and not stream.closed:
            stream.flush()


def _is_plain(function: object) -> bool:
    if not inspect.isfunction(function):
        return True
    try:
        inspect.signature(function, follow_wrapped=False).bind("article")
    except TypeError:
        return False
    return not (inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function))


def _hidden_helpers(tree: ast.Module, folders: list[Path]) -> list[tuple[int, Path]]:
    """Imports that seem to be of a file of the author's, but would get a library."""
    imports = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [(node.lineno, alias.name.partition(".")[0]) for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            imports.append((node.lineno, node.module.partition(".")[0]))
    files = [(line, folder / f"{name}.py") for line, name in imports for folder in folders]
    return [
        (line, file)
        for line, file in files
        if file.is_file() and (spec := importlib.util.find_spec(file.stem))
        if spec.origin and not any(Path(spec.origin).is_relative_to(folder) for folder in folders)
    ]
