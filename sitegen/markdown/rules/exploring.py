"""`::: {.explore data=name}`: controls, and prose whose values follow them. The page only looks states up."""

import math
from collections.abc import Sequence
from itertools import product

from msgspec.json import encode

from sitegen.markdown.engine.context import Context
from sitegen.markdown.markup import escape
from sitegen.markdown.shared import computed
from sitegen.markdown.shared.containers import Div
from sitegen.markdown.shared.frames import Frame, plot_html
from sitegen.markdown.shared.slots import Slots, slot
from sitegen.model import Control, Exploration

FILE_CHARACTERS = 100_000  # neighbouring states are so alike that this is some 10 kB on the wire


def explore(page: Context, node: Div) -> str | None:
    if node.name != "explore":
        return None
    attributes, slots = node.attributes, page.memory(Slots)
    attributes.allow(page, ("data", "fig-alt"))
    frame = Frame(page, "figure", attributes)
    if page.marks:
        page.marks.add_computed(node.name, attributes.options, node.source.line)
    if not (found := _exploration(page, node)):
        return ""
    name, controls = attributes.options["data"], found.controls
    combinations = list(product(*(range(len(control.choices)) for control in controls)))
    chosen = product(*([(control.name, value) for value in control.choices.values()] for control in controls))
    states = [dict(choices) | results for choices, results in zip(chosen, found.states, strict=True)]
    start = combinations.index(tuple(control.start for control in controls))

    slots.open(page.count("explore"), states, start)
    id = f"site-explore{slots.block}"
    prose = page.blocks(node.blocks)
    prefix = name if (use := page.count(f"explore {name}")) == 1 else f"{name}{use}"
    rows = [
        _control(page, control, f"{id}-{index}", prefix, [each[index] for each in combinations])
        for index, control in enumerate(controls)
    ]
    plots = _plots(page, node, found, id)
    settings = {"block": slots.block, "failed": page.language.text("explore.failed")}
    settings |= _published(page, name, [plots or [""] * len(states), *slots.texts])
    slots.open(0, [], 0)

    page.host.need("css/explore.css")
    page.host.need("js/explore.js")
    caption = frame.caption(prose)
    plot = f'<div class="explore-plot">{plots[start]}</div>' if plots else ""
    return (
        f'<figure class="widget explore"{frame.id} data-explore="{escape(encode(settings).decode())}">{plot}'
        f'<div class="explore-controls" data-pagefind-ignore>{"".join(rows)}<p role="alert"></p></div>'
        f'<figcaption id="{id}" aria-live="polite" aria-atomic="true">{caption}</figcaption></figure>\n'
    )


def _exploration(page: Context, node: Div) -> Exploration | None:
    attributes, known = node.attributes, page.results.explorations
    name = attributes.options.get("data")
    if page.memory(Slots).states:
        page.fault(node.source, attributes.start, "one .explore cannot hold another; close the first")
    elif name is None:
        page.fault(node.source, attributes.start, "say which function to show, as in {.explore data=bayes}")
    elif computed.is_computed(page, "explore", name, known, node.source, attributes.places["data"]):
        return known[name] if known[name].states else None  # its function is at fault
    return None


def _control(page: Context, control: Control, id: str, prefix: str, choice_by_state: list[int]) -> str:
    """Disabled until the script takes over. Its value is the index of a choice."""
    texts = [page.language.format(value, control.filter) for value in control.choices.values()]
    text, attribute = slot(page, [texts[choice] for choice in choice_by_state])
    listed = {"keys": list(control.choices), "texts": texts, "start": control.start}
    choices = escape(encode(listed).decode())
    name = escape(f"{prefix}.{control.name}")
    shared = f'id="{id}" name="{name}" data-choices="{choices}" autocomplete="off" disabled'
    if control.is_slider:
        field = (
            f'<div class="explore-rail"><input type="range" {shared} max="{len(texts) - 1}" '
            f'value="{control.start}" aria-valuetext="{escape(text)}"></div>'
        )
    else:
        options = "".join(
            f'<option value="{index}"{" selected" * (index == control.start)}>{escape(each)}</option>'
            for index, each in enumerate(texts)
        )
        field = f"<select {shared}>{options}</select>"
    return (
        f'<div class="explore-{"slider" if control.is_slider else "choice"}">'
        f'<label for="{id}">{escape(page.language.format(control.label))}</label> '
        f'<span class="explore-value"{attribute}>{escape(text)}</span>{field}</div>'
    )


def _plots(page: Context, node: Div, found: Exploration, caption_id: str) -> list[str]:
    options, places = node.attributes.options, node.attributes.places
    own_alt = computed.fill(page, options.get("fig-alt", ""), node.source, places.get("fig-alt", 0))
    plots = []
    for figure in (each[page.language.code] for each in found.figures):
        alt = escape(own_alt or figure.alt)
        plots.append(plot_html(page, figure.svg, alt, "" if alt else f' aria-labelledby="{caption_id}"'))
    return plots


def _published(page: Context, name: str, columns: list[Sequence[str]]) -> dict[str, object]:
    """Files of consecutive states. A state is its figure, and then the text of each slot."""
    states = list(zip(*columns, strict=True))
    characters = sum(len(text) + 3 for column in columns for text in column)
    per_file = math.ceil(len(states) / min(len(states), math.ceil(characters / FILE_CHARACTERS)))
    files = (encode(states[first : first + per_file]) for first in range(0, len(states), per_file))
    return {"perFile": per_file, "files": [page.host.attach(f"{name}.json", file) for file in files]}
