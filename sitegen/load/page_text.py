"""A page's file as Markdown that starts with its front matter."""

from sitegen.disk.textfiles import read_text
from sitegen.model import Source


def read_page(source: Source) -> str:
    """Raises FaultError."""
    return read_text(source.file, source.path)
