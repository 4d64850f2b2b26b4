"""The works that a page may cite."""

from msgspec import Struct

from sitegen.diagnostics import Fault


class Name(Struct, frozen=True):
    family: str
    given: str = ""
    suffix: str = ""


class Work(Struct, frozen=True):
    """All of it is plain text."""

    kind: str
    title: str
    year: str
    authors: list[Name]
    more_authors: bool  # "and others"
    edited: bool  # the authors are its editors
    fields: dict[str, str]
    fault: Fault | None = None  # of a broken entry, which matters only to a page that cites it


class Bibliography(Struct):
    entries: dict[str, Work] = {}

    def __or__(self, later: "Bibliography") -> "Bibliography":
        return Bibliography(self.entries | later.entries)
