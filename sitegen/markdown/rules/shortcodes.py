"""The tags of Quarto, Hugo and Jekyll. A few are shown as meant, and the rest as typed, with a finding."""

import re

from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.markup import COMMENT, escape
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import addresses
from sitegen.markdown.shared.matching import reads

_SHORTCODE = regex(r"""\{\{[<%]\s*(/?[\w-]*)\s*(?:"([^"]*)"|([^\s>%]*+))[^{}]{0,1000}?[>%]\}\}""")
_ESCAPED = regex(r"\{(\{\{<[^{}]{0,1000}>\}\})\}")
_LIQUID = regex(r"\{%-?\s*(\w+)[^{}]{0,1000}?%\}")
_KRAMDOWN = regex(r"\{:\s*[.#a-z][^{}\n]{0,300}\}")
_ICON = regex(r"\{\{<\s*(?:fa|bi|ai|iconify)\s+(?:[\w-]+[\s:]+)?([a-z][\w-]*+)(?![=:])")
_YOUTUBE = regex(r"https?://(?:youtu\.be/|(?:www\.)?youtube\.com/(?:embed/|watch\?v=))([\w-]+)")
_START = regex(r"""\b(?:t|start)=["']?(\d+)s?\b""")
_ADVICE = {
    "include": "put it on a line of its own",
    "video": "to play it in the page, write the <iframe> that its site offers",
}


@reads(_ESCAPED)
def escaped(state: InlineState, found: re.Match[str]) -> str:
    return escape(found[1])


@reads(_KRAMDOWN)
def kramdown(state: InlineState, found: re.Match[str]) -> str:
    state.finding(
        "kramdown's {: …} is left out; write {.class key=value} right after a link, image or heading"
    )
    return ""


@reads(_LIQUID)
def liquid(state: InlineState, found: re.Match[str]) -> str:
    state.finding(f"Liquid is not run, so {{% {found[1]} %}} shows as typed; write Markdown or HTML")
    return escape(COMMENT.sub("", found[0]))


@reads(_SHORTCODE)
def shortcode(state: InlineState, found: re.Match[str]) -> str:
    name, argument = found[1], found[2] or found[3] or ""
    if name == "pagebreak":
        return ""
    if name == "kbd" and argument and "=" not in argument:
        return f"<kbd>{escape(argument)}</kbd>"
    if icon := _ICON.match(found[0]):
        state.finding("an icon shows as its name; write words, an emoji or an image")
        return f"<small>{icon[1]}</small>"
    advice = _ADVICE.get(name, "write Markdown or HTML, or make a widget")
    if name == "video" and argument and state.page.site:
        if argument.lower().endswith((".mp4", ".webm", ".ogv", ".mov")):
            url = escape(addresses.destination(state.page, argument, state.source, state.pos).url)
            return f'<video src="{url}" controls preload="metadata"></video>'
        if video := _YOUTUBE.match(argument):
            return _player(video[1], found[0])
        if argument.startswith(("https://", "http://")):
            state.finding(f"this video shows as a link; {advice}")
            return f'<a href="{escape(argument)}">{escape(argument)}</a>'
    state.finding(f"the shortcode '{name}' is not known, and shows as typed; {advice}")
    return f"<code>{escape(COMMENT.sub('', found[0]))}</code>"


def _player(video: str, typed: str) -> str:
    start = _START.search(typed)
    url = f"https://www.youtube-nocookie.com/embed/{video}{f'?start={start[1]}' if start else ''}"
    return (
        f'<iframe src="{url}" title="YouTube" loading="lazy" allowfullscreen'
        ' style="width:100%;aspect-ratio:16/9;border:0"></iframe>'
    )
