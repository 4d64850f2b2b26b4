"""The HTML of a block of code."""

from collections.abc import Container

from sitegen.markdown.engine.context import Context
from sitegen.markdown.markup import escape
from sitegen.markdown.patterns import regex

# Quarto's `# <1>`, which the numbered list under the code explains.
_ANNOTATION = regex(r"(?m)(?:(?<=[#%] )|(?<=// |-- ))<([1-9]|1\d|20)>(?= *$)")
_SPAN = regex(r"(<span [^<>]*>)([^<>]*\n[^<>]*)</span>")


def code_block(
    page: Context,
    language: str,
    code: str,
    *,
    filename: str = "",
    marked: Container[int] = (),
    numbered: bool = False,
) -> str:
    """`marked` lines, counted from 1, are highlighted."""
    if page.is_quarto:
        code = _ANNOTATION.sub(lambda found: chr(ord("①") + int(found[1]) - 1), code)
    html = page.highlighter.html(language, code)
    if marked or numbered:
        html = _by_line(html, marked)
    kind = language and f' class="language-{escape(language)}"'
    style = ' class="numbered-lines"' if numbered else ""
    html = f'<pre tabindex="0"{style}><code{kind}>{html}</code></pre>\n'
    if filename:
        html = f'<div class="code-file"><p class="code-filename">{escape(filename)}</p>{html}</div>\n'
    if filename or marked or numbered:
        page.host.need("css/code.css")
    return html


def _by_line(html: str, marked: Container[int]) -> str:
    html = _SPAN.sub(
        lambda span: "\n".join(part and f"{span[1]}{part}</span>" for part in span[2].split("\n")), html
    )
    lines = []
    for number, line in enumerate(html.removesuffix("\n").split("\n"), 1):
        tag = "mark" if number in marked else "span"
        lines.append(f'<{tag} class="line">{line}\n</{tag}>')
    return "".join(lines)
