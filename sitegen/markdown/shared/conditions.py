"""Quarto's `.content-visible` and `.content-hidden`, for a web page with no profile."""

from sitegen.markdown.shared.attributes import Attributes

_WEB_PAGE = ("html", "html:js", "html4", "html5")


def is_shown(attributes: Attributes) -> bool:
    """Takes the class and its conditions out of `attributes`."""
    name = attributes.take_class(("content-visible", "content-hidden"))
    if not name:
        return True
    holds = True
    for key in [key for key in attributes.options if key.startswith(("when-", "unless-"))]:
        value = attributes.options.pop(key)
        holds &= (key.endswith("-format") and value in _WEB_PAGE) == key.startswith("when-")
    return holds == (name == "content-visible")
