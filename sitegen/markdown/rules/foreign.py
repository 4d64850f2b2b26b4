"""What authors bring from LaTeX and other Markdowns: shown as meant, or with what to write in its place."""

import re

from sitegen.markdown.engine.states import BlockState, InlineState
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import addresses
from sitegen.markdown.shared.attributes import read_attributes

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
_DOUBLED = regex(r"\\\\([(\[]).{1,1000}?\\\\[)\]]", re.DOTALL)


def latex_in_prose(state: InlineState, silent: bool) -> bool:
    found = not silent and _COMMAND.match(state.src, state.pos, state.posMax)
    if found and (found[2] in _IN_MARKDOWN or (found[1] and not state.scanner.looks_unclosed(state.pos))):
        name = found[2] or f"{found[1]}}}"
        advice = _IN_MARKDOWN.get(name, "it between $$ and $$ if it is math, or else use Markdown")
        state.slip(state.pos, f"\\{name} is LaTeX, which is read only in formulas; write {advice}")
    return False


def paper_layout(state: InlineState, silent: bool) -> bool:
    r"""`\newpage` and its kin mean nothing on a web page, and Pandoc too leaves them out."""
    found = _LAYOUT.match(state.src, state.pos, state.posMax)
    if found:
        state.pos = found.end()
    return bool(found)


def script(state: InlineState, silent: bool) -> bool:
    """Pandoc's H~2~O and 2^10^, where they are short enough to be nothing else."""
    found = _SCRIPT.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.tokens.append(f"<sub>{found[1]}</sub>" if found[1] else f"<sup>{found[2]}</sup>")
        if state.page.marks:
            state.page.marks.add_numbers(state.source, found.start() + 1, found.end() - 1)
    state.pos = found.end()
    return True


def spaced_address(state: InlineState, silent: bool) -> bool:
    """One that no link took, as in a .md."""
    found = not silent and addresses.SPACED_ADDRESS.match(state.src, state.pos, state.posMax)
    if found:
        message = f"an address with spaces makes no link or image; write (<{found[1]}>)"
        state.finding(message)
    return False


def space(state: InlineState, silent: bool) -> bool:
    r"""The spaces that never break, in `Eq.~\ref{…}`, `R$\,10` and `10\,km`."""
    found = _SPACE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.tokens.append("\u00a0")
    state.pos = found.end()
    return True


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


def doubled_backslash(state: InlineState, silent: bool) -> bool:
    if not silent and (found := _DOUBLED.match(state.src, state.pos, state.posMax)):
        state.finding(
            f"\\\\{found[1]} opens no formula here, so this shows as typed; write single backslashes"
        )
    return False


def jupyter_dollar(state: InlineState, silent: bool) -> bool:
    r"""Jupyter has its authors write `\\$` for a dollar sign."""
    if not (state.src.startswith("\\\\$", state.pos) and state.page.passage.path.lower().endswith(".ipynb")):
        return False
    if not silent:
        state.tokens.append("$")
    state.pos += 3
    return True


def false_heading(state: BlockState, first: int, end: int, silent: bool) -> bool:
    source = state.source(first)
    if hashes := _FALSE_HEADING.match(source.text):
        state.page.slip(
            source, hashes.end(), "this is a no-break space, which makes no heading; type a plain space"
        )
    return False
