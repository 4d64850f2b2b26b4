"""Links and results, each judged against the whole site."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from urllib.parse import unquote

from sitegen.diagnostics import Fault, suggestion
from sitegen.model import BuiltPage, Link, Page, Results

# Finding the near name costs time in proportion to the whole site.
MAX_SUGGESTIONS = 20


def broken_links(pages: Sequence[BuiltPage], outputs: Collection[str]) -> Iterator[Fault]:
    by_output = {page.output: page for page in pages}
    anchors: dict[str, set[str]] = {}
    broken = 0
    for page in pages:
        for link in page.links:
            if link.output not in outputs:
                broken += 1
                hint = _near_article(link, pages) if broken <= MAX_SUGGESTIONS else ""
                message = f"the link '{unquote(link.written)}' leads to no published page or file{hint}"
                yield Fault(page.source.path, link.line, message)
            elif link.fragment and (target := by_output.get(link.output)):
                if link.output not in anchors:
                    anchors[link.output] = {*target.anchors, "top"}
                if link.fragment not in anchors[link.output]:
                    hint = suggestion(link.fragment, target.anchors)
                    yield Fault(
                        page.source.path, link.line, f"{target.source.path} has no '#{link.fragment}'{hint}"
                    )


def links_to_drafts(pages: Sequence[BuiltPage], articles: Mapping[str, dict[str, Page]]) -> Iterator[Fault]:
    """They work in the preview alone."""
    drafts = {page.output: page for each in articles.values() for page in each.values() if page.draft}
    for page in pages if drafts else ():
        for link in page.links if page.output not in drafts else ():
            if (draft := drafts.get(link.output)) and all(p.draft for p in articles[draft.slug].values()):
                message = f"the link '{unquote(link.written)}' leads to a draft, so a build will fail"
                yield Fault(page.source.path, link.line, message)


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


def _near_article(link: Link, pages: Sequence[BuiltPage]) -> str:
    slugs = {page.source.slug for page in pages}
    folder = "/".join(link.output.split("/")[1:-1])
    return suggestion(folder, slugs) if folder and folder not in slugs else ""
