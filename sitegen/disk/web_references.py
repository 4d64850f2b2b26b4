"""How one file of the web names another."""

import re

# A scheme has two letters or more: one letter is a drive of Windows.
EXTERNAL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//")

# `name` is a relative path. A comment matches with no name, so that what it holds is passed over.
IN_STYLES = re.compile(
    r"""/\*.*?\*/|(?:url\(\s*["']?|@import\s+["'])(?![a-z]+:|[/#%"'])(?P<name>[^"')?#]+)""", re.DOTALL
)
IN_SCRIPTS = re.compile(
    r"""^[ \t]*(?:/\*.*?\*/|//[^\n]*)|\b(?:from|import)\s*\(?\s*["'](?P<name>\.\.?/[^"'?#\n]+)""",
    re.DOTALL | re.MULTILINE,
)
