"""Jinja2, with whatever goes wrong in a template turned into a fault at its line."""

import re
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import jinja2
from jinja2.bccache import Bucket
from jinja2.utils import missing

from sitegen.diagnostics import Fault, FaultError, InputError, display_path, suggestion
from sitegen.disk.textfiles import read_text
from sitegen.render.unclosed import first_unclosed


class RefusalError(Exception):
    """A template called `fail`: the fault lies with the page that used it."""


class Templates:
    def __init__(self, files: dict[str, str], root: Path, compiled: dict[str, bytes]) -> None:
        self.files, self.root = files, root
        self.environment = jinja2.Environment(
            loader=jinja2.FunctionLoader(self._load),
            autoescape=jinja2.select_autoescape(disabled_extensions=("txt",), default=True),
            undefined=_Undefined,
            bytecode_cache=_Compiled(compiled),
            auto_reload=False,
            optimized=False,  # folding constants costs more than it saves
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )

    def render(self, name: str, context: Mapping[str, Any]) -> str:
        try:
            return self.environment.get_template(name).render(context)
        except RefusalError as error:
            raise InputError(str(error)) from None
        except FaultError:
            raise
        except jinja2.TemplateSyntaxError as error:
            raise self._fault(error.filename or name, error.lineno, self._syntax_message(error)) from None
        except Exception as error:
            frames = [
                f for f in traceback.extract_tb(error.__traceback__) if f.filename in self.files.values()
            ]
            file, line = (frames[-1].filename, frames[-1].lineno or 0) if frames else (self.files[name], 0)
            raise self._fault(file, line, self._message(error, context)) from None

    def compile_all(self) -> None:
        """Widgets apart. A fault waits until its template is used."""
        for name in self.files:
            if "/" not in name:
                with suppress(Exception):
                    self.environment.get_template(name)

    def _load(self, name: str) -> tuple[str, str, Callable[[], bool]] | None:
        if name not in self.files:
            return None
        file = self.files[name]
        source = read_text(file, display_path(Path(file), self.root))
        is_own = Path(file).is_relative_to(self.root)
        if is_own and name.endswith(".html") and (unclosed := first_unclosed(source)):
            raise self._fault(file, *unclosed)
        return source, file, lambda: True

    def _syntax_message(self, error: jinja2.TemplateSyntaxError) -> str:
        message = (error.message or "invalid template").rstrip(".")
        if unknown := re.match(r"No (filter|test) named '(.+)'", message):
            known = self.environment.filters if unknown[1] == "filter" else self.environment.tests
            return f"unknown {unknown[1]} '{unknown[2]}'{suggestion(unknown[2], known)}"
        return message

    def _message(self, error: Exception, context: Mapping[str, Any]) -> str:
        if isinstance(error, jinja2.TemplateNotFound):
            return f"there is no template '{error.name}'{suggestion(str(error.name), self.files)}"
        if isinstance(error, RecursionError):
            return "this template includes or extends itself without end"
        if undefined := re.fullmatch(r"'(\w+)' is undefined", str(error)):
            return f"{error}{suggestion(undefined[1], context)}"
        ours = isinstance(error, InputError | jinja2.TemplateError)
        return str(error) if ours else f"{type(error).__name__}: {error}"

    def _fault(self, file: str, line: int, message: str) -> FaultError:
        return FaultError(Fault(display_path(Path(file), self.root), line, message))


class _Undefined(jinja2.StrictUndefined):
    """Suggests the nearest attribute or key."""

    def __init__(
        self,
        hint: str | None = None,
        obj: Any = missing,
        name: str | None = None,
        exc: Any = jinja2.UndefinedError,
    ) -> None:
        def no_such_member(_: str) -> Exception:
            known = map(str, obj) if isinstance(obj, Mapping) else (n for n in dir(obj) if n[0] != "_")
            return jinja2.UndefinedError(f"there is no '{name}' here{suggestion(str(name), known)}")

        super().__init__(hint, obj, name, exc if hint or obj is missing else cast(Any, no_such_member))


class _Compiled(jinja2.BytecodeCache):
    """Jinja2 checks each entry against the template's source before it uses it."""

    def __init__(self, store: dict[str, bytes]) -> None:
        self.store = store

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self.store:
            bucket.bytecode_from_string(self.store[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.store[bucket.key] = bucket.bytecode_to_string()
