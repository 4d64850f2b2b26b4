"""Formulas on the page: their values, references, numbers and HTML."""

import re

from sitegen.markdown.engine.context import Context, Label
from sitegen.markdown.engine.states import InlineState
from sitegen.markdown.engine.tokens import Block
from sitegen.markdown.markup import COMMENT, escape
from sitegen.markdown.math.delimiters import USUAL, Formula
from sitegen.markdown.math.equations import Number, label_id, lay_out
from sitegen.markdown.math.macros import MAX_FORMULA, TexError
from sitegen.markdown.math.tex import public_tex, with_source
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared import computed, filling, numbering
from sitegen.markdown.shared.attributes import UNREADABLE, looks_like_attributes, read_attributes
from sitegen.markdown.shared.displays import push_display
from sitegen.markdown.shared.raw_html import UNCLOSED_COMMENT
from sitegen.markdown.shared.slots import slot
from sitegen.markdown.snippets import Snippet

_STRUCTURED = regex(r"\\(?:\\|begin|label|tag|nonumber|notag)")
_BEFORE_LABEL = regex(r"[ \t\u00a0]*\n?[ \t]*(?=\{)")
_DEFINER = regex(r"\\(?:(?:new|renew|provide)command|DeclareMathOperator|def)\*?\s*(?=[{\\])")
_DEFINED_NAME = regex(r"(?:\{\s*\\\w+\s*\}|\\[a-zA-Z]+)(?:\s*\[[^\]]{0,200}\]|#\d)*\s*(?=\{)")
_PUNCTUATION = regex(r"(?:[.,;:)?”’-]|!(?!\[)){1,3}")
_ENDING = regex(r"[ \t]*[.,;](?!\S)")
_WORD_BEFORE = regex(r"\w,? \(?\Z")
_WORD_AFTER = regex(r"[,)]? [^\W\d_]|-\w")
_MAX_IN_SENTENCE = 40
_WITH_ROWS = regex(r"\s*\\begin\{((?:align|alignat|flalign|gather)\*?)\}(?:\{\d+\})?")
_INTERTEXT = regex(r"\\(?:short)?intertext\s*\{")
_BRACE = regex(r"\\.|[{}]", re.DOTALL)


def formula(state: InlineState, silent: bool) -> bool:
    at = state.pos
    usual = not silent and USUAL.match(state.src, at, state.posMax)
    if usual and (mathml := state.page.typesetter.plain(tex := usual[1])):
        page = state.page
        page.document.has_math = True
        page.document.words -= tex.count(" ")
        if page.marks:
            page.marks.add_formula(mathml, tex, state.source.line_at(at))
        state.pos = usual.end()
        _inline(state, at, mathml)
        return True
    found = state.scanner.formula(at, state.posMax)
    if not found:
        return _not_a_formula(state, silent)
    state.pos = found.after
    if silent:
        return True
    page = state.page
    tex = state.src[found.start : found.end]
    page.document.has_math = True
    page.document.words -= tex.count(" ")
    label = _label_after(state) if found.display else None
    if found.display and not label and _is_in_sentence(state, at, found):
        found = found._replace(display=False)
    # What ends the sentence goes with the display, or it would have a line to itself.
    ending = found.display and _ENDING.match(state.src, state.pos, state.posMax)
    try:
        if found.display and not label and ("intertext" in tex or "{subequations}" in tex):
            _typeset_in_parts(state, found)
        else:
            state.pos = ending.end() if ending else state.pos
            _typeset(state, found, tex, label, ending[0].strip() if ending else "")
    except TexError as error:
        state.slip(_place(state, found, error.near, error.before), str(error))
        state.tokens.append(f"<code>{escape(COMMENT.sub('', state.src[at : found.after]))}</code>")
        # What refers to this formula is not at fault too.
        for name in [*re.findall(r"\\label\{([^{}]+)\}", tex), *(label or ())[:1]]:
            page.labels.setdefault(label_id(str(name)), Label("equation", "?"))
    return True


def _is_in_sentence(state: InlineState, at: int, found: Formula) -> bool:
    """A short `$$x$$` amid the words of a line, which is how kramdown writes an inline formula."""
    tex = state.src[found.start : found.end]
    if (
        state.src[at] != "$"
        or len(tex) > _MAX_IN_SENTENCE
        or "\n" in tex
        or "&" in tex
        or _STRUCTURED.search(tex)
    ):
        return False
    before = _WORD_BEFORE.search(state.src, max(0, at - 8), at)
    return bool(
        _WORD_AFTER.match(state.src, found.after) or (before and _PUNCTUATION.match(state.src, found.after))
    )


def fenced(page: Context, block: Block) -> str | None:
    """GitHub's ```math."""
    if block.info != "math":
        return None
    return page.paragraph(Snippet(f"$$\n{block.source.text}$$", block.source.line - 1))


def _inline(state: InlineState, start: int, mathml: str) -> None:
    """Browsers may break a line between a formula and the punctuation against it."""
    tokens, before = state.tokens, state.src[start - 1 : start]
    if before in ("(", "“") and isinstance(tokens[-1], str) and tokens[-1].endswith(before):
        tokens[-1] = tokens[-1][:-1]
    else:
        before = ""
    after = _PUNCTUATION.match(state.src, state.pos, state.posMax)
    if after:
        state.pos = after.end()
        mathml += after[0]
    tokens.append(f'<span class="unbroken">{before}{mathml}</span>' if before or after else mathml)


def _not_a_formula(state: InlineState, silent: bool) -> bool:
    at = state.pos
    if not silent and (closer := state.scanner.looks_unclosed(at)):
        state.slip(at, f"this formula is never closed; end it with {closer} before the next blank line")
    elif not silent and state.scanner.may_be_display(at):
        state.finding(
            "this shows as text in brackets; for a formula, write $$ and $$, and for text, plain [ and ]"
        )
    if not state.src.startswith("$$", at, state.posMax):
        return False
    if not silent:
        state.tokens.append("$$")
    state.pos += 2
    return True


def _label_after(state: InlineState) -> tuple[str, int] | None:
    gap = _BEFORE_LABEL.match(state.src, state.pos, state.posMax)
    if not gap or not looks_like_attributes(state.src, gap.end()):
        return None
    attributes = read_attributes(state.source, gap.end())
    if not attributes or not attributes.id or attributes.end > state.posMax:
        state.fault(gap.end(), UNREADABLE)
        state.pos = gap.end() + 1
        return None
    attributes.allow(state.page, ())
    state.pos = attributes.end
    return attributes.id, attributes.places["#"]


def _place(state: InlineState, found: Formula, near: str, before: str = "") -> int:
    """Where the author typed `near`, a piece of TeX that expansion may have changed."""
    typed = state.src[found.start : found.end]
    if not near:
        return found.start
    if not before and re.fullmatch(r"\\[a-zA-Z]+", near):
        command = re.search(re.escape(near) + "(?![a-zA-Z])", typed)
        return found.start + (command.start() if command else 0)
    if typed.endswith(near):
        return found.end - len(near)
    before = before.rstrip()
    # The longest piece after the place, or before it, that stands as it was typed.
    for length in range(60, 0, -1):
        if length <= len(near) and (start := typed.find(near[:length])) >= 0:
            return found.start + start
        if length <= len(before) and (start := typed.find(before[-length:])) >= 0:
            return found.start + start + length
    return found.start


def _typeset_in_parts(state: InlineState, found: Formula) -> None:
    r"""Displays inside `subequations`, or parted by `\intertext`, whose words become a paragraph."""
    src, page = state.src, state.page
    group = numbering.inside(state, found.start, found.end)
    start, end = group or (found.start, found.end)
    rows = _WITH_ROWS.match(src, start, end)
    opening = ""
    try:
        while rows and (text := _INTERTEXT.search(src, start, end)):
            if src[max(start, rows.end()) : text.start()].strip():
                tex = f"{opening}{src[start : text.start()]}\\end{{{rows[1]}}}"
                _typeset(state, found._replace(start=start, end=text.start()), tex, None)
            start, opening = _group_end(src, text.end() - 1, end), rows[0]
            state.tokens.append(page.inline(state.source.part(text.end(), start - 1)))
        if not (opening and src[start:end].lstrip().startswith("\\end")):
            _typeset(state, found._replace(start=start, end=end), opening + src[start:end], None)
    finally:
        if group:
            page.memory(numbering.OpenGroup).group = None


def _group_end(src: str, opening: int, limit: int) -> int:
    """Just after the brace that closes the one at `opening`, or else `limit`."""
    depth = 0
    for brace in _BRACE.finditer(src, opening, limit):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.end()
    return limit


def _typeset(
    state: InlineState, found: Formula, typed: str, label: tuple[str, int] | None, ending: str = ""
) -> None:
    page = state.page
    if "<!--" in typed:
        typed = COMMENT.sub("", typed)
        if "<!--" in typed:
            state.fault(_place(state, found, "<!--"), UNCLOSED_COMMENT)
    if "`{python}" in typed:
        typed = filling.with_expressions(state, found, typed)
    if "{{" in typed and (meant := computed.meant_as_value(page, typed)):
        raise TexError(f"inside a formula, write this value as \\val{{{meant[1].strip()}}}", meant[0])
    tex, defined = page.typesetter.expand(typed)
    if defined:
        page.typesetter = page.typesetter.with_definitions(defined)
        if not tex.strip():
            return
    if ending:
        tex = tex.rstrip().removesuffix("\\\\") + ending
    numbers = [Number()]
    if _STRUCTURED.search(tex):
        tex, numbers = lay_out(tex)
    mathml, filled = filling.converted(state, found, tex)
    if page.marks:
        unfilled = filling.FROM_PAGE.sub(r"\\text{?}", tex)
        bare = mathml if unfilled == tex else page.typesetter.convert(unfilled, False)
        numbered = bool(label) or any(number.is_shown for number in numbers)
        names = [value.partition("|")[0].strip() for value in computed.TEX_VALUE.findall(tex)]
        line = state.source.line_at(found.start)
        page.marks.add_formula(bare, typed, line, numbered=numbered, values=names)
    copied, place = slot(page, [public_tex(each) for each in filling.with_values(typed, filled)])
    mathml = with_source(mathml, copied, place)
    if found.display:
        push_display(state, found, mathml, numbers, label)
    elif any(number.labels or number.tag is not None for number in numbers):
        raise TexError("only a display has a number; put this formula between $$ and $$")
    else:
        _inline(state, found.start - (found.after - found.end), mathml)


def definition(state: InlineState, silent: bool) -> bool:
    r"""`\newcommand` and its kin between paragraphs, as in Pandoc."""
    start = state.pos
    definer = _DEFINER.match(state.src, start, state.posMax)
    name = definer and _DEFINED_NAME.match(state.src, definer.end(), state.posMax)
    if not name:
        return False
    state.pos = end = _group_end(state.src, name.end(), min(state.posMax, start + MAX_FORMULA))
    if not silent:
        try:
            _, defined = state.page.typesetter.expand(state.src[start:end])
            state.page.typesetter = state.page.typesetter.with_definitions(defined)
        except TexError as error:
            state.fault(start, str(error))
    return True
