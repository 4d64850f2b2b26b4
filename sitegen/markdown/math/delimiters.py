"""Where a formula starts and ends, and which dollar signs are only money."""

import re
from typing import NamedTuple

from sitegen.markdown.patterns import regex

DISPLAY_ENVIRONMENTS = (
    "equation|displaymath|align|alignat|flalign|gather|multline|eqnarray|aligned|gathered|split"
    "|cases|array|[pbBvV]?matrix"
)
MAX_NESTED_DOLLARS = 40

EXPRESSION = regex(r"(?<!`)`\{python\}\s+([^`]+)`(?!`)")

_BEGIN = regex(rf"\\begin\{{((?:{DISPLAY_ENVIRONMENTS})\*?)\}}")
# Nearly every formula: no space inside its dollars, no word or digit against them, and no end in doubt.
USUAL = regex(r"(?<![\w$])\$([A-Za-z\\][^$`\n]*+)(?<=[^\W_]|[})\]|'])\$(?![\d$])")
_CURRENCY = regex(r"(?<![\w\\])(?:[A-Z]{1,3}|r|us)$|\d$")
# What makes math of a dollar sign that follows a letter or a digit, as in R$^2$ and 2$\sigma$.
_MATH_AFTER_WORD = regex(r"\$(?:[\^_]|\\(?![,;: ])|\{(?!\{)|(?<=\d\$)[A-Za-z])")
# And of one after capitals that could be a currency, as in AUC$=0.9$, TPR$-$FPR and ROC$(t)$.
_MATH_AFTER_CAPITALS = regex(
    r"\$(?: ?(?:=|[<>](?![a-zA-Z/]))[^$`\n]{1,40}?(?<![A-Z\s])|[-+]|\([a-z]\))\$(?!\d)"
)
_GITHUB = regex(r"\$`([^`{][^`]*+)`\$")
_QUANTITY = regex(
    r"\\(?:num|si|unit|ang|SI|qty|(?:num|SI|qty)range)(?:\[[^\[\]]{0,100}\])?(?:\{(?:[^{}]|\{[^{}]*+\}){0,100}+\}){1,3}+"
)
_ADJACENT_WORDS = regex(r"[^\W\d_]{2}\s+[^\W\d_]{2}")
_LETTER = regex(r"[^\W\d_]")
_PADDED_MATH = regex(r"(?! ?[aeo] )(?!.*[^\W\d_]{2}) ?[A-Za-z][\w ()+=<>|,.:'/*^-]*")
_TEX = regex(r"\\[a-zA-Z]|\w\^[\w{]|_\{")
_AMOUNT = regex(r"(?:\s|\\,)?(?:\d|\{\{)")
_OPENS_NEXT = regex(r"\s[(\[“\"'*_]+$|[(/]$")
_WORDS = regex(r"\s[a-zà-ÿ]{2,}\s+[a-zà-ÿ]{2,}\s")
_WORD = regex(r"\s(?:[a-zà-ÿ]{2,}|[ae])\s")
_BRACKETED_PROSE = regex(
    r"https?://\S+|[\d,;– ]+|[\W_]*|(?=.*?[^\W\d_]{3})(?:[^\W_]|[\s.,;:'’\"!?@#…-])+", re.DOTALL
)
# Two names such as df$x and df$y, with a space somewhere between them.
_COLUMNS_OF_R = regex(r"(?<=[^\W\d_]{2})\$[^\W\d_][^\s$\\^{]*+\s[^$\\^{]*+(?<=[^\W\d_]{2})\$[^\W\d_]")
_NEXT_PRICE_LEVEL = regex(r",?\s(?:(?:or|and|to|ou)\s|[ae] \$)\$\$")
_TRIGGER = regex(r"[$\\`|{]|<!--")
# With spaces inside, with a minus between capitals, or as a whole paragraph.
_DOUBTFUL_BRACKETS = regex(
    r"\\\[(?: \w[^\\]{0,200} |[^\\]{0,100}[A-Z] ?- ?[A-Z][^\\]{0,100})\\\]|\A\\\[\w[^\\]{0,200}\\\]\.?\Z"
)
_TICKS = regex(r"`+")


class Formula(NamedTuple):
    start: int  # of the TeX
    end: int
    after: int
    display: bool


class Scanner:
    """Remembers its searches, so that a run of unclosed delimiters costs one pass."""

    def __init__(self, text: str) -> None:
        # An expression is scanned as a {{ value }}: it may be in a formula or follow a currency's sign.
        self.text = (
            EXPRESSION.sub(lambda code: "{{" + "0" * (len(code[0]) - 4) + "}}", text)
            if "`{python}" in text
            else text
        )
        self._found: dict[str, tuple[int, int]] = {}

    def find(self, needle: str, start: int) -> int:
        """The next `needle` that no backslash escapes, or the end of the text."""
        searched, found = self._found.get(needle, (0, -1))
        if not searched <= start <= found:
            found = self.text.find(needle, start)
            while found > 0 and self._escaped(found):
                found = self.text.find(needle, found + 1)
            found = len(self.text) if found < 0 else found
            self._found[needle] = (start, found)
        return found

    def _escaped(self, position: int) -> bool:
        first = position
        while first and self.text[first - 1] == "\\":
            first -= 1
        return (position - first) % 2 == 1

    def formula(self, at: int, limit: int) -> Formula | None:
        """The formula that the dollar sign or backslash at `at` opens."""
        text = self.text
        if (usual := USUAL.match(text, at, limit)) and usual[0].count("{") <= usual[0].count("}"):
            after = usual.end()
            return Formula(at + 1, after - 1, after, False)
        opener = text[at : at + 2]
        if opener == "$$":
            end = self.find("$$", at + 2)
            if end + 2 > limit or text[at + 2] == "$" or _is_price_level(text, at + 2, end):
                return None
            return Formula(at + 2, end, end + 2, True)
        if opener[0] == "$":
            return self._between_dollars(at, limit)
        if opener in ("\\(", "\\["):
            return self._between_brackets(at, limit)
        if begin := _BEGIN.match(text, at, limit):
            return self._environment(at, begin[1], limit)
        if quantity := _QUANTITY.match(text, at, limit):
            return Formula(at, quantity.end(), quantity.end(), False)
        return None

    def looks_unclosed(self, at: int) -> str:
        """The missing closer, if what stands at `at` is no formula but can only have been meant as one."""
        text = self.text
        if begin := _BEGIN.match(text, at):
            return f"\\end{{{begin[1]}}}"
        opener = text[at : at + 2]
        closer = {"$$": "$$", "\\(": "\\)", "\\[": "\\]"}.get(opener, "$" if opener[0] == "$" else "")
        rest = text[at + len(closer) : at + 80]
        if len(closer) == 2 and rest[:1] == "\n" and text[at - 1 : at] in ("", "\n"):
            return closer
        if closer == "$" and (rest[:1].isspace() or _CURRENCY.search(text, max(0, at - 4), at)):
            return ""
        if closer == "$$" and text[at - 1 : at] in ("", "\n") and (not rest or rest[0].isalpha()):
            return closer
        reach = r"[^$`\n]*?" if closer == "$$" else r"(?:[A-Za-z][^\s$`]*?)?(?:\s[-+=<>]\s|\s)?"
        return closer if closer and re.match(rf"{reach}\\[a-zA-Z]{{2}}", rest) else ""

    def may_be_display(self, at: int) -> bool:
        """Whether the brackets at `at`, which were read as text, have a second reading."""
        return bool(_DOUBTFUL_BRACKETS.match(self.text, at))

    def _between_dollars(self, at: int, limit: int) -> Formula | None:
        text = self.text
        if github := _GITHUB.match(text, at, limit):
            return Formula(*github.span(1), github.end(), False)
        if text[at - 1 : at].isalpha() and (sure := _MATH_AFTER_CAPITALS.match(text, at, limit)):
            return Formula(at + 1, sure.end() - 1, sure.end(), False)
        is_currency = _CURRENCY.search(text, max(0, at - 4), at) and not _MATH_AFTER_WORD.match(text, at)
        if is_currency or text.startswith(")", at + 1):
            return None
        end = self.find("$", at + 1)
        if end >= limit:
            return None
        tex = text[at + 1 : end]
        if _COLUMNS_OF_R.match(text, at, limit):
            return None
        if tex.count("{") > tex.count("}") and ("\\text" in tex or "box{" in tex or tex.endswith("{R")):
            end = self._past_nested(at, end, limit)
            tex = text[at + 1 : end]
        return None if _is_prose(tex, text[end + 1 : end + 4]) else Formula(at + 1, end, end + 1, False)

    def _past_nested(self, at: int, first: int, limit: int) -> int:
        r"""The real end of `$\text{if $x$}$`."""
        end = first
        for _ in range(MAX_NESTED_DOLLARS):
            end = self.find("$", end + 1)
            if end >= limit:
                break
            if self.text.count("{", at, end) == self.text.count("}", at, end):
                return end
        return first

    def _between_brackets(self, at: int, limit: int) -> Formula | None:
        opener = self.text[at : at + 2]
        display = opener == "\\["
        end = self.find("\\]" if display else "\\)", at + 2)
        if end + 2 > limit or self.find(opener, at + 2) < end:
            return None
        tex = self.text[at + 2 : end]
        # CommonMark's escaped brackets, as in \[sic\] and \[1\], stay brackets.
        is_padded = tex[:1] == " " == tex[-1:] and _LETTER.search(tex) and not _ADJACENT_WORDS.search(tex)
        if not tex or (display and tex[0] != "\n" and not is_padded and _BRACKETED_PROSE.fullmatch(tex)):
            return None
        return Formula(at + 2, end, end + 2, display)

    def _environment(self, at: int, name: str, limit: int) -> Formula | None:
        closer = f"\\end{{{name}}}"
        end = self.find(closer, at) + len(closer)
        return Formula(at, end, end, True) if end <= limit else None

    def comment_end(self, at: int) -> int:
        """Just after the comment that opens at `at`; 0 if it is not closed before another opens."""
        end = self.find("-->", at + 2)
        return end + 3 if end < self.find("<!--", at + 4) else 0

    def step(self, at: int, before: int, limit: int) -> tuple[int, int, bool]:
        """The start and end of the next formula, comment, code span, value, escape or bar, and if it is
        one of the first two, which no line inside can end."""
        trigger = _TRIGGER.search(self.text, at, before)
        if not trigger:
            return before, before, False
        start, sign = trigger.start(), trigger[0]
        if sign in "$\\" and (formula := self.formula(start, limit)):
            return start, formula.after, True
        if sign == "<!--" and (end := self.comment_end(start)):
            return start, end, True
        if ticks := _TICKS.match(self.text, start):
            end = self.find(ticks[0], ticks.end()) + len(ticks[0])
            return start, end if end <= limit else ticks.end(), False
        if self.text.startswith("{{", start) and (end := self.find("}}", start) + 2) <= limit:
            return start, end, False
        return start, start + 1 + (sign == "\\" or self.text.startswith("$$", start)), False


def _is_price_level(text: str, start: int, end: int) -> bool:
    """As in "rated $$ or $$$"."""
    has_code = text[start] != "\n" and text.find("`", start, end) >= 0
    return has_code or bool(_NEXT_PRICE_LEVEL.match(text, start))


def _is_prose(tex: str, after: str) -> bool:
    """Pandoc's rule, which is that a space or a digit against a dollar makes it money, and a little more."""
    if not tex or "`" in tex:
        return True
    amount = _AMOUNT.match(tex)
    before_amount = after[:1].isdigit() or after.startswith("{{")
    if tex[0].isspace() or (tex[-1].isspace() and tex[-2:] != "\\ ") or before_amount:
        opens_next = tex[-1].isspace() and (after[:1].isalnum() or after[:1] == "\\")
        is_math = _TEX.search(tex) or (not _AMOUNT.match(after) and _PADDED_MATH.fullmatch(tex))
        return bool(amount or opens_next or not is_math or _WORDS.search(tex))
    if len(tex) > 1 and _OPENS_NEXT.search(tex, max(0, len(tex) - 8)) and not tex.endswith("\\right("):
        return bool(amount or "\\" not in tex)
    if not amount or _TEX.search(tex):
        return False
    ends_in_currency = tex[-1].isalpha() and _CURRENCY.search(tex, max(0, len(tex) - 4))
    return bool(_WORDS.search(tex) or (ends_in_currency and (_AMOUNT.match(after) or _WORD.search(tex))))
