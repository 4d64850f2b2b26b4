"""Two things with one address."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sitegen.diagnostics import Fault


class Claim(NamedTuple):
    output: str
    path: str = ""  # of the file that asks for it; empty for a page that the site makes by itself
    line: int = 0


def clashes(claims: Iterable[Claim], static: Iterable[str]) -> Iterator[Fault]:
    """The later claim is at fault. Case does not count, as it does not on macOS and Windows."""
    files: dict[str, Claim] = {}
    folders: dict[str, Claim] = {}

    def rival(claim: Claim, keep: bool) -> Claim | None:
        name = claim.output.casefold()
        if other := files.get(name) or folders.get(name):
            return other
        if keep:
            files[name] = claim
        while (name := name.rpartition("/")[0]) and name not in folders:
            if name in files:
                return files[name]
            if keep:
                folders[name] = claim
        return None

    for claim in claims:
        if other := rival(claim, keep=True):
            yield _clash(claim, other, "change the folder's name, 'slug' or 'aliases'")
    for output in static:
        if other := rival(claim := Claim(output, f"static/{output}"), keep=False):
            yield _clash(claim, other, "move it")


def _clash(claim: Claim, other: Claim, advice: str) -> Fault:
    address = other.output.removesuffix("index.html")
    owner = other.path or "the site itself"
    return Fault(claim.path, claim.line, f"has the address /{address}, as does {owner}; {advice}")
