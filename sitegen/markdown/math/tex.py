"""TeX to MathML, by math-core, with errors that an author can act on."""

import re
from copy import copy
from functools import lru_cache
from string import ascii_letters

from math_core import LatexError

from sitegen.diagnostics import Fault, suggestion
from sitegen.i18n.language import Language
from sitegen.markdown.markup import escape
from sitegen.markdown.math.dialect import BUILT_IN_MACROS, NEEDS_RESPELLING, respell, with_theme_colours
from sitegen.markdown.math.macros import DEFINERS, MAX_FORMULA, Definition, TexError, definition, expand
from sitegen.markdown.math.mathml import to_mathml
from sitegen.markdown.math.quantities import QUANTITY_COMMANDS, spell_out
from sitegen.markdown.math.spanning import SPANNING, with_spanning_cells
from sitegen.markdown.patterns import regex
from sitegen.model import Macro

MAX_DEPTH = 50
MAX_COMMANDS = 1_000
MEMO_SIZE = 1_024

# Commands that are read before math-core sees a formula.
PAGE_COMMANDS = frozenset(
    f"\\{name}"
    for name in ("val", "label", "tag", "nonumber", "notag", "eqref", "ref", "autoref", "cref", "Cref")
)
COMMAND = regex(r"\\[a-zA-Z]+|\\.", re.DOTALL)
_COMMENT = regex(r"\\.|%[^\n]*", re.DOTALL)
_NESTING = regex(r"(\{|\\left\b|\\begin\b)|(\}|\\right\b|\\end\b)|\\.|[\^_]", re.DOTALL)
_SPLIT_NUMBER = regex(r'(?<=\d)</mn><mo(?: lspace="0")? rspace="0">,</mo><mn>(?=\d)')
# A comma in a number that stands alone: no list, interval or index looks like this.
_TYPED_DECIMAL = regex(
    r"(?<![\d,(\[\]_^])(?<![_^\\]\{)(?<![(\[,;] )(?!0,1\b|1,2\b)(\d+),(\d++)(?!\s*[,)\[\]]|\\\}|\\right)"
)
# Nor does any list look like 0,05 or X > 0,5, or have a semicolon between its pairs.
_SURE_DECIMAL = regex(
    r"(?<![\d,_^])(?:(?<![_^]\{)(\d++),(0\d++)|(?:(?<=[-+<>])|(?<=[-+<>] ))(0),(\d++)"
    r"|(?<=[(\[{])(\d++),(\d++)(?=\s*;)|(?:(?<=\d;)|(?<=\d; ))(\d++),(\d++))(?!,\d)"
)
_ADVICE = {
    "\\intertext": " here; it stands between the rows of an align or a gather with no {#label}",
    "\\cline": "; an array has only \\hline for its lines",
    "\\DeclarePairedDelimiter": "; write \\newcommand{\\abs}[1]{\\left| #1 \\right|}",
}
_UNKNOWN = regex(r'Unknown command "(\\.+)"')
_NEEDS_WORK = PAGE_COMMANDS | QUANTITY_COMMANDS | NEEDS_RESPELLING | DEFINERS | BUILT_IN_MACROS.keys()
_NEEDS_SPELLING = NEEDS_RESPELLING | QUANTITY_COMMANDS
_NEEDS_READING = regex(r"%|<!--|\{\{|\{,\}|,(?<=\d,)\d")
_COMMA_IN_DIGITS = regex(r",(?<=\d,)\d")
# An article's translations are made one after the other, and share their formulas.
_remembered = lru_cache(64)(to_mathml)


@lru_cache(MEMO_SIZE)
def _as_typed(tex: str) -> tuple[str, list[str]]:
    """The MathML of an inline formula that reads the same in any language, or nothing; and its commands."""
    commands = COMMAND.findall(tex)
    is_plain = len(tex) <= 2 * MAX_DEPTH and _NEEDS_WORK.isdisjoint(commands)
    if not is_plain or _NEEDS_READING.search(tex):
        return "", commands
    try:
        return with_source(to_mathml(tex, False), tex), commands
    except LatexError:
        return "", commands


def public_tex(tex: str) -> str:
    """What a reader gets who copies the formula. Comments stay private."""
    if "%" in tex:
        tex = _COMMENT.sub(lambda found: "" if found[0][0] == "%" else found[0], tex)
    return " ".join(tex.split())


def with_source(mathml: str, copied: str, attributes: str = "") -> str:
    return f'<math data-tex="{escape(copied)}"{attributes}{mathml.removeprefix("<math")}'


class Typesetter:
    """Converts formulas with one set of macros."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.macros = BUILT_IN_MACROS

    def with_definitions(self, defined: dict[str, Definition]) -> "Typesetter":
        other = copy(self)
        other.macros = self.macros | defined
        return other

    def with_macros(self, macros: list[Macro], faults: list[Fault]) -> "Typesetter":
        if not macros:
            return self
        other = self.with_definitions({f"\\{macro.name}": definition(macro.body.text) for macro in macros})
        for macro in macros:
            if problem := other._problem(macro):
                faults.append(
                    Fault(macro.body.path, macro.body.line, f"in the macro '{macro.name}': {problem}")
                )
        return other

    def _problem(self, macro: Macro) -> str:
        r"""Only what is wrong wherever the macro is used, as `\left(` alone makes a good macro."""
        if not re.fullmatch(r"[a-zA-Z]+|\d", macro.name):
            return "its name must be letters only"
        bare = COMMAND.sub("", macro.body.text)
        if bare.count("{") != bare.count("}"):
            return "its braces do not pair up"
        try:
            tex, _ = expand(f"\\{macro.name}" + "{x}" * 9, self.macros)
            tex = spell_out(tex, self.language)
        except TexError as error:
            return str(error)
        for name in COMMAND.findall(respell(tex.replace("$", ""))):
            if name not in PAGE_COMMANDS and not self._knows(name):
                return self._unknown(name)
        return ""

    def expand(self, tex: str) -> tuple[str, dict[str, Definition]]:
        """TeX that math-core can read but for PAGE_COMMANDS, and the macros that it defined."""
        _check_length(tex)
        if "%" in tex:
            tex = _COMMENT.sub(_without_comment, tex)
        if _COMMA_IN_DIGITS.search(tex) and self.language.decimal_mark == ",":
            tex = _TYPED_DECIMAL.sub(r"\1{,}\2", tex)
            tex = _SURE_DECIMAL.sub(lambda number: number[0].replace(",", "{,}"), tex)
        commands = COMMAND.findall(tex)
        defined: dict[str, Definition] = {}
        if not (self.macros.keys().isdisjoint(commands) and DEFINERS.isdisjoint(commands)):
            tex, defined = expand(tex, self.macros)
            _check_length(tex)
        elif _NEEDS_SPELLING.isdisjoint(commands) and "$" not in tex:
            return tex, defined
        return respell(spell_out(tex, self.language)), defined

    def convert(self, tex: str, display: bool) -> str:
        if len(tex) > 2 * MAX_DEPTH:
            _check_depth(tex)
        try:
            mathml = _remembered(tex, display)
        except LatexError as error:
            raise self._explained(tex, str(error)) from None
        if SPANNING in tex:
            mathml = with_spanning_cells(mathml)
        if "color" in tex:
            mathml = with_theme_colours(mathml)
        return _SPLIT_NUMBER.sub(",", mathml) if "{,}" in tex else mathml

    def plain(self, tex: str) -> str:
        """The MathML of an inline formula that needs nothing but math-core, as most do; else nothing."""
        mathml, commands = _as_typed(tex)
        return mathml if self.macros is BUILT_IN_MACROS or self.macros.keys().isdisjoint(commands) else ""

    def _explained(self, tex: str, error: str) -> TexError:
        place, _, message = error.partition(": ")
        if unknown := _UNKNOWN.match(message):
            return TexError(self._unknown(unknown[1]), unknown[1])
        offset = int(place) if place.isdigit() else 0
        message = f"{message[:1].lower()}{message[1:].removesuffix('.')}".replace(
            "of input", "of the formula"
        )
        if color := re.search(r"\\(?:text)?color\s*(?:\[|\{#)", tex):
            return TexError("give a colour by its name, as in \\color{teal}", color[0])
        if "#" in tex[max(0, offset - 1) : offset + 1]:
            return TexError("a bare # is not allowed in a formula; write \\#", "#")
        return TexError(f"cannot typeset this formula: {message}", tex[offset:], tex[:offset])

    def _knows(self, name: str) -> bool:
        try:
            to_mathml(name, False)
        except LatexError as error:
            return not _UNKNOWN.search(str(error))
        return True

    def _unknown(self, name: str) -> str:
        # math-core does not list its commands, so it is asked about each name that is one slip away.
        word = name[1:30]
        cuts = [(word[:cut], word[cut:]) for cut in range(len(word) + 1)]
        slips = {head + tail[1:] for head, tail in cuts} | {h + t[1::-1] + t[2:] for h, t in cuts}
        slips |= {head + c + tail[skip:] for head, tail in cuts for c in ascii_letters for skip in (0, 1)}
        near = [f"\\{slip}" for slip in slips if slip.isalpha() and self._knows(f"\\{slip}")]
        near += [known for known in (*self.macros, *PAGE_COMMANDS) if known[1:] in slips]
        reordered = [known for known in near if sorted(known) == sorted(name)]
        hint = suggestion(name, reordered or near) if len(word) > 2 else ""
        hint = _ADVICE.get(name) or hint or "; define it under macros: or with \\newcommand"
        return f"unknown TeX command {name}{hint}"


def _without_comment(found: re.Match[str]) -> str:
    if found[0][0] != "%":
        return found[0]
    before = found.string[max(0, found.start() - 1) : found.start()]
    if before.isdigit() or "\n" not in found.string or found[0].count("}") > found[0].count("{"):
        raise TexError("% starts a comment in TeX, and would hide the rest of the line; write \\%", found[0])
    return ""


def _check_length(tex: str) -> None:
    if len(tex) > MAX_FORMULA:
        raise TexError(f"this formula is longer than the limit of {MAX_FORMULA:,} characters; split it")


def _check_depth(tex: str) -> None:
    """math-core recurses, and would overflow the stack of the process."""
    depth = 0
    tokens = _NESTING.findall(tex)
    for opens, closes in tokens:
        depth += bool(opens) - bool(closes)
        if depth > MAX_DEPTH:
            raise TexError(f"this formula is nested more than {MAX_DEPTH} levels deep; simplify it")
    if tex.count("\\") > MAX_COMMANDS:
        raise TexError(f"this formula has more than the limit of {MAX_COMMANDS:,} commands; split it")
