"""Computed results that no page shows."""

from collections.abc import Iterator, Mapping, Sequence

from sitegen.diagnostics import Fault
from sitegen.model import BuiltPage, Results


def unshown(pages: Sequence[BuiltPage], results: Mapping[str, Results]) -> dict[str, set[str]]:
    """By slug, the keys of `origins` that no page uses. An article that is unfinished cannot tell."""
    unused = {slug: set(result.origins) for slug, result in results.items() if not result.failed}
    for page in pages:
        if page.faults:
            unused.pop(page.source.slug, None)
        unused.get(page.source.slug, set()).difference_update(page.used)
    return unused


def unused_results(unused: Mapping[str, set[str]], results: Mapping[str, Results]) -> Iterator[Fault]:
    for slug, names in unused.items():
        for name in filter(names.__contains__, results[slug].origins):
            kind, _, label = name.partition(":")
            message = f"no page of '{slug}' uses the {kind} '{label}'; show it or remove it"
            yield Fault(*results[slug].origins[name], message)
