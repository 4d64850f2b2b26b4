"""LaTeX as authors write it, respelt as math-core reads it."""

import re
from collections.abc import Callable
from functools import lru_cache

from sitegen.markdown.math.equations import split_rows
from sitegen.markdown.math.macros import GROUP, TexError, definition
from sitegen.markdown.math.spanning import MULTICOLUMN, marked
from sitegen.markdown.patterns import regex

# Tells the box of a \colorbox from a frame, which is all that math-core has.
_SHADED = "\U0010fffd"
_SAME = {
    **dict.fromkeys(["mathds", "mathbbm", "mathbbold"], r"\mathbb"),
    **dict.fromkeys(["pmb", "mathbfit"], r"\boldsymbol"),
    **dict.fromkeys(["mbox", "hbox", "textnormal", "textup", "textmd"], r"\text"),
    **dict.fromkeys(["mathnormal", "ensuremath", "mathclap", "mathllap", "mathrlap"], "{#1}"),
    **dict.fromkeys(["nicefrac", "sfrac"], "{#1}/{#2}"),
    **dict.fromkeys(["dotsb", "dotsm", "dotsi"], r"\cdots"),
    **dict.fromkeys(["dotsc", "dotso", "hdots"], r"\ldots"),
    **dict.fromkeys(["Perp", "indep"], r"\mathrel{\perp\!\!\!\perp}"),
    **dict.fromkeys(["tiny", "scriptsize", "footnotesize", "small", "normalsize", "large", "Large"], ""),
    **dict.fromkeys(["allowbreak", "nobreak", "qedhere", "displaybreak", "protect"], ""),
    **{
        name: rf"\operatorname{{{name}}}"
        for name in ["sgn", "sign", "tr", "Tr", "diag", "rank", "sen", "sech", "senh", "arcsen", "cossec"]
    },
    **{
        f"up{name}": rf"\mathrm{{\{name}}}" for name in ["alpha", "beta", "delta", "mu", "pi", "sigma", "tau"]
    },
    "colorbox": rf"\textcolor{{#1}}{{\boxed{{\text{{{_SHADED}}}\text{{#2}}}}}}",
    "fcolorbox": r"\colorbox{#2}{#3}",
    "fbox": r"\boxed{\text{#1}}",
    "textsuperscript": r"{}^{\text{#1}}",
    "permil": r"\text{‰}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "cancelto": r"\cancel{#2}^{#1}",
    "overunderset": r"\overset{#1}{\underset{#2}{#3}}",
    "varlimsup": r"\limsup",
    "varliminf": r"\liminf",
    "smallsetminus": r"\setminus",
    "centernot": r"\not",
    "textsl": r"\textit",
    "hfill": r"\quad",
    "centerdot": r"\cdot",
    "strut": r"\mathstrut",
    "qed": r"\square",
    **dict.fromkeys(["cr", "newline"], r"\\"),
    "colon": r"\mathpunct{:}",
    "euro": r"\text{€}",
}
BUILT_IN_MACROS = {f"\\{name}": definition(body) for name, body in _SAME.items()}

_LENGTH = r"\s*-?[\d.]+\s*(?:pt|em|ex|mm|cm|in|mu|\\jot|\\baselineskip)\s*"


def _operator(found: re.Match[str]) -> str:
    """math-core takes only a word as an operator's name."""
    name = re.sub(r"^\s*\\(?:mathrm|text|textrm)\s*\{([^{}]*)\}\s*$|^\s*\\rm\b(.*)", r"\1\2", found[3])
    name = re.sub(r"\\(arg|max|min|sup|inf|lim)\b\s*", r"\1\\,", name).removesuffix("\\,")
    if re.fullmatch(r"(?:[^\W_]|\\[,;! ]|[ .-])+", name) and (found[1] != "mathop" or len(name) > 1):
        star = "*" if found[2] or found[1] == "mathop" else ""
        return rf"\operatorname{star}{{{name}}}{found[4] or ''}"
    return rf"\mathop{{{found[3]}}}" if found[1] == "mathop" else rf"\mathop{{\mathrm{{{found[3]}}}}}"


def _columns(found: re.Match[str]) -> str:
    """An array's columns, with repeats written out and without what stands between them."""
    columns = re.sub(r"\*\{(\d\d?)\}\{([lcr| ]{1,9})\}", lambda repeat: repeat[2] * int(repeat[1]), found[1])
    return "\\begin{array}{" + re.sub(r"@\{(?:\\[,;:! ]|\\q?quad|\s)*\}", "", columns) + "}"


def _worded_cases(found: re.Match[str]) -> str:
    """In a starred cases, the conditions are text."""
    rows = [
        "&".join([row[0], *(rf"\text{{{cell.strip()}}}" for cell in row[1:])]) for row in split_rows(found[2])
    ]
    return rf"\begin{{{found[1]}}}" + "\\\\".join(rows) + rf"\end{{{found[1]}}}"


_RESPELLINGS: list[tuple[str, str, str | Callable[[re.Match[str]], str]]] = [
    # The first item is a quick test of whether the pattern can match.
    ("\\\\", rf"\\\\\*?(?:\[{_LENGTH}\])?", r"\\\\"),
    ("\\\\", r"\\\\\s*(?=\\end\b)", ""),
    ("\\multicolumn", MULTICOLUMN, marked),
    ("\\\n", r"(?<!\\)((?:\\\\)*)\\\n", r"\1\\ "),
    ("cases*}", r"(?s)\\begin\s*\{([dr]{0,2}cases)\*\}(.*?)\\end\s*\{\1\*\}", _worded_cases),
    ("{multlined}", r"\\(begin|end)\s*\{multlined\}", r"\\\1{gathered}"),
    ("color", r"(\\(?:text)?color\s*\{[a-zA-Z]+)![\w!]+", r"\1"),
    ("{split}", r"\\(begin|end)\s*\{split\}", r"\\\1{aligned}"),
    ("{alignedat}", r"\\(begin|end)\s*\{alignedat\}(?:(?<=n\{alignedat\})\s*\{\d+\})?", r"\\\1{aligned}"),
    ("ed}[", r"(\\begin\{(?:aligned|gathered)\})\[[tcb]\]", r"\1"),
    ("smallmatrix}", r"\\begin\s*\{([pbBvV]?)smallmatrix\}", r"{\\scriptstyle\\begin{\1matrix}"),
    ("smallmatrix}", r"\\end\s*\{([pbBvV]?)smallmatrix\}", r"\\end{\1matrix}}"),
    ("matrix*}", r"(\\(?:begin|end)\{[pbBvV]?matrix)\*\}(?:\[[lcr]\])?", r"\1}"),
    ("{array}", rf"\\begin\s*\{{array\}}(?:\[[tcb]\])?\s*{GROUP}", _columns),
    ("\\vspace", rf"\\vspace\*?\{{{_LENGTH}\}}", ""),
    ("brace", rf"(\\(?:under|over)brace\s*{GROUP})\s*\\limits", r"\1"),
    ("\\b", r"\\(?:boldsymbol|bm)\s*(\{\d+\}|\d)", r"\\mathbf{\1}"),
    ("ig", r"(\\[bB]igg?)\s*(?=[(\[]|\\\{)", r"\1l"),
    ("ig", r"(\\[bB]igg?)\s*(?=[)\]]|\\\})", r"\1r"),
    ("\\hspace*", r"\\hspace\*", r"\\hspace"),
    ("\\smash", r"\\smash\b(?:\[[tb]\])?", ""),
    ("<", r"(\\(?:left|[bB]igg?l?))\s*<", r"\1\\langle "),
    (">", r"(\\(?:right|[bB]igg?r?))\s*>", r"\1\\rangle "),
    ("op", rf"\\(operatorname|mathop)(\*?)\s*{GROUP}(\s*\\(?:no)?limits)?", _operator),
]
# What a formula must hold for any respelling to apply.
NEEDS_RESPELLING = frozenset(
    ["\\\\", "\\begin", "\\hspace", "\\smash", "\\operatorname", "\\mathop", "\\left", "\\right"]
    + ["\\multicolumn", "\\\n", "\\vspace", "\\limits", "\\boldsymbol", "\\bm", "\\color", "\\textcolor"]
    + [f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")]
    + [f"\\text{style}" for style in ("", "rm", "bf", "it", "sf", "tt", "sc")]
)
_TEXT = regex(r"\\text(?:rm|bf|it|sf|tt|sc)?\s*\{")
_CURRENCY = regex(r"(?<![\w\\])(R|US)\$")
_SHADED_BOX = regex(
    rf'<mrow style="color:(#\w+);"><menclose notation="box">(<mrow>)?<mtext>{_SHADED}</mtext>'
)
_COLOUR = regex(r'(?<=style="color:)#\w+')
_IN_TEXT = regex(r"\\[a-zA-Z]+|\\.|[{}$_&]", re.DOTALL)


@lru_cache(64)
def respell(tex: str) -> str:
    for sign, pattern, replacement in _RESPELLINGS:
        if sign in tex:
            tex = re.sub(pattern, replacement, tex)
    tex = _respell_text(tex) if "\\text" in tex else tex
    return _CURRENCY.sub(r"\\text{\1\\$}", tex) if "$" in tex else tex


def with_theme_colours(mathml: str) -> str:
    """TeX's colours are meant for white paper; mixed with the theme's, they show in the dark too."""
    mathml = _SHADED_BOX.sub(r'<mrow><menclose notation="" class="shaded" style="--shade:\1">\2', mathml)
    mathml = mathml.replace('style="color:#000000', 'style="color:var(--ink)')
    return _COLOUR.sub(r"color-mix(in oklab,\g<0> 55%,var(--ink))", mathml)


def _respell_text(tex: str) -> str:
    r"""Lifts `$…$` out of `\text{…}`, and keeps the space after `\%`, which math-core would swallow."""
    done: list[str] = []
    position = 0
    while opener := _TEXT.search(tex, position):
        done.append(tex[position : opener.start()])
        pieces = [opener[0]]
        position, depth, in_math, lifted = opener.end(), 1, False, False
        while depth and (token := _IN_TEXT.search(tex, position)):
            sign = token[0]
            depth += (sign == "{") - (sign == "}")
            if sign == "$" and not in_math and tex.endswith(("R", "US"), 0, token.start()):
                sign = "\\${}"
            elif sign in ("$", "\\(", "\\)") and depth == 1:
                in_math, lifted = not in_math, True
                sign = "}{" if in_math else "}" + opener[0]
            elif not in_math and sign in ("_", "&", "\\%", "\\&", "\\_", "\\$", "\\#", "\\{", "\\}"):
                sign = f"\\{sign[-1]}{{}}"
            pieces += (tex[position : token.start()], sign)
            position = token.end()
        if in_math:
            raise TexError("a $ inside \\text{…} is never closed; write \\$ for a dollar sign", "$")
        done.append("{" * lifted + "".join(pieces) + "}" * lifted)
    return "".join(done) + tex[position:]
