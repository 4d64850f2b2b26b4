"""A page's file as Markdown that starts with its front matter."""

from sitegen.disk.textfiles import read_text
from sitegen.model import Source


def read_page(source: Source) -> str:
    """Raises FaultError."""
    if source.is_notebook:
        from sitegen.load.notebooks import read_notebook

        return "\n".join(read_notebook(source).lines)
    return read_text(source.file, source.path)
