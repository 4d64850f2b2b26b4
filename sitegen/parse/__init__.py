"""Markdown to HTML: CommonMark by markdown-it-py, with Pandoc's and Quarto's extensions, one a file."""

from sitegen.parse.bibliography import Bibliography, load_bibliography
from sitegen.parse.parser import Parser

__all__ = ["Bibliography", "Parser", "load_bibliography"]
