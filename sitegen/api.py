"""What an article's compute.py is given: `def compute(article: Article) -> None`."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar
from unicodedata import normalize

from sitegen.compute.author_lines import caller
from sitegen.compute.chart_json import ChartReturned, chart_figures, not_charting
from sitegen.compute.inputs import spelt
from sitegen.compute.jobs import Job
from sitegen.compute.plain_values import Text, Translator, is_boolean, kind_of, to_json, to_value
from sitegen.compute.seeding import repeating
from sitegen.compute.tabulation import to_tables
from sitegen.compute.words import Words
from sitegen.diagnostics import Fault, InputError
from sitegen.model import FIGURE_SIZE, Exploration, Figure, Results

__all__ = ["Article", "Text", "Words"]

_NAME = re.compile(r"[^\W\d][\w-]*(\.\w[\w-]*)*")

Plot = TypeVar("Plot", bound=Callable[[Any, Words], object])
Explored = TypeVar("Explored", bound=Callable[..., object])


class Article:
    """Collects results for every language. A misuse is a fault at its line, and the script goes on."""

    def __init__(self, job: Job, depend: Callable[[str], None]) -> None:
        self._folder = job.folder
        self._root = job.root
        self._depend = depend
        self.translator = Translator(job.languages, job.pages)
        self.results = Results(wordless=self.translator.wordless)

    def path(self, relative: str | os.PathLike[str] = ".") -> Path:
        """A file or folder, from the article's folder. A change to it remakes frozen results."""
        path = spelt(self._folder, relative)
        self._depend(os.path.normpath(path))
        return path

    def value(self, name: str, value: object) -> None:
        """`{{ name }}`: a number, text, a date, None, or text by language code."""
        with self._faults(caller(self._root)) as place:
            name = self._register("value", name, place)
            self.results.values[name] = None  # so that a refused value is not a page's fault as well
            self.results.values[name] = to_value(value, self.translator)

    def claim(self, holds: object, text: str) -> None:
        """Fails the build unless what the prose says in `text` holds."""
        with self._faults(caller(self._root)):
            if not is_boolean(holds):
                raise InputError(
                    f"a claim starts with True or False, not {kind_of(holds)}; "
                    "give a comparison, with .all() or .any() for an array"
                )
            if not holds:
                raise InputError(f"this claim is false: {text}; mend the claim and the prose that makes it")

    def table(
        self,
        name: str,
        rows: object,
        columns: Sequence[Text] | None = None,
        formats: Sequence[str | None] | None = None,
    ) -> None:
        """`::: {.table data=name}`: rows of cells, dicts, a dict of columns or a data frame."""
        with self._faults(caller(self._root)) as place:
            name = self._register("table", name, place)
            self.results.tables[name] = to_tables([], [], None, self.translator)
            self.results.tables[name] = to_tables(rows, columns, formats, self.translator)

    def markdown(self, name: str, text: Text) -> None:
        """`{{< include compute:name >}}`: Markdown for each language, read as if the page held it."""
        with self._faults(caller(self._root)) as place:
            name = self._register("markdown", name, place)
            self.results.markdown[name] = self.translator.by_language("")
            self.results.markdown[name] = self.translator.by_language(text)

    def data(self, name: str, payload: object) -> None:
        """JSON for a widget. NaN and the infinities become null."""
        with self._faults(caller(self._root)) as place:
            name = self._register("data", name, place)
            self.results.data[name] = text = to_json(payload)
            if self.translator.phrases.are_in(text):
                raise InputError('all languages share this data; in place of t(…), give {"en": …, "pt": …}')

    def figure(
        self,
        name: str,
        *,
        alt: Text = "",
        size: tuple[float, float] = FIGURE_SIZE,
        rows: int = 1,
        columns: int = 1,
    ) -> Callable[[Plot], Plot]:
        """`![…](compute:name)`: decorates `def plot(ax, t)`, which is called at once for each language."""
        if callable(name):
            raise InputError('a figure needs a name: write @article.figure("name")')
        place = caller(self._root)

        def draw_all(plot: Plot) -> Plot:
            alts: Mapping[str, str] = {}
            registered = ""
            with self._faults(place):
                registered = self._register("figure", name, place)
                alts = self.translator.by_language(alt)
            repeat = repeating(plot)
            try:
                figures = self._drawn(not_charting(repeat), place, alts, size, rows, columns)
            except ChartReturned:
                figures = chart_figures(repeat, alts, self.translator)
            if registered:
                self.results.figures[registered] = figures
            return plot

        return draw_all

    def explore(self, name: str, /, **choices: object) -> Callable[[Explored], Explored]:
        """`::: {.explore data=name}`: decorates a function, which is called at once for each combination.

        Each keyword lists the choices of one of its parameters. `labels`, `formats` and `start` are dicts by
        parameter. With `ax, t` first the function draws too, and takes the options of `figure`.
        """
        if callable(name):
            raise InputError('a slider needs a name and choices: write @article.explore("name", x=[1, 2])')
        place = caller(self._root)

        def draw(plot: Callable[[Any, Words], object], alt: Text = "", **shape: Any) -> dict[str, Figure]:
            return self._drawn(plot, place, self.translator.by_language(alt), **shape)

        def call_all(function: Explored) -> Explored:
            from sitegen.compute.exploration import explore

            with self._faults(place):
                registered = self._register("explore", name, place)
                self.results.explorations[registered] = Exploration()  # so that no page is at fault as well
                self.results.explorations[registered] = explore(function, choices, self.translator, draw)
            return function

        return call_all

    def _drawn(
        self,
        plot: Callable[[Any, Words], object],
        place: tuple[str, int],
        alts: Mapping[str, str],
        size: tuple[float, float] = FIGURE_SIZE,
        rows: int = 1,
        columns: int = 1,
    ) -> dict[str, Figure]:
        from sitegen.figures import draw

        words = [Words(language, self.translator) for language in self.translator.languages]
        drawing = draw(plot, words, size, rows, columns)
        if not any((each.path, each.line) == place for each in self.results.findings):  # as in another state
            self.results.findings += [Fault(*place, finding) for finding in drawing.findings]
        return {code: Figure(svg, alts.get(code, "")) for code, svg in drawing.svgs.items()}

    def _register(self, kind: str, name: object, place: tuple[str, int]) -> str:
        if not isinstance(name, str) or not _NAME.fullmatch(composed := normalize("NFC", name)):
            raise InputError(
                f"{name!r} cannot name a {kind}; start with a letter, "
                "and use letters, digits, '_', '-' and '.', as in 'test.recall'"
            )
        if first := self.results.origins.get(key := f"{kind}:{composed}"):
            raise InputError(f"the {kind} '{name}' was already made at {first[0]}:{first[1]}; rename one")
        self.results.origins[key] = place
        return composed

    @contextmanager
    def _faults(self, place: tuple[str, int]) -> Iterator[tuple[str, int]]:
        try:
            yield place
        except InputError as error:
            self.results.faults.append(Fault(*place, str(error)))
