"""Links to the labels of a page, which may come later in it."""

import re

from sitegen.diagnostics import suggestion
from sitegen.markdown.engine.context import Context
from sitegen.markdown.markup import escape
from sitegen.markdown.math.equations import LABEL, label_id
from sitegen.markdown.patterns import regex
from sitegen.markdown.shared.outline import without_links
from sitegen.markdown.snippets import Snippet

# What a label starts with, and its kind in the catalogue.
THEOREMS = {
    "thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition", "cnj": "conjecture",
    "def": "definition", "exm": "example", "exr": "exercise", "sol": "solution", "rem": "remark",
    "alg": "algorithm",
}  # fmt: skip
CALLOUT_PREFIXES = ("nte", "tip", "wrn", "imp", "cau")
LABEL_PREFIX = regex(
    rf"(?:eq|fig|tbl|tab|sec|lst|{'|'.join([*THEOREMS, *CALLOUT_PREFIXES])})[-:]", re.IGNORECASE
)
TEX_REFERENCE = regex(rf"\\(eqref|ref|autoref|[cC]ref)\s*\{{({LABEL})\}}")


def reference(
    page: Context, name: str, style: str, source: Snippet, offset: int, *, link: bool = True
) -> str:
    """A link to a label that may come later. `style` is "ref" (1), "eqref" ((1)) or else in words."""
    name = label_id(name)
    leads_to = page.marks and page.marks.add_reference(name, source.line_at(offset))

    def html() -> str:
        target = name if name in page.labels else name[0].lower() + name[1:]
        label = page.labels.get(target)
        if not label:
            page.slip(source, offset, _unknown(page, name, style))
            return escape(f"@{name}")
        if leads_to:
            leads_to(f"{label.kind} {label.number if label.numbered else ''}")
        if not label.numbered:
            text = without_links(page.resolve(label.number))
        elif style == "ref":
            text = label.number
        elif style == "eqref":
            text = f"({label.number})"
        else:
            text = escape(page.language.text(f"reference.{label.kind}")).replace("{number}", label.number)
        return f'<a class="xref" href="#{escape(target)}">{text}</a>' if link else text

    return page.later(html)


def _unknown(page: Context, name: str, style: str) -> str:
    if name in page.ids:
        return f"'{name}' has no number to refer to; link to it with [text](#{name})"
    if style != "@" or LABEL_PREFIX.match(name):
        hint = suggestion(name, page.labels) or f"; add {{#{name}}} to what it refers to"
        return f"unknown label '{name}'{hint}"
    hint = suggestion(name, [*page.bibliography.entries, *page.labels])
    hint = hint or "; add it to references.bib, or write \\@ for a plain @"
    return f"unknown citation key '{name}'{hint}"
