"""Pandoc's `[text]{.class}`, and its attributes after `code`."""

from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import layouts, raw_html
from sitegen.markdown.shared.attributes import read_attributes
from sitegen.markdown.shared.conditions import is_shown

_ELEMENTS = {"mark": "mark", "underline": "u", "ul": "u", "kbd": "kbd"}
_BRACKETS = regex(r"(?s)\[(?:[^\[\]\\]++|\\.|\[[^\[\]]*+\])*+\](?=\{)")
_AFTER_CODE = regex(r"(?<!`)(`++)([^`]++)\1(?=\{)(?:\{=(\w+)\})?")


def span(state: InlineState, silent: bool) -> bool:
    start, page = state.pos, state.page
    found = not silent and _BRACKETS.match(state.src, start, state.posMax)
    if not found:
        return False
    end = found.end() - 1
    attributes = read_attributes(state.source, found.end())
    if not attributes or attributes.end > state.posMax:
        return False
    state.pos = attributes.end
    if not is_shown(attributes):
        return True
    tag = _ELEMENTS.get(attributes.take_class(_ELEMENTS), "span")
    if attributes.take_class(layouts.IN_MARGIN):
        attributes.classes.append("margin-note")
        page.host.need("css/layouts.css")
    if attributes.take_class(["smallcaps"]):
        attributes.options["style"] = f"font-variant:small-caps;{attributes.options.get('style', '')}"
    page.descend(state.source, start)
    html = page.inline(state.source.part(start + 1, end))
    page.depth -= 1
    state.tokens.append(f"<{tag}{attributes.claim_id(page)}{attributes.html(page)}>{html}</{tag}>")
    return True


def code(state: InlineState, silent: bool) -> bool:
    found = _AFTER_CODE.match(state.src, state.pos, state.posMax)
    attributes = found and not found[3] and read_attributes(state.source, found.end())
    if not found or not (found[3] or (attributes and attributes.end <= state.posMax)):
        return False
    state.pos = attributes.end if attributes else found.end()
    if silent:
        return True
    page = state.page
    if attributes:
        state.tokens.append(
            f"<code{attributes.claim_id(page)}{attributes.html(page)}>{escape(found[2])}</code>"
        )
    elif found[3].startswith("html"):
        state.tokens.append(raw_html.checked(page, state.source.part(*found.span(2)), typeset=False))
    return True
