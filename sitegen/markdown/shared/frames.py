"""The numbered frame round a figure, a table or a widget."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from string import ascii_lowercase

from sitegen.markdown.engine.context import Context, Label
from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.attributes import Attributes
from sitegen.model import FIGURE_ID_PREFIX

FRAMED = {"fig": "figure", "tbl": "table", "lst": "listing"}  # by what a label starts with
_ID = regex(r' id="([^"]+)"')


@dataclass
class _Holder:
    """The numbered frame whose content is being rendered, if there is one."""

    kind: str = ""
    number: str = ""
    parts: int = 0


class Frame:
    """A <figure> and its caption. With a label it gets the next number of its kind, or a part's letter."""

    def __init__(self, page: Context, kind: str, attributes: Attributes) -> None:
        self.page, self.kind = page, kind
        self.id = attributes.claim_id(page)
        self.label = self.number = ""
        if not attributes.id:
            return
        holder = page.memory(_Holder)
        if holder.kind == kind:
            self.label = f"({letter(holder.parts)})"
            holder.parts += 1
            self.number = f"{holder.number}\u00a0{self.label}"
        else:
            self.number = str(page.count(kind))
            self.label = escape(page.language.text(f"caption.{kind}", number=self.number))
        page.labels[attributes.id] = Label(kind, self.number)

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Labelled frames of the same kind that are made meanwhile are its parts (a), (b)…"""
        holder = self.page.memory(_Holder)
        outer = vars(holder).copy()
        if self.number:
            holder.kind, holder.number, holder.parts = self.kind, self.number, 0
        yield
        if self.number:
            vars(holder).update(outer)

    def caption(self, words: str) -> str:
        return f'<span class="caption-label">{self.label}</span> {words}' if self.label else words

    def html(self, classes: str, content: str, caption: str) -> str:
        caption = self.caption(caption).strip()
        caption = caption and f"<figcaption>{caption}</figcaption>"
        inner = caption + content if classes.startswith("table") else content + caption
        return f'<figure class="{classes}"{self.id}>{inner}</figure>\n'


def framed_kind(label: str) -> str:
    """Empty unless the label asks for a number in a frame."""
    return FRAMED.get(label[:3], "") if label[3:4] == "-" else ""


def letter(index: int) -> str:
    """a to z, then aa, bb…"""
    return ascii_lowercase[index % 26] * (index // 26 + 1)


def plot_html(page: Context, svg: str, alt: str, style: str = "") -> str:
    """A computed figure with ids of its own. `alt` is escaped, and `style` is a whole attribute."""
    svg = svg.replace(FIGURE_ID_PREFIX, f"site-plot{page.count('plot')}-").replace("\0", "")
    keep_ids(page, svg)
    return svg.replace("<svg", f'<svg class="plot" role="img" aria-label="{alt}"{style}', 1)


def keep_ids(page: Context, html: str) -> None:
    """Records the ids in generated HTML, which links may lead to and headings must avoid."""
    for id in _ID.findall(html):
        page.ids.setdefault(id, 0)
