"""Between text and HTML."""

import re
from html import unescape
from unicodedata import normalize

from sitegen.markdown.patterns import regex

COMMENT = regex(r"<!--(?:-?>|.*?-->)", re.DOTALL)
# Until its closing tag, a browser reads no HTML in one of these: left open, it would swallow the page.
RAW_TEXT = ("script", "style", "textarea", "title", "iframe", "noscript", "noembed", "noframes", "xmp")
_TAG = regex(r"<[^<>]*>")
_IMAGE = regex(r'<img src="[^"<>]*" alt="([^"<>]*)"[^<>]*>')
_MATH = regex(r"<math\b[^<>]*>((?:(?!<math\b).)*?)</math>", re.DOTALL)
_MATH_PIECE = regex(r"<(/?)(\w+)[^<>]*?(/?)>|([^<]+)")
_ACCENT = regex("[\u0300-\u036f]")
_SPACES = regex(r"[ \t\n]{2,}|[\t\n]")
_ASIDE = regex(r'<sup class="footnote-ref">.*?</sup>')
_RAISED = str.maketrans("0123456789+−∗′″⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻*′″ᵀ")
_LOWERED = str.maketrans("0123456789+−", "₀₁₂₃₄₅₆₇₈₉₊₋")
_COMBINING = {"ˆ": "\u0302", "^": "\u0302", "¯": "\u0304", "‾": "\u0304", "˜": "\u0303", "~": "\u0303"}
_SPACED = frozenset("=≠<>≤≥≈∼∈→⇒∝≡")


def escape(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&quot;").replace("\0", "\ufffd")


def unaccented(text: str) -> str:
    return _ACCENT.sub("", normalize("NFKD", text))


def plain_text(html: str) -> str:
    """What `html` says, on one line, with formulas as they would be typed in a message."""
    if "<" in html:
        html = _MATH.sub(lambda math: escape(_linear(math[1])), _ASIDE.sub("", html))
        html = _TAG.sub("", _IMAGE.sub(r"\1", html))
    return _SPACES.sub(" ", unescape(html)).strip()


def _linear(mathml: str) -> str:
    stack: list[list[str]] = [[]]
    for closing, name, empty, text in _MATH_PIECE.findall(mathml):
        if text:
            text = unescape(text)
            stack[-1].append(f" {text} " if text in _SPACED else text)
        elif not closing and not empty:
            stack.append([])
        elif closing and len(stack) > 1:
            children = stack.pop()
            stack[-1].append(_element(name, children))
    text = re.sub("\u2061(?=\\w)", " ", "".join(stack[0]))
    return normalize("NFC", re.sub("[\u2061-\u2064\ufe00\ufe01]", "", text))


def _element(name: str, children: list[str]) -> str:
    match name, children:
        case "mover", [base, accent] if accent in _COMBINING:
            return base + _COMBINING[accent]
        case "msub" | "munder", [base, low]:
            return base + _script("_", low, _LOWERED)
        case "msup" | "mover", [base, high]:
            return base + _script("^", high, _RAISED)
        case "msubsup" | "munderover", [base, low, high]:
            return base + _script("_", low, _LOWERED) + _script("^", high, _RAISED)
        case "mfrac", [numerator, denominator]:
            return f"{_grouped(numerator)}/{_grouped(denominator)}"
        case "msqrt", _:
            return "√" + _grouped("".join(children))
        case "mroot", [base, index]:
            return f"{_script('^', index, _RAISED)}√{_grouped(base)}"
        case "mtr", _:
            return " ".join(children)
        case "mtable", _:
            return "; ".join(children)
    return "".join(children)


def _script(sign: str, text: str, small: dict[int, int]) -> str:
    return text.translate(small) if all(ord(c) in small for c in text) else sign + _grouped(text)


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isalnum() else f"({text})"
