"""The results of an article's code, as a page uses them. A name is looked up; nothing is run."""

import re
from collections.abc import Mapping

from sitegen.diagnostics import InputError, suggestion
from sitegen.markdown.engine.context import Context
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.slots import Slots
from sitegen.markdown.snippets import Snippet

TEX_VALUE = regex(r"\\val\s*\{([^{}]{0,300})\}")
VALUE = regex(r"\{\{([^{}]{0,300})\}\}")
_EXPRESSION = regex(r"\s*([^\W\d][\w.-]*)\s*(?:\\?\|\s*(\S.*?)\s*)?", re.DOTALL)


def formatted(
    page: Context, expression: str, source: Snippet, offset: int, *, live: bool = True
) -> list[str]:
    """Plain text in the page's language; after a fault, a question mark.

    There is one text, or one for each state if a `live` place shows a value of the `.explore` around it.
    """
    parts = _EXPRESSION.fullmatch(expression)
    if not parts:
        message = (
            f"cannot read the value '{expression.strip()}'; write a name with at most one filter, "
            "such as recall | percent(1), and do arithmetic in compute.py"
        )
        page.fault(source, offset, message)
        return ["?"]
    name, filter = parts[1], parts[2] or ""
    if page.marks:
        key = name + (filter and "|" + re.sub(r"[\s'\"]|\(\s*\)", "", filter))
        page.marks.add("value", key, f"{{{{ {expression.strip()} }}}}", source.line_at(offset))
    states, known = page.memory(Slots).states if live else [], page.results.values
    if not (states and name in states[0]):
        names = {**known, **states[0]} if states else known
        if not is_computed(page, "value", name, names, source, offset + parts.start(1)):
            return ["?"]
        states = [known]
    try:
        return [page.language.format(state[name], filter) for state in states]
    except InputError as error:
        page.fault(source, offset + max(parts.start(2), 0), str(error))
        return ["?"]


def meant_as_value(page: Context, tex: str) -> re.Match[str] | None:
    """In TeX, `x^{{n}}` is only braces, but `{{ recall }}` can hardly be."""
    for found in VALUE.finditer(tex):
        parts = _EXPRESSION.fullmatch(found[1])
        if parts and parts[1] in page.results.values and (parts[2] or found[1] != parts[1]):
            return found
    return None


def is_computed(
    page: Context, kind: str, name: str, known: Mapping[str, object], source: Snippet, offset: int
) -> bool:
    """Records the use of a computed result, or the fault that there is none of this name."""
    if name in known:
        page.document.used.append(f"{kind}:{name}")
        return True
    if not page.results.failed:
        hint = suggestion(name, known) or f'; make it in compute.py with article.{kind}("{name}", …)'
        page.fault(source, offset, f"unknown {kind} '{name}'{hint}")
    return False


def fill(page: Context, text: str, source: Snippet, offset: int) -> str:
    """Plain text, such as a widget's option, with its values filled in."""
    return VALUE.sub(
        lambda found: formatted(page, found[1], source, offset + found.start(1), live=False)[0], text
    )
