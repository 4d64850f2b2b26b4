"""What authors bring from LaTeX and other Markdowns: shown as meant, or with what to write in its place."""

import re

from sitegen.markdown.engine.states import BlockState, InlineState
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import addresses
from sitegen.markdown.shared.attributes import read_attributes
from sitegen.markdown.shared.matching import reads, warns

_IN_MARKDOWN = {
    "textbf": "**bold**",
    **dict.fromkeys(["emph", "textit"], "*italic*"),
    "texttt": "`code`",
    "section": "## Title",
    "subsection": "### Title",
    "subsubsection": "#### Title",
    "footnote": "^[the note]",
    **dict.fromkeys(["cite", "citep", "parencite", "autocite"], "[@key]"),
    **dict.fromkeys(["citet", "textcite"], "@key"),
    "url": "<https://…>",
    "href": "[text](https://…)",
    "includegraphics": "![Caption](file.png){#fig-name}",
    "label": "{#sec-name} at the end of a heading, or \\label inside the formula",
    **dict.fromkeys(["usepackage", "DeclarePairedDelimiter"], "the commands you need with \\newcommand"),
    "begin{itemize}": "a list of lines that start with -",
    "begin{enumerate}": "a list of lines that start with 1.",
    "begin{figure}": "![Caption](file.png){#fig-name}",
    **dict.fromkeys(["begin{table}", "begin{tabular}"], "a table with | between its cells"),
}
_COMMAND = regex(r"\\(?:(begin\{[a-zA-Z]+)\*?\}|([a-zA-Z]+)\*?(?:\[[^\[\]\n]{0,100}\]){0,2}\{)")
_LAYOUT = regex(
    r"(?<![\w:])\\(?:(?:newpage|clearpage|pagebreak|noindent|centering|maketitle|tableofcontents|(?:big|med|small)skip)\b"
    r"|[hv]space\*?\{[^{}]{0,40}\})"
)
_SCRIPT = regex(r"(?<=[\w)])(?:~(\d{1,4}|[a-z])~(?![~\d])|\^([-−]?\w{1,8})\^)")
_SPACE = regex(r"(?<!~)~(?=\\(?:eqref|ref|autoref|[cC]ref)\{|@(?:eq|fig|tbl|sec)-|\[-?@)|(?<=[$\d])\\,")
_MISTYPED_LABEL = regex(r"(?<!\S)\{(?:#\s+)?((?:eq|fig|tbl|sec)-[\w-]++)\}")
_LABEL = regex(r"\{\s*#(?:eq|fig|tbl|sec)-")
_FALSE_HEADING = regex("#{1,6}(?=\u00a0)")
# A first item, and a second with no blank line between them.
_LETTERED = regex(r"\(?[aAiI][.)] .*+(?:\n.++){0,20}?\n[ \t>]*+\(?(?:[bB]|ii|II)[.)] ")
_DASH = regex(r"(?<!-)(?:---|(?<=\w)--|--(?![a-zA-Z]))(?![->])")
_DOUBLED = regex(r"\\\\([(\[]).{1,1000}?\\\\[)\]]", re.DOTALL)


def latex_in_prose(state: InlineState, silent: bool) -> bool:
    found = not silent and _COMMAND.match(state.src, state.pos, state.posMax)
    if found and (found[2] in _IN_MARKDOWN or (found[1] and not state.scanner.looks_unclosed(state.pos))):
        name = found[2] or f"{found[1]}}}"
        advice = _IN_MARKDOWN.get(name, "it between $$ and $$ if it is math, or else use Markdown")
        state.slip(state.pos, f"\\{name} is LaTeX, which is read only in formulas; write {advice}")
    return False


@reads(_LAYOUT)
def paper_layout(state: InlineState, found: re.Match[str]) -> str:
    r"""`\newpage` and its kin mean nothing on a web page, and Pandoc too leaves them out."""
    return ""


@reads(_SCRIPT)
def script(state: InlineState, found: re.Match[str]) -> str:
    """Pandoc's H~2~O and 2^10^, where they are short enough to be nothing else."""
    if state.page.marks:
        state.page.marks.add_numbers(state.source, found.start() + 1, found.end() - 1)
    return f"<sub>{found[1]}</sub>" if found[1] else f"<sup>{found[2]}</sup>"


@warns(addresses.SPACED_ADDRESS)
def spaced_address(state: InlineState, found: re.Match[str]) -> str:
    """One that no link took, as in a .md."""
    return f"an address with spaces makes no link or image; write (<{found[1]}>)"


@reads(_SPACE)
def space(state: InlineState, found: re.Match[str]) -> str:
    r"""The spaces that never break, in `Eq.~\ref{…}`, `R$\,10` and `10\,km`."""
    return "\u00a0"


def stray_attributes(state: InlineState, silent: bool) -> bool:
    """A label or attributes that no other rule took."""
    at = state.pos
    if silent:
        return False
    if _LABEL.match(state.src, at):
        message = (
            "this label belongs to nothing; put it right after $$…$$ or an image, "
            "or at the end of a heading or of the `: Caption` line of a table"
        )
        state.slip(at, message)
    elif label := _MISTYPED_LABEL.match(state.src, at):
        state.slip(at, f"write this label as {{#{label[1]}}}")
    elif state.src[at - 1 : at] in ("]", ")") and read_attributes(state.source, at):
        state.finding("these attributes belong to nothing, and show as typed; write [text]{.class}")
    return False


@warns(_DOUBLED)
def doubled_backslash(state: InlineState, found: re.Match[str]) -> str:
    return f"\\\\{found[1]} opens no formula here, so this shows as typed; write single backslashes"


def jupyter_dollar(state: InlineState, silent: bool) -> bool:
    r"""Jupyter has its authors write `\\$` for a dollar sign."""
    return state.page.passage.path.lower().endswith(".ipynb") and _dollar(state, silent)


@reads(regex(r"\\\\\$"))
def _dollar(state: InlineState, found: re.Match[str]) -> str:
    return "$"


@reads(_DASH)
def dash(state: InlineState, found: re.Match[str]) -> str:
    """As in Quarto, but for the hyphens of an --option, an arrow --> or a longer line."""
    return "–" if found[0] == "--" else "—"


@reads(regex(r"\\\Z"))
def last_break(state: InlineState, found: re.Match[str]) -> str:
    """To Pandoc a backslash breaks the line at the end of a paragraph too."""
    return "<br>"


def false_heading(state: BlockState, first: int, end: int, silent: bool) -> bool:
    source = state.source(first)
    if hashes := _FALSE_HEADING.match(source.text):
        state.page.slip(
            source, hashes.end(), "this is a no-break space, which makes no heading; type a plain space"
        )
    return False


def lettered_list(state: BlockState, first: int, end: int, silent: bool) -> bool:
    """To Pandoc it is a list, and here its items would run together."""
    if state.page.is_quarto and _LETTERED.match(state.src, state.bMarks[first] + state.tShift[first]):
        message = "letters make no list here, so these items run together; start each with 1. or -"
        state.page.finding(state.first_line + first, message)
    return False
