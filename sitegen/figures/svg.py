"""matplotlib's SVG file as one small element that can stand in a page and take on its theme."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from unicodedata import normalize
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from sitegen.figures.colours import INK, LINE_CONTRAST, PAPER, SERIES, TEXT_CONTRAST, themed
from sitegen.figures.outlines import compact_path, shorten
from sitegen.figures.style import DASHES
from sitegen.model import FIGURE_ID_PREFIX

PINNED = "pinned"  # the gid of an artist that keeps its colours in every theme
HALOED = "haloed"  # the gid of a text that a line may run through

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_REFERENCE = re.compile(r"(?:^|(?<=url\())#([A-Za-z][\w-]{7,})")
_NO_ROTATION = re.compile(r"rotate\(-?0( [^)]*)?\)")
_POWER = re.compile(r"(.*\d)([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
_RECTANGLE = re.compile(r"m[^a-z]+h([\d.]+)v-?[1-9][\d.]*h[^a-z]+z")
_UNSTYLED = re.compile(r"\d{3,}[\d.]*,0")  # style.UNSTYLED, times the width of its line
_TEXT = ("text", "tspan")
_SHARED = ("style", "clip-path")
# A rim of paper parts words from any line behind them.
_HALO = f";paint-order:stroke;stroke:{PAPER};stroke-width:3"
_ROOT_STYLE = f"fill:{INK};stroke-linejoin:round;font-family:var(--font-mono,monospace)"


def inline(document: str, view: Iterable[float]) -> str:
    """`view` is the left, top, width and height of the part to show."""
    source = fromstring(_NOT_XML.sub("", document))
    rewriter = _Rewriter()
    drawing = rewriter.children(source, pinned=False)
    svg = Element("svg", viewBox=shorten(" ".join(f"{side:f}" for side in view)), style=_ROOT_STYLE)
    if len(rewriter.definitions):
        svg.append(rewriter.definitions)
    svg.extend(drawing)
    return tostring(svg, encoding="unicode").replace(" />", "/>")


class _Rewriter:
    def __init__(self) -> None:
        self.definitions = Element("defs")
        self._ids: dict[str, str] = {}
        self._solid_series = ""

    def children(self, parent: Element, pinned: bool) -> list[Element]:
        """With bare groups dissolved, and neighbours that look alike sharing one group."""
        merged = []
        leaves = self._leaves(parent, pinned)
        for shared, run in groupby(
            leaves, lambda leaf: [(k, leaf.attrib[k]) for k in _SHARED if k in leaf.attrib]
        ):
            elements = list(run)
            if shared and len(elements) > 1:
                group = Element("g", dict(shared))
                group.extend(elements)
                for element in elements:
                    for name, _ in shared:
                        del element.attrib[name]
                elements = [group]
            merged += elements
        return merged

    def _leaves(self, parent: Element, pinned: bool) -> Iterator[Element]:
        for source in parent:
            tag = _local(source.tag)
            if tag == "defs":
                self.definitions.extend(self._definition(each) for each in source if "id" in each.attrib)
            elif tag == "g" and source.attrib.keys() <= {"id"}:
                yield from self._part(source, pinned or source.get("id") == PINNED)
            elif tag != "metadata" and not _is_invisible(source):
                yield self._element(source, pinned)

    def _part(self, group: Element, pinned: bool) -> list[Element]:
        leaves = list(self._leaves(group, pinned))
        if group.get("id", "").startswith("matplotlib.axis"):
            leaves.sort(key=lambda leaf: leaf.tag)  # ticks and labels alternate, and none covers another
        if group.get("id", "").startswith(("legend", HALOED)) and not pinned:
            for text in (leaf for leaf in leaves if leaf.tag == "text"):
                text.attrib["style"] += _HALO
        return leaves

    def _definition(self, source: Element) -> Element:
        if _local(source.tag) == "path":  # a marker: each use says how it is painted
            element = Element("path", d=compact_path(source.get("d", ""), places=2))
        else:
            element = self._element(source, pinned=False)
        element.set("id", self._id(source.attrib["id"]))
        return element

    def _element(self, source: Element, pinned: bool) -> Element:
        tag = _local(source.tag)
        element = Element(tag)
        for qualified, value in source.items():
            name = _local(qualified)
            if name == "d":
                element.set(name, compact_path(value, places=1))
            elif name in ("x", "y", "width", "height"):
                element.set(name, shorten(value))
            elif name == "transform":
                if transform := _NO_ROTATION.sub("", value).strip():
                    element.set(name, shorten(transform, places=1 if tag in ("text", "g") else 4))
            elif name not in ("id", "style", "fill"):
                element.set(name, self._linked(value))
        is_text = any(_local(each.tag) in _TEXT for each in source.iter())
        if style := self._style(source, pinned, is_text):
            element.set("style", style)
        if (
            "stroke:" not in style
            and (box := _RECTANGLE.fullmatch(element.get("d", "")))
            and float(box[1]) > 1
        ):
            element.set("style", f"{style};shape-rendering:crispEdges")  # no seams in a histogram
        if tag == "text" and (power := _POWER.fullmatch(source.text or "")):
            # Few fonts have every raised digit.
            element.text = power[1]
            SubElement(element, "tspan", dy="-4", style="font-size:80%").text = normalize("NFKC", power[2])
        elif tag in _TEXT and not len(source):
            element.text = source.text
        elif tag == "text":
            element.extend(_joined(self._element(span, pinned) for span in source))
        else:
            element.extend(self.children(source, pinned))
        return element

    def _style(self, source: Element, pinned: bool, is_text: bool) -> str:
        style = _declarations(source)
        style.pop("font-family", None)
        if style.get("text-anchor") == "start":
            del style["text-anchor"]
        if style.get("stroke-dashoffset") == "0":
            del style["stroke-dashoffset"]
        if _UNSTYLED.fullmatch(style.get("stroke-dasharray", "")):
            del style["stroke-dasharray"]
            style |= self._dashes(style.get("stroke", ""), float(style.get("stroke-width", 1)))
        # On a group, opacity would no longer show where its members overlap.
        if _local(source.tag) != "g" and (opacity := style.pop("opacity", None)):
            style |= {f"{paint}-opacity": opacity for paint in ("fill", "stroke")}
        if _local(source.tag) in _TEXT and (len(source) or _local(source.tag) == "tspan"):
            style.pop("fill", None)  # the group around a formula has it
        elif pinned and (_local(source.tag) != "g" or "clip-path" not in source.attrib):
            style.setdefault("fill", "#000")
        is_line = style.get("fill") == "none" or _local(source.tag) == "use"
        least = TEXT_CONTRAST if is_text else LINE_CONTRAST if is_line else 1
        for name, value in style.items():
            if not value.startswith("#"):
                style[name] = self._linked(value) if "url(" in value else shorten(value, places=2)
            elif not pinned:
                style[name] = themed(value, least)
        return ";".join(f"{name}:{value}" for name, value in style.items())

    def _dashes(self, colour: str, width: float) -> dict[str, str]:
        """For a line with no style, so that colour is not the only cue. The first series is solid."""
        if colour not in SERIES:
            return {}
        self._solid_series = self._solid_series or colour
        if colour in (SERIES[0], self._solid_series):
            return {}
        pattern = DASHES[(SERIES.index(colour) - 1) % len(DASHES)]
        return {"stroke-dasharray": ",".join(f"{length * width:f}" for length in pattern)}

    def _linked(self, value: str) -> str:
        return _REFERENCE.sub(lambda reference: f"#{self._id(reference[1])}", value)

    def _id(self, original: str) -> str:
        return self._ids.setdefault(original, f"{FIGURE_ID_PREFIX}{len(self._ids)}")


def _joined(letters: Iterable[Element]) -> Iterator[Element]:
    """A formula comes as one span for each letter."""
    for _, alike in groupby(letters, lambda letter: (letter.get("y"), letter.get("style"))):
        run = list(alike)
        span = Element("tspan", run[0].attrib, x=" ".join(letter.attrib["x"] for letter in run))
        span.text = "".join(letter.text or "" for letter in run)
        yield span


def _declarations(source: Element) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in source.get("style", "").split(";"))
    style = {name.strip(): value.strip() for name, _, value in pairs if value}
    return {"fill": source.attrib["fill"], **style} if "fill" in source.attrib else style


def _is_invisible(source: Element) -> bool:
    if _local(source.tag) != "path":
        return _local(source.tag) == "text" and not "".join(source.itertext()).strip()
    style = _declarations(source)
    return not source.get("d") or (style.get("fill") == "none" and "stroke" not in style)


def _local(name: str) -> str:
    return name.rpartition("}")[2]
