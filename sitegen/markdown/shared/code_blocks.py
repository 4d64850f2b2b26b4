"""The HTML of a block of code."""

from sitegen.markdown.engine.context import Context
from sitegen.markdown.markup import escape


def code_block(page: Context, language: str, code: str, *, filename: str = "") -> str:
    kind = language and f' class="language-{escape(language)}"'
    html = f'<pre tabindex="0"><code{kind}>{page.highlighter.html(language, code)}</code></pre>\n'
    if not filename:
        return html
    page.host.need("css/code.css")
    return f'<div class="code-file"><p class="code-filename">{escape(filename)}</p>{html}</div>\n'
