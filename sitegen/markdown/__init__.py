"""Markdown to HTML: CommonMark by markdown-it-py, with Pandoc's and Quarto's extensions, one a file."""

from typing import TYPE_CHECKING

from sitegen.markdown.citations.bibliography import load_bibliography
from sitegen.markdown.citations.works import Bibliography

__all__ = ["Bibliography", "Parser", "load_bibliography"]

if TYPE_CHECKING:
    from sitegen.markdown.parser import Parser
else:

    def __getattr__(name: str) -> type:
        """A build that finds every page in its cache never pays for importing the parser."""
        if name != "Parser":
            raise AttributeError(name)
        from sitegen.markdown.parser import Parser

        return Parser
