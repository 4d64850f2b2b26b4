"""Whatever the text, the parser gives a page or a located fault, in time that grows as the text does."""

import random
import re
import subprocess
import sys
import time
import timeit

import pytest
from markdown_it import MarkdownIt
from pygments.lexers.python import PythonLexer
from pygments.token import Token

from sitegen.check.translations import compare
from sitegen.markdown import load_bibliography
from sitegen.markdown.python_lexer import QuickPythonLexer
from sites import REPOSITORY

COMMONMARK = [
    *["*", "**", "_", "__", "`", "``", "[", "]", "(", ")", "](b)", "[c](d)", "&amp;", "&", "\\*", '"', "!."],
    *[
        "\n> ",
        "\n- ",
        "\n1. ",
        "\n  ",
        "\n    ",
        "\n***\n",
        "\n```\n",
        "\n\n[a]: b\n",
        "  \n",
        "\\\n",
        "\n\n",
    ],
    *["\n## ", "#"],
    *["a", "b c", "é", ".", " ", " ", "\n"] * 3,
]
EXTENSIONS = r"""
$ $$ \( \) \[ \] {{ }} { } ::: | ~~ ~ ![ [^a] [^a]: ^[ @joao @eq-a [@joao] {#eq-a} {#fig-a} {#tbl-a} {.table
R$ 1 0,5 ² < > <b> </b> <div> <pre> <!-- --> <!--differs--> \ \\ \begin{align} \end{align} \label{a} \tag{ %
\ref{a} \val{tau} \text{ \frac \left( \right) ^ # = \newcommand{\a} \a #1 \def $x$ {{tau}} mil two
"""
BLOCKS = [
    "\n|a|b|\n|-|-|\n",
    "\n:::\n",
    "\n::: {#fig-a}\n",
    "\n::: {.callout-tip}\n",
    "\n: ",
    "\n## ",
    *[
        "\n> [!TIP]",
        "\n!!! a\n    ",
        "\n--  --\n",
        "\n+---+\n|",
        "\n- [x] ",
        "]{.a}",
        "\n```{r}\n",
        "\\SI{1}",
    ],
    *["\n::: {layout-ncol=2}\n", "\n::: panel-tabset\n", "\n::: columns\n", "\n::: {#thm-a}\n", "<script>"],
    "\0",
    "\t",
]


PYTHON = r"""
a é _ 1 0 .5 1e3 0x f r rb ' " ''' # @ : = . ( ) { } \ def class from import match case yield in is not self
len ValueError True __init__ __name__ lazy
"""


def texts(pieces, count):
    chance = random.Random(1)
    return ["".join(chance.choices(pieces, k=chance.randrange(1, 30))) for _ in range(count)]


@pytest.mark.slow
def test_any_text_gives_a_page_or_a_located_fault(parse):
    earlier, pages = [], 0
    for text in texts([*COMMONMARK, *EXTENSIONS.split(), *BLOCKS], 4000):
        document = parse(text, "pt", marks=True)
        lines = text.split("\n")
        for fault in document.faults + document.findings:
            assert 1 <= fault.line <= len(lines), text
            assert fault.column <= len(lines[fault.line - 1]) + 1, text
        assert "\0" not in document.html, text
        assert compare("a", document.marks, "b", document.marks) == [], text
        assert all(fault.line > 0 for fault in compare("a", earlier, "b", document.marks)), text
        earlier = document.marks
        pages += not document.faults
    assert 500 < pages < 3900


@pytest.mark.slow
def test_plain_commonmark_is_as_markdown_it_renders_it(parse):
    def bare(html):
        html = html.replace(" />", ">").replace(' tabindex="0"', "")
        html = re.sub(r'<a class="section-number".*?</a> | id="[^"]*"| class="language-[^"]*"', "", html)
        return re.sub(r"\s*(</?(?:p|li|ul|ol|pre|blockquote|hr|h\d)\b[^>]*>)\s*", r"\1", html)

    reference = MarkdownIt()
    for text in texts(COMMONMARK, 3000):
        assert bare(parse(text + "\n").html) == bare(reference.render(text + "\n")), text


def test_any_bibliography_gives_entries_or_located_faults():
    pieces = ["@book{a,", "@misc{b, title={T},", "author=", "title=", "{", "}", "}", '"', ",", " and ", "A"]
    for text in texts(
        [*pieces, "\\", "\\frac", "$", "~", "#", "\n", "@string{", "\\c c", "Filho", "DJ", "family=", "<i>"],
        500,
    ):
        bibliography, faults = load_bibliography(text, "references.bib")
        faults += [work.fault for work in bibliography.entries.values() if work.fault]
        assert all(1 <= fault.line <= text.count("\n") + 1 for fault in faults), text


@pytest.mark.parametrize(
    "unit",
    [
        *[
            "$",
            "$a ",
            "$1 ",
            "$$ a ",
            "\\(",
            "\\[ ",
            "{{",
            "{{ ",
            ":::",
            ":::\n",
            "::: a\n",
            "[",
            "[@",
            "[a](",
        ],
        *["`` ` ", "*a _", "<a ", "$\\text{", "$a\n- b\n", "|a\n", "<!-- differs -->\n"],
        *[
            "a\n: b\n",
            ": a\n",
            "a\n\n: b\n\n",
            "[a]{",
            "[[a]{.b}",
            "{{< ",
            "{% highlight a %}\n",
            "-- --\na\n\n",
            "\\\\(",
        ],
        *["a <!-- ", "a <!--\n\n", "<p><script>\n\n", "<a b='", "<p>\n<!--\n\n"],
    ],
)
@pytest.mark.slow
def test_a_long_run_of_unclosed_delimiters_takes_linear_time(parse, unit):
    def seconds(length, times):
        """Of this thread's own work. timeit holds off the collector, whose pauses depend on other tests."""
        text = unit * (length // len(unit))
        return timeit.timeit(lambda: parse(text, marks=True), timer=time.thread_time, number=times)

    # Sixteen times the text would take 256 times as long if time were quadratic, and would on every try.
    assert any(seconds(64_000, 1) < 16 * max(seconds(4_000, 4), 0.016) for _ in range(3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("> " * 50 + "a", "nested more than 40 levels"),
        ("::: {.callout-note}\n" * 50, "nested more than 40 levels"),
        ("$" + "{" * 60 + "x" + "}" * 60 + "$", "nested more than 50 levels"),
        ("$" + "x+" * 10_001 + "x$", "limit of 20,000 characters"),
        ("$" + "\\sqrt" * 1001 + " x$", "limit of 1,000 commands"),
        ("\\newcommand{\\a}{\\a\\a} $\\a$", "limit of 2,000 steps"),
        ("|a" * 201 + "\n" + "|-" * 201, "limit of 200 columns"),
        ("{{ nothing }}\n" * 300, "stopped reading after 200 faults"),
    ],
    ids=lambda value: value[:28],
)
def test_input_past_a_limit_is_refused(parse, text, message):
    assert any(message in fault.message for fault in parse(text).faults)


def test_the_quick_python_lexer_colours_as_pygments_does():
    def colours(lexer, code):
        plain = (Token.Text, Token.Text.Whitespace, Token.Name, Token.Punctuation)
        tokens = lexer.get_tokens_unprocessed(code)
        return [(at, kind, text) for at, kind, text in tokens if kind not in plain and text]

    files = [path.read_text(encoding="utf-8") for path in (REPOSITORY / "sitegen/markdown/math").glob("*.py")]
    stock, quick = PythonLexer(), QuickPythonLexer()
    for code in files + texts([*PYTHON.split(), *[" ", " ", "\n", "\n    "] * 3], 1500):
        assert colours(quick, code) == colours(stock, code), code


def test_importing_the_stage_loads_no_parser():
    script = "import sys, sitegen.markdown; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=REPOSITORY, text=True).split()
    assert not {"markdown_it", "bibtexparser", "pygments", "logging"} & set(loaded)
