"""The files that a linked HTML file loads, as a chart saved for an <iframe> does."""

from html.parser import HTMLParser

from sitegen.disk.web_references import IN_SCRIPTS, IN_STYLES


def loaded_by(name: str, text: str) -> list[str]:
    """Their addresses, as written."""
    if name.lower().endswith(".css"):
        return [found.strip() for found in IN_STYLES.findall(text) if found]
    if name.lower().endswith((".js", ".mjs")):
        return [found for found in IN_SCRIPTS.findall(text) if found.endswith((".js", ".mjs"))]
    reader = _LoadReader()
    reader.feed(text)
    return reader.addresses


class _LoadReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.addresses: list[str] = []
        self.element = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.element = tag
        loading = ("src", "poster", {"link": "href", "object": "data"}.get(tag))
        self.addresses += [value.strip() for name, value in attrs if value and name in loading]

    def handle_endtag(self, tag: str) -> None:
        self.element = ""

    def handle_data(self, data: str) -> None:
        if self.element in ("style", "script"):
            self.addresses += loaded_by(".css" if self.element == "style" else ".js", data)
