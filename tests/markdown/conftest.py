import pytest

from sitegen.diagnostics import InputError
from sitegen.i18n.catalogues import load_language
from sitegen.markdown import Parser, load_bibliography
from sitegen.model import Figure, Passage, Results, Table, Target

BIBLIOGRAPHY = r"""
@article{lipton2014, author = {Lipton, Zachary C. and Elkan, Charles and Naryanaswamy, B.},
  title = {Thresholding classifiers}, journal = {A Journal}, volume = 7, pages = {1--9}, year = 2014}
@book{elkan2001, author = {Charles Elkan}, title = {Costs}, publisher = {A Press}, year = 2001}
@misc{elkan2001b, author = {Charles Elkan}, title = {More costs}, year = 2001, doi = {10.1/a_b}}
@online{joao, author = {Jo{\~a}o Gon\c{c}alves and M\"uller, Ana}, title = {{F}1 \& mais}, url = {https://a.example}}
"""
LANGUAGES = ("en", "pt")
RESULTS = Results(
    values={"tau": 0.24, "recall": 0.601, "n": 6000, "cost": -1234.5, "text": '<b>&"$x$ *a* {{ n }} }\\qq'},
    figures={"curve": dict.fromkeys(LANGUAGES, Figure("<svg></svg>", ""))},
    tables={"grid": dict.fromkeys(LANGUAGES, Table(["a", "<b>"], [["$x$", "1"]], [False, True]))},
    data={"explorer": "{}"},
)


class Host:
    """A site in which every address leads somewhere, unless it is named missing."""

    def link(self, href, line):
        if "missing" in href:
            raise InputError("there is no such page")
        return Target(href)

    def image(self, src):
        return Target(src, "", 4, 3)

    def need(self, name):
        pass

    def attach(self, name, data):
        return name

    def has_widget(self, name):
        return name == "threshold-explorer"

    def widget(self, name, id, data, options):
        return f"[{name} {data} {sorted(options)}]"


@pytest.fixture(scope="session")
def parse():
    """parse(text, "pt") gives the Document of a file whose body starts on line 1."""
    bibliography, faults = load_bibliography(BIBLIOGRAPHY, "references.bib")
    assert not faults
    parsers = {code: Parser(load_language(code), [], bibliography) for code in LANGUAGES}

    def run(text, language="en", marks=False, suffix="md", **options):
        return parsers[language].document(
            Passage(text, f"{language}.{suffix}", 1), [], RESULTS, Host(), marks=marks, **options
        )

    return run
