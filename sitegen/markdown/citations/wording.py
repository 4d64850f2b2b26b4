"""A BibTeX field as plain text, whatever LaTeX and HTML its exporter has left in it."""

import re
from contextlib import suppress
from functools import lru_cache
from html import unescape
from unicodedata import normalize

from math_core import LatexError
from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

from sitegen.diagnostics import InputError
from sitegen.markdown.markup import escape, plain_text
from sitegen.markdown.math.dialect import BUILT_IN_MACROS, respell
from sitegen.markdown.math.macros import TexError, expand
from sitegen.markdown.math.mathml import to_mathml

# NASA's ADS writes the journals of astronomy and physics as commands.
_JOURNALS = {
    "aj": "The Astronomical Journal",
    "apj": "The Astrophysical Journal",
    "apjl": "The Astrophysical Journal Letters",
    "apjs": "The Astrophysical Journal Supplement Series",
    "aap": "Astronomy and Astrophysics",
    "araa": "Annual Review of Astronomy and Astrophysics",
    "jcap": "Journal of Cosmology and Astroparticle Physics",
    "jgr": "Journal of Geophysical Research",
    "grl": "Geophysical Research Letters",
    "mnras": "Monthly Notices of the Royal Astronomical Society",
    "nat": "Nature",
    "pasj": "Publications of the Astronomical Society of Japan",
    "pasp": "Publications of the Astronomical Society of the Pacific",
    "physrep": "Physics Reports",
    "prl": "Physical Review Letters",
    **{f"pr{letter}": f"Physical Review {letter.upper()}" for letter in "abcde"},
}
_STYLES = (
    "em it bf sc rm sf tt sl itshape bfseries scshape upshape normalfont relax protect unskip xspace url"
)
# What pylatexenc would drop in silence.
_SAME = {
    **_JOURNALS,
    **{name: name for name in ("TeX", "LaTeX", "BibTeX")},
    **dict.fromkeys(_STYLES.split(), ""),
    **dict.fromkeys(["textless", "less"], "<"),
    **dict.fromkeys(["textgreater", "greater"], ">"),
    **dict.fromkeys(["mbox", "hbox", "texttt", "textsf", "textup"], r"\textrm"),
    "mathsemicolon": ";",
    "mathplus": "+",
    "textbar": "|",
    "textunderscore": r"\_",
    "slash": "/",
    "textquotedbl": '"',
}
_KNOWN = get_default_latex_context_db()
_to_text = LatexNodes2Text().latex_to_text

_LATEX = re.compile(r"[\\{}$~`]|--|''")
_COMMAND = re.compile(r"\\([a-zA-Z]+)\s*|\\.", re.DOTALL)
# Signs of money are told from a formula's as Pandoc tells them, unless TeX stands between them.
_DOLLARS = r"(?<!\\)\$(?=[^$]{0,100}[\\^_]|\S[^$]{0,100}(?<!\s)\$(?!\d))([^$]{1,100})(?<!\\)\$"
_FORMULA = re.compile(
    _DOLLARS + r"|\\\((.{1,100}?)\\\)|\\text(su[bp])(?:er)?script\s*\{((?:[^{}]|\{[^{}]*\}){1,40})\}",
    re.DOTALL,
)
# Zotero and DBLP escape the formulas of a title that came to them as text, so these show only afterwards.
_ESCAPED_FORMULA = re.compile(_DOLLARS)
_SCHOLAR_BRACE = re.compile(r"\$\\[{}]\$")
_HTML_SCRIPT = re.compile(r"<(su[bp])>([^<>]{1,40})</\1>")
_HTML_TAG = re.compile(
    r"</?(?:i|b|u|em|strong|scp?|tt|span|p|title|italic|(?:mml|jats):\w+)(?:\s[^<>]*)?/?>", re.IGNORECASE
)
_ENTITY = re.compile(r"&(?:amp;)?(#?\w+;)")
_STAND_IN = 0x100000


@lru_cache(4_096)
def as_text(latex: str) -> str:
    text = _without_latex(latex) if _LATEX.search(latex) else latex
    text = _ENTITY.sub(lambda entity: unescape(f"&{entity[1]}"), text)
    if "<" in text:
        text = _HTML_SCRIPT.sub(lambda script: _script(script[1], script[2]), text)
        # Crossref puts each element on a line of its own.
        text = _HTML_TAG.sub("", re.sub(r"(?<=>)\s*\n\s*(?=[:,.;)?])", "", text))
    return normalize("NFC", re.sub(r"[ \t\r\n]+", " ", text).strip())


def _without_latex(latex: str) -> str:
    formulas: dict[int, str] = {}

    def stand_in(found: re.Match[str]) -> str:
        tex = found[1] or found[2]
        text = _formula(tex) if tex else _script(found[3], as_text(found[4]))
        formulas[code := _STAND_IN + len(formulas)] = text
        return chr(code) if text else rf"\({tex}\)" if tex else ""

    latex = _SCHOLAR_BRACE.sub("", latex).replace(r"\^{}", "^")
    latex = _FORMULA.sub(stand_in, re.sub(r"\\href\s*\{[^{}]*\}|\\noopsort\s*\{[^{}]*\}", "", latex))
    # Exported files leave these bare, and LaTeX would drop them or all that follows.
    latex = re.sub(r"(?<!\\)[%&#$]", r"\\\g<0>", latex)
    latex = _COMMAND.sub(_readable, latex)
    try:
        text: str = _to_text(latex)
    except Exception:  # pylatexenc has no error type of its own for a command that lacks arguments
        raise InputError(f"cannot read the LaTeX in '{latex[:60]}'") from None
    return _ESCAPED_FORMULA.sub(lambda found: _formula(found[1]) or found[0], text).translate(formulas)


def _readable(command: re.Match[str]) -> str:
    """A command that is not known is harmless only if it has an argument, whose text stays."""
    name = command[1]
    if name in _SAME:
        return _SAME[name] + " " * (command[0][-1] == " " and _SAME[name][:1] not in ("", "\\"))
    if name and not _KNOWN.get_macro_spec(name) and not command.string.startswith("{", command.end()):
        raise InputError(f"the LaTeX command \\{name} is not known; write out what it stands for")
    return command[0]


def _formula(tex: str) -> str:
    with suppress(TexError, LatexError):
        return plain_text(to_mathml(respell(expand(tex, BUILT_IN_MACROS)[0]), False))
    return ""


def _script(kind: str, text: str) -> str:
    return plain_text(f"<math><m{kind}><mi></mi><mi>{escape(text)}</mi></m{kind}></math>")
