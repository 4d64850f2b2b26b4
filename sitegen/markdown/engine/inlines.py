"""The inline parser: text is copied in runs, and a rule is tried only at its own first character."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from markdown_it import rules_inline as stock
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_inline import emphasis, strikethrough

from sitegen.markdown.engine.context import Context
from sitegen.markdown.engine.grammar import InlineRule, InlineTable
from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.engine.tokens import LightToken
from sitegen.markdown.markup import escape
from sitegen.markdown.snippets import Snippet


class InlineParser(ParserInline):
    def __init__(self, rules: Sequence[InlineRule]) -> None:
        self._rules = rules
        self.table = cache(self._table)

    def _table(self, is_title: bool, is_quarto: bool) -> InlineTable:
        allowed = (rule for rule in self._rules if is_quarto or not rule.only_quarto)
        return InlineTable(rule for rule in allowed if rule.in_titles or not is_title)

    def render(self, page: Context, source: Snippet, wrapper: str) -> str:
        text, table = source.text, self.table(not page.site, page.is_quarto)
        page.document.words += text.count(" ") + text.count("\n") + 1
        if not (wrapper or page.marks or table.markup.search(text)):
            return text
        state = InlineState(page, source, table.markup)
        self.tokenize(state)
        if state.delimiters or state.tokens_meta:
            stock.link_pairs(state)
            if "~~" in state.src:
                # This rule looks at the tokens beside its own.
                state.tokens = [_as_node(token) for token in state.tokens]
                strikethrough.postProcess(state)
            emphasis.postProcess(state)
        return _html(state, wrapper)

    def parse(self, src: str, md: object, env: object, tokens: list[Any]) -> list[Any]:
        """Only markdown-it's image rule calls this; the picture rule reads that text itself."""
        return tokens

    def tokenize(self, state: InlineState) -> None:  # type: ignore[override]
        src, position, end, page = state.src, state.pos, state.posMax, state.page
        table = self.table(not page.site, page.is_quarto)
        append, search, rules, marks = state.tokens.append, table.next_trigger, table.rules, page.marks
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
                position = trigger.end()
        state.pos = end

    def skipToken(self, state: InlineState) -> None:  # type: ignore[override]
        """Steps over one token without making it, for markdown-it to find the end of a link's text."""
        start = state.pos
        if start not in state.cache:
            table = self.table(not state.page.site, state.page.is_quarto)
            trigger = table.next_trigger(state.src, start, state.posMax)
            if not trigger or trigger.start() > start:
                state.pos = trigger.start() if trigger else state.posMax
            else:
                state.page.descend(state.source, start)
                if not any(rule(state, True) for rule in table.rules.get(trigger[0], ())):
                    state.pos = trigger.end()
                state.page.depth -= 1
            state.cache[start] = state.pos
        state.pos = state.cache[start]


def _as_node(token: str | LightToken) -> LightToken:
    if not isinstance(token, str):
        return token
    node = LightToken("html")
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


def _node_html(node: LightToken) -> str:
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
