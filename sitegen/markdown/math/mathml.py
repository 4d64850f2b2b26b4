"""math-core, and the spaces that TeX would add to its MathML."""

from math_core import LatexToMathML

from sitegen.markdown.patterns import regex

_convert = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True).convert_with_local_state

# math-core takes the star of \alpha*x for a part of the command.
_STARRED = regex(r"\\(?!operatorname)[a-zA-Z]++(?=\*)")
# math-core leaves no space in \log{x}.
_UNSPACED_ARGUMENT = regex(r"<mo>(?=&ApplyFunction;</mo>(?:<m(?:row|sub|sup|subsup)>)*+<m[inf])")
# Chromium adds no italic correction, so these letters would run into a bracket, a bar or a power.
_LEANING = regex(r"<mi>(?=[FPTUVWY]</mi>)(?:(?<=<msup><mi>)|(?<!<msub><mi>)(?=.</mi><mo stretchy))")


def to_mathml(tex: str, display: bool) -> str:
    """Raises math-core's LatexError."""
    mathml = _convert(_STARRED.sub(r"\g<0> ", tex) if "*" in tex else tex, displaystyle=display)
    if "&Apply" in mathml:
        mathml = _UNSPACED_ARGUMENT.sub('<mo lspace="0.1667em">', mathml)
    return _LEANING.sub('<mi class="leaning">', mathml)
