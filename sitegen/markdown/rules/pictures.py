"""Images and computed figures."""

from urllib.parse import unquote

from sitegen.markdown.engine import commonmark
from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import addresses, computed, layouts
from sitegen.markdown.shared.attributes import UNREADABLE, Attributes, looks_like_attributes, read_attributes
from sitegen.markdown.shared.frames import Frame, plot_html
from sitegen.markdown.shared.outputs import chart_html
from sitegen.markdown.snippets import Snippet
from sitegen.model import Target

_COMPUTED = "compute:"
_OPTIONS = ("fig-alt", "alt", "fig-align", "width", "height", "style")
_FILE_NAME = regex(r"(?i)\.(?:png|jpe?g|gif|svg|webp)\Z")
_LENGTH = regex(r"(\d{1,5}(?:\.\d{1,5})?)(%|px|em|rem|in|cm|mm|pt|)")
_NO_ALTERNATIVE = 'this {} has no text alternative; describe it between ![ and ], or in {{fig-alt="…"}}'


def image(state: InlineState, silent: bool) -> bool:
    start = state.pos
    spaced = addresses.spaced_link(state, start + 1)
    if not (spaced or commonmark.image(state, silent)):
        return False
    place = max(start, state.src.rfind("](", start, state.pos) + 2)
    attributes = addresses.defined_attributes(state, start) or Attributes(state.source, start, start)
    if looks_like_attributes(state.src, state.pos):
        found = read_attributes(state.source, state.pos)
        if found and found.end <= state.posMax:
            attributes, state.pos = found, found.end
        elif not silent:
            state.slip(state.pos, UNREADABLE)
    if silent:
        return True
    if spaced:
        caption, link = spaced[0], {"src": spaced[1]}
    else:
        node = state.tokens.pop()
        caption, link = state.source.part(start + 2, start + 2 + len(node.content)), node.attrs
    _show(state, link, caption, attributes, place, not start and not state.src[state.pos :].strip())
    return True


def _show(
    state: InlineState,
    link: dict[str, str],
    text: Snippet,
    attributes: Attributes,
    place: int,
    stands_alone: bool,
) -> None:
    page, src = state.page, link["src"]
    place_class = attributes.take_class(layouts.PLACES)
    more = attributes.html(page, _OPTIONS)
    is_plot = src.startswith(_COMPUTED)
    # To Quarto, the words of an image that stands alone are its caption. Jupyter puts a file's name there.
    is_alone = text.text and page.is_quarto and stands_alone and not _FILE_NAME.search(text.text)
    is_figure = bool(attributes.id or is_plot or is_alone or (text.text and "fig-alt" in attributes.options))
    frame = Frame(page, "table" if attributes.id.startswith("tbl-") else "figure", attributes)
    if page.marks:
        page.marks.add_figure(unquote(src), text.line)
    page.descend(state.source, place)
    caption = page.inline(text)
    page.depth -= 1
    alt = page.attribute_text(attributes.inline(page, "fig-alt") or attributes.inline(page, "alt"))
    if is_plot:
        content = _plot(state, unquote(src.removeprefix(_COMPUTED)), alt, caption, attributes, place)
    else:
        alt = alt or page.attribute_text(caption)
        if not alt and "fig-alt" not in attributes.options:
            page.finding(text.line, _NO_ALTERNATIVE.format("image"))
        content = _img(
            page,
            addresses.picture(page, src, state.source, place),
            alt,
            link.get("title"),
            more + _size(page, attributes),
        )
    if is_figure or place_class:
        bare = "" if attributes.id else content
        state.push_block(
            layouts.placed(page, place_class, frame.html("figure", content, caption if is_figure else "")),
            bare,
        ).source = text
    else:
        state.tokens.append(content)


def _img(page: Context, target: Target, alt: str, title: str | None, more: str) -> str:
    html = f'<img src="{escape(target.url)}" alt="{alt}"'
    if title:
        html += f' title="{escape(title)}"'
    if target.width and target.height:
        html += f' width="{target.width}" height="{target.height}" loading="lazy"'
    return f"{html}{more}>"


def _size(page: Context, attributes: Attributes) -> str:
    rules = {}
    for name in ("width", "height"):
        if attributes.options.get(name, "auto") != "auto":
            if length := _LENGTH.fullmatch(attributes.options[name]):
                rules[name] = length[1] + (length[2] or "px")
            else:
                message = f"{name} must be a length, such as 50%, 320px or 8cm"
                page.slip(attributes.source, attributes.places[name], message)
    style = [f"{name}:{rules.get(name, 'auto')}" for name in ("width", "height") if rules]
    side = attributes.options.get("fig-align", "center")
    if side in ("left", "right"):
        style.append(f"margin-{side}:0")
    elif side not in ("center", "default"):
        page.slip(attributes.source, attributes.places["fig-align"], "fig-align is left, center or right")
    if own := attributes.options.get("style"):
        style.append(escape(own))
    return f' style="{";".join(style)}"' if style else ""


def _plot(state: InlineState, name: str, alt: str, caption: str, attributes: Attributes, place: int) -> str:
    page = state.page
    if not computed.is_computed(page, "figure", name, page.results.figures, state.source, place):
        return " "
    figure = page.results.figures[name][page.language.code]
    alt = alt or escape(figure.alt) or page.attribute_text(caption)
    if not alt:
        page.finding(state.source.line_at(place), _NO_ALTERNATIVE.format("figure"))
    if figure.chart:
        return chart_html(page, figure.chart, alt, state.source.line_at(place))
    return plot_html(page, figure.svg, alt, _size(page, attributes))
