"""Numbers that Python or a plotting library spelt, such as those on bars and cells, in a page's language."""

import re
from collections.abc import Container, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Annotation, Text

from sitegen.i18n.language import Language

_ENGLISH = r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?"
# Elsewhere in a text, as in `Python 3.11`, digits around a dot need not be a number.
_ALONE = re.compile(rf"(?P<lead>[-−+]?(?:[A-Z]{{0,2}}\\?[$€£]\s?)?)(?P<number>{_ENGLISH})(?=\s?[%kKMBx×]?$)")
_COMPARED = re.compile(
    rf"(?P<lead>(?:[=<>≤≥≈±]|\\(?:[gl]eq?|approx|pm))\s?[-−+]?)(?P<number>{_ENGLISH})(?![.,]?\d)"
)
_INTERVAL = re.compile(r"[(\[]-?(\d+(\.\d+)?|inf), -?(\d+(\.\d+)?|inf)[)\]]")  # as pandas writes a bin
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL_COMMA = re.compile(r"\b0,\d|\d,\d\d?\b")


class Numerals:
    def __init__(self, language: Language, worded: Container[str]) -> None:
        """`worded` holds the texts and numbers that came from `t`, and so are right as they are."""
        self.language = language
        self._worded = worded

    def localise_texts(self, figure: Figure) -> None:
        groups = [figure.texts, *(legend.findobj(Text) for legend in figure.findobj(Legend))]
        for ax in figure.findobj(Axes):
            groups += [[child for child in ax.get_children() if isinstance(child, Text)]]
            groups += [[ax.xaxis.label, ax.yaxis.label]]
            groups += [[cell.get_text() for cell in table.get_celld().values()] for table in ax.tables]
        for texts in groups:
            localised = self.localised(
                [each.get_text() for each in texts], any(map(_spells_its_place, texts))
            )
            for text, words in zip(texts, localised, strict=True):
                text.set_text(words)

    def localised(self, texts: Sequence[str], are_english: bool = False) -> list[str]:
        """`1.500` and `1,500` read both ways. The numbers beside them decide, or else Python's habits."""
        foreign = [text for text in texts if text not in self._worded]
        numbers = {
            match["number"]
            for text in foreign
            for match in filter(None, [_ALONE.match(text), *_COMPARED.finditer(text)])
            if not match["number"].isdigit() and match["number"] not in self._worded
        }
        if not are_english and all(map(_AMBIGUOUS.fullmatch, numbers)):
            has_decimal_commas = any(map(_DECIMAL_COMMA.search, foreign))
            numbers = {number for number in numbers if "," in number and not has_decimal_commas}
        return [text if text in self._worded else self._rewritten(text, numbers) for text in texts]

    def swap_marks(self, numeral: str) -> str:
        return numeral.translate({ord("."): self.language.decimal_mark, ord(","): self.language.group_mark})

    def _rewritten(self, text: str, numbers: set[str]) -> str:
        if _INTERVAL.fullmatch(text):
            separator = "; " if self.language.decimal_mark == "," else ", "
            return separator.join(map(self.swap_marks, text.replace("-", "−").split(", ")))

        def rewrite(match: re.Match[str]) -> str:
            number = self.swap_marks(match["number"]) if match["number"] in numbers else match["number"]
            in_formula = "$" in text[: match.start()] and "$" in text[match.end() :]
            return match["lead"] + (number.replace(",", "{,}") if in_formula else number)

        if alone := _ALONE.match(text):
            return re.sub("^-", "−", rewrite(alone)) + text[alone.end() :]
        return _COMPARED.sub(rewrite, text)


def _spells_its_place(text: Text) -> bool:
    """As the label `1.500` does on a bar of height 1.5."""
    return isinstance(text, Annotation) and text.get_text() in (
        f"{place:.3f}" for place in text.xy if isinstance(place, float)
    )
