"""The plain data that the stages of a build hand to each other."""

import datetime
import re
from typing import Literal, Protocol
from urllib.parse import unquote

from msgspec import Struct

from sitegen.diagnostics import Fault


class Translated(Struct, frozen=True, tag=True):
    """One text for each language code."""

    texts: dict[str, str]


class Day(Struct, frozen=True, tag=True):
    date: datetime.date


Value = bool | int | float | str | Translated | Day | None


class Table(Struct, frozen=True):
    """Plain text, already formatted for one language."""

    header: list[str]
    rows: list[list[str]]
    numeric: list[bool]


# Every id in a figure starts with this, so that each use on a page can be given ids of its own.
FIGURE_ID_PREFIX = "sitegen-figure-id-"
FIGURE_SIZE = (5, 3.4)  # inches


OutputKind = Literal[
    "text", "warning", "error", "value", "markdown", "html", "table", "unshown",
    "plot", "image", "plotly", "vega",
]  # fmt: skip


class Output(Struct, frozen=True, omit_defaults=True):
    """One thing that a cell shows. A plot is a figure's SVG, an image is in base64, and a chart is JSON."""

    kind: OutputKind
    text: str = ""  # of what is unshown, why
    table: Table | None = None
    suffix: str = ""  # of an image's file
    width: int = 0  # in pixels; of a table that is shortened, in columns and rows
    height: int = 0


class Figure(Struct, frozen=True):
    svg: str  # one <svg> element, with no role or label yet
    alt: str  # may be empty: the page then uses fig-alt or the caption
    chart: Output | None = None  # Plotly's or Altair's, in place of `svg`


class Code(Struct, frozen=True):
    """A cell to run, without its options, or an inline expression."""

    text: str
    path: str
    line: int
    inline: bool = False
    may_fail: bool = False  # `error: true`
    hides: Literal["", "warnings", "all"] = ""  # the outputs that no page shows


class Control(Struct, frozen=True):
    """A parameter of an explored function. Its choices are by their spelling in a link."""

    name: str
    label: Value
    choices: dict[str, Value]
    filter: str
    is_slider: bool
    start: int


class Exploration(Struct, frozen=True):
    """What a function gave for each combination of its controls' choices; the last control turns fastest."""

    controls: list[Control] = []
    states: list[dict[str, Value]] = []
    figures: list[dict[str, Figure]] = []  # none, or one for each state by language code


class Results(Struct):
    """What one compute.py yields. Tables, figures and Markdown are by name, then by language code."""

    digest: str = ""  # changes whenever anything that a page can show changes
    values: dict[str, Value] = {}
    tables: dict[str, dict[str, Table]] = {}
    figures: dict[str, dict[str, Figure]] = {}
    data: dict[str, str] = {}  # JSON text
    outputs: list[dict[str, list[Output]]] = []  # of each Code that has run, by language code
    markdown: dict[str, dict[str, str]] = {}
    explorations: dict[str, Exploration] = {}
    origins: dict[str, tuple[str, int]] = {}  # "value:recall" -> the file and line that made it
    wordless: list[str] = []  # languages that have no page, and took the words of another
    faults: list[Fault] = []
    findings: list[Fault] = []
    failed: bool = False  # it did not run to its end, so a missing name is no fault of the page


class Passage(Struct, frozen=True):
    """Markdown and where it starts."""

    text: str
    path: str
    line: int


class Macro(Struct, frozen=True):
    """A TeX macro from `macros:` in site.yaml or front matter; `#1`… in the body are its arguments."""

    name: str  # without the backslash
    body: Passage


class CellText(Struct, frozen=True):
    """A cell as a page has it, options and all, or an inline expression."""

    text: str
    line: int  # of its fence
    info: str = ""  # what follows the fence, such as "{python}"; empty for an expression


class ShownCell(Struct, frozen=True):
    """What readers may see of a cell: all that its options hide is left out."""

    code: str
    syntax: str  # the language of the code
    options: dict[str, str]
    captions: dict[str, list[Passage]]  # the options that are prose
    outputs: list[Output]


class RichText(Struct, frozen=True):
    html: str
    plain: str


def output_of(path: str) -> str:
    """The file that a server gives for a path of the site."""
    return unquote(path) + "index.html" * (path[-1:] in "/")


class Page(Struct, frozen=True):
    """What any page may know of an article in one language."""

    slug: str
    language: str
    source: str
    path: str  # from the top of the site, percent-encoded: "en/some-slug/"
    title: RichText
    subtitle: RichText
    description: RichText  # the subtitle, if there is no other
    date: datetime.date | None
    updated: datetime.date | None
    authors: list[str]
    tags: list[str]
    order: int | None
    draft: bool
    standalone: bool  # `layout: page`

    @property
    def address(self) -> str:
        """After the language, as a reader would type it."""
        return unquote(self.path[len(self.language) + 1 : -1])

    @property
    def output(self) -> str:
        return output_of(self.path)


class Heading(Struct, frozen=True):
    level: int
    id: str
    number: str  # "2.1", or empty
    title: RichText


class Mark(Struct, frozen=True):
    """Something that the translations of an article must share."""

    kind: str
    key: str  # the same in every language
    shown: str  # as the author typed it
    line: int
    section: int = 0


# The file, beside an article, of its passages as their translations last agreed.
RECORD = "translations.lock"


class Lag(Struct, frozen=True):
    """A passage that has changed in the language `ahead`, and not in this one."""

    language: str
    line: int
    heading: int  # the line of its section's heading, or 0
    is_here: bool  # if not, `line` is that of the passage before its place
    ahead: str
    ahead_line: int
    kind: str  # "paragraph"
    how: str  # changed, added, removed or moved


class Notice(Struct, frozen=True):
    """Words of the build's own, set before or after the block that holds `line`. All is plain text."""

    line: int
    after: bool
    text: str
    link: str = ""
    url: str = ""
    language: str = ""  # the tag of the page at `url`


class Document(Struct):
    """The body of an article in one language."""

    html: str = ""
    headings: list[Heading] = []
    anchors: list[str] = []  # every id in `html`
    words: int = 0
    has_math: bool = False
    used: list[str] = []  # computed results, spelt as the keys of `Results.origins`
    marks: list[Mark] = []  # only when asked for
    faults: list[Fault] = []  # these fail a build
    findings: list[Fault] = []  # these fail `check` and `build --strict`


class Target(Struct, frozen=True):
    """Where a link or an image leads."""

    url: str  # ready for an attribute once HTML-escaped
    language: str = ""  # set when it is a page in another language than the one that links to it
    width: int = 0
    height: int = 0


class Host(Protocol):
    """What a document asks of the site around it. Each method may raise InputError."""

    def link(self, href: str, line: int) -> Target:
        """Any destination but a bare `#fragment`, which the document checks itself."""

    def image(self, src: str) -> Target: ...

    def included(self, path: str) -> str:
        """The text of a Markdown file, named from the article's folder or, after a slash, from content/."""

    def need(self, name: str) -> None:
        """Has this page load a style or a script of static/, such as "css/tabs.css", once."""

    def attach(self, name: str, data: bytes) -> str:
        """Publishes `data` under `name` and a hash of its content. Gives its URL from this page."""

    def cell(self, cell: CellText) -> ShownCell | None:
        """None if it shows nothing."""

    def has_widget(self, name: str) -> bool: ...

    def widget(self, name: str, id: str, data: str | None, options: dict[str, str]) -> str:
        """The HTML of `::: {.name data=… key=value}`; `data` is JSON text. May raise FaultError too."""


class NavItem(Struct, frozen=True):
    """An item of `nav` in site.yaml, by language code. With no titles, it takes those of its page."""

    targets: dict[str, Passage]  # an article's folder, or a URL
    titles: dict[str, str]


class NavLink(Struct, frozen=True):
    title: str
    path: str  # from the top of the site, unless it is external
    line: int = 0  # in site.yaml
    external: bool = False


class Settings(Struct, frozen=True):
    """site.yaml. Titles and descriptions are by language code."""

    title: dict[str, str]
    description: dict[str, str]
    languages: list[str]
    base_url: str | None  # ends in "/"
    search: bool
    authors: list[str]
    image: Passage | None
    macros: list[Macro]
    compute_timeout: float
    freeze: bool = False
    execute: dict[str, str] = {}
    nav: list[NavItem] = []


PAGE_NAME = re.compile(r"index(?:\.([\w-]+))?\.(md|qmd|ipynb)", re.IGNORECASE)


def is_for_quarto(path: str) -> bool:
    """Whether a page's file was written for Quarto or Jupyter, whose slips must not stop its publication."""
    return path.lower().endswith((".qmd", ".ipynb"))


# The path and the file of each _metadata.yml above a page, from the top down.
Defaults = tuple[tuple[str, str], ...]


class Source(Struct, frozen=True):
    """The Markdown file or the notebook of an article in one language."""

    slug: str  # its folder under content/: "costs" or "posts/costs"
    language: str  # if the file's name gives none, empty until its front matter is read
    path: str  # as faults name it
    file: str
    defaults: Defaults = ()

    @property
    def is_notebook(self) -> bool:
        return self.path.lower().endswith(".ipynb")


class PlannedCell(Struct, frozen=True):
    """A cell with all that it inherits from its original and from the defaults."""

    code: str
    options: dict[str, str]
    captions: dict[str, list[Passage]]
    run: int | None = None  # its place in the program
    saved: int | None = None  # the line of the notebook's cell whose outputs it shows


class PagePlan(Struct):
    """What the cells of one page show."""

    cells: dict[str, PlannedCell | None] = {}  # by `cell_key`; None where there is a fault
    notebook: Source | None = None  # where its saved outputs and attachments are
    notebook_key: str = ""
    faults: list[Fault] = []
    findings: list[Fault] = []


class FrontMatter(Struct, frozen=True):
    title: Passage
    description: Passage
    body_line: int  # 0 when the body cannot be read
    date: datetime.date | None = None
    updated: datetime.date | None = None
    authors: list[str] = []
    tags: list[str] = []
    order: int | None = None
    subtitle: Passage | None = None
    draft: bool = False
    draft_line: int = 0  # 0 if it says neither true nor false
    slug: Passage | None = None  # the last part of its address
    aliases: list[Passage] = []  # paths of the site
    bibliographies: list[Passage] = []  # paths from the site's root
    passed_over: list[str] = []
    image: Passage | None = None
    macros: list[Macro] = []
    language: str = ""
    standalone: bool = False
    toc: bool = True
    number_sections: bool = True
    # These two are the site's, overridden by the article's. `execute` holds only what is set.
    freeze: bool = False
    execute: dict[str, str] = {}  # as Quarto spells it: {"echo": "false", "code-fold": "show"}
    has_cells: bool = False  # or it may have; the parser decides
    faults: list[Fault] = []
    findings: list[Fault] = []


class Blob(Struct, frozen=True):
    """The bytes of an output file, held in the cache."""

    digest: str
    size: int


class Link(Struct, frozen=True):
    """A link within the site, to be checked once every page is made."""

    output: str  # "en/some-slug/index.html"
    fragment: str
    written: str
    line: int


class BuiltPage(Struct, frozen=True):
    """What remains of a page once it is written: all that later stages and later builds ask of it."""

    source: Source
    output: str
    files: dict[str, Blob]  # the page and whatever it publishes, by output path
    minutes: int
    anchors: list[str]
    links: list[Link]
    used: list[str]
    marks: list[Mark]
    faults: list[Fault]
    findings: list[Fault]
    articles_read: dict[str, list[str]]  # slug -> the addresses that it had
    files_read: dict[str, str | None]  # path -> digest
    pageless: list[str]  # folders of its files, in which a draft would make them private
