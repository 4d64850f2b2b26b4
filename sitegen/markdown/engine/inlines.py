"""The inline parser: text is copied in runs, and a rule is tried only at its own first character."""

import re
from collections.abc import Callable
from typing import Any

from markdown_it import rules_inline as stock
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_inline import emphasis, strikethrough

from sitegen.markdown.context import Context, Snippet
from sitegen.markdown.engine.states import InlineState, Node
from sitegen.markdown.markup import escape
from sitegen.markdown.rules import (
    citations,
    figures,
    footnotes,
    foreign,
    formulas,
    links,
    raw,
    references,
    subequations,
    values,
)

Rule = Callable[[InlineState, bool], bool]

_SPACES = re.compile(r"[ \t]*")
# A line break needs a rule only if there are spaces round it.
_TRIGGER = re.compile(r"[\n$\\`*_~\[\]!^<>&\"{@](?:(?<!\n)|(?<= \n)|(?=[ \t]))")
_EMPHASISED_WORDS = re.compile(r"(?<![^ \n])(\*\*?|__?)([^\W_][^\n$\\`*_~\[\]^<>&\"{@]*+)(?<=\w)\1(?![\w*])")
_CODE_SPAN = re.compile(r"(?<!`)`([^` \n][^`\n]*+)`(?!`)")


def _line_break(state: InlineState, silent: bool) -> bool:
    src, position = state.src, state.pos
    if not silent:
        if src[position - 1 : position] == " " and isinstance(state.tokens[-1], str):
            state.tokens[-1] = state.tokens[-1].rstrip(" ")
        state.tokens.append("<br>\n" if src.endswith("  ", 0, position) else "\n")
    state.pos = position + 1
    if src[position + 1 : position + 2] in (" ", "\t") and (spaces := _SPACES.match(src, position + 1)):
        state.pos = spaces.end()
    return True


def _emphasised_words(state: InlineState, silent: bool) -> bool:
    """Emphasis whose markers can only pair with each other, which spares the search for pairs."""
    found = not silent and _EMPHASISED_WORDS.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    state.tokens.append(f"<em>{found[2]}</em>" if len(found[1]) == 1 else f"<strong>{found[2]}</strong>")
    if state.page.marks:
        state.page.marks.add_numbers(state.source, *found.span(2))
    state.pos = found.end()
    return True


def _code_span(state: InlineState, silent: bool) -> bool:
    found = _CODE_SPAN.match(state.src, state.pos, state.posMax)
    if not found:
        return stock.backtick(state, silent)
    if not silent:
        state.tokens.append(f"<code>{escape(found[1])}</code>")
        if found[1].startswith(("{python} ", "{r} ")):
            message = "code in a page is not run; compute the value in compute.py, and write {{ name }}"
            state.page.finding(state.source.line_at(state.pos), message)
    state.pos = found.end()
    return True


_BACKSLASH_RULES = (
    formulas.definition,
    values.tex_value,
    foreign.latex_in_prose,
    foreign.space,
    stock.escape,
)
_TITLE_RULES: dict[str, tuple[Rule, ...]] = {
    "\n": (_line_break,),
    "$": (formulas.formula,),
    "\\": (formulas.formula, *_BACKSLASH_RULES),
    "`": (_code_span,),
    "*": (_emphasised_words, emphasis.tokenize),
    "_": (_emphasised_words, emphasis.tokenize),
    "~": (strikethrough.tokenize,),
    "&": (stock.entity,),
    "{": (values.value,),
    "<": (raw.difference,),
}
_BODY_RULES = _TITLE_RULES | {
    "\\": (formulas.formula, references.tex_reference, subequations.boundary, *_BACKSLASH_RULES),
    "{": (values.value, foreign.stray_attributes),
    "~": (foreign.space, foreign.script, strikethrough.tokenize),
    "<": (links.autolink, raw.inline),
    "[": (links.link, footnotes.reference, citations.bracketed),
    "!": (figures.image,),
    "]": (foreign.spaced_address,),
    "^": (footnotes.inline_note, foreign.script),
    "@": (citations.in_text,),
}


class InlineParser(ParserInline):
    def __init__(self) -> None:
        """There are no rulers to build."""

    def render(self, page: Context, source: Snippet, *, paragraph: bool = False) -> str:
        """With `paragraph`, the text is put in <p> elements, with displays and figures between them."""
        return _html(self._tokens(page, source), "<p>%s</p>\n" if paragraph else "")

    def render_tight(self, page: Context, source: Snippet) -> str:
        return _html(self._tokens(page, source), "%s")

    def _tokens(self, page: Context, source: Snippet) -> InlineState:
        state = InlineState(page, source)
        page.document.words += source.text.count(" ") + source.text.count("\n") + 1
        self.tokenize(state)
        if state.delimiters or state.tokens_meta:
            stock.link_pairs(state)
            if "~~" in state.src:
                # This rule looks at the tokens beside its own.
                state.tokens = [_as_node(token) for token in state.tokens]
                strikethrough.postProcess(state)
            emphasis.postProcess(state)
        return state

    def parse(self, src: str, md: object, env: object, tokens: list[Any]) -> list[Any]:
        """Only markdown-it's image rule calls this; the figure rule reads that text itself."""
        return tokens

    def tokenize(self, state: InlineState) -> None:  # type: ignore[override]
        src, position, end, page = state.src, state.pos, state.posMax, state.page
        rules = _BODY_RULES if page.site else _TITLE_RULES
        append, search, marks = state.tokens.append, _TRIGGER.search, page.marks
        while position < end:
            trigger = search(src, position, end)
            stop = trigger.start() if trigger else end
            if stop > position:
                append(src[position:stop])
                if marks:
                    marks.add_numbers(state.source, position, stop)
            if not trigger:
                break
            state.pos = stop
            for rule in rules.get(trigger[0], ()):
                if rule(state, False):
                    position = state.pos
                    break
            else:
                append(escape(trigger[0]))
                position = stop + 1
        state.pos = end

    def skipToken(self, state: InlineState) -> None:  # type: ignore[override]
        """Steps over one token without making it, for markdown-it to find the end of a link's text."""
        start = state.pos
        if start not in state.cache:
            trigger = _TRIGGER.search(state.src, start, state.posMax)
            if not trigger or trigger.start() > start:
                state.pos = trigger.start() if trigger else state.posMax
            else:
                state.page.descend(state.source, start)
                if not any(rule(state, True) for rule in _BODY_RULES.get(trigger[0], ())):
                    state.pos = start + 1
                state.page.depth -= 1
            state.cache[start] = state.pos
        state.pos = state.cache[start]


def _as_node(token: str | Node) -> Node:
    if not isinstance(token, str):
        return token
    node = Node("html")
    node.content = token
    return node


def _html(state: InlineState, wrapper: str) -> str:
    """`wrapper` goes round each run of text; without one, nothing may split the text."""
    if not state.has_nodes:
        return _wrapped(state.tokens, wrapper)
    finished: list[str] = []
    run: list[str] = []
    open_elements = 0
    for token in state.tokens:
        if isinstance(token, str):
            run.append(token)
        elif token.type != "block":
            open_elements += token.nesting
            run.append(_node_html(token))
        elif wrapper and not open_elements:
            finished += (_wrapped(run, wrapper), token.content)
            run = []
        else:
            if not token.markup:
                message = "a figure cannot stand inside other markup; give it a paragraph of its own"
                state.page.fault(token.source, 0, message)
            run.append(token.markup)
    return "".join(finished) + _wrapped(run, wrapper)


def _wrapped(run: list[str], wrapper: str) -> str:
    html = "".join(run)
    if not wrapper:
        return html
    html = html.strip(" \n")
    return wrapper % html if html else ""


def _node_html(node: Node) -> str:
    match node.type:
        case "text" | "text_special":
            return escape(node.content)
        case "html":
            return node.content
        case "code_inline":
            return f"<code>{escape(node.content)}</code>"
        case "hardbreak":
            return "<br>\n"
    return node.content or (f"<{node.tag}>" if node.nesting > 0 else f"</{node.tag}>")
